//! Texts, lists and sentences: the values that do not fit in 32 bits.
//!
//! Each is stored once, so equal values have equal handles. The exception is a list made in the
//! middle of a script, which is scratch until [`State::keep`] is called on it.

use dramaturg_world::{Constant, Type};

use super::State;
use crate::raw::{NONE, PENDING, PROP_THING, Raw, Set, float};

pub(crate) const EMPTY_TEXT: Raw = 0;

/// Marks a list as scratch; the other bits are its position.
const SCRATCH: Raw = 1 << 31;

/// What a stored value costs besides its contents.
const OVERHEAD: usize = 48;

#[derive(Clone, Debug)]
pub(crate) struct Heap {
    texts: Set<Box<str>>,
    lists: Set<Box<[Raw]>>,
    /// Verb, subject, whether it is negated, then the words; with how deeply sentences nest in it.
    sentences: crate::raw::Map<Box<[Raw]>, u32>,
    /// Each scratch list is its length, then its members.
    scratch: Vec<Raw>,
    bytes: usize,
}

/// A deed described. An open place holds `none`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sentence<'a> {
    pub(crate) verb: Raw,
    pub(crate) subject: Raw,
    pub(crate) negated: bool,
    pub(crate) words: &'a [Raw],
}

impl Heap {
    pub(crate) fn new() -> Self {
        let texts = Set::from_iter([Box::from("")]);
        Self { texts, lists: Set::default(), sentences: Default::default(), scratch: Vec::new(), bytes: 0 }
    }

    #[inline]
    pub(crate) fn text(&self, text: Raw) -> Option<&str> {
        self.texts.get_index(text as usize).map(|text| &**text)
    }

    #[inline]
    pub(crate) fn list(&self, list: Raw) -> Option<&[Raw]> {
        if list & SCRATCH == 0 {
            return self.lists.get_index(list as usize).map(|list| &**list);
        }
        let (&length, rest) = self.scratch.get((list & !SCRATCH) as usize..)?.split_first()?;
        rest.get(..length as usize)
    }

    #[inline]
    pub(crate) fn sentence(&self, sentence: Raw) -> Option<Sentence<'_>> {
        match &**self.sentences.get_index(sentence as usize)?.0 {
            &[verb, subject, negated, ref words @ ..] => Some(Sentence { verb, subject, negated: negated != 0, words }),
            _ => None,
        }
    }

    pub(super) fn sentence_depth(&self, sentence: Raw) -> u32 {
        self.sentences.get_index(sentence as usize).map_or(0, |(_, &depth)| depth)
    }

    pub(crate) fn add_text(&mut self, text: &str) -> Raw {
        self.texts.get_index_of(text).unwrap_or_else(|| {
            self.bytes += text.len() + OVERHEAD;
            self.texts.insert_full(text.into()).0
        }) as Raw
    }

    pub(crate) fn add_list(&mut self, members: &[Raw]) -> Raw {
        self.lists.get_index_of(members).unwrap_or_else(|| {
            self.bytes += size_of_val(members) + OVERHEAD;
            self.lists.insert_full(members.into()).0
        }) as Raw
    }

    pub(super) fn find_sentence(&self, parts: &[Raw]) -> Option<Raw> {
        self.sentences.get_index_of(parts).map(|at| at as Raw)
    }

    pub(super) fn add_sentence(&mut self, parts: &[Raw], depth: u32) -> Raw {
        self.bytes += size_of_val(parts) + OVERHEAD;
        self.sentences.insert_full(parts.into(), depth).0 as Raw
    }

    pub(crate) fn add_constant(&mut self, constant: &Constant) -> Raw {
        match constant {
            Constant::None => NONE,
            Constant::Bool(value) => Raw::from(*value),
            Constant::Number(value) => crate::raw::number(*value as f32),
            Constant::BNumber(value) => crate::raw::number(*value),
            Constant::Text(text) => self.add_text(text),
            Constant::Actor(id) => id.0,
            Constant::Prop(id) => id.0,
            Constant::PropThing(id) => id.0 | PROP_THING,
            Constant::Stage(id) => id.0,
            Constant::Verb(id) => id.0,
            Constant::Trait(id) => id.0,
            Constant::Word(_, position) => *position,
            Constant::List(_, members) => {
                let members: Vec<Raw> = members.iter().map(|member| self.add_constant(member)).collect();
                self.add_list(&members)
            }
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes + size_of_val(&self.scratch[..])
    }

    /// Forgets the scratch lists. No script may be under way.
    #[inline]
    pub(crate) fn sweep(&mut self) {
        self.scratch.clear();
    }

    /// Goes back to the heap that the story started with, which this one only added to.
    pub(super) fn restart(&mut self, start: &Self) {
        if self.bytes != start.bytes {
            self.texts.truncate(start.texts.len());
            self.lists.truncate(start.lists.len());
            self.sentences.truncate(start.sentences.len());
            self.bytes = start.bytes;
        }
    }
}

impl State {
    pub(crate) fn intern_text(&mut self, text: &str) -> Raw {
        self.spend(1 + text.len() / 8);
        self.heap.add_text(text)
    }

    /// Moves the top of the stack, from `start` on, into a scratch list.
    pub(crate) fn pop_list(&mut self, start: usize) -> Raw {
        let length = self.stack.len() - start;
        // Dearer than the copying is, so that the step budget also bounds the scratch space.
        if !self.spend(8 * (length + 1)) {
            self.stack.truncate(start);
            return NONE;
        }
        let list = self.heap.scratch.len() as Raw | SCRATCH;
        self.heap.scratch.push(length as Raw);
        self.heap.scratch.extend(self.stack.drain(start..));
        list
    }

    /// The lasting form of a value: fit to be stored, and to be compared bit for bit.
    #[inline]
    pub(crate) fn keep(&mut self, ty: &Type, value: Raw) -> Raw {
        match ty {
            Type::Number | Type::BNumber if float(value) == 0.0 => 0,
            Type::Event if value == PENDING => NONE,
            Type::List(member) if value != NONE && value & SCRATCH != 0 => self.keep_list(member, value),
            _ => value,
        }
    }

    fn keep_list(&mut self, member: &Type, list: Raw) -> Raw {
        let Some(mut members) = self.heap.list(list).map(<[Raw]>::to_vec) else { return NONE };
        if !self.spend(members.len()) {
            return NONE;
        }
        for each in &mut members {
            *each = self.keep(member, *each);
        }
        if members.contains(&NONE) {
            return NONE;
        }
        self.heap.add_list(&members)
    }
}
