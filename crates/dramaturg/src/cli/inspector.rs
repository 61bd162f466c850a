//! What `rehearse`, `why`, `test` and `map` share.

use std::{ops::ControlFlow, path::Path};

use anyhow::{Context, Result};
use dramaturg_rehearsal::{Inspector, Progress, Report};
use indicatif::{ProgressBar, ProgressStyle};

use crate::{player::Player, world};

/// Reads and compiles a WORLD, and keeps its source for quoting.
pub(crate) fn open(path: &Path, PlayedAs { protagonist }: &PlayedAs) -> Result<Inspector> {
    let project = world::open(path)?;
    let own = |file: &str| project.sources().iter().find(|source| source.name == file).map(|source| &*source.text);
    let inspector = Inspector::new(&world::ready(&project)?, &path.to_string_lossy());
    let inspector = inspector.with_sources(|file| own(file).or_else(|| dramaturg_compiler::library_file(file)));
    Ok(match protagonist {
        Some(protagonist) => inspector.played_as(protagonist)?,
        None => inspector,
    })
}

/// The `--as` option.
#[derive(clap::Args)]
pub(crate) struct PlayedAs {
    /// Whom to play, in a world that has several protagonists [default: its first]
    #[arg(long = "as", value_name = "ACTOR")]
    protagonist: Option<String>,
}

/// Reads what `rehearse --format json` wrote.
pub(crate) fn read_report(path: &Path) -> Result<Report> {
    let json = dramaturg_project::read_source(path).map_err(world::report)?;
    Report::from_json(&json.text).with_context(|| format!("cannot read `{}`", path.display()))
}

/// Shows a progress bar while many stories are played, if standard error is a terminal.
pub(crate) fn with_progress_bar<T>(play: impl FnOnce(Progress) -> Result<T, dramaturg_rehearsal::Error>) -> Result<T> {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} stories, {eta} left")?;
    let bar = ProgressBar::no_length().with_style(style);
    let outcome = play(&mut |done, all| {
        bar.set_length(all);
        bar.set_position(done);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    Ok(outcome?)
}

impl From<Player> for dramaturg_rehearsal::Player {
    fn from(player: Player) -> Self {
        match player {
            Player::Auto => Self::Auto,
            Player::Random => Self::Random,
        }
    }
}

/// The `--format` of a command whose answer is data.
#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub(crate) enum Format {
    /// For reading
    #[default]
    Text,
    /// For programs
    Json,
}
