//! Fate's part in the shape of a story: beginning acts, and marking finished threads.

use dramaturg_world::Nature;

use super::Standard;
use super::attention::IMPORTANT;
use crate::cycle::{Observer, Run};
use crate::facts::Plan;
use crate::raw::{FATE, NONE, Raw};

impl<O: Observer> Run<'_, Standard, O> {
    /// Begins the first act, or the next if the present one is over.
    pub(super) fn change_act(&mut self) {
        let (acts, state) = (&self.program.acts, &mut *self.state);
        let present = acts.iter().rposition(|(act, _)| state.facts.played.get(act).is_some());
        let Some(&(next, _)) = acts.get(present.map_or(0, |at| at + 1)) else { return };
        state.sweep();
        state.leave_event(NONE);
        if present.is_none_or(|at| acts[at].1.as_ref().is_some_and(|until| until.holds(state))) {
            self.add_to_agenda(next, &[], NONE);
        }
    }

    /// Comes once an event has its witnesses, and before it is told.
    pub(super) fn note_drama(&mut self, plan: &Plan, page: Raw) {
        let (verb, facts) = (self.program.layout.verb(plan.verb), &mut self.state.facts);
        if matches!(verb.nature, Nature::Thread(_) | Nature::Act(_)) {
            facts.played.insert(plan.verb, facts.now);
        }
        if verb.importance >= IMPORTANT && self.program.layout.has_wants {
            let witnesses = Vec::from_iter(facts.history.actors_in(facts.history.pages[page as usize].witnesses));
            witnesses.into_iter().for_each(|actor| facts.give_pause(actor));
        }
        self.credit_want(plan, page);
    }

    /// Has the threads take note of the newest page. Nobody foresees them.
    pub(super) fn follow_threads(&mut self, plan: &Plan) {
        let listeners = self.program.layout.listeners_by_verb.get(plan.verb as usize);
        if listeners.is_some_and(|listeners| !listeners.is_empty()) && self.state.machine.imaginer == FATE {
            let page = self.state.facts.history.pages.len() as Raw - 1;
            for thread in self.state.weave(page) {
                self.add_to_agenda(thread.verb, &thread.words, page);
            }
        }
    }
}
