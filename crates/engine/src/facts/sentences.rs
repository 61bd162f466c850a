//! Making and comparing sentences.

use dramaturg_world::limits::SOCKETS;
use dramaturg_world::{Part, Type};
use smallvec::SmallVec;

use super::{Facts, Sentence};
use crate::collections::Set;
use crate::limits;
use crate::raw::{NONE, Raw, pattern_of};

/// A sentence that borrows nothing, for when the story must change while it is in hand.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OwnedSentence(SmallVec<[Raw; SOCKETS + 4]>);

impl Sentence<'_> {
    #[inline]
    pub(crate) fn to_owned(self) -> OwnedSentence {
        let mut parts = SmallVec::from_slice(&[self.verb, self.subject, Raw::from(self.negated)]);
        parts.extend_from_slice(self.words);
        OwnedSentence(parts)
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.subject != NONE && !self.words.contains(&NONE)
    }
}

impl OwnedSentence {
    #[inline]
    pub(crate) fn borrow(&self) -> Sentence<'_> {
        Sentence { verb: self.0[0], subject: self.0[1], negated: self.0[2] != 0, words: &self.0[3..] }
    }
}

impl Facts {
    /// The sentence as a value, or `none` if it nests too deeply. Its words must be kept.
    pub(crate) fn add_sentence(&mut self, sentence: &OwnedSentence, work: &mut usize) -> Raw {
        if let Some(known) = self.heap.find_sentence(&sentence.0) {
            return known;
        }
        let Sentence { verb, words, .. } = sentence.borrow();
        let layout = &self.layout;
        let sockets = if layout.shape(verb).holds_events { &layout.verb(verb).sockets[..] } else { &[] };
        let inner = sockets.iter().zip(words).map(|(socket, &word)| self.nesting(&socket.ty, &[word], work));
        let depth = 1 + inner.max().unwrap_or(0);
        if depth > limits::SENTENCE_DEPTH { NONE } else { self.heap.add_sentence(&sentence.0, depth) }
    }

    /// How deeply sentences nest in some words.
    fn nesting(&self, ty: &Type, words: &[Raw], work: &mut usize) -> u32 {
        *work += words.len();
        let deepest =
            |sentences: &mut dyn Iterator<Item = Raw>| sentences.map(|each| self.heap.sentence_depth(each)).max();
        match ty {
            Type::Sentence => deepest(&mut words.iter().copied()).unwrap_or(0),
            Type::Event => deepest(&mut words.iter().copied().filter_map(pattern_of)).unwrap_or(0),
            // A level at a time, since lists share their members and the work could double at each.
            Type::List(member) if matches!(**member, Type::Sentence | Type::List(_)) => {
                let lists = Set::from_iter(words.iter().copied());
                let members: Vec<Raw> =
                    lists.iter().filter_map(|&list| self.heap.list(list)).flatten().copied().collect();
                self.nesting(member, &members, work)
            }
            _ => 0,
        }
    }

    /// The value of a sentence, if the story has ever made it.
    pub(crate) fn find_sentence(&self, sentence: Sentence) -> Option<Raw> {
        self.heap.find_sentence(&sentence.to_owned().0)
    }

    /// What an event says, or what a pattern asks for.
    #[inline]
    pub(crate) fn said_by(&self, event: Raw) -> Option<Sentence<'_>> {
        match self.history.event(event) {
            Some(record) => Some(self.history.sentence_of(record)),
            None => self.heap.sentence(pattern_of(event)?),
        }
    }

    /// Whether the verb and every filled place of `pattern` are those of `sentence`.
    #[inline]
    pub(crate) fn fits(&self, sentence: Sentence, pattern: Sentence) -> bool {
        let mut allowance = 1 << 12;
        self.fits_within(sentence, pattern, &mut allowance)
    }

    /// Patterns can share their parts, so `allowance` keeps the work from doubling at each level.
    fn fits_within(&self, sentence: Sentence, pattern: Sentence, allowance: &mut u32) -> bool {
        if sentence.verb != pattern.verb || (pattern.subject != NONE && pattern.subject != sentence.subject) {
            return false;
        }
        let sockets = &self.world().verbs[sentence.verb as usize].sockets;
        sockets.iter().zip(sentence.words).zip(pattern.words).all(|((socket, &word), &wanted)| {
            if wanted == NONE || wanted == word {
                return true;
            }
            let inner = pattern_of(wanted).filter(|_| matches!(socket.ty, Type::Event) && *allowance > 0);
            let Some(inner) = inner.and_then(|inner| self.heap.sentence(inner)) else { return false };
            *allowance -= 1;
            self.said_by(word).is_some_and(|said| self.fits_within(said, inner, allowance))
        })
    }

    /// Whether a sentence could happen: complete, not negated, and with no pattern for a word.
    pub(crate) fn is_deed(&self, sentence: Sentence) -> bool {
        let sockets = &self.world().verbs[sentence.verb as usize].sockets;
        let is_pattern = |(socket, &word): (&dramaturg_world::Socket, &Raw)| {
            matches!(socket.ty, Type::Event) && pattern_of(word).is_some()
        };
        !sentence.negated && sentence.is_complete() && !sockets.iter().zip(sentence.words).any(is_pattern)
    }

    /// The words that show when a sentence is spoken of, with their types.
    pub(crate) fn spoken_words<'a>(&'a self, sentence: Sentence<'a>) -> impl Iterator<Item = (&'a Type, Raw)> {
        let sockets = self.layout.verb(sentence.verb).spoken_sockets();
        sockets.iter().map(|socket| &socket.ty).zip(sentence.words.iter().copied())
    }

    /// `None` if its verb has no such socket, as most verbs in a search have not.
    #[inline(always)]
    pub(crate) fn word_of(&self, event: &super::Event, name: dramaturg_world::SocketNameId) -> Option<Raw> {
        self.layout.shape(event.verb).position_of(name)?;
        Some(self.part_of(self.history.sentence_of(event), Part::Socket(name)))
    }

    #[inline]
    pub(crate) fn part_of(&self, sentence: Sentence, part: Part) -> Raw {
        let shape = self.layout.shape(sentence.verb);
        match part {
            Part::Subject => sentence.subject,
            Part::Verb => sentence.verb,
            Part::Object => shape.object_in(sentence.words),
            Part::Indirect => shape.indirect_in(sentence.words),
            Part::Socket(name) => match shape.position_of(name).and_then(|at| sentence.words.get(at)) {
                Some(&word) if shape.holds_events && self.is_open_event(name, word) => NONE,
                Some(&word) => word,
                None => NONE,
            },
        }
    }

    fn is_open_event(&self, name: dramaturg_world::SocketNameId, word: Raw) -> bool {
        pattern_of(word).is_some() && matches!(self.world().socket_names[name.index()].1, Type::Event)
    }
}
