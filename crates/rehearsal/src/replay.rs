//! The commands that tell a story again.

use crate::report::Moment;
use crate::{MINUTES, Player};

/// What a command needs besides a seed to tell the same story.
#[derive(Clone, Copy)]
pub(crate) struct Replayer<'a> {
    pub(crate) world: &'a str,
    pub(crate) player: Player,
    pub(crate) minutes: u32,
}

impl Replayer<'_> {
    /// Prints the whole story, with its page numbers.
    pub(crate) fn run(self, seed: u64) -> String {
        format!("{} --all", self.story("run", seed))
    }

    /// Explains a moment.
    pub(crate) fn why(self, moment: &Moment) -> String {
        let at = moment.page.map_or(format!("--minute {}", moment.minute), |page| format!("--page {page}"));
        let actor = moment.actor.as_ref().map_or(String::new(), |actor| format!(" --actor {}", quoted(actor)));
        format!("{} {at}{actor}", self.story("why", moment.seed))
    }

    fn story(self, verb: &str, seed: u64) -> String {
        let mut line = format!("{} --seed {seed}", command(verb, self.world));
        if self.player != Player::default() {
            line += &format!(" --player {}", self.player);
        }
        if self.minutes != MINUTES {
            line += &format!(" --minutes {}", self.minutes);
        }
        line
    }
}

/// "dramaturg VERB WORLD".
pub(crate) fn command(verb: &str, world: &str) -> String {
    let here = if world.starts_with('-') { "./" } else { "" };
    format!("dramaturg {verb} {}", quoted(&format!("{here}{world}")))
}

/// An option and its value, which may itself look like an option.
pub(crate) fn flag(name: &str, value: &str) -> String {
    format!("--{name}{}{}", if value.starts_with('-') { "=" } else { " " }, quoted(value))
}

/// One word for a POSIX shell.
fn quoted(word: &str) -> String {
    shlex::try_quote(&word.replace('\0', "")).unwrap_or_default().into_owned()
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
