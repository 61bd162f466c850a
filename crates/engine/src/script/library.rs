//! The scripts of a verb that other scripts can reach: through `proceed`, `worth` or text.

use std::sync::Arc;

use dramaturg_world::{Holder, Inclination, Spot, Verb, bnumber};

use super::calls::blame;
use super::{BlockCode, Builder, Framed, Operand};
use crate::program::Layout;
use crate::raw::{Map, NONE, Raw, TRUE, float, some};
use crate::state::{Sentence, State, register};
use crate::text::{LineCode, TemplateCode};

pub(crate) struct Library {
    pub(crate) verbs: Vec<VerbLibrary>,
}

pub(crate) struct VerbLibrary {
    pub(crate) own: Manner,
    pub(crate) overrides: Map<Holder, OverrideCode>,
    pub(crate) report: Option<TemplateCode>,
    worth: Framed<Terms>,
}

/// What an override can replace, apart from the time taken.
pub(crate) struct Manner {
    pub(crate) text: Vec<LineCode>,
    pub(crate) choice: Option<TemplateCode>,
    pub(crate) consequences: Option<Framed<BlockCode>>,
}

pub(crate) struct OverrideCode {
    pub(crate) manner: Manner,
    pub(crate) takes: Option<u32>,
}

/// `inclination` or `worth` lines.
pub(crate) type Terms = Vec<TermCode>;

pub(crate) struct TermCode {
    pub(crate) when: Operand,
    pub(crate) amount: Operand,
    pub(crate) spot: Spot,
}

impl VerbLibrary {
    /// The overrides that apply to an actor, nearest first.
    #[inline]
    pub(crate) fn overrides_for<'a>(
        &'a self,
        layout: &'a Layout,
        actor: Raw,
    ) -> impl Iterator<Item = (Holder, &'a OverrideCode)> {
        let holders = (!self.overrides.is_empty()).then(|| layout.lineage(actor)).into_iter().flatten();
        holders.filter_map(|holder| Some((holder, self.overrides.get(&holder)?)))
    }

    /// A part of the verb, from the nearest override that has it, else its own.
    pub(crate) fn nearest<'a, T>(
        &'a self,
        layout: &'a Layout,
        actor: Raw,
        part: impl Fn(&'a Manner) -> Option<T>,
    ) -> Option<T> {
        self.overrides_for(layout, actor).find_map(|(_, each)| part(&each.manner)).or_else(|| part(&self.own))
    }

    /// Runs the first `do` in the subject's chain of overrides, or the one after a holder's.
    #[inline(always)]
    pub(crate) fn run_consequences(&self, state: &mut State, after: Option<Holder>) {
        let overridden = if self.overrides.is_empty() { None } else { self.overriding_consequences(state, after) };
        let chosen = overridden.or(self.own.consequences.as_ref());
        match chosen {
            Some(block) if after.is_some() => drop(block.run(state, &[], BlockCode::run)),
            Some(block) => drop(block.run_outermost(state, BlockCode::run)),
            None => {}
        }
    }

    #[inline(never)]
    fn overriding_consequences(&self, state: &State, after: Option<Holder>) -> Option<&Framed<BlockCode>> {
        let mut holders = state.layout.lineage(state.registers[register::SUBJECT]);
        if after.is_some() {
            holders.find(|&holder| Some(holder) == after);
        }
        holders.find_map(|holder| self.overrides.get(&holder)?.manner.consequences.as_ref())
    }
}

impl State {
    /// A handle on the library, so that its scripts can be given the state.
    pub(crate) fn library(&self) -> Arc<Library> {
        self.library.clone().unwrap_or_else(|| Arc::new(Library { verbs: Vec::new() }))
    }

    /// `proceed`.
    pub(super) fn run_consequences(&mut self, verb: Raw, after: Option<Holder>) {
        self.library().verbs[verb as usize].run_consequences(self, after);
    }

    /// What a deed is worth to an actor.
    pub(super) fn worth(&mut self, actor: Raw, sentence: Raw) -> Raw {
        let Some(deed) = self.heap.sentence(sentence).map(Sentence::to_owned) else { return NONE };
        let (deed, outer) = (deed.borrow(), self.registers);
        self.enter_sentence(deed);
        self.registers[register::ME] = actor;
        let total = self.library().verbs[deed.verb as usize].worth.run(self, &[], |terms, state| {
            let amounts = terms
                .iter()
                .filter_map(|term| some(if term.when.get(state) == TRUE { term.amount.get(state) } else { NONE }));
            amounts.map(float).reduce(bnumber::add).unwrap_or(0.0)
        });
        self.registers = outer;
        if total.is_none() {
            blame(self, &self.layout.clone().verb(deed.verb).name);
        }
        total.map_or(NONE, |total| if deed.negated { -total } else { total }.to_bits())
    }
}

impl Builder<'_> {
    pub(crate) fn terms(&mut self, lines: &[Inclination]) -> Terms {
        let term = |line: &Inclination| TermCode {
            when: self.condition(line.when.as_ref()),
            amount: self.root(&line.amount),
            spot: line.spot,
        };
        lines.iter().map(term).collect()
    }

    fn describing<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.describes = true;
        let built = build(self);
        self.describes = false;
        built
    }

    pub(crate) fn verb_library(&mut self, verb: &Verb) -> VerbLibrary {
        let manner = |builder: &mut Self, holder, text: &[_], choice: &Option<_>, blocks: &[Vec<_>]| {
            builder.holder = holder;
            Manner {
                text: builder.lines(text),
                choice: choice.as_ref().map(|choice| builder.describing(|builder| builder.template(choice))),
                consequences: (!blocks.is_empty()).then(|| builder.framed(&[], |builder| builder.blocks(blocks))),
            }
        };
        let overrides = verb.overrides.iter().map(|each| {
            let manner = manner(self, Some(each.holder), &each.text, &each.choice, &each.consequences);
            (each.holder, OverrideCode { manner, takes: each.takes })
        });
        VerbLibrary {
            overrides: overrides.collect(),
            own: manner(self, None, &verb.text, &verb.choice, &verb.consequences),
            report: verb.report.as_ref().map(|report| self.template(report)),
            worth: self.describing(|builder| builder.framed(&[], |builder| builder.terms(&verb.worth))),
        }
    }
}
