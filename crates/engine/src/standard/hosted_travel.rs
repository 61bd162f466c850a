//! Travel by the host: the story says who wants to go where, and is told of departures and arrivals.

use dramaturg_world::{Nature, SystemVerb, Type};

use super::Standard;
use crate::cycle::{Observer, Run};
use crate::data::{Error, Journey, Step};
use crate::facts::{Errand, Facts, Plan};
use crate::raw::{NONE, NOWHERE, Raw};
use crate::watch::NO_PLAN;

/// Minutes for which an actor waits for the host to take him, before he thinks again.
const WISH_MINUTES: u32 = 15;

/// A departure that nobody has prevented.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wish {
    pub(crate) from: Raw,
    pub(crate) to: Raw,
    pub(crate) goal: Raw,
    /// A page, or `none`.
    pub(crate) cause: Raw,
    pub(crate) minute: u32,
}

impl Wish {
    pub(crate) fn stands(&self, facts: &Facts, actor: Raw) -> bool {
        let traveller = facts.cast.actor(actor);
        let is_free = traveller.is_able() && !traveller.dont_move_me;
        is_free && traveller.location == self.from && facts.now < self.minute + WISH_MINUTES
    }
}

fn journey(facts: &Facts, actor: Raw, stages: [Raw; 3], is_under_way: bool) -> Journey {
    let [from, to, goal] = stages.map(|stage| facts.identifier(&Type::Stage, stage));
    Journey { actor: facts.identifier(&Type::Actor, actor), from, to, goal, is_under_way }
}

impl Standard {
    /// What an actor waits to set out on, or is on the road for.
    pub(crate) fn journey_of(&self, facts: &Facts, actor: Raw) -> Option<Journey> {
        if let Some(wish) = self.wishes.get(&actor).filter(|wish| wish.stands(facts, actor)) {
            return Some(journey(facts, actor, [wish.from, wish.to, wish.goal], false));
        }
        let arrival = &facts.plans.of(actor)[arrival_of(facts, actor)?];
        let from = if let Errand::Arrival { from, .. } = arrival.errand { from } else { NOWHERE };
        let goal = Some(facts.cast.actor(actor).target_stage).filter(|&stage| stage != NOWHERE);
        Some(journey(facts, actor, [from, arrival.words[0], goal.unwrap_or(arrival.words[0])], true))
    }
}

/// The position among his plans.
fn arrival_of(facts: &Facts, actor: Raw) -> Option<usize> {
    let arrive_at = facts.layout.system(SystemVerb::ArriveAt);
    let arrives = |plan: &Plan| plan.verb == arrive_at && facts.cast.location(actor) == NOWHERE;
    facts.plans.of(actor).iter().position(arrives)
}

impl<O: Observer> Run<'_, Standard, O> {
    #[inline]
    pub(super) fn wish_of(&self, actor: Raw) -> Option<Wish> {
        self.schedule.wishes.get(&actor).copied().filter(|wish| wish.stands(&self.state.facts, actor))
    }

    /// Gives whether the plan is a departure, which the host then hears of unless it already has.
    pub(super) fn leave_to_host(&mut self, plan: &Plan, from: Raw) -> bool {
        if plan.verb != self.program.layout.system(SystemVerb::DepartFor) {
            return false;
        }
        let (actor, to, facts) = (plan.subject, plan.words[0], &self.state.facts);
        let goal = if let Errand::Toward { goal } = plan.errand { goal } else { to };
        let wish = Wish { from, to, goal, cause: plan.cause, minute: facts.now };
        if wish.stands(facts, actor) && self.wish_of(actor).is_none_or(|old| (old.to, old.goal) != (to, goal)) {
            self.flow.outbox.push_back(Step::Journey(journey(facts, actor, [from, to, goal], false)));
            self.schedule.wishes.insert(actor, wish);
        }
        true
    }

    /// The game has sent an actor off, whatever the doors and exits. Gives the page.
    pub(crate) fn depart(&mut self, actor: Raw, to: Raw) -> Result<Raw, Error> {
        let traveller = *self.state.facts.cast.actor(actor);
        self.check_traveller(actor, to)?;
        match traveller.location {
            NOWHERE => return Err(self.refusal(actor, "is on the road already; call `arrive`")),
            here if here == to => return Err(self.refusal(actor, "is on that stage already")),
            _ if traveller.dont_move_me => return Err(self.refusal(actor, "is pinned by `dont_move_me`")),
            _ => {}
        }
        let wish = self.wish_of(actor).filter(|wish| wish.to == to || wish.goal == to);
        let (goal, cause) = wish.map_or((to, NONE), |wish| (wish.goal, wish.cause));
        self.schedule.wishes.remove(&actor);
        self.state.facts.plans.of_mut(actor).retain(|plan| !matches!(plan.errand, Errand::Departure { .. }));
        let verb = self.program.layout.system(SystemVerb::DepartFor);
        let plan =
            Plan { errand: Errand::Toward { goal }, ..Plan::new(actor, verb, &[to], self.state.facts.now, cause) };
        Ok(self.record(&plan, traveller.location))
    }

    /// The game has brought an actor in, whatever the doors and the capacity. Gives the page.
    pub(crate) fn arrive(&mut self, actor: Raw, stage: Raw) -> Result<Raw, Error> {
        self.check_traveller(actor, stage)?;
        if self.state.facts.cast.location(actor) != NOWHERE {
            return Err(self.refusal(actor, "is not on the road; call `depart` first"));
        }
        let expected =
            arrival_of(&self.state.facts, actor).and_then(|at| self.state.facts.plans.of_mut(actor).remove(at));
        let verb = self.program.layout.system(SystemVerb::ArriveAt);
        let (cause, serial) = expected.map_or((NONE, NO_PLAN), |expected| (expected.cause, expected.serial));
        let plan = Plan { serial, ..Plan::new(actor, verb, &[stage], self.state.facts.now, cause) };
        Ok(self.record(&plan, stage))
    }

    fn check_traveller(&self, actor: Raw, stage: Raw) -> Result<(), Error> {
        self.check_room_for_a_deed()?;
        let is_travelling = self.flow.action.as_ref().is_some_and(|action| {
            let nature = &self.program.layout.verb(action.plan.verb).nature;
            action.plan.subject == actor
                && matches!(nature, Nature::System(SystemVerb::DepartFor | SystemVerb::ArriveAt))
        });
        match stage {
            NOWHERE => Err(Error::Invalid("nobody can travel to Nowhere".to_owned())),
            _ if !self.state.facts.cast.actor(actor).active => Err(self.refusal(actor, "is inactive")),
            _ if is_travelling => {
                Err(self.refusal(actor, "is in the middle of leaving or arriving; call `advance` first"))
            }
            _ => Ok(()),
        }
    }
}
