//! Telling a question's story before a watcher.

use dramaturg_engine::tooling::{self, NONE, Note, Observer, Probe, Raw, Site};
use dramaturg_engine::{Budget, Control, Narration, Step, Story, World};

use super::{Choice, Question};
use crate::playing::{Close, Driver, hand_over, play_through};
use crate::testing::play_test;
use crate::{Error, Promptbook};

/// Where the story is, as the notes so far have it.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// How many deliberations have started. The last is under way if there is an `actor`.
    pub(super) deliberations: u64,
    /// The event whose scripts or roles are running, or `NONE`.
    pub(super) event: Raw,
    pub(super) actor: Raw,
}

impl Cursor {
    pub(super) const START: Self = Self { deliberations: 0, event: NONE, actor: NONE };

    /// Takes in a note, and gives whether a deliberation starts with it.
    pub(super) fn follow(&mut self, note: Note, world: &World) -> bool {
        let (event, actor) = match note {
            Note::Happened { page, .. } => (page, NONE),
            Note::Attempts { .. } => (NONE, NONE),
            Note::Reacts { event, actor } => (event, actor),
            Note::Idles { actor } => (NONE, actor),
            Note::Resumes { site, actor, event } if matches!(tooling::sites(world)[site], Site::Replies { .. }) => {
                (event, actor)
            }
            _ => return false,
        };
        *self = Self { deliberations: self.deliberations + u64::from(actor != NONE), event, actor };
        actor != NONE
    }
}

/// An observer that need not be quick. All of them share one copy of the engine's code.
pub(super) trait Watcher {
    fn note(&mut self, note: Note, probe: &mut Probe);

    fn has_seen_enough(&self, minute: u32, pages: u32) -> bool;
}

struct Watching<'a>(&'a mut dyn Watcher);

impl Observer for Watching<'_> {
    const WANTS_EVERY_REACTOR: bool = true;

    fn note(&mut self, note: Note, probe: &mut Probe) {
        self.0.note(note, probe);
    }
}

impl Driver for Watching<'_> {
    fn advance(&mut self, story: &mut Story, budget: Budget) -> Step {
        tooling::advance(story, budget, self)
    }

    fn has_had_enough(&mut self, story: &mut Story) -> bool {
        self.0.has_seen_enough(story.minute(), story.page_count())
    }
}

impl Promptbook {
    /// Plays until the story is over, the choices run out, or the watcher has seen enough.
    pub(super) fn tell(
        &self,
        question: &Question,
        narration: Narration,
        watcher: &mut dyn Watcher,
    ) -> Result<Story, Error> {
        let (mut story, mut watching) = (Story::new(&self.world, question.seed), Watching(watcher));
        story.set_narration(narration);
        if let Some(test) = question.test {
            play_test(&mut story, self.test_at(test)?, &mut watching);
            return Ok(story);
        }
        if let Some(last) = question.handover {
            hand_over(&mut story, question.player.control());
            if !matches!(play_through(&mut story, last.min(question.minutes), &mut watching), Close::Stopped) {
                return Ok(story);
            }
        }
        hand_over(&mut story, if question.choices.is_some() { Control::Human } else { question.player.control() });
        let mut choices = question.choices.iter().flatten().zip(1..);
        while let Close::Asked = play_through(&mut story, question.minutes, &mut watching)
            && let Some((choice, number)) = choices.next()
        {
            let made = match choice {
                Choice::Entry(entry) => story.choose(*entry),
                Choice::Words(words) => story.answer(words),
            };
            made.map_err(|error| Error::Invalid(format!("choice {number} does not fit the story: {error}")))?;
        }
        Ok(story)
    }
}
