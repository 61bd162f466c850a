//! Saving a story, and going on from a save.

use crate::data::{Error, Loss};
use crate::save;
use crate::story::{Story, World};

impl Story {
    /// The story as it stands, even in the middle of a decision. The bytes are ASCII text.
    ///
    /// A save keeps the controls and the narration, but not the host's subscriptions.
    pub fn save(&self) -> Vec<u8> {
        save::write(self)
    }

    /// Goes on from a save. In an unchanged world the story is exactly the one that would have
    /// happened. In an edited one, what no longer fits is dropped, and listed beside the story.
    ///
    /// A save that is damaged, too new or of another world gives [`Error::Unreadable`].
    pub fn load(world: &World, save: &[u8]) -> Result<(Self, Vec<Loss>), Error> {
        save::read(world, save)
    }
}
