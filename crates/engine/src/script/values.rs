//! The values that scripts make: lists, texts and sentences.
//!
//! A list made in the middle of a script is scratch until [`State::keep`] is called on it.

use dramaturg_world::Type;

use super::State;
use super::state::{Machine, SCRATCH};
use crate::facts::OwnedSentence;
use crate::raw::{NONE, PENDING, Raw, wide};

impl State {
    /// Forgets the scratch lists. No script may be under way.
    #[inline]
    pub(crate) fn sweep(&mut self) {
        self.machine.scratch.clear();
    }

    #[inline]
    pub(crate) fn list(&self, list: Raw) -> Option<&[Raw]> {
        Machine::members(&self.machine.scratch, &self.facts.heap, list)
    }

    /// Puts a list's members on the stack. `None` if it is `none`.
    #[inline]
    pub(super) fn push_list(&mut self, list: Raw) -> Option<()> {
        self.machine.stack.extend_from_slice(Machine::members(&self.machine.scratch, &self.facts.heap, list)?);
        Some(())
    }

    /// The sentence as a value, or `none` if it nests too deeply. Its words must be kept.
    pub(crate) fn intern_sentence(&mut self, sentence: &OwnedSentence) -> Raw {
        let mut work = 0;
        let sentence = self.facts.add_sentence(sentence, &mut work);
        self.spend(work);
        sentence
    }

    pub(crate) fn intern_text(&mut self, text: &str) -> Raw {
        self.spend(1 + text.len() / 8);
        self.facts.heap.add_text(text)
    }

    /// Moves the top of the stack, from `start` on, into a scratch list.
    pub(crate) fn pop_list(&mut self, start: usize) -> Raw {
        let length = self.machine.stack.len() - start;
        // Dearer than the copying is, so that the step budget also bounds the scratch space.
        if !self.spend(8 * (length + 1)) {
            self.machine.stack.truncate(start);
            return NONE;
        }
        let list = self.machine.scratch.len() as Raw | SCRATCH;
        self.machine.scratch.push(length as Raw);
        self.machine.scratch.extend(self.machine.stack.drain(start..));
        list
    }

    /// The lasting form of a value: fit to be stored, and to be compared bit for bit.
    #[inline]
    pub(crate) fn keep(&mut self, ty: &Type, value: Raw) -> Raw {
        match ty {
            Type::Number | Type::BNumber if wide(value) == 0.0 => 0,
            Type::Event if value == PENDING => NONE,
            Type::List(member) if value != NONE && value & SCRATCH != 0 => self.keep_list(member, value),
            _ => value,
        }
    }

    fn keep_list(&mut self, member: &Type, list: Raw) -> Raw {
        let Some(mut members) = self.list(list).map(<[Raw]>::to_vec) else { return NONE };
        if !self.spend(members.len()) {
            return NONE;
        }
        for each in &mut members {
            *each = self.keep(member, *each);
        }
        if members.contains(&NONE) {
            return NONE;
        }
        self.facts.heap.add_list(&members)
    }
}
