//! Saving a story, and going on from a save.

use crate::data::{Call, Error, Loss};
use crate::save;
use crate::story::{Story, World};

impl Story {
    /// The story as it stands, even in the middle of a decision. The bytes are ASCII text.
    ///
    /// A save keeps the controls and the narration, but not the host's subscriptions.
    pub fn save(&self) -> Vec<u8> {
        save::write(&self.settled())
    }

    /// Goes on from a save. In an unchanged world the story is exactly the one that would have
    /// happened. In an edited one, what no longer fits is dropped, and listed beside the story.
    ///
    /// A save that is damaged, too new or of another world gives [`Error::Unreadable`].
    pub fn load(world: &World, save: &[u8]) -> Result<(Self, Vec<Loss>), Error> {
        let (mut story, losses) = save::read(world, save)?;
        story.index_for_offers();
        Ok((story, losses))
    }

    /// Drops the pages and passages from before a minute, and gives how many pages that was. It keeps each page that
    /// a later one, a promise, a plan, a thread or a value still refers to, and no page changes its number.
    ///
    /// Nobody remembers what is dropped, so the story may go on otherwise. It costs about as much as a load.
    pub fn forget_before(&mut self, minute: u32) -> Result<u32, Error> {
        self.require_standard_rules()?;
        let (story, pages) = (save::forget(&self.settled(), minute)?, self.state.facts.history.pages.len());
        self.go_on_from(story);
        self.log(|| Call::Forget { before: minute });
        Ok((pages - self.state.facts.history.pages.len()) as u32)
    }

    /// Becomes a story that was loaded from its own save, keeping what is the host's.
    pub(super) fn go_on_from(&mut self, loaded: Self) {
        let old = std::mem::replace(self, loaded);
        self.state.indexes.events.file_like(&old.state.indexes.events, &self.state.facts);
        (self.tape, self.flow.pace, self.flow.subscriptions) = (old.tape, old.flow.pace, old.flow.subscriptions);
        (self.flow.outbox, self.flow.unannounced) = (old.flow.outbox, old.flow.unannounced);
    }
}
