//! Reads what is yet to come: plans, alarms, promises and the ends of cooldowns.

use dramaturg_world::{Nature, SystemVerb, Type, limits::MINUTES};

use super::Reader;
use crate::facts::{Errand, Plan, Promise, Settlement};
use crate::limits;
use crate::raw::{FATE, NONE, NOWHERE, Raw, some};
use crate::save::stored::{self, Standing};

/// Where a plan is kept, which decides the verbs that it can have.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Queue {
    Waiting,
    Agenda,
    Action,
    Chosen,
}

impl Reader<'_> {
    /// Gives false if an arrival was dropped, without which a traveller would be lost.
    pub(super) fn plans(&mut self, actor: Raw, saved: &[stored::Plan]) -> bool {
        let fits = saved.len() <= limits::WAITING || self.saved.flow.failure.is_some();
        self.report.require(fits, "an actor in it has too many plans");
        let mut arrives = true;
        for each in saved {
            match self.plan(each, Queue::Waiting) {
                Some(plan) if plan.subject == actor => self.state.facts.plans.of_mut(actor).push_back(plan),
                Some(_) => drop(self.report.damage::<()>("an actor in it has another's plan")),
                None => arrives &= !self.is_arrival(each),
            }
        }
        arrives
    }

    pub(super) fn is_arrival(&self, plan: &stored::Plan) -> bool {
        let verb = self.names.verbs.find_quietly(&plan.deed.verb).map(|verb| self.program.layout.verb(verb));
        verb.is_some_and(self.program.layout.policy.is_arrival)
    }

    pub(super) fn plan(&mut self, saved: &stored::Plan, queue: Queue) -> Option<Plan> {
        let plan = self.deed(&saved.deed, false).filter(|words| !words.has_gaps).and_then(|words| {
            let (due, cause) = (self.in_reach(saved.due)?, self.page_if_any(saved.cause));
            let plan = Plan::new(words.subject, words.verb, words.sentence().words, due, cause);
            Some(Plan { errand: self.errand(&saved.errand)?, serial: self.state.facts.plans.next_serial(), ..plan })
        });
        plan.filter(|plan| self.is_possible(plan, queue))
            .or_else(|| self.report.lose("a plan to {} was dropped", &saved.deed.verb))
    }

    fn errand(&self, saved: &stored::Errand) -> Option<Errand> {
        let stages = &self.names.stages;
        Some(match *saved {
            stored::Errand::Ordinary => Errand::Ordinary,
            stored::Errand::Pressing => Errand::Pressing,
            stored::Errand::Urgent => Errand::Urgent,
            stored::Errand::Ripe => Errand::Ripe,
            stored::Errand::Departure => Errand::Departure { seeking: false },
            stored::Errand::Search => Errand::Departure { seeking: true },
            stored::Errand::Toward(ref goal) => Errand::Toward { goal: stages.find(goal)? },
            stored::Errand::Arrival { ref from, journey } => {
                self.report.require(journey <= MINUTES, "a journey in it is too long")?;
                // With no stage to go back to, he is let in whatever the door.
                stages.find(from).map_or(Errand::Retreat, |from| Errand::Arrival { from, journey })
            }
            stored::Errand::Retreat => Errand::Retreat,
            stored::Errand::Expected(ref stage) => Errand::Expected { stage: stages.find(stage).unwrap_or(NOWHERE) },
        })
    }

    /// Whether the rules could have made such a plan.
    fn is_possible(&self, plan: &Plan, queue: Queue) -> bool {
        if self.program.layout.policy.plans_are_loose {
            return true;
        }
        let by_fate = plan.subject == FATE;
        plan.sentence().is_complete()
            && match self.program.layout.verb(plan.verb).nature {
                Nature::Ordinary | Nature::Reply | Nature::System(SystemVerb::DepartFor) if queue == Queue::Chosen => {
                    !by_fate
                }
                _ if queue == Queue::Chosen => false,
                Nature::Ordinary => queue != Queue::Agenda,
                Nature::System(SystemVerb::DepartFor) => {
                    queue == Queue::Waiting || (queue == Queue::Action && !by_fate)
                }
                Nature::System(SystemVerb::ArriveAt) => queue != Queue::Agenda && !by_fate,
                Nature::System(SystemVerb::Prevent) => queue == Queue::Action,
                Nature::Reply => queue == Queue::Action && !by_fate,
                _ => queue != Queue::Waiting && by_fate,
            }
    }

    pub(super) fn alarms(&mut self) {
        for (owner, minute) in &self.saved.time_alarms {
            match self.names.actors.find(owner) {
                Some(owner) => self.state.set_time_alarm(owner, *minute),
                None => drop(self.report.lose::<()>("an alarm of {} was dropped", owner)),
            }
        }
        for (owner, sought) in &self.saved.meeting_alarms {
            match (self.names.actors.find(owner), self.entity(sought)) {
                (Some(owner), Some(sought)) => self.state.set_meeting_alarm(owner, sought),
                _ => drop(self.report.lose::<()>("an alarm of {} was dropped", owner)),
            }
        }
    }

    pub(super) fn promises(&mut self) {
        for promise in &self.saved.promises {
            self.promise(promise).or_else(|| self.report.lose("a promise to {} was dropped", &promise.to));
        }
    }

    fn promise(&mut self, saved: &stored::Promise) -> Option<()> {
        let (terms, to) = (self.value(&Type::Sentence, &saved.terms)?, self.names.actors.find(&saved.to)?);
        let who = self.state.facts.heap.sentence(terms).and_then(|terms| some(terms.subject));
        let who = who.or_else(|| self.report.damage("a promise in it binds nobody"))?;
        let promise = Promise { terms, to, deadline: saved.deadline, order: saved.order.into() };
        let settlement = |kept, cause, page| Settlement {
            who,
            promise,
            kept,
            cause: self.page_if_any(cause),
            page: self.page_if_any(page),
        };
        match saved.standing {
            Standing::Binding => self.state.facts.promises.binding.entry(who).or_default().push(promise),
            Standing::Settled { kept, cause } => {
                let settled = settlement(kept, cause, None);
                self.state.facts.promises.settled.push(settled);
            }
            Standing::Untold { kept, cause, page } => {
                let untold = settlement(kept, cause, page);
                // If the deed is gone from history, so is any way to learn of it.
                (cause.is_none() || untold.cause != NONE).then(|| self.state.facts.promises.untold.push(untold))?;
            }
        }
        self.state.facts.promises.made = self.state.facts.promises.made.max(promise.order + 1);
        Some(())
    }

    pub(super) fn cooldowns(&mut self) {
        for (sentence, minute) in &self.saved.attempts {
            let attempt = self.value(&Type::Sentence, sentence).and_then(some).zip(self.past(*minute));
            self.state.facts.attempts.extend(attempt);
        }
        for (scene, minute) in &self.saved.played {
            let played = self.names.verbs.find(scene).zip(self.past(*minute));
            self.state.facts.played.extend(played);
        }
    }
}
