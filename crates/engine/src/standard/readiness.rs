//! Which of an actor's plans can be performed now.

use dramaturg_world::{Nature, SystemVerb, Type};

use super::Standard;
use crate::cycle::Observer;
use crate::cycle::Run;
use crate::data::Travel;
use crate::facts::{Errand, Plan};
use crate::raw::{NOWHERE, PROP_THING, Raw};
use crate::script::State;
use crate::watch::{Note, Stay};

/// Which of an actor's plans are looked at.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    All,
    /// Those that go before a player's menu.
    Pressing,
    /// Those that cannot wait until he is free.
    Urgent,
    /// Those that are pressing, or answer this page or the exchange that led to it.
    Answering(Raw),
}

impl Among {
    fn includes(self, plan: &Plan, state: &State) -> bool {
        match self {
            Self::All => true,
            _ if plan.errand == Errand::Urgent => true,
            Self::Urgent => false,
            _ if plan.errand == Errand::Pressing => true,
            Self::Pressing => false,
            Self::Answering(page) => super::attention::exchange(state, page).take(3).any(|each| each == plan.cause),
        }
    }
}

impl<O: Observer> Run<'_, Standard, O> {
    /// Starts the plan that is to be performed now, if there is one, and gives its verb.
    pub(super) fn perform_next_plan(&mut self, actor: Raw, among: Among) -> Option<Raw> {
        if self.state.facts.plans.of(actor).is_empty() {
            return None;
        }
        self.state.spend(10 * self.state.facts.plans.of(actor).len());
        let layout = &self.program.layout;
        let [arrive_at, depart_for] = [SystemVerb::ArriveAt, SystemVerb::DepartFor].map(|verb| layout.system(verb));
        let rank = |plan: &Plan| match plan.errand {
            _ if plan.verb == arrive_at => 0,
            Errand::Urgent => 1,
            _ => 2 + u8::from(plan.verb != depart_for),
        };
        for wanted in 0..4 {
            let mut at = 0;
            while let Some(plan) = self.state.facts.plans.of(actor).get(at) {
                if rank(plan) != wanted || !among.includes(plan, self.state) {
                    if let (Among::Answering(page), true) = (among, O::WATCHES && rank(plan) == wanted) {
                        self.note(Note::Waits { actor, plan: plan.serial, reason: Stay::Attending { page } });
                    }
                    at += 1;
                    continue;
                }
                let mut plan = *plan;
                // Nothing but a closed or full stage holds up an arrival, or the traveller would be lost.
                let is_arrival = plan.verb == arrive_at;
                if is_arrival || !self.has_lapsed(&plan) {
                    match self.readiness(&mut plan, at) {
                        Err(reason @ (Stay::NoRoute | Stay::Routine)) => {
                            self.note(Note::Dropped { actor, plan: plan.serial, verb: plan.verb, reason })
                        }
                        Err(reason) => {
                            self.note(Note::Waits { actor, plan: plan.serial, reason });
                            at += 1;
                            continue;
                        }
                        Ok(stage) if is_arrival || !self.aborts(&plan, stage) => {
                            self.state.facts.plans.of_mut(actor).remove(at);
                            self.perform(&plan, stage);
                            return Some(plan.verb);
                        }
                        Ok(_) => {}
                    }
                }
                self.state.facts.plans.of_mut(actor).remove(at);
            }
        }
        None
    }

    /// Whether a plan has expired or holds an inactive actor, and so is to be dropped.
    pub(super) fn has_lapsed(&mut self, plan: &Plan) -> bool {
        let verb = self.program.layout.verb(plan.verb);
        let is_late =
            verb.expires.is_some_and(|minutes| self.state.facts.now >= plan.due.saturating_add(minutes.max(1)));
        let stage = self.state.facts.cast.location(plan.subject);
        // An urgent answer may have had to wait for others. It expires only if it cannot be given.
        let reason = if is_late && (plan.errand != Errand::Urgent || self.conditions(plan, stage).is_err()) {
            Stay::Expired
        } else if let Some((_, actor)) =
            verb.sockets.iter().zip(plan.words).find(|(socket, word)| !self.state.facts.may_fill(&socket.ty, *word))
        {
            Stay::Inactive { actor }
        } else {
            return false;
        };
        self.note(Note::Dropped { actor: plan.subject, plan: plan.serial, verb: plan.verb, reason });
        true
    }

    pub(super) fn aborts(&mut self, plan: &Plan, stage: Raw) -> bool {
        self.is_aborted(plan, stage, self.state.facts.now)
    }

    /// The stage on which the plan at this position would happen now, or why it cannot.
    fn readiness(&mut self, plan: &mut Plan, at: usize) -> Result<Raw, Stay> {
        let verb = self.program.layout.verb(plan.verb);
        let stage = self.state.facts.cast.location(plan.subject);
        match verb.nature {
            _ if plan.due > self.state.facts.now => return Err(Stay::NotDue { due: plan.due }),
            Nature::System(SystemVerb::ArriveAt) if self.schedule.travel == Travel::Host => {
                return Err(Stay::OnTheRoad);
            }
            Nature::System(SystemVerb::ArriveAt) => return self.way_in(plan, at),
            Nature::System(SystemVerb::DepartFor) => self.way_out(plan)?,
            _ => {}
        }
        self.conditions(plan, stage).map(|()| stage)
    }

    /// Whether who and what is on a stage would let its subject perform a plan there.
    pub(super) fn conditions(&mut self, plan: &Plan, stage: Raw) -> Result<(), Stay> {
        let verb = self.program.layout.verb(plan.verb);
        if stage == NOWHERE && verb.nature == Nature::Ordinary {
            return Err(Stay::OnTheRoad);
        }
        let is_here = |&socket: &u8| {
            self.is_present(&verb.sockets[socket as usize].ty, plan.words[socket as usize], plan.subject, stage)
        };
        if let Some(&socket) = verb.present.iter().find(|socket| !is_here(socket)) {
            return Err(Stay::Missing { socket });
        }
        if let Some(&socket) = verb.absent.iter().find(|socket| is_here(socket)) {
            return Err(Stay::InTheWay { socket });
        }
        if (verb.alone || verb.witnessed) && self.state.spend(self.state.roster(stage).len() / 4) {
            let is_party = |actor| {
                verb.present
                    .iter()
                    .any(|&at| actor_in(&verb.sockets[at as usize].ty, plan.words[at as usize]) == Some(actor))
            };
            let cast = &self.state.facts.cast;
            match self
                .state
                .evident_on(stage)
                .find(|&actor| actor != plan.subject && cast.actor(actor).is_able() && !is_party(actor))
            {
                Some(actor) if verb.alone => return Err(Stay::NotAlone { actor }),
                None if verb.witnessed => return Err(Stay::NoWitness),
                _ => {}
            }
        }
        Ok(())
    }

    /// Whether an actor or a prop would be with the subject on a stage.
    fn is_present(&self, ty: &Type, word: Raw, subject: Raw, stage: Raw) -> bool {
        let cast = &self.state.facts.cast;
        stage != NOWHERE
            && match actor_in(ty, word) {
                Some(actor) => actor == subject || (cast.actor(actor).is_evident() && cast.location(actor) == stage),
                None => cast.props.get((word & !PROP_THING) as usize).is_some_and(|prop| {
                    prop.in_play && (prop.location == stage || (prop.carried && prop.owner == subject))
                }),
            }
    }
}

/// The actor that a word is, if it is one.
pub(super) fn actor_in(ty: &Type, word: Raw) -> Option<Raw> {
    (matches!(ty, Type::Actor | Type::Thing) && word & PROP_THING == 0).then_some(word)
}
