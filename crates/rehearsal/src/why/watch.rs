//! Playing a question's story before a watcher, from its start or from a snapshot.

use dramaturg_engine::tooling::{self, HostCall, NONE, Note, Observer, Probe, Raw, Reasoning, Site};
use dramaturg_engine::{Budget, Control, Narration, Step, Story, World};

use super::{Choice, Question};
use crate::playing::{Driver, hand_over};
use crate::testing::play_test;
use crate::{Error, Inspector};

/// A watcher is asked whether to go on after so many events, or minutes.
const BATCH_EVENTS: u32 = 4;
const BATCH_MINUTES: u32 = 4;
/// Later events have no text.
const LONGEST_NARRATED: usize = 300_000;

/// Where the story is, as the notes so far have it.
#[derive(Clone, Copy)]
pub(super) struct Cursor {
    /// How many deliberations have started. The last is under way if there is an `actor`.
    pub(super) deliberations: u64,
    /// The event whose scripts or roles are running, or `NONE`.
    pub(super) event: Raw,
    /// Its number, unless it is a lie.
    pub(super) page: Option<u32>,
    pub(super) actor: Raw,
}

impl Cursor {
    pub(super) const START: Self = Self { deliberations: 0, event: NONE, page: None, actor: NONE };

    /// Its event at a later point, by when pages may have been forgotten.
    pub(super) fn event_in(self, probe: &Probe) -> Raw {
        self.page.map_or(self.event, |page| probe.page_numbered(page).unwrap_or(NONE))
    }

    /// Takes in a note, and gives whether a deliberation starts with it.
    pub(super) fn follow(&mut self, note: Note, world: &World, probe: &Probe) -> bool {
        let (event, actor) = match note {
            Note::Happened { page, .. } => (page, NONE),
            Note::Attempts { .. } | Note::Calls(HostCall::Forget) => (NONE, NONE),
            Note::Reacts { event, actor } => (event, actor),
            Note::Idles { actor } => (NONE, actor),
            Note::Resumes { site, actor, event } if matches!(tooling::sites(world)[site], Site::Replies { .. }) => {
                (event, actor)
            }
            _ => return false,
        };
        let deliberations = self.deliberations + u64::from(actor != NONE);
        *self = Self { deliberations, event, page: probe.page_number(event), actor };
        actor != NONE
    }
}

/// A story, and how far it has got through its question.
#[derive(Clone)]
pub(super) struct Position {
    pub(super) story: Story,
    pub(super) choices_made: usize,
    /// Whether a stand-in is playing who will hand over.
    pub(super) awaits_handover: bool,
}

impl Position {
    pub(super) fn start(inspector: &Inspector, question: &Question) -> Self {
        if let Some(story) = &inspector.replay {
            return Self { story: Story::clone(story), choices_made: 0, awaits_handover: false };
        }
        let tested = question.test.and_then(|at| inspector.test_at(at).ok()).map(|test| inspector.for_test(test));
        let (mut story, awaits_handover) =
            (tested.as_ref().unwrap_or(inspector).story(question.seed), question.handover.is_some());
        if question.test.is_none() && (awaits_handover || question.choices.is_none()) {
            hand_over(&mut story, question.player.control());
        }
        Self { story, choices_made: 0, awaits_handover }
    }

    /// Its events and minutes, added up.
    pub(super) fn extent(&self) -> u64 {
        u64::from(self.story.page_count()) + u64::from(self.story.minute())
    }
}

/// An observer that need not be quick. All of them share one copy of the engine's code.
pub(super) trait Watcher {
    fn note(&mut self, note: Note, probe: &mut Probe);

    fn reasoned(&mut self, _reasoning: &Reasoning, _probe: &mut Probe) {}

    fn has_seen_enough(&mut self, _minute: u32, _pages: u32) -> bool {
        false
    }

    /// Is called often, at points from which the story can be played on. A test's story has none.
    fn pass(&mut self, _position: &mut Position) {}
}

struct Watching<'a>(&'a mut dyn Watcher);

impl Observer for Watching<'_> {
    const WANTS_EVERY_REACTOR: bool = true;
    const WANTS_REASONS: bool = true;

    fn reasoned(&mut self, reasoning: &Reasoning, probe: &mut Probe) {
        self.0.reasoned(reasoning, probe);
    }

    fn note(&mut self, note: Note, probe: &mut Probe) {
        self.0.note(note, probe);
    }
}

impl Driver for Watching<'_> {
    fn advance(&mut self, story: &mut Story, budget: Budget) -> Step {
        if tooling::probe(story).page_count() > LONGEST_NARRATED {
            story.set_narration(Narration::Off);
        }
        tooling::advance(story, budget, self)
    }

    fn has_had_enough(&mut self, story: &mut Story) -> bool {
        self.0.has_seen_enough(story.minute(), story.page_count())
    }
}

impl Inspector {
    /// Plays until the story is over, the choices or the recording run out, or the watcher has seen enough.
    pub(super) fn tell(
        &self,
        question: &Question,
        mut at: Position,
        watcher: &mut dyn Watcher,
    ) -> Result<Position, Error> {
        let mut watching = Watching(watcher);
        if let Some(test) = question.test {
            play_test(&mut at.story, self.test_at(test)?, &mut watching);
            return Ok(at);
        }
        while self.replay.is_none() || at.story.replays_until().is_some() {
            let handover = question.handover.filter(|&last| at.awaits_handover && last <= question.minutes);
            let (last, pages) = (handover.unwrap_or(question.minutes), at.story.page_count());
            let through = last.min(at.story.minute().saturating_add(BATCH_MINUTES));
            match watching.advance(&mut at.story, Budget::through(through).or_events(BATCH_EVENTS as usize)) {
                Step::Paused if through < last || at.story.page_count() - pages >= BATCH_EVENTS => {}
                Step::Paused if handover.is_some() => {
                    at.awaits_handover = false;
                    hand_over(&mut at.story, Control::Human);
                }
                Step::Decision(_) if let Some(choice) = question.choices().get(at.choices_made) => {
                    at.choices_made += 1;
                    let misfit = |error| format!("choice {} does not fit the story: {error}", at.choices_made);
                    choice.make(&mut at.story).map_err(|error| Error::Invalid(misfit(error)))?;
                }
                Step::Paused | Step::Decision(_) | Step::Ended(_) | Step::Failed(_) => return Ok(at),
                _ => {}
            }
            watching.0.pass(&mut at);
            if watching.has_had_enough(&mut at.story) {
                break;
            }
        }
        Ok(at)
    }
}

impl Choice {
    /// Answers the menu that the story has just given.
    pub fn make(&self, story: &mut Story) -> Result<(), dramaturg_engine::Error> {
        match self {
            Self::Entry(entry) => story.choose(*entry),
            Self::Words(words) => story.answer(words),
        }
    }
}
