//! What a set of rules supplies: the order of a storyminute, and a few hooks in each event.

use dramaturg_world::{Rules, Storyworld};

use crate::classic::Classic;
use crate::cycle::{Action, Flow, Occasion, Run};
use crate::host::{Budget, Step};
use crate::policy::Policy;
use crate::program::{OptionsCode, Program};
use crate::raw::Raw;
use crate::standard::Standard;
use crate::state::{Plan, State};
use crate::tooling::Observer;

pub(crate) trait Schedule: Sized {
    const POLICY: Policy;

    /// Completes the state that the world's stories start in.
    fn prepare(state: &mut State);

    /// Does the next piece of the minute: at most one action, which it leaves under way.
    fn step<O: Observer>(run: &mut Run<Self, O>) -> Beat;

    /// Whether an action has a pending notice, in which it can be prevented.
    fn is_preventable(state: &State, plan: &Plan) -> bool;

    /// Those who run an action's `before`, `during` and `after` blocks, in order.
    fn notified<O: Observer>(run: &mut Run<Self, O>, action: &Action) -> Vec<Raw>;

    /// Follows up an action that was prevented.
    fn prevented<O: Observer>(run: &mut Run<Self, O>, action: &Action, blocker: Raw, reason: Raw);

    /// Does what comes between an event getting its page and its consequences.
    fn before_consequences<O: Observer>(run: &mut Run<Self, O>, plan: &Plan, page: Raw);

    /// Does what comes between an event's consequences and its Reaction Cycle.
    fn after_consequences<O: Observer>(_run: &mut Run<Self, O>, _plan: &Plan) {}

    /// Fills `run.flow.reactors` with those who may react after Fate, the first to do so last.
    fn line_up<O: Observer>(run: &mut Run<Self, O>, page: Raw);

    /// Whether one of those reacts, now that his turn has come. The page is the current event.
    fn admits<O: Observer>(run: &mut Run<Self, O>, page: Raw, actor: Raw) -> bool;

    /// Schedules what a reactor has decided to do, for after its preparation. Gives the plan's serial number.
    fn adopt<O: Observer>(run: &mut Run<Self, O>, plan: &Plan) -> u32;

    /// Lets the rules play a role's options for a random player in a way of their own.
    /// Gives false to have her pick from the menus that a human would get.
    fn play_at_random<O: Observer>(
        _run: &mut Run<Self, O>,
        _role: &OptionsCode,
        _occasion: Occasion,
        _cause: Raw,
    ) -> bool {
        false
    }
}

/// Where a [`Schedule::step`] has left the story.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Beat {
    Going,
    MinuteOver,
    StoryOver,
}

/// A world's rules.
#[derive(Clone, Copy)]
pub(crate) struct Timetable(Rules);

/// A story's schedule, with its place in the minute.
#[derive(Clone)]
pub(crate) enum Position {
    Standard(Box<Standard>),
    Classic(Classic),
}

impl Timetable {
    pub(crate) fn of(world: &Storyworld) -> Self {
        Self(world.rules)
    }

    pub(crate) fn policy(self) -> Policy {
        match self.0 {
            Rules::Standard => Standard::POLICY,
            Rules::Classic => Classic::POLICY,
        }
    }

    pub(crate) fn prepare(self, state: &mut State) {
        match self.0 {
            Rules::Standard => Standard::prepare(state),
            Rules::Classic => Classic::prepare(state),
        }
    }

    pub(crate) fn is_preventable(self, state: &State, plan: &Plan) -> bool {
        match self.0 {
            Rules::Standard => Standard::is_preventable(state, plan),
            Rules::Classic => Classic::is_preventable(state, plan),
        }
    }

    pub(crate) fn start(self, program: &Program) -> Position {
        match self.0 {
            Rules::Standard => Position::Standard(Box::default()),
            Rules::Classic => Position::Classic(Classic::new(program)),
        }
    }
}

/// Evaluates `$body` with `$run` bound to a [`Run`] of a story under its own schedule.
macro_rules! with_run {
    ($position:expr, $program:expr, $state:expr, $flow:expr, $observer:expr, |$run:ident| $body:expr) => {
        match $position {
            Position::Standard(schedule) => {
                let schedule = &mut **schedule;
                let mut $run = Run { program: $program, state: $state, flow: $flow, schedule, observer: $observer };
                $body
            }
            Position::Classic(schedule) => {
                let mut $run = Run { program: $program, state: $state, flow: $flow, schedule, observer: $observer };
                $body
            }
        }
    };
}

impl Position {
    pub(crate) fn restart(&mut self) {
        match self {
            Self::Standard(schedule) => **schedule = Standard::default(),
            Self::Classic(schedule) => schedule.restart(),
        }
    }

    pub(crate) fn advance<O: Observer>(
        &mut self,
        (program, state, flow): (&Program, &mut State, &mut Flow),
        budget: Budget,
        observer: &mut O,
    ) -> Step {
        with_run!(self, program, state, flow, observer, |run| run.advance(budget))
    }
}
