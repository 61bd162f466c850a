//! Classic travel: the rules only start a journey, and the world's own roles finish it.

use dramaturg_world::{Entity, StageId, Type, limits};

use super::conventions::plan_with;
use super::{Classic, perceptions};
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::facts::{Meeting, Plan};
use crate::raw::{FATE, NONE, NOWHERE, Raw, ToRaw};
use crate::watch::{Motive, Note};

/// Moments of travel for one unit of distance.
const MOMENTS_A_UNIT: f64 = 100.0;

impl<O: Observer> Run<'_, Classic, O> {
    /// The end of a turn in which the actor did nothing physical.
    #[inline(always)]
    pub(super) fn idle(&mut self, actor: Raw) {
        let state = self.state.facts.cast.actor(actor);
        if actor != FATE && !state.is_spy() && !state.dont_move_me {
            self.schedule.idle += 1;
            if state.target_stage != NOWHERE || !self.state.facts.plans.of(actor).is_empty() {
                self.set_out(actor);
            }
        }
    }

    #[inline(never)]
    fn set_out(&mut self, actor: Raw) {
        let cast = &self.state.facts.cast;
        let (here, target) = (cast.location(actor), cast.actor(actor).target_stage);
        // As in the original, an actor departs even for the stage that he is on.
        let (destination, cause, motive) = match target {
            NOWHERE => match self.most_pressing_visit(actor).filter(|&stage| stage != here) {
                Some(stage) => (stage, NONE, Motive::Seeking),
                None => return,
            },
            target => (target, cast.stages[target as usize].targeted_by, Motive::Target),
        };
        let words = [(Type::Stage, destination), (Type::Stage, here)];
        if let Some(departure) =
            plan_with(&self.program.layout, actor, self.schedule.conventions.depart_for, &words, cause)
        {
            let plan = self.schedule_plan(&departure);
            self.note(Note::Travels { actor, plan, motive });
        }
    }

    /// Where the direct object of the actor's most momentous plan is.
    fn most_pressing_visit(&self, actor: Raw) -> Option<Raw> {
        let cast = &self.state.facts.cast;
        let mut best: Option<(f32, Raw)> = None;
        for plan in self.state.facts.plans.of(actor) {
            let verb = self.program.layout.verb(plan.verb);
            if verb.sockets.first().is_some_and(|socket| matches!(socket.ty, Type::Actor)) {
                let stage = cast.location(plan.words[0]);
                let is_findable =
                    !matches!(stage, NOWHERE | NONE) && cast.knows(actor, Entity::Stage(StageId(stage as u32)));
                if is_findable && best.is_none_or(|(importance, _)| verb.importance > importance) {
                    best = Some((verb.importance, stage));
                }
            }
        }
        best.map(|(_, stage)| stage)
    }

    pub(super) fn travelling_time(&self, plan: &Plan) -> u32 {
        let sockets = &self.program.layout.verb(plan.verb).sockets;
        match (sockets.get(1).map(|socket| &socket.ty), plan.words) {
            (Some(Type::Stage), [to, from, ..]) if to != NONE && from != NONE => {
                ((MOMENTS_A_UNIT * self.state.facts.cast.distance(to, from)) as u32).min(limits::MINUTES)
            }
            _ => 0,
        }
    }

    /// What he carries stays behind until he arrives.
    pub(super) fn depart(&mut self, actor: Raw) {
        self.state.place_actor(actor, NOWHERE);
        self.state.facts.cast.actor_mut(actor).target_stage = NOWHERE;
    }

    pub(super) fn arrive(&mut self, actor: Raw, stage: Raw) {
        if stage == NONE {
            return;
        }
        self.state.place_actor(actor, stage);
        self.state.bring_load(actor);
        perceptions::discover(self.state, &self.schedule.conventions, actor, stage);
        self.state.facts.cast.actor_mut(actor).target_stage = NOWHERE;
        let has_alarms = !self.state.facts.alarms.meetings.is_empty();
        for alarm in if has_alarms { std::mem::take(&mut self.state.facts.alarms.meetings) } else { Vec::new() } {
            if !self.fires(alarm, actor, stage) {
                self.state.facts.alarms.meetings.push(alarm);
            }
        }
        self.state.spend(self.state.facts.cast.actors.len() + self.state.facts.alarms.meetings.len());
        for spy in (FATE + 1..self.state.facts.cast.actors.len() as Raw).filter(|_| actor != FATE) {
            let state = self.state.facts.cast.actor(spy);
            if state.spying_on == actor && state.is_able() && !state.dont_move_me {
                self.state.place_actor(spy, stage);
            }
        }
    }

    /// Has Fate plan an alarm's verb, if this arrival sets it off.
    fn fires(&mut self, Meeting { owner, sought }: Meeting, arrival: Raw, stage: Raw) -> bool {
        let (cast, conventions) = (&self.state.facts.cast, &self.schedule.conventions);
        let (verb, found) = match sought {
            Entity::Actor(other) if owner == arrival && cast.location(other.raw()) == stage => {
                (conventions.meeting_alarm, (Type::Actor, other.raw()))
            }
            // As in the original, the two change places when the one sought is the one who arrives.
            Entity::Actor(other) if other.raw() == arrival && cast.location(owner) == stage => {
                (conventions.meeting_alarm, (Type::Actor, owner))
            }
            Entity::Prop(prop)
                if owner == arrival
                    && cast.props[prop.index()].location == stage
                    && cast.props[prop.index()].in_play =>
            {
                (conventions.prop_alarm, (Type::Prop, prop.raw()))
            }
            Entity::Stage(place) if owner == arrival && place.raw() == stage => {
                (conventions.stage_alarm, (Type::Stage, stage))
            }
            _ => return false,
        };
        self.schedule_for_fate(verb, &[(Type::Actor, arrival), found]);
        true
    }
}
