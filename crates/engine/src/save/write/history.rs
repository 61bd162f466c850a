//! Writes what has happened, who has heard of it, and what is planned, set or promised.

use dramaturg_world::Type;

use super::{Writer, changed};
use crate::collections::{Map, Set};
use crate::facts::{Errand, Plan, Promise, Witnesses};
use crate::raw::{Raw, number};
use crate::save::stored::{self, Standing};

impl Writer<'_> {
    /// The sets of witnesses, the number of the first page, and the pages.
    pub(super) fn pages(&mut self) -> (Vec<Vec<stored::Name>>, u32, Vec<stored::Page>) {
        let history = &self.state.facts.history;
        // By handle first, so that a crowd is hashed once rather than for each page.
        let (mut handles, mut audiences) = (Map::<Witnesses, usize>::default(), Set::<Vec<Raw>>::default());
        // The newest page that the file has may have been unfinished.
        let first = self.before.history.pages.len().saturating_sub(1);
        let pages = (first as Raw..).zip(history.pages.iter_from(first)).map(|(page, event)| {
            if !self.keeps(page) {
                return stored::Page::default();
            }
            let witnesses = || history.actors_in(event.witnesses).collect();
            let audience = *handles.entry(event.witnesses).or_insert_with(|| audiences.insert_full(witnesses()).0);
            let (deed, stage) = (self.deed(history.sentence_of(event)), self.stage(event.stage));
            stored::Page {
                minute: event.minute,
                deed,
                stage,
                cause: self.page_if_any(event.cause),
                audience: (self.written.audiences + audience) as u32,
                hijacked: event.hijacked,
            }
        });
        let pages = pages.collect();
        self.written.audiences += audiences.len();
        (audiences.iter().map(|actors| self.actor_list(actors)).collect(), first as u32, pages)
    }

    pub(super) fn hearings(&mut self) -> Vec<stored::Hearing> {
        let all = self.state.facts.knowledge.hearings.entries();
        let mut listed = changed(all, self.before.knowledge.hearings.entries());
        listed.retain(|&at| self.keeps(all[at].0.1));
        let hearings = listed.into_iter().map(|at| {
            let ((actor, event), hearing) = all[at];
            let (event, belief) = (self.value(&Type::Event, event), self.value(&Type::BNumber, number(hearing.belief)));
            stored::Hearing {
                actor: self.actor(actor),
                event,
                source: self.actor_if_any(hearing.source),
                belief,
                pages_then: hearing.pages_then,
            }
        });
        hearings.collect()
    }

    pub(super) fn plan(&mut self, plan: &Plan) -> stored::Plan {
        let errand = match plan.errand {
            Errand::Ordinary => stored::Errand::Ordinary,
            Errand::Pressing => stored::Errand::Pressing,
            Errand::Urgent => stored::Errand::Urgent,
            Errand::Ripe => stored::Errand::Ripe,
            Errand::Departure { seeking: false } => stored::Errand::Departure,
            Errand::Departure { seeking: true } => stored::Errand::Search,
            Errand::Toward { goal } => stored::Errand::Toward(self.stage(goal)),
            Errand::Arrival { from, journey } => stored::Errand::Arrival { from: self.stage(from), journey },
            Errand::Retreat => stored::Errand::Retreat,
            Errand::Expected { stage } => stored::Errand::Expected(self.stage(stage)),
        };
        stored::Plan { deed: self.deed(plan.sentence()), due: plan.due, cause: self.page_if_any(plan.cause), errand }
    }

    pub(super) fn time_alarms(&self) -> Vec<(stored::Name, u32)> {
        let mut alarms: Vec<_> = self.state.facts.alarms.times.iter().collect();
        alarms.sort_unstable_by_key(|&(&(_, order), _)| order);
        alarms.into_iter().map(|(&(minute, _), &owner)| (self.actor(owner), minute)).collect()
    }

    pub(super) fn meeting_alarms(&mut self) -> Vec<(stored::Name, stored::Value)> {
        self.state
            .facts
            .alarms
            .meetings
            .iter()
            .map(|alarm| (self.actor(alarm.owner), self.entity(alarm.sought)))
            .collect()
    }

    pub(super) fn promises(&mut self) -> Vec<stored::Promise> {
        let promises = &self.state.facts.promises;
        let binding = promises.binding.values().flatten().map(|&promise| (promise, Standing::Binding));
        let settled = promises
            .settled
            .iter()
            .map(|each| (each.promise, Standing::Settled { kept: each.kept, cause: self.page_if_any(each.cause) }));
        let mut untold = Vec::from_iter(promises.all_untold());
        untold.sort_by_key(|each| each.page);
        let untold = untold.into_iter().map(|each| {
            (
                each.promise,
                Standing::Untold {
                    kept: each.kept,
                    cause: self.page_if_any(each.cause),
                    page: self.page_if_any(each.page),
                },
            )
        });
        let all: Vec<(Promise, Standing)> = binding.chain(settled).chain(untold).collect();
        let mut orders: Vec<u64> = all.iter().map(|(promise, _)| promise.order).collect();
        orders.sort_unstable();
        let store = |(promise, standing): (Promise, Standing)| stored::Promise {
            terms: self.value(&Type::Sentence, promise.terms),
            to: self.actor(promise.to),
            deadline: promise.deadline,
            order: orders.partition_point(|&order| order < promise.order) as u32,
            standing,
        };
        all.into_iter().map(store).collect()
    }
}
