//! What a set of rules supplies: the order of a storyminute, and a few hooks in each event.

use super::{Action, Best, Observer, Occasion, Run};
use crate::facts::Plan;
use crate::policy::Policy;
use crate::program::OptionsCode;
use crate::raw::Raw;
use crate::script::State;

pub(crate) trait Schedule: Sized {
    const POLICY: Policy;
    /// Whether a game can take charge: record deeds, act on offers, and pause between any two pieces of work.
    const SERVES_GAMES: bool = false;

    /// Completes the state that the world's stories start in.
    fn prepare(state: &mut State);

    /// Does the next piece of the minute: at most one action, which it leaves under way.
    fn step<O: Observer>(run: &mut Run<Self, O>) -> Beat;

    /// Goes on with what a pause has cut short, before all else. Gives false if it has to pause again.
    #[inline(always)]
    fn resume<O: Observer>(_run: &mut Run<Self, O>) -> bool {
        true
    }

    /// Starts a deed that the host has chosen, if it can still be done.
    fn perform_chosen<O: Observer>(_run: &mut Run<Self, O>, _plan: Plan) {}

    /// Whether an action that nobody has prevented is left to the host, and so does not happen yet.
    #[inline(always)]
    fn hands_over<O: Observer>(_run: &mut Run<Self, O>, _plan: &Plan, _stage: Raw) -> bool {
        false
    }

    /// Whether an action has a pending notice, in which it can be prevented.
    fn is_preventable(state: &State, plan: &Plan) -> bool;

    /// Those who run an action's `before`, `during` and `after` blocks, in order.
    fn notified<O: Observer>(run: &mut Run<Self, O>, action: &Action) -> Vec<Raw>;

    /// Follows up an action that was prevented. The blocker is `none` if nobody is to be told.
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

    /// Lets a reactor who has weighed a role's options take another than the best.
    #[inline(always)]
    fn overrule<O: Observer>(_run: &mut Run<Self, O>, _role: &OptionsCode, _cause: Raw, _best: &mut Best) {}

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
    /// It has stopped at a tick, short of its end.
    Interrupted,
    MinuteOver,
    StoryOver,
}
