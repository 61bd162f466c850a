//! Texts, lists and sentences: the values that do not fit in 64 bits.
//!
//! Each is stored once, so equal values have equal handles.

use std::sync::Arc;

use dramaturg_wording::Phrase;
use dramaturg_world::Constant;

use crate::collections::{SharedMap, Store, store};
use crate::raw::{NONE, PROP_THING, Raw, ToRaw, number};

pub(crate) const EMPTY_TEXT: Raw = 0;

/// The reasons for which the engine itself ends a story.
pub(crate) const OWN_REASONS: [&str; 5] = ["the end", "time limit", "stalled", "inactivity", "event limit"];

/// What a stored value costs besides its contents and its entry.
const OVERHEAD: usize = 24;

store! {
    pub(crate) struct Heap {
        /// Each with what a script last made it of, which only readers are given.
        texts: SharedMap<Arc<str>, Option<Arc<Phrase>>>,
        lists: SharedMap<Arc<[Raw]>, ()>,
        /// Verb, subject, whether it is negated, then the words; with how deeply sentences nest in it.
        sentences: SharedMap<Arc<[Raw]>, u32>,
        contents: Bytes,
    }
}

#[derive(Clone, Default)]
struct Bytes(usize);

impl Store for Bytes {
    fn bytes(&self) -> usize {
        self.0
    }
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
        let mut heap = Self {
            texts: SharedMap::default(),
            lists: SharedMap::default(),
            sentences: SharedMap::default(),
            contents: Bytes(0),
        };
        heap.add_text("");
        // Each story of a rehearsal would add one, only for it to be rolled back.
        OWN_REASONS.into_iter().for_each(|reason| _ = heap.add_text(reason));
        heap
    }

    #[inline]
    pub(crate) fn text(&self, text: Raw) -> Option<&str> {
        self.texts.entries().get(text as usize).map(|(text, _)| &**text)
    }

    pub(crate) fn phrase(&self, text: Raw) -> Option<&Phrase> {
        self.texts.entries().get(text as usize)?.1.as_deref()
    }

    /// Many texts come to nothing in the source's language, so the empty one stays as it is.
    pub(crate) fn set_phrase(&mut self, text: Raw, phrase: Phrase) {
        if self.text(text).is_some_and(|text| !text.trim().is_empty()) {
            let bytes = |phrase: &Phrase| match phrase {
                Phrase::Worded(all) => {
                    all.iter().flat_map(|(_, spans)| spans).map(|span| span.text.len() + OVERHEAD).sum()
                }
                _ => phrase.weight() * 2 * OVERHEAD,
            };
            self.contents.0 += bytes(&phrase).saturating_sub(self.phrase(text).map_or(0, bytes));
            *self.texts.value_mut(text as usize) = Some(Arc::new(phrase));
        }
    }

    #[inline]
    pub(crate) fn list(&self, list: Raw) -> Option<&[Raw]> {
        self.lists.entries().get(list as usize).map(|(list, ())| &**list)
    }

    #[inline]
    pub(crate) fn sentence(&self, sentence: Raw) -> Option<Sentence<'_>> {
        match &*self.sentences.entries().get(sentence as usize)?.0 {
            &[verb, subject, negated, ref words @ ..] => Some(Sentence { verb, subject, negated: negated != 0, words }),
            _ => None,
        }
    }

    pub(super) fn sentence_depth(&self, sentence: Raw) -> u32 {
        self.sentences.entries().get(sentence as usize).map_or(0, |&(_, depth)| depth)
    }

    pub(crate) fn add_text(&mut self, text: &str) -> Raw {
        self.texts.position(text).unwrap_or_else(|| {
            self.contents.0 += text.len() + OVERHEAD;
            self.texts.find_or_add(text.into(), None)
        }) as Raw
    }

    pub(crate) fn add_list(&mut self, members: &[Raw]) -> Raw {
        self.lists.position(members).unwrap_or_else(|| {
            self.contents.0 += size_of_val(members) + OVERHEAD;
            self.lists.find_or_add(members.into(), ())
        }) as Raw
    }

    #[inline]
    pub(super) fn find_sentence(&self, parts: &[Raw]) -> Option<Raw> {
        self.sentences.position(parts).map(|at| at as Raw)
    }

    pub(super) fn add_sentence(&mut self, parts: &[Raw], depth: u32) -> Raw {
        self.contents.0 += size_of_val(parts) + OVERHEAD;
        self.sentences.find_or_add(parts.into(), depth) as Raw
    }

    /// Whether every handle of an earlier heap means here what it did there.
    pub(crate) fn extends(&self, earlier: &Self) -> bool {
        self.texts.has_keys_of(&earlier.texts)
            && self.lists.entries().starts_with(earlier.lists.entries())
            && self.sentences.entries().starts_with(earlier.sentences.entries())
    }

    pub(crate) fn add_constant(&mut self, constant: &Constant) -> Raw {
        match constant {
            Constant::None => NONE,
            Constant::Bool(value) => Raw::from(*value),
            Constant::Number(value) => number(*value),
            Constant::BNumber(value) => number(*value),
            Constant::Text(text) => self.add_text(text),
            Constant::Actor(id) => id.raw(),
            Constant::Prop(id) => id.raw(),
            Constant::PropThing(id) => id.raw() | PROP_THING,
            Constant::Stage(id) => id.raw(),
            Constant::Verb(id) => id.raw(),
            Constant::Trait(id) => id.raw(),
            Constant::Word(_, position) => Raw::from(*position),
            Constant::List(_, members) => {
                let members: Vec<Raw> = members.iter().map(|member| self.add_constant(member)).collect();
                self.add_list(&members)
            }
        }
    }
}
