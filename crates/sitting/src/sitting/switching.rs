//! Leaving one story for another: undo, a new start and a load.

use dramaturg_engine::Story;

use super::{Awaiting, Progress, Sitting, seat};
use crate::{Error, Prompt, Slot, english, reading::Faces};

/// How many passages remind a player where a story stands when she comes back to it.
const RECAP: usize = 3;

/// How a story is first shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opening {
    /// From its first passage.
    Start,
    /// With only its last few passages as new.
    Recap,
    /// As `Recap`, and it does not play on until she says so.
    Rest,
}

/// The position of the first passage of a recap.
pub(super) fn recap(story: &Story, actor: &str) -> usize {
    story.storybook(actor).map_or(0, <[_]>::len).saturating_sub(RECAP)
}

impl Sitting {
    pub fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    /// Takes back her last choice, with any reply that she has begun since. What was undone stays on the shelf.
    pub fn undo(&mut self, serial: u32) -> Result<(), Error> {
        self.check(serial)?;
        let before = self.earlier.pop_back().ok_or_else(|| Error::Refused(english::NOTHING_TO_UNDO.to_owned()))?;
        self.keep_now();
        self.switch_to(before.story, before.fresh);
        self.keep_after_undo(before.choices);
        self.notes.push(english::UNDONE.to_owned());
        Ok(())
    }

    /// Begins another story of the same world.
    pub fn restart(&mut self, seed: u64, anyway: bool) -> Result<(), Error> {
        let mut story = Story::new(self.story.world(), seed);
        seat(&mut story, &self.actor)?;
        self.may_leave(anyway)?;
        self.show(story, Opening::Start);
        self.notes.push(english::NEW_STORY.to_owned());
        Ok(())
    }

    /// Goes on from a save, which was read from this slot if it is from the shelf.
    pub fn load(&mut self, save: &[u8], slot: Option<&Slot>, anyway: bool) -> Result<(), Error> {
        let (mut story, losses) = Story::load(self.story.world(), save)?;
        seat(&mut story, &self.actor)?;
        self.may_leave(anyway)?;
        self.keep_now();
        self.open(story, Opening::Recap);
        self.keep_after_load(slot, losses.is_empty());
        if !losses.is_empty() {
            self.notes.push(english::losses(&losses));
        }
        Ok(())
    }

    /// Goes over to a story that the host has made, with its controls as they are.
    ///
    /// # Panics
    /// If her actor is not in its cast.
    pub fn show(&mut self, story: Story, opening: Opening) {
        story.storybook(&self.actor).expect("her actor is in the story's cast");
        self.keep_now();
        self.open(story, opening);
        if let Some(autosaves) = &mut self.autosaves {
            autosaves.begin(None);
        }
    }

    fn open(&mut self, story: Story, opening: Opening) {
        let fresh = if opening == Opening::Start { 0 } else { recap(&story, &self.actor) };
        self.progress = Progress::from_count((story.page_count() == 0).then_some(0));
        self.earlier.clear();
        self.faces = Faces::default();
        self.switch_to(story, fresh);
        if opening == Opening::Rest {
            self.set_prompt(Prompt::resting(), Awaiting::GoingOn);
        }
    }

    fn switch_to(&mut self, story: Story, fresh: usize) {
        (self.fresh, self.since, self.moved, self.story) = (fresh, story.minute(), true, story);
        (self.before_reply, self.long_wait) = (None, None);
        self.revision = self.revision.wrapping_add(1);
        self.play_on();
    }
}
