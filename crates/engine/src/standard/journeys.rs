//! Leaving one stage and entering another.

use dramaturg_world::SystemVerb;

use super::Standard;
use super::routes::journey_time;
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::facts::{Errand, Plan};
use crate::raw::{NONE, NOWHERE, Raw, wide};
use crate::watch::{Motive, Note, Stay};

/// Minutes that a traveller waits outside before turning back.
const PATIENCE_AT_THE_DOOR: u32 = 10;

/// Minutes for which he then keeps away.
const SHUNNED_FOR: u32 = 60;

impl<O: Observer> Run<'_, Standard, O> {
    /// Whether a departure can take place, and if so points it at the next stage on its route.
    pub(super) fn way_out(&mut self, plan: &mut Plan) -> Result<(), Stay> {
        let (traveller, goal) = (*self.state.facts.cast.actor(plan.subject), plan.words[0]);
        if traveller.location == NOWHERE {
            return Err(Stay::OnTheRoad);
        }
        let route = self.schedule.atlas.route(self.state, traveller.location, goal).ok_or(Stay::NoRoute)?;
        // Only an order takes him anywhere but where his routine is.
        let is_ordered = goal == traveller.target_stage || traveller.is_spy() || plan.errand == Errand::Pressing;
        if !is_ordered && self.bound_to(plan.subject).is_some_and(|stage| stage != goal) {
            return Err(Stay::Routine);
        }
        if traveller.dont_move_me {
            return Err(Stay::Pinned);
        }
        if !self.state.facts.cast.stages[traveller.location as usize].door_open {
            return Err(Stay::DoorClosed);
        }
        (plan.words[0], plan.errand) = (route.next, Errand::Toward { goal });
        Ok(())
    }

    /// The movement of `depart_for`.
    pub(super) fn set_out(&mut self, plan: &Plan, page: Raw) {
        let (actor, to) = (plan.subject, plan.words[0]);
        let from = self.state.facts.history.pages[page as usize].stage;
        let journey = journey_time(self.state, from, to);
        self.state.relocate(actor, NOWHERE);
        let traveller = self.state.facts.cast.actor_mut(actor);
        if let Errand::Toward { goal } = plan.errand
            && goal != to
            && !traveller.is_spy()
        {
            traveller.target_stage = goal;
        }
        let arrival = Plan::new(
            actor,
            self.program.layout.system(SystemVerb::ArriveAt),
            &[to],
            self.state.facts.now + journey,
            page,
        );
        let serial = self.state.add_plan(Plan { errand: Errand::Arrival { from, journey }, ..arrival });
        self.note(Note::Travels { actor, plan: serial, motive: Motive::Journey });
    }

    /// The stage that the arrival at this position enters, or why it has to wait.
    pub(super) fn way_in(&mut self, plan: &Plan, at: usize) -> Result<Raw, Stay> {
        let (actor, stage) = (plan.subject, plan.words[0]);
        let (from, journey) = match plan.errand {
            Errand::Arrival { from, journey } => (from, journey),
            Errand::Retreat => return Ok(stage),
            // One that an option planned has no journey behind it.
            _ => return Err(Stay::NoRoute),
        };
        let door_open = self.state.facts.cast.stages[stage as usize].door_open;
        let reason = match door_open {
            false => Stay::DoorClosed,
            true if self.has_room(stage) || self.state.facts.cast.actor(actor).is_spy() => return Ok(stage),
            true => Stay::Full,
        };
        if self.state.facts.now >= plan.due + PATIENCE_AT_THE_DOOR {
            let retreat = &mut self.state.facts.plans.of_mut(actor)[at];
            (retreat.words[0], retreat.due, retreat.errand) = (from, self.state.facts.now + journey, Errand::Retreat);
            self.give_up_on(actor, stage);
        }
        Err(reason)
    }

    pub(super) fn has_room(&mut self, stage: Raw) -> bool {
        let (capacity, listed) =
            (self.state.facts.cast.stages[stage as usize].capacity, self.state.roster(stage).len());
        capacity == NONE
            || (listed as f64) < wide(capacity)
            || (self.state.spend(listed / 4) && (self.state.evident_on(stage).count() as f64) < wide(capacity))
    }

    /// Has an actor who was kept from a stage stop trying for a while.
    pub(super) fn give_up_on(&mut self, actor: Raw, stage: Raw) {
        self.state.facts.cast.actor_mut(actor).target_stage = NOWHERE;
        self.schedule.shunned.insert((actor, stage), self.state.facts.now + SHUNNED_FOR);
    }
}
