//! The day: routines, and time that is skipped.

use dramaturg_world::{DAY, Routine};

use super::Standard;
use crate::cycle::{Observer, Run};
use crate::data::Control;
use crate::raw::{NONE, NOWHERE, Raw, ToRaw};
use crate::script::{State, register};

/// Minutes that someone allows for making up his mind and for setting out.
const MARGIN: u32 = 2;

/// Minutes until a routine next starts, or 0 while it lasts.
fn time_until(routine: &Routine, now: u32) -> u32 {
    let since = (now % DAY + DAY - routine.from) % DAY;
    if since < routine.lasts { 0 } else { DAY - since }
}

impl<O: Observer> Run<'_, Standard, O> {
    /// Works out which routine holds each actor in this minute. Gives whether it is through.
    pub(super) fn make_appointments(&mut self) -> bool {
        let (routines, now) = (&self.program.world().routines, self.state.facts.now);
        if routines.is_empty() {
            return true;
        }
        let longest = self.longest_journey();
        let near: Vec<usize> = (0..routines.len()).filter(|&at| time_until(&routines[at], now) <= longest).collect();
        self.go_through(State::next_active, |run, actor| run.make_appointment(actor, &near))
    }

    /// `near` has the routines that it could be time to set out for.
    fn make_appointment(&mut self, actor: Raw, near: &[usize]) {
        let (routines, now) = (&self.program.world().routines, self.state.facts.now);
        let held_by = self.state.facts.drama.routine_of(actor);
        let from = self.state.facts.cast.location(actor);
        let holds = |&at: &usize| {
            let (stage, time) = (routines[at].stage.raw(), time_until(&routines[at], now));
            // Once he has set out, he does not turn back for being early.
            let is_time = time == 0 || held_by == at as Raw || self.time_to_allow(from, stage) >= time;
            is_time && self.keeps_routine(actor, at)
        };
        let routine = near.iter().copied().find(holds).map_or(NONE, |at| at as Raw);
        if routine != held_by {
            self.state.facts.drama.appointments.grow(actor as usize + 1, NONE);
            self.state.facts.drama.appointments[actor as usize] = routine;
            self.state.facts.give_pause(actor);
            self.state.wake(actor);
        }
    }

    fn keeps_routine(&mut self, actor: Raw, routine: usize) -> bool {
        let state = &mut *self.state;
        state.sweep();
        state.leave_event(state.facts.cast.location(actor));
        state.machine.registers[register::ME] = actor;
        state.spend(10) && self.program.routine_tests[routine].holds(state)
    }

    /// The minutes that it takes to be on another stage, with a stop on each one that lies between.
    fn time_to_allow(&mut self, from: Raw, to: Raw) -> u32 {
        let route = self.schedule.atlas.route(self.state, from, to);
        MARGIN + route.map_or(0, |route| route.minutes.saturating_add(route.legs).min(DAY))
    }

    /// At least as long as [`Self::time_to_allow`] ever gives.
    fn longest_journey(&mut self) -> u32 {
        let (stages, changes) = (&self.state.facts.cast.stages, self.state.indexes.whereabouts.map_changes);
        if let Some((_, longest)) = self.schedule.longest_journey.filter(|&(then, _)| then == changes) {
            return longest;
        }
        let span = |of: fn(&crate::facts::StageState) -> f64| {
            stages.iter().map(of).fold(f64::MIN, f64::max) - stages.iter().map(of).fold(f64::MAX, f64::min)
        };
        let legs = if self.program.layout.has_exits { stages.len() } else { 1 };
        let longest =
            ((span(|stage| stage.x) + span(|stage| stage.y) + 2.0) * legs as f64).min(DAY.into()) as u32 + MARGIN;
        self.schedule.longest_journey = Some((changes, longest));
        longest
    }

    /// Whether going to a stage now would make an actor late for a routine.
    pub(super) fn would_be_late(&mut self, actor: Raw, stage: Raw) -> bool {
        let (here, now) = (self.state.facts.cast.location(actor), self.state.facts.now);
        self.program.world().routines.iter().enumerate().any(|(at, routine)| {
            let (place, time) = (routine.stage.raw(), time_until(routine, now));
            time > 0
                && stage != place
                && self.time_to_allow(here, stage) + self.time_to_allow(stage, place) > time
                && self.keeps_routine(actor, at)
        })
    }

    /// The stage that a routine takes an actor to, or keeps him on. It never moves one who plays by hand.
    #[inline]
    pub(super) fn bound_to(&self, actor: Raw) -> Option<Raw> {
        let stage = self.state.facts.appointment(actor);
        (stage != NONE && matches!(self.flow.control(actor), Control::Engine | Control::Auto)).then_some(stage)
    }

    /// A minute in which nobody takes a turn, and routines put people in their places at once.
    pub(super) fn pass_time(&mut self) {
        self.note_activity();
        self.flow.players.values_mut().for_each(|player| player.replies.clear());
        let everyone = self.state.indexes.whereabouts.active.clone();
        for &actor in everyone.iter() {
            let traveller = *self.state.facts.cast.actor(actor);
            let elsewhere = self.bound_to(actor).filter(|&stage| stage != traveller.location && traveller.is_able());
            if let Some(stage) = elsewhere {
                self.state.move_actor(actor, stage);
                self.state.facts.cast.actor_mut(actor).target_stage = NOWHERE;
            }
        }
    }
}
