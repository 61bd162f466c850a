//! When a story hands control back in the middle of a minute.
//!
//! Work is done in pieces, each of which ends with a tick. A story pauses only between two, so the
//! minute and the ticks say when a host made a call, whatever its budgets were.

use super::{Observer, Run, Schedule};
use crate::data::Moment;

/// What a piece of work is taken to cost besides its scripts, in steps.
const TICK_STEPS: i64 = 10;
const NO_FLOOR: i64 = i64::MIN / 2;

#[derive(Clone)]
pub(crate) struct Pace {
    pub(crate) ticks: u32,
    /// The call's budget is spent once no more of the minute's steps are left than this.
    floor: i64,
    /// Where a replay has its next call to make.
    pub(crate) stop: Moment,
}

impl Default for Pace {
    fn default() -> Self {
        Self::resting(0)
    }
}

impl Pace {
    pub(crate) const NEVER: Moment = (u32::MAX, u32::MAX);

    /// With nothing to pause for.
    pub(crate) fn resting(ticks: u32) -> Self {
        Self { ticks, floor: NO_FLOOR, stop: Self::NEVER }
    }

    pub(crate) fn allow(&mut self, steps: Option<u32>, steps_left: i64) {
        self.floor = steps.map_or(NO_FLOOR, |steps| steps_left - i64::from(steps));
    }

    /// Counts work that the minute's own steps do not show.
    #[inline(always)]
    pub(crate) fn charge(&mut self, steps: i64) {
        self.floor += steps;
    }
}

impl<S: Schedule, O: Observer> Run<'_, S, O> {
    /// Ends a piece of work. Gives whether it is time to pause.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> bool {
        if S::SERVES_GAMES {
            self.flow.pace.ticks = self.flow.pace.ticks.wrapping_add(1);
            self.flow.pace.charge(TICK_STEPS);
        }
        self.must_pause()
    }

    #[inline(always)]
    pub(crate) fn must_pause(&self) -> bool {
        let pace = &self.flow.pace;
        S::SERVES_GAMES && (self.state.steps_left() <= pace.floor || (self.state.facts.now, pace.ticks) >= pace.stop)
    }
}
