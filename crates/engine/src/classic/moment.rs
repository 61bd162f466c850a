//! A moment, which is the classic storyminute: each actor in turn works through his plans.

use dramaturg_world::{Property, Type};

use super::Classic;
use super::conventions::plan_with;
use crate::cycle::Beat;
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::facts::{ActorState, Aspect, Errand, Facts, Plan};
use crate::raw::{FATE, NONE, NOWHERE, Raw, ToRaw, wide};
use crate::watch::{Note, Stay};

/// What each turn divides an actor's moods by.
const MOOD_DECAY: f32 = 1.3;

/// The next thing to do in a moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Cue {
    /// The story has not started.
    Opening,
    Start,
    /// In the middle of an actor's turn.
    Plans(Pass),
}

/// One pass through an actor's plans.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pass {
    pub(crate) actor: Raw,
    /// The position of the next plan to look at.
    pub(crate) next: usize,
    pub(crate) did_physical: bool,
    /// As in the original, a mental deed after a physical one makes the turn count as idle.
    pub(crate) last_was_physical: bool,
}

impl<O: Observer> Run<'_, Classic, O> {
    #[inline(always)]
    pub(super) fn moment(&mut self) -> Beat {
        let cue = self.schedule.cue;
        let mut next_actor = match cue {
            Cue::Plans(pass) if self.work_through_plans(pass) => return Beat::Going,
            Cue::Plans(pass) => pass.actor + 1,
            _ => {
                self.start_moment(cue == Cue::Opening);
                FATE
            }
        };
        while let Some(actor) = self.start_turns(next_actor) {
            if self.state.facts.cast.actor(actor).is_spy() {
                self.let_spying_lapse(actor);
            }
            if self.work_through_plans(Pass { actor, next: 0, did_physical: false, last_was_physical: false }) {
                return Beat::Going;
            }
            next_actor = actor + 1;
        }
        self.schedule.player_idle = self.schedule.player_idle.saturating_add(1);
        self.schedule.cue = Cue::Start;
        if self.state.facts.ended { Beat::StoryOver } else { Beat::MinuteOver }
    }

    #[inline]
    fn start_moment(&mut self, is_first: bool) {
        let (world, layout, now) = (self.program.world(), &self.program.layout, self.state.facts.now);
        if is_first && let Some(opening) = plan_with(layout, FATE, 0, &[(Type::Actor, FATE)], NONE) {
            self.state
                .add_plan(Plan { errand: Errand::Expected { stage: self.state.facts.cast.location(FATE) }, ..opening });
        }
        let is_idle = self.schedule.idle
            >= (u64::from(world.idle_limit) + 1) * self.state.facts.cast.actors.len() as u64
            || self.schedule.player_idle > world.idle_limit;
        if is_idle {
            self.state.facts.end_because("inactivity");
        } else if world.time_limit.is_some_and(|limit| now >= limit) {
            self.state.facts.end_because("time limit");
        }
        if self.state.facts.alarms.any_due(now) {
            self.ring_alarms();
        }
        if self.state.facts.ended {
            self.schedule_for_fate(self.schedule.conventions.penultimate, &[(Type::Actor, world.protagonist.raw())]);
        }
    }

    #[inline(never)]
    fn ring_alarms(&mut self) {
        let now = self.state.facts.now;
        // One that was set for a moment already begun never fires.
        self.state.facts.alarms.take_due(now, |minute, _| minute < now);
        for owner in self.state.facts.alarms.take_due(now, |_, _| true) {
            self.schedule_for_fate(self.schedule.conventions.clock_alarm, &[(Type::Actor, owner)]);
        }
    }

    #[inline(never)]
    pub(super) fn schedule_for_fate(&mut self, verb: Raw, words: &[(Type, Raw)]) {
        if let Some(plan) = plan_with(&self.program.layout, FATE, verb, words, NONE) {
            self.schedule_plan(&plan);
        }
    }

    /// Gives turns from this actor on, and stops at one who may have something to do in his.
    /// Most turns are idle, so this is the loop that a story spends its time in.
    #[inline(always)]
    fn start_turns(&mut self, first: Raw) -> Option<Raw> {
        let Facts { cast, plans, qualities, now, ended, .. } = &mut self.state.facts;
        let (actors, plans, moods) = (cast.actors.if_small(), plans.lists.if_small(), qualities.moods.if_small_mut());
        if *ended || plans.is_empty() || actors.len() != plans.len() || moods.len() != plans.len() {
            return self.start_turns_slowly(first);
        }
        let (now, mut idle, mut at) = (*now, self.schedule.idle, first as usize);
        // Fate's idling does not count, and the loop is spared a test for it.
        if first == FATE {
            if has_turn(&actors[0], now) {
                decay(&mut moods[0]);
                if has_business(&actors[0], plans[0].len()) {
                    return Some(FATE);
                }
            }
            at = 1;
        }
        while at < plans.len() {
            let actor = &actors[at];
            if has_turn(actor, now) {
                decay(&mut moods[at]);
                if has_business(actor, plans[at].len()) {
                    break;
                }
                idle += u64::from(!actor.dont_move_me);
            }
            at += 1;
        }
        self.schedule.idle = idle;
        (at < plans.len()).then_some(at as Raw)
    }

    /// The same for a large cast, for many moods, and for a story that has ended.
    #[inline(never)]
    fn start_turns_slowly(&mut self, first: Raw) -> Option<Raw> {
        let Facts { cast, plans, qualities, now, ended, .. } = &mut self.state.facts;
        let rows = self.schedule.conventions.mood_rows;
        for at in first as usize..if *ended { FATE as usize + 1 } else { cast.actors.len() } {
            let actor = &cast.actors[at];
            if has_turn(actor, *now) {
                (at * rows..(at + 1) * rows).for_each(|row| decay(&mut qualities.moods[row]));
                if has_business(actor, plans.lists[at].len()) {
                    return Some(at as Raw);
                }
                self.schedule.idle += u64::from(at != FATE as usize && !actor.dont_move_me);
            }
        }
        None
    }

    #[cold]
    fn let_spying_lapse(&mut self, actor: Raw) {
        let until = self
            .schedule
            .conventions
            .spying_until
            .map_or(0, |id| self.state.facts.truth(Aspect::Trait { id, owner: actor, key: 0 }));
        if until == NONE || wide(until) <= self.state.facts.now.into() {
            self.state.set_property(Property::SpyingOn, actor, FATE);
        }
    }

    /// Goes on with a pass. Gives true if it has started an action, and false once the turn is over.
    #[inline(always)]
    fn work_through_plans(&mut self, mut pass: Pass) -> bool {
        let actor = pass.actor;
        while let Some(plan) = self.state.facts.plans.of(actor).get(pass.next) {
            let is_physical =
                plan.due <= self.state.facts.now && self.schedule.conventions.is_physical[plan.verb as usize];
            if let Some(reason) = self.hindrance(plan, is_physical && pass.did_physical) {
                self.note(Note::Waits { actor, plan: plan.serial, reason });
                self.state.spend(10);
                pass.next += 1;
                continue;
            }
            let plan = self.state.facts.plans.take(actor, pass.next);
            if self.aborts(&plan) {
                continue;
            }
            if is_physical && actor != FATE {
                self.schedule.idle = 0;
            }
            self.schedule.cue = Cue::Plans(Pass {
                did_physical: pass.did_physical || is_physical,
                last_was_physical: is_physical,
                ..pass
            });
            let is_arrival = plan.verb == self.schedule.conventions.arrive_at && plan.words[0] != NONE;
            self.perform(&plan, if is_arrival { plan.words[0] } else { self.stage_of_subject(&plan) });
            return true;
        }
        if !pass.last_was_physical {
            self.idle(actor);
        }
        false
    }

    /// Why a plan is passed over, if it is.
    #[inline(always)]
    fn hindrance(&self, plan: &Plan, turn_is_used: bool) -> Option<Stay> {
        let cast = &self.state.facts.cast;
        if plan.due > self.state.facts.now {
            return Some(Stay::NotDue { due: plan.due });
        } else if turn_is_used {
            return Some(Stay::TurnUsed);
        } else if plan.verb == self.schedule.conventions.depart_for && cast.actor(plan.subject).dont_move_me {
            return Some(Stay::Pinned);
        } else if plan.subject == FATE
            || matches!(self.program.layout.shape(plan.verb).object_in(&plan.words), FATE | NONE)
        {
            return None;
        }
        let (stage, verb) = (cast.location(plan.subject), self.program.layout.verb(plan.verb));
        let stage_of = |socket: u8| match plan.words[socket as usize] {
            actor if matches!(actor, FATE | NONE) || !matches!(verb.sockets[socket as usize].ty, Type::Actor) => None,
            actor => Some(cast.location(actor)),
        };
        let missing =
            verb.present.iter().find(|&&socket| stage_of(socket).is_some_and(|at| at != stage || at == NOWHERE));
        let in_the_way = || verb.absent.iter().find(|&&socket| stage_of(socket) == Some(stage));
        missing
            .map(|&socket| Stay::Missing { socket })
            .or_else(|| in_the_way().map(|&socket| Stay::InTheWay { socket }))
    }

    /// An abort script sees the plan with the time and stage that it was made with.
    #[inline(always)]
    fn aborts(&mut self, plan: &Plan) -> bool {
        if self.program.code(plan.verb).abort.is_empty() {
            return false;
        }
        let stage = if let Errand::Expected { stage } = plan.errand { stage } else { self.stage_of_subject(plan) };
        self.is_aborted(plan, stage, plan.due)
    }
}

#[inline(always)]
fn has_turn(actor: &ActorState, now: u32) -> bool {
    actor.occupied_until <= now && actor.is_able()
}

#[inline(always)]
fn decay(moods: &mut [f32; 4]) {
    *moods = moods.map(|mood| mood / MOOD_DECAY);
}

#[inline(always)]
fn has_business(actor: &ActorState, plans: usize) -> bool {
    const _: () = assert!(FATE == 0 && NOWHERE == 0, "so that one test finds a plan, a spy or a journey");
    plans as Raw | actor.spying_on | actor.target_stage != 0
}
