//! The Travel Cycle: who sets out, for where, and why.

use dramaturg_world::{Entity, RelationId, StageId, SystemVerb, bnumber};

use super::Standard;
use super::readiness::actor_in;
use super::routes::SMALL_MAP;
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::facts::{Errand, Plan, UNDRAWN};
use crate::raw::{FATE, NONE, NOWHERE, Raw};
use crate::watch::{Motive, Note};

impl<O: Observer> Run<'_, Standard, O> {
    /// Gives whether it is through.
    pub(super) fn travel_cycle(&mut self) -> bool {
        if self.schedule.next_actor == FATE {
            self.state.settle_overdue_promises();
            if self.state.facts.is_skipping() {
                self.pass_time();
                return true;
            }
            while let Some(&(_, actor)) =
                self.schedule.boredom.first().filter(|&&(minute, _)| minute <= self.state.facts.now)
            {
                self.schedule.boredom.pop_first();
                self.state.wake(actor);
            }
        }
        self.go_through(
            |state, from| state.indexes.awake.next(from),
            |run, actor| {
                if !(run.consider_travel(actor) || run.has_business(actor)) {
                    run.state.indexes.awake.remove(actor);
                }
            },
        )
    }

    fn has_business(&self, actor: Raw) -> bool {
        self.flow.is_player(actor)
            || (self.state.facts.cast.actor(actor).active && !self.state.facts.plans.of(actor).is_empty())
    }

    /// Gives whether the actor has to be asked again next minute, even if nothing wakes him.
    fn consider_travel(&mut self, actor: Raw) -> bool {
        let traveller = *self.state.facts.cast.actor(actor);
        if !traveller.is_able()
            || traveller.dont_move_me
            || traveller.location == NOWHERE
            || !self.state.spend(1 + self.state.facts.plans.of(actor).len())
        {
            return false;
        }
        let depart_for = self.program.layout.system(SystemVerb::DepartFor);
        if traveller.occupied_until > self.state.facts.now
            || !self.state.facts.cast.stages[traveller.location as usize].door_open
            || self.state.facts.plans.of(actor).iter().any(|plan| plan.verb == depart_for)
            || self.wish_of(actor).is_some()
            || (self.has_errand_here(actor) && self.bound_to(actor).is_none())
        {
            return true;
        }
        if traveller.target_stage == traveller.location {
            self.state.facts.cast.actor_mut(actor).target_stage = NOWHERE;
        }
        let errand = if traveller.is_spy() {
            self.quarrys_stage(actor).map(|stage| (stage, Motive::Spying, NONE))
        } else {
            let target =
                self.can_reach(actor, traveller.target_stage).then_some((traveller.target_stage, Motive::Target, NONE));
            target.or_else(|| match self.bound_to(actor) {
                Some(stage) => self.would_go(actor, stage).then_some((stage, Motive::Routine, NONE)),
                None => {
                    self.someone_to_find(actor).or_else(|| Some((self.change_of_scene(actor)?, Motive::Boredom, NONE)))
                }
            })
        };
        if let Some((stage, motive, cause)) = errand {
            let departure = Plan::new(actor, depart_for, &[stage], self.state.facts.now + 1, cause);
            let plan = self
                .state
                .add_plan(Plan { errand: Errand::Departure { seeking: motive == Motive::Seeking }, ..departure });
            self.note(Note::Travels { actor, plan, motive });
        }
        traveller.is_spy()
            || self.state.facts.cast.actor(actor).target_stage != NOWHERE
            || self.bound_to(actor).is_some_and(|stage| stage != traveller.location)
    }

    fn can_reach(&mut self, actor: Raw, stage: Raw) -> bool {
        self.schedule.atlas.route(self.state, self.state.facts.cast.location(actor), stage).is_some()
    }

    /// Whether an actor would go to a stage of his own accord.
    pub(super) fn would_go(&mut self, actor: Raw, stage: Raw) -> bool {
        let route = self.schedule.atlas.route(self.state, self.state.facts.cast.location(actor), stage);
        let shuns =
            |stage| self.schedule.shunned.get(&(actor, stage)).is_some_and(|&until| self.state.facts.now < until);
        self.state.facts.cast.knows(actor, Entity::Stage(StageId(stage as u32)))
            && route.is_some_and(|route| !shuns(stage) && !shuns(route.next))
    }

    /// Where a spy's target is, or is bound for.
    fn quarrys_stage(&mut self, spy: Raw) -> Option<Raw> {
        let quarry = self.state.facts.cast.actor(spy).spying_on;
        let arrive_at = self.program.layout.system(SystemVerb::ArriveAt);
        let stage = match self.state.facts.cast.location(quarry) {
            NOWHERE => self.state.facts.plans.of(quarry).iter().find(|plan| plan.verb == arrive_at)?.words[0],
            stage => stage,
        };
        (self.state.facts.cast.actor(quarry).is_able() && self.can_reach(spy, stage)).then_some(stage)
    }

    /// Whether a plan that was waiting for someone or something when he arrived can now be performed.
    fn has_errand_here(&mut self, actor: Raw) -> bool {
        let traveller = *self.state.facts.cast.actor(actor);
        (0..self.state.facts.plans.of(actor).len()).any(|at| {
            let plan = self.state.facts.plans.of(actor)[at];
            let was_waiting =
                plan.due < traveller.here_since && !self.program.layout.verb(plan.verb).present.is_empty();
            was_waiting && self.conditions(&plan, traveller.location).is_ok()
        })
    }

    /// The stage of someone whom a due plan is waiting for, with that plan's cause. He leaves one
    /// whom he has found only for a plan that he could perform, or he would pace between the two.
    pub(super) fn someone_to_find(&mut self, actor: Raw) -> Option<(Raw, Motive, Raw)> {
        let here = self.state.facts.cast.location(actor);
        let (mut first, mut has_found_someone) = (None, false);
        for at in 0..self.state.facts.plans.of(actor).len() {
            let plan = &self.state.facts.plans.of(actor)[at];
            if plan.due > self.state.facts.now {
                continue;
            }
            let (plan, verb) = (*plan, self.program.layout.verb(plan.verb));
            for sought in
                verb.present.iter().filter_map(|&at| actor_in(&verb.sockets[at as usize].ty, plan.words[at as usize]))
            {
                if sought == actor || !self.state.facts.cast.actor(sought).is_evident() {
                    continue;
                }
                let stage = self.state.facts.cast.location(sought);
                has_found_someone |= stage == here;
                self.state.spend(self.state.facts.plans.of(sought).len()).then_some(())?;
                // Two who seek each other would otherwise pass on the road for ever.
                let is_coming = self
                    .state
                    .facts
                    .plans
                    .of(sought)
                    .iter()
                    .any(|plan| plan.errand == Errand::Departure { seeking: true })
                    || self.wish_of(sought).is_some_and(|wish| wish.goal == here);
                if !is_coming && self.would_go(actor, stage) {
                    let errand = Some((stage, Motive::Seeking, plan.cause));
                    if self.conditions(&plan, stage).is_ok() {
                        return errand;
                    }
                    first = first.or(errand);
                }
            }
        }
        first.filter(|_| !has_found_someone)
    }

    /// Where an actor with nothing to do goes, once the stay has worn out his patience.
    fn change_of_scene(&mut self, actor: Raw) -> Option<Raw> {
        if self.flow.is_player(actor) || !self.state.facts.plans.of(actor).is_empty() {
            return None;
        }
        if self.state.facts.cast.actor(actor).bored_at == UNDRAWN {
            self.draw_patience(actor, self.state.facts.cast.actor(actor).here_since);
        }
        let mut destination = None;
        if self.state.facts.cast.actor(actor).bored_at <= self.state.facts.now {
            let is_scheming = self.state.facts.drama.pursuits_of(actor).iter().any(|pursuit| pursuit.is_afoot());
            destination = if is_scheming { None } else { self.homely_stage(actor) };
            // In case there is nowhere to go, or he is stopped.
            self.draw_patience(actor, self.state.facts.now);
        }
        self.schedule.boredom.insert((self.state.facts.cast.actor(actor).bored_at, actor));
        destination
    }

    fn draw_patience(&mut self, actor: Raw, since: u32) {
        let patience = (60.0 - 50.0 * self.state.facts.volatility(actor)) * (0.5 + self.state.facts.dice.fraction());
        self.state.facts.cast.actor_mut(actor).bored_at = since + libm::ceilf(patience) as u32;
    }

    /// The stages that a bored actor thinks of: all of a small map, or the neighbours on a large one.
    pub(super) fn haunts(&mut self, actor: Raw) -> Vec<Raw> {
        let stages = self.state.facts.cast.stages.len();
        self.state.spend(stages.min(SMALL_MAP));
        if stages <= SMALL_MAP {
            return (NOWHERE + 1..stages as Raw).collect();
        }
        let start = self.state.machine.stack.len();
        self.state.push_neighbours(self.state.facts.cast.location(actor));
        self.state.machine.stack.split_off(start)
    }

    /// Picks among the open stages with room, by how much at home the actor feels there.
    fn homely_stage(&mut self, actor: Raw) -> Option<Raw> {
        let mut total = 0.0;
        let mut odds = Vec::new();
        for stage in self.haunts(actor) {
            if self.state.facts.cast.stages[stage as usize].door_open
                && self.has_room(stage)
                && self.would_go(actor, stage)
                && !self.would_be_late(actor, stage)
            {
                total += bnumber::unsigned(self.state.facts.qualities.relation_or_zero(
                    RelationId::UNWELCOMING_HOMEY,
                    actor,
                    stage,
                ));
                odds.push((stage, total));
            }
        }
        let last = *odds.last()?;
        let drawn = self.state.facts.dice.fraction() * total;
        Some(odds.into_iter().find(|&(_, so_far)| drawn < so_far).unwrap_or(last).0)
    }
}
