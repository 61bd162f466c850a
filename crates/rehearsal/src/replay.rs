//! The commands that tell a story again.

use std::borrow::Cow;

use crate::report::Moment;
use crate::{MINUTES, Player};

/// What a command needs besides a seed to tell the same story, quoted once for all of a report's findings.
pub(crate) struct Replayer {
    world: String,
    options: String,
}

impl Replayer {
    pub(crate) fn new(world: &str, protagonist: Option<&str>, player: Player, minutes: u32) -> Self {
        let player = if player == Player::default() { String::new() } else { format!(" --player {player}") };
        let minutes = if minutes == MINUTES { String::new() } else { format!(" --minutes {minutes}") };
        Self { world: argument(world), options: played_as(protagonist) + &player + &minutes }
    }

    /// Prints the whole story, with its page numbers.
    pub(crate) fn run(&self, seed: u64) -> String {
        ["dramaturg run ", &self.world, " --seed ", &seed.to_string(), &self.options, " --all"].concat()
    }

    /// Says what kept a scene from playing.
    pub(crate) fn why_scene(&self, seed: u64, scene: &str) -> String {
        format!("dramaturg why {} --seed {seed}{} {}", self.world, self.options, flag("scene", scene))
    }

    /// Explains a moment.
    pub(crate) fn why(&self, moment: &Moment) -> String {
        let (unit, at) = moment.page.map_or((" --minute ", moment.minute), |page| (" --page ", page));
        let (seed, at) = (moment.seed.to_string(), at.to_string());
        let (by, actor) = moment.actor.as_ref().map_or(("", Cow::Borrowed("")), |actor| (" --actor ", quoted(actor)));
        ["dramaturg why ", &self.world, " --seed ", &seed, &self.options, unit, &at, by, &actor].concat()
    }
}

/// "dramaturg VERB WORLD".
pub(crate) fn command(verb: &str, world: &str) -> String {
    format!("dramaturg {verb} {}", argument(world))
}

/// The option that picks a protagonist, after a space.
pub(crate) fn played_as(protagonist: Option<&str>) -> String {
    protagonist.map(|id| format!(" {}", flag("as", id))).unwrap_or_default()
}

fn argument(world: &str) -> String {
    let here = if world.starts_with('-') { "./" } else { "" };
    quoted(&format!("{here}{world}")).into_owned()
}

/// An option and its value, which may itself look like an option.
pub(crate) fn flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { "=" } else { " " }, quoted(value))
}

/// One word for a POSIX shell, which has no way to write a NUL.
fn quoted(word: &str) -> Cow<'_, str> {
    shlex::try_quote(word).unwrap_or_else(|_| quoted(&word.replace('\0', "")).into_owned().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_shell_reads_back_the_same_words() {
        for world in ["inn", "my café (2).drama", "it's $HOME; `x` \"y\"", "a\\b*"] {
            assert_eq!(shlex::split(&command("run", world)).unwrap(), ["dramaturg", "run", world]);
        }
        assert_eq!(command("run", "-x"), "dramaturg run ./-x");
        assert_eq!(flag("only", "-x"), "--only=-x");
    }
}
