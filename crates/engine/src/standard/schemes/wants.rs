//! Which wants apply to whom, and when they are met.

use crate::cycle::{Observer, Run};
use crate::facts::Pursuit;
use crate::raw::{FALSE, FATE, Raw, TRUE};
use crate::standard::Standard;
use crate::watch::{Note, WantChange};

impl<O: Observer> Run<'_, Standard, O> {
    /// Takes up each want that has come to apply to someone.
    pub(in crate::standard) fn review_wants(&mut self) {
        for (want, code) in (0..).zip(&self.program.wants) {
            let everyone = self.state.indexes.whereabouts.active.clone();
            let taker = code.taker.map(|taker| [taker]);
            for &actor in taker.as_ref().map_or(&everyone[..], |taker| taker) {
                let is_new = actor != FATE && self.state.facts.drama.pursuit(actor, want).is_none();
                let is_active = self.state.facts.cast.actors.get(actor as usize).is_some_and(|actor| actor.active);
                if is_new && is_active && code.applies(self.program, self.state, actor) {
                    self.state.facts.drama.take_up(actor, Pursuit::new(want));
                    self.note(Note::Wants { actor, want, change: WantChange::Arises });
                }
            }
        }
    }

    /// Drops each want that is met or no longer applies, and runs the `do` of those that are met.
    pub(in crate::standard) fn settle_wants(&mut self) {
        for actor in 0..self.state.facts.drama.pursuits.len() as Raw {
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
}
