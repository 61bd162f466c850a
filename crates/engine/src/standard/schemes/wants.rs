//! Which wants apply to whom, and when they are met.

use crate::cycle::{Observer, Run};
use crate::facts::Pursuit;
use crate::raw::{FALSE, Raw, TRUE};
use crate::script::State;
use crate::standard::Standard;
use crate::watch::{Note, WantChange};

impl<O: Observer> Run<'_, Standard, O> {
    /// Takes up each want that has come to apply to someone. Gives whether it is through.
    pub(in crate::standard) fn review_wants(&mut self) -> bool {
        self.program.wants.is_empty() || self.go_through(State::next_active, Self::review_wants_of)
    }

    fn review_wants_of(&mut self, actor: Raw) {
        for code in self.program.wants.iter().filter(|code| code.taker.is_none_or(|taker| taker == actor)) {
            let want = code.number;
            if self.state.facts.drama.pursuit(actor, want).is_none() && code.applies(self.program, self.state, actor) {
                self.state.facts.drama.take_up(actor, Pursuit::new(want));
                self.note(Note::Wants { actor, want, change: WantChange::Arises });
            }
        }
    }

    /// Drops each want that is met or no longer applies, and runs the `do` of those that are met. Gives whether it is through.
    pub(in crate::standard) fn settle_wants(&mut self) -> bool {
        let next = |state: &State, from: Raw| {
            let drama = &state.facts.drama;
            (from..drama.pursuits.len() as Raw).find(|&actor| !drama.pursuits_of(actor).is_empty())
        };
        self.go_through(next, Self::settle_wants_of)
    }

    fn settle_wants_of(&mut self, actor: Raw) {
        let mut at = 0;
        while let Some(&Pursuit { want, latest, .. }) = self.state.facts.drama.pursuits_of(actor).get(at) {
            let (code, is_active) = (&self.program.wants[want as usize], self.state.facts.cast.actor(actor).active);
            let until = code.until(self.program, self.state, actor);
            if until == FALSE && is_active && code.concerns(self.program, self.state, actor) {
                at += 1;
                continue;
            }
            self.state.facts.drama.pursuits_mut(actor).remove(at);
            let change = if until == TRUE { WantChange::Met } else { WantChange::Lapses };
            self.note(Note::Wants { actor, want, change });
            if until == TRUE {
                self.state.facts.under_way = latest;
                code.consequences.run(self.state);
            }
        }
    }
}
