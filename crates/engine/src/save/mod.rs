//! Saves: a story's state by name, so that it outlives edits to its world.
//!
//! `stored` is the format, and `envelope` its bytes. `write` fills it in from a story. `read`
//! starts a new story of the world as it is now, and carries over whatever still fits.
//! docs/saves.md describes the format, and how to add a version.

mod envelope;
mod journal;
mod names;
mod picks;
mod read;
mod stored;
mod write;

use std::fmt;

use serde::{Deserialize, Serialize};

pub use journal::{Journal, JournalEntry};

use crate::{Error, Story, World};

/// Something in a save for which its world no longer has a place.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Loss {
    /// What was lost, such as "the actor `Tom` no longer exists".
    pub message: String,
    /// How many losses read the same. At least 1.
    pub count: usize,
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.count {
            1 => formatter.write_str(&self.message),
            count => write!(formatter, "{} ({count} times)", self.message),
        }
    }
}

impl Story {
    /// The story as it stands, even in the middle of a decision. The bytes are ASCII text.
    ///
    /// A save keeps the controls and the narration, but not the host's subscriptions.
    pub fn save(&self) -> Vec<u8> {
        envelope::seal(&write::story(self))
    }

    /// Goes on from a save. In an unchanged world the story is exactly the one that would have
    /// happened. In an edited one, what no longer fits is dropped, and listed beside the story.
    ///
    /// A save that is damaged, too new or of another world gives [`Error::Unreadable`].
    pub fn load(world: &World, save: &[u8]) -> Result<(Self, Vec<Loss>), Error> {
        read::story(world, &envelope::open(save)?)
    }
}

fn damaged(why: impl fmt::Display) -> Error {
    Error::Unreadable(format!("the save is damaged: {why}"))
}

/// Words from a save, fit for a message whatever they hold.
fn quoted(words: &str) -> String {
    let shown = words.chars().take(200).map(|letter| if letter.is_control() { '\u{fffd}' } else { letter });
    format!("`{}`", String::from_iter(shown))
}
