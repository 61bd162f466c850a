//! The registers: what a script's names stand for while it runs.

use std::ops::{Index, IndexMut};

use super::State;
use crate::collections::FEW;
use crate::facts::{Layout, Plan, Sentence};
use crate::raw::{NONE, PENDING, Raw};

/// Where each name is kept.
pub(crate) mod register {
    use dramaturg_world::limits::SOCKETS;

    pub(crate) const ME: u8 = 0;
    pub(crate) const VIEWER: u8 = 1;
    pub(crate) const TELLER: u8 = 2;
    pub(crate) const EVENT: u8 = 3;
    pub(crate) const SUBJECT: u8 = 4;
    pub(crate) const VERB: u8 = 5;
    pub(crate) const OBJECT: u8 = 6;
    pub(crate) const INDIRECT: u8 = 7;
    pub(crate) const HERE: u8 = 8;
    /// The verb of the sentence being built.
    pub(crate) const PLAN_VERB: u8 = 9;
    /// Is never written.
    pub(crate) const ZERO: u8 = 10;
    /// Takes what has nowhere else to go.
    pub(crate) const UNREAD: u8 = 11;
    /// The first of the current event's words.
    pub(crate) const WORDS: u8 = 12;
    /// The first word of the sentence being built.
    pub(crate) const CHOSEN: u8 = WORDS + SOCKETS as u8;
    /// The first local name.
    pub(crate) const LOCALS: u8 = CHOSEN + SOCKETS as u8;
    /// The first of the values that are worked out once for a whole loop.
    pub(crate) const HOISTED: u8 = 192;
}

/// As many as a byte can index, so that no access needs a check.
#[derive(Clone, Copy)]
pub(crate) struct Registers([Raw; 256]);

impl Registers {
    pub(crate) const BLANK: Self = {
        let mut registers = [NONE; 256];
        registers[register::ZERO as usize] = 0;
        Self(registers)
    };

    #[inline(always)]
    pub(crate) fn range(&self, first: u8, count: usize) -> &[Raw] {
        &self.0[first as usize..][..count]
    }

    #[inline(always)]
    pub(crate) fn range_mut(&mut self, first: u8, count: usize) -> &mut [Raw] {
        &mut self.0[first as usize..][..count]
    }

    /// Writes a run of registers, and gives what they held.
    #[inline(always)]
    pub(super) fn replace<const N: usize>(&mut self, first: u8, mut values: [Raw; N]) -> [Raw; N] {
        self.range_mut(first, N).swap_with_slice(&mut values);
        values
    }

    #[inline]
    fn bind(&mut self, layout: &Layout, sentence: Sentence) {
        self.bind_parts(layout, sentence);
        for (at, &word) in (register::WORDS..).zip(sentence.words) {
            self[at] = word;
        }
    }

    /// Makes a plan the current event, under this number.
    #[inline(always)]
    pub(super) fn bind_plan(&mut self, layout: &Layout, plan: &Plan, event: Raw, stage: Raw) {
        self.bind_parts(layout, plan.sentence());
        if usize::from(plan.word_count) <= FEW {
            self.range_mut(register::WORDS, FEW).copy_from_slice(&plan.words[..FEW]);
        } else {
            self.range_mut(register::WORDS, plan.words.len()).copy_from_slice(&plan.words);
        }
        (self[register::EVENT], self[register::HERE]) = (event, stage);
    }

    #[inline(always)]
    fn bind_parts(&mut self, layout: &Layout, sentence: Sentence) {
        let shape = layout.shape(sentence.verb);
        let (object, indirect) = (shape.object_in(sentence.words), shape.indirect_in(sentence.words));
        (self[register::SUBJECT], self[register::VERB]) = (sentence.subject, sentence.verb);
        (self[register::OBJECT], self[register::INDIRECT]) = (object, indirect);
    }
}

impl Index<u8> for Registers {
    type Output = Raw;

    #[inline(always)]
    fn index(&self, at: u8) -> &Raw {
        &self.0[at as usize]
    }
}

impl IndexMut<u8> for Registers {
    #[inline(always)]
    fn index_mut(&mut self, at: u8) -> &mut Raw {
        &mut self.0[at as usize]
    }
}

impl State {
    /// Makes `event` the one that scripts speak of.
    #[inline]
    pub(crate) fn enter_event(&mut self, event: Raw) {
        if self.machine.registers[register::EVENT] != event || event == PENDING {
            self.load_event(event);
        }
    }

    fn load_event(&mut self, event: Raw) {
        let Some(record) = self.facts.history.event(event) else { return self.leave_event(NONE) };
        self.machine.registers[register::EVENT] = event;
        self.machine.registers[register::HERE] = record.stage;
        self.machine.registers.bind(&self.facts.layout, self.facts.history.sentence_of(record));
    }

    /// Makes a plan the current event, though it has not happened.
    pub(crate) fn enter_plan(&mut self, plan: &Plan, stage: Raw, minute: u32) {
        self.facts.set_pending(plan, stage, minute);
        self.machine.registers.bind_plan(&self.facts.layout, plan, PENDING, stage);
        self.machine.registers[register::ME] = plan.subject;
        self.facts.under_way = plan.cause;
    }

    /// Gives a plan's event the next page, so far without witnesses, and makes it the current one.
    #[inline(always)]
    pub(crate) fn record(&mut self, plan: &Plan, stage: Raw) -> Raw {
        let page = self.facts.add_page(plan, stage);
        self.machine.registers.bind_plan(&self.facts.layout, plan, page, stage);
        self.spend(20);
        page
    }

    /// Lets scripts speak of a sentence as they would of an event, with its subject's stage as `here`.
    pub(crate) fn enter_sentence(&mut self, sentence: Sentence) {
        self.machine.registers[register::EVENT] = NONE;
        self.machine.registers[register::HERE] = self.facts.cast.location(sentence.subject);
        self.machine.registers.bind(&self.facts.layout, sentence);
    }

    /// For scripts that have a stage but no event.
    pub(crate) fn leave_event(&mut self, here: Raw) {
        self.machine.registers.range_mut(register::EVENT, (register::HERE - register::EVENT) as usize).fill(NONE);
        self.machine.registers[register::HERE] = here;
    }

    /// The sentence that `me` is building.
    #[inline]
    pub(crate) fn draft(&self) -> Option<Sentence<'_>> {
        let verb = self.machine.registers[register::PLAN_VERB];
        let sockets = self.facts.layout.shapes.get(verb as usize)?.sockets;
        let words = self.machine.registers.range(register::CHOSEN, sockets);
        Some(Sentence { verb, subject: self.machine.registers[register::ME], negated: false, words })
    }
}
