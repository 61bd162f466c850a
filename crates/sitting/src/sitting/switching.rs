//! Leaving one story for another: undo, a new start and a load.

use dramaturg_engine::Story;

use super::{Awaiting, Casting, Progress, Sitting, seat};
use crate::{Error, Prompt, Slot, Words, reading::Figures};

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
        let Some(mut before) = self.earlier.pop_back() else { return self.refuse("note.nothing_to_undo") };
        self.translate(&mut before.story);
        self.keep_now();
        self.switch_to(before.story, before.fresh);
        self.keep_after_undo(before.choices);
        self.notes.push(self.words.get("note.undone"));
        Ok(())
    }

    /// Begins another story of the same world.
    pub fn restart(&mut self, seed: u64, anyway: bool) -> Result<(), Error> {
        let mut story = Story::new(self.story.world(), seed);
        if self.casting != Casting::Fixed {
            story.set_protagonist(&self.actor)?;
        }
        seat(&mut story, &self.actor)?;
        self.may_leave(anyway)?;
        self.show(story, Opening::Start);
        self.notes.push(self.words.get("note.new_story"));
        Ok(())
    }

    /// Goes on from a save, which was read from this slot if it is from the shelf.
    pub fn load(&mut self, save: &[u8], slot: Option<&Slot>, anyway: bool) -> Result<(), Error> {
        let (mut story, losses) = Story::load(self.story.world(), save)?;
        let actor = self.actor_in(&story);
        seat(&mut story, &actor)?;
        self.may_leave(anyway)?;
        self.keep_now();
        self.open(story, Opening::Recap);
        self.keep_after_load(slot, losses.is_empty());
        if !losses.is_empty() {
            let losses = Vec::from_iter(losses.iter().map(ToString::to_string)).join("; ");
            self.notes.push(self.words.fill("note.losses", &[("losses", (&losses).into())]));
        }
        Ok(())
    }

    /// Goes over to a story that the host has made, with its controls and its language as they are.
    ///
    /// # Panics
    /// If her actor is not in its cast.
    pub fn show(&mut self, story: Story, opening: Opening) {
        story.storybook(&self.actor_in(&story)).expect("her actor is in the story's cast");
        self.keep_now();
        self.open(story, opening);
        if let Some(autosaves) = &mut self.autosaves {
            autosaves.begin(None);
        }
    }

    fn open(&mut self, story: Story, opening: Opening) {
        (self.actor, self.words) = (self.actor_in(&story), Words::of(story.world()));
        let fresh = if opening == Opening::Start { 0 } else { recap(&story, &self.actor) };
        self.progress = Progress::from_count((story.page_count() == 0).then_some(0));
        self.earlier.clear();
        self.figures = Figures::default();
        self.switch_to(story, fresh);
        if opening == Opening::Rest {
            self.set_prompt(Prompt::resting(&self.words), Awaiting::GoingOn);
        }
        self.offer_protagonists();
    }

    fn switch_to(&mut self, story: Story, fresh: usize) {
        (self.fresh, self.since, self.moved, self.story) = (fresh, story.minute(), true, story);
        (self.before_reply, self.company, self.long_wait) = (None, None, None);
        self.revision = self.revision.wrapping_add(1);
        self.play_on();
    }
}
