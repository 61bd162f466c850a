//! Sentences that can be carried between a story and the copies in which it is imagined.
//!
//! A copy makes texts, lies and pages of its own, so its values mean nothing in any other.

use dramaturg_world::Type;

use crate::facts::{Facts, Sentence};
use crate::raw::{NONE, PATTERN, Raw, pattern_of};
use crate::script::State;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Sketch {
    pub(super) subject: Raw,
    pub(super) verb: Raw,
    negated: bool,
    words: Vec<Word>,
}

#[derive(Clone, Debug, PartialEq)]
enum Word {
    /// What means the same in every copy.
    Plain(Raw),
    Text(String),
    List(Vec<Word>),
    Sentence(Sketch),
    /// Any event that says this. It stands for one that is only imagined.
    Event(Sketch),
    Lie {
        inventor: Raw,
        tale: Sketch,
    },
}

/// Reads the values of one copy.
struct Source<'a> {
    facts: &'a Facts,
    /// The number of pages that are not imagined.
    real_pages: Raw,
    /// How many more words may be copied. Sentences can share their parts, and double at each level.
    allowance: u32,
}

impl Source<'_> {
    fn sentence(&mut self, Sentence { verb, subject, negated, words }: Sentence) -> Sketch {
        let sockets = &self.facts.layout.verb(verb).sockets;
        let words = sockets.iter().zip(words).map(|(socket, &word)| self.word(&socket.ty, word)).collect();
        Sketch { subject, verb, negated, words }
    }

    fn word(&mut self, ty: &Type, word: Raw) -> Word {
        let facts = self.facts;
        if word == NONE || self.allowance == 0 {
            return Word::Plain(NONE);
        }
        self.allowance -= 1;
        let copied = match ty {
            Type::Text => facts.heap.text(word).map(|text| Word::Text(text.to_owned())),
            Type::List(member) => {
                facts.heap.list(word).map(|list| Word::List(list.iter().map(|&each| self.word(member, each)).collect()))
            }
            Type::Sentence => facts.heap.sentence(word).map(|sentence| Word::Sentence(self.sentence(sentence))),
            Type::Event if word >= self.real_pages => facts.said_by(word).map(|said| {
                match facts.history.invention(word).filter(|_| pattern_of(word).is_none()) {
                    Some((inventor, _)) => Word::Lie { inventor, tale: self.sentence(said) },
                    None => Word::Event(self.sentence(said)),
                }
            }),
            _ => Some(Word::Plain(word)),
        };
        copied.unwrap_or(Word::Plain(NONE))
    }
}

impl Sketch {
    pub(super) fn of(facts: &Facts, sentence: Sentence, real_pages: Raw) -> Self {
        Source { facts, real_pages, allowance: 200 }.sentence(sentence)
    }

    /// Of a sentence that is a value; `None` for `none`.
    pub(super) fn of_value(facts: &Facts, sentence: Raw) -> Option<Self> {
        Some(Self::of(facts, facts.heap.sentence(sentence)?, facts.history.pages.len() as Raw))
    }

    /// The sentence as a value of a story.
    pub(super) fn value_in(&self, state: &mut State) -> Raw {
        let words: Vec<Raw> = self.words.iter().map(|word| word.value_in(state)).collect();
        state.intern_sentence(
            &Sentence { verb: self.verb, subject: self.subject, negated: self.negated, words: &words }.to_owned(),
        )
    }

    /// Whether it describes a sentence of a story.
    pub(super) fn describes(&self, facts: &Facts, sentence: Sentence) -> bool {
        (self.subject, self.verb, self.negated) == (sentence.subject, sentence.verb, sentence.negated)
            && self.words.iter().zip(sentence.words).all(|(word, &value)| word.describes(facts, value))
    }

    /// As an explanation shows it. `state` is a copy that can take new values.
    pub(super) fn plain(&self, state: &mut State) -> String {
        let value = self.value_in(state);
        state.plain(&Type::Sentence, value)
    }
}

impl Word {
    fn value_in(&self, state: &mut State) -> Raw {
        match self {
            Self::Plain(value) => *value,
            Self::Text(text) => state.intern_text(text),
            Self::List(members) => {
                let values: Vec<Raw> = members.iter().map(|member| member.value_in(state)).collect();
                let is_whole =
                    !values.contains(&NONE) && !members.iter().any(|member| matches!(member, Self::Event(_)));
                if is_whole { state.facts.heap.add_list(&values) } else { NONE }
            }
            Self::Sentence(sketch) => sketch.value_in(state),
            Self::Event(sketch) => sketch.value_in(state) | PATTERN,
            Self::Lie { inventor, tale } => {
                let tale = tale.value_in(state);
                state.facts.invent(*inventor, tale)
            }
        }
    }

    fn describes(&self, facts: &Facts, value: Raw) -> bool {
        let says = |sketch: &Sketch| facts.said_by(value).is_some_and(|said| sketch.describes(facts, said));
        match self {
            Self::Plain(own) => *own == NONE || *own == value,
            Self::Text(text) => facts.heap.text(value) == Some(text),
            Self::List(members) => facts.heap.list(value).is_some_and(|list| {
                list.len() == members.len()
                    && members.iter().zip(list).all(|(member, &each)| member.describes(facts, each))
            }),
            Self::Sentence(sketch) => {
                facts.heap.sentence(value).is_some_and(|sentence| sketch.describes(facts, sentence))
            }
            Self::Event(sketch) => says(sketch),
            Self::Lie { inventor, tale } => {
                facts.history.invention(value).is_some_and(|(by, _)| by == *inventor) && says(tale)
            }
        }
    }
}
