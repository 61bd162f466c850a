//! The `--player` option of the commands that play unattended.

use dramaturg::Control;

/// The default of `--minutes`: a week.
pub(crate) const MINUTES: u32 = 10_080;

/// Who stands in for the human.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Player {
    /// The protagonist decides by inclination, like everyone else
    #[default]
    Auto,
    /// She picks evenly from each menu
    Random,
}

impl From<Player> for Control {
    fn from(player: Player) -> Self {
        match player {
            Player::Auto => Self::Auto,
            Player::Random => Self::Random,
        }
    }
}
