//! A world under its rules, and one telling of it. `host` gives both their public methods.

use std::borrow::Cow;
use std::sync::Arc;

use dramaturg_wording::Lexicon;
use dramaturg_world::{Rules, Storyworld};

use crate::classic::Classic;
use crate::collections::Table;
use crate::cycle::{Browser, Decision, Flow, Observer, Pace, Question, Run, Schedule};
use crate::data::{Budget, Call, Control, Error, Moment, Step};
use crate::dice::Dice;
use crate::facts::Plan;
use crate::program::Program;
use crate::raw::ToRaw;
use crate::script::State;
use crate::script::Translation;
use crate::standard::Standard;

/// Pages that are read at once to make indexes for offers. Any other is made when queries have earned it.
const MOST_PAGES_FILED: usize = 20_000_000;

/// A storyworld, ready for play. It never changes, is cheap to clone, and can be shared by threads.
///
/// Actors, props, stages, verbs and variables go by their identifiers in the source.
#[derive(Clone)]
pub struct World {
    pub(crate) program: Arc<Program>,
    /// The position of the language that it is read in.
    pub(crate) language: usize,
}

/// One telling of a world, which the host pulls along with [`advance`](Self::advance).
///
/// A clone is a story of its own, so keeping one is all that undo takes. The two share all that
/// neither has changed, so a clone is cheap however long the story is.
#[derive(Clone)]
pub struct Story {
    pub(crate) world: World,
    pub(crate) state: State,
    pub(crate) flow: Flow,
    pub(crate) position: Position,
    pub(crate) tape: Option<Box<Tape>>,
}

/// The host's calls, as they are being recorded or made again.
#[derive(Clone)]
pub(crate) enum Tape {
    Recording {
        /// A save.
        start: Arc<[u8]>,
        calls: Table<Arc<(Moment, Call)>>,
    },
    Playing(Playback),
}

#[derive(Clone)]
pub(crate) struct Playback {
    pub(crate) calls: Arc<[(Moment, Call)]>,
    /// Beyond the length of `calls` once `end` has come.
    pub(crate) next: usize,
    pub(crate) end: Moment,
    pub(crate) faults: Vec<String>,
}

/// A story's schedule, with its place in the minute.
#[derive(Clone)]
pub(crate) enum Position {
    Standard(Box<Standard>),
    Classic(Classic),
}

impl World {
    pub(crate) fn translate(world: Storyworld, translation: Translation) -> Self {
        fn under<S: Schedule>(world: Storyworld, translation: Translation) -> Program {
            let mut program = Program::new(world, S::POLICY, translation);
            S::prepare(&mut program.start);
            program.start.facts.qualities.settle();
            program
        }
        let program = match world.rules {
            Rules::Standard => under::<Standard>(world, translation),
            Rules::Classic => under::<Classic>(world, translation),
        };
        Self { program: Arc::new(program), language: 0 }
    }

    pub(crate) fn lexicon(&self) -> &Lexicon {
        &self.program.start.languages().all()[self.language]
    }

    pub(crate) fn is_preventable(&self, state: &State, plan: &Plan) -> bool {
        match self.program.world().rules {
            Rules::Standard => Standard::is_preventable(state, plan),
            Rules::Classic => Classic::is_preventable(state, plan),
        }
    }
}

impl Story {
    /// A story about to start, with a human as its protagonist.
    pub fn new(world: &World, seed: u64) -> Self {
        let program = &world.program;
        let position = match program.world().rules {
            Rules::Standard => Position::Standard(Box::default()),
            Rules::Classic => Position::Classic(Classic::new(program)),
        };
        let mut story =
            Self { world: world.clone(), state: program.start.clone(), flow: Flow::new(seed), position, tape: None };
        (story.state.facts.seed, story.state.facts.dice) = (seed, Dice::new(seed));
        story.state.machine.narrator.language = world.language;
        story.flow.seat(&mut story.state, program.world().protagonist.raw(), Control::Human);
        story
    }

    /// Starts over with another seed, and the same controls, narration, travel and subscriptions. A recording ends.
    /// It is quicker than [`new`](Self::new).
    pub fn restart(&mut self, seed: u64) {
        self.state.restart(&self.world.program.start, seed);
        self.flow.restart(&mut self.state, seed);
        self.tape = None;
        match &mut self.position {
            Position::Standard(schedule) => **schedule = Standard::with_travel(schedule.travel),
            Position::Classic(schedule) => schedule.restart(),
        }
        self.index_for_offers();
    }

    /// Offers are listed on a copy, which is thrown away with any index that its queries have earned.
    /// So a story with a player under the host's control keeps all that they could ask for.
    #[inline]
    pub(crate) fn index_for_offers(&mut self) {
        if self.flow.players.keys().any(|&player| self.flow.control(player) == Control::Host) {
            let (State { facts, indexes, .. }, searches) = (&mut self.state, self.world.program.routines.searches());
            let affordable = searches.iter().take(MOST_PAGES_FILED / (1 + facts.history.pages.len()));
            affordable.for_each(|search| indexes.events.file_for(&facts.history, search));
        }
    }

    /// Comes before every change that the host makes, so that a player's picks keep their meaning.
    pub(crate) fn before_change(&mut self) {
        if let Some(Decision { actor, question: Question::Options(choices) }) = &mut self.flow.decision {
            let program = &self.world.program;
            self.state.aside(|state| Browser { program, state, actor: *actor }.remember(choices));
        }
    }

    /// Does something that only the standard rules can.
    pub(crate) fn under_standard_rules<O: Observer, T>(
        &mut self,
        observer: &mut O,
        work: impl FnOnce(&mut Run<Standard, O>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let Position::Standard(schedule) = &mut self.position else {
            return Err(Error::Invalid("a game cannot take charge of a world that has `rules classic`".to_owned()));
        };
        let (program, state, flow) = (&*self.world.program, &mut self.state, &mut self.flow);
        work(&mut Run { program, state, flow, schedule: &mut **schedule, observer })
    }

    pub(crate) fn require_standard_rules(&mut self) -> Result<(), Error> {
        self.under_standard_rules(&mut (), |_| Ok(()))
    }

    /// The story with no search for a scheme left half done, which makes no difference to what happens.
    pub(crate) fn settled(&self) -> Cow<'_, Self> {
        if !matches!(&self.position, Position::Standard(schedule) if schedule.is_searching()) {
            return Cow::Borrowed(self);
        }
        let mut story = self.clone();
        story.flow.pace = Pace::resting(self.flow.pace.ticks);
        story.under_standard_rules(&mut (), |run| Ok(Standard::resume(run))).ok();
        Cow::Owned(story)
    }

    pub(crate) fn moment(&self) -> Moment {
        (self.state.facts.now, self.flow.pace.ticks)
    }

    pub(crate) fn play_on(&mut self, budget: Budget, observer: &mut impl Observer) -> Step {
        let (program, state, flow) = (&*self.world.program, &mut self.state, &mut self.flow);
        flow.unannounced &= matches!(flow.outbox.front(), Some(Step::Witnessed(_)));
        match &mut self.position {
            Position::Standard(schedule) => {
                Run { program, state, flow, schedule: &mut **schedule, observer }.advance(budget)
            }
            Position::Classic(schedule) => Run { program, state, flow, schedule, observer }.advance(budget),
        }
    }
}
