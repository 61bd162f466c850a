//! The scripts of a verb that other scripts can reach: through `proceed` or `worth`.

use dramaturg_world::{Holder, Inclination, Nature, Spot, Verb, bnumber};

use super::calls::blame;
use super::{BlockCode, Builder, Framed, Operand};
use crate::collections::Map;
use crate::facts::Facts;
use crate::facts::Sentence;
use crate::raw::{NONE, Raw, TRUE, finite, float, some};
use crate::script::{State, register};

pub(crate) struct VerbScripts {
    consequences: Option<Framed<BlockCode>>,
    pub(crate) overrides: Map<Holder, OverrideCode>,
    worth: Framed<Terms>,
    /// For a thread.
    pub(super) beats: Vec<super::threads::BeatCode>,
}

pub(crate) struct OverrideCode {
    consequences: Option<Framed<BlockCode>>,
    pub(crate) takes: Option<u32>,
}

/// `inclination` or `worth` lines.
pub(crate) type Terms = Vec<TermCode>;

pub(crate) struct TermCode {
    pub(crate) when: Operand,
    pub(crate) amount: Operand,
    pub(crate) spot: Spot,
}

impl VerbScripts {
    /// The overrides that apply to an actor, nearest first.
    #[inline]
    pub(crate) fn overrides_for<'a>(
        &'a self,
        facts: &Facts,
        actor: Raw,
    ) -> impl Iterator<Item = (Holder, &'a OverrideCode)> {
        let holders = (!self.overrides.is_empty()).then(|| facts.lineage(actor)).into_iter().flatten();
        holders.filter_map(|holder| Some((holder, self.overrides.get(&holder)?)))
    }

    /// Runs the first `do` in the subject's chain of overrides, or the one after a holder's.
    #[inline(always)]
    pub(crate) fn run_consequences(&self, state: &mut State, after: Option<Holder>) {
        let overridden = if self.overrides.is_empty() { None } else { self.overriding_consequences(state, after) };
        let chosen = overridden.or(self.consequences.as_ref());
        match chosen {
            Some(block) if after.is_some() => drop(block.run(state, &[], BlockCode::run)),
            Some(block) => drop(block.run_outermost(state, BlockCode::run)),
            None => {}
        }
    }

    #[inline(never)]
    fn overriding_consequences(&self, state: &State, after: Option<Holder>) -> Option<&Framed<BlockCode>> {
        let mut holders = state.facts.lineage(state.machine.registers[register::SUBJECT]);
        if after.is_some() {
            holders.find(|&holder| Some(holder) == after);
        }
        holders.find_map(|holder| self.overrides.get(&holder)?.consequences.as_ref())
    }
}

impl State {
    /// `proceed`.
    pub(super) fn run_consequences(&mut self, verb: Raw, after: Option<Holder>) {
        self.machine.verbs.clone()[verb as usize].run_consequences(self, after);
    }

    /// What a deed is worth to an actor.
    pub(super) fn worth(&mut self, actor: Raw, sentence: Raw) -> Raw {
        let Some(deed) = self.facts.heap.sentence(sentence).map(Sentence::to_owned) else { return NONE };
        let (deed, outer) = (deed.borrow(), self.machine.registers);
        self.enter_sentence(deed);
        self.machine.registers[register::ME] = actor;
        let total = self.machine.verbs.clone()[deed.verb as usize].worth.run(self, &[], |terms, state| {
            let amounts = terms
                .iter()
                .filter_map(|term| some(if term.when.get(state) == TRUE { term.amount.get(state) } else { NONE }));
            amounts.map(float).reduce(bnumber::add).unwrap_or(0.0)
        });
        self.machine.registers = outer;
        if total.is_none() {
            blame(self, &self.facts.layout.clone().verb(deed.verb).name);
        }
        total.map_or(NONE, |total| finite(if deed.negated { -total } else { total }))
    }
}

impl Builder<'_> {
    pub(crate) fn terms(&mut self, lines: &[Inclination]) -> Terms {
        // A profile tells the parts of a line apart by their columns.
        let term = |line: &Inclination| TermCode {
            when: self.on_line(Spot { column: 0, ..line.spot }, |builder| builder.condition(line.when.as_ref())),
            amount: self.on_line(line.spot, |builder| builder.root(&line.amount)),
            spot: line.spot,
        };
        lines.iter().map(term).collect()
    }

    pub(super) fn describing<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.describes = true;
        let built = build(self);
        self.describes = false;
        built
    }

    pub(crate) fn verb_scripts(&mut self, verb: &Verb) -> VerbScripts {
        let consequences = |builder: &mut Self, holder, blocks: &[Vec<_>]| {
            builder.holder = holder;
            (!blocks.is_empty()).then(|| builder.framed(&[], |builder| builder.blocks(blocks)))
        };
        let overrides = verb.overrides.iter().map(|each| {
            let consequences = consequences(self, Some(each.holder), &each.consequences);
            (each.holder, OverrideCode { consequences, takes: each.takes })
        });
        VerbScripts {
            overrides: overrides.collect(),
            consequences: consequences(self, None, &verb.consequences),
            beats: if let Nature::Thread(thread) = &verb.nature { self.beats(thread) } else { Vec::new() },
            worth: self.describing(|builder| builder.framed(&[], |builder| builder.terms(&verb.worth))),
        }
    }
}
