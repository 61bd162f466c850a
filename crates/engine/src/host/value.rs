//! Story values as a host sees them.

use dramaturg_world::{Type, bnumber};
use serde::{Deserialize, Serialize};

use super::Error;
use crate::limits;
use crate::raw::{NONE, Raw, TRUE, float, number, pattern_of};
use crate::state::{OwnedSentence, Sentence, State};

/// The most values inside one, which tales of tales and lists of lists could otherwise multiply
/// without end. A hundred bytes of text count as one.
const MOST_PARTS: usize = 1_000_000;

/// Tales inside this many others are `none`.
const DEEPEST: u32 = 32;

/// A value in a story. As JSON it is `null`, a boolean, a number, a string, an array or an object.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(untagged)]
#[non_exhaustive]
pub enum Value {
    /// `none`, or an open place in a deed.
    None,
    /// A `bool`.
    Bool(bool),
    /// A number or a bnumber, or an event by its page.
    #[serde(serialize_with = "shortest")]
    Number(f64),
    /// A text, or an actor, prop, stage, verb, trait or word by its identifier.
    Text(String),
    /// A list.
    List(Vec<Value>),
    /// A sentence, or an event that has no page.
    Deed(Box<Deed>),
}

/// Who does what: a sentence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Deed {
    /// The actor, unless it is left open.
    pub subject: Option<String>,
    /// The verb.
    pub verb: String,
    /// One for each of the verb's sockets, in order.
    #[serde(default)]
    pub words: Vec<Value>,
    /// Whether it says that the deed is not done.
    #[serde(default)]
    pub negated: bool,
}

impl Deed {
    /// A deed with all its words.
    pub fn new(subject: &str, verb: &str, words: impl IntoIterator<Item = Value>) -> Self {
        Self {
            subject: Some(subject.to_owned()),
            verb: verb.to_owned(),
            words: words.into_iter().collect(),
            negated: false,
        }
    }
}

impl From<bool> for Value {
    fn from(value: bool) -> Self {
        Self::Bool(value)
    }
}

impl From<f64> for Value {
    fn from(value: f64) -> Self {
        Self::Number(value)
    }
}

impl From<&str> for Value {
    fn from(value: &str) -> Self {
        Self::Text(value.to_owned())
    }
}

/// Writes 3 rather than 3.0, so that a reader in any language can take a page or a count as an integer.
fn shortest<S: serde::Serializer>(x: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if x.fract() == 0.0 && x.abs() < 1e15 { serializer.serialize_i64(*x as i64) } else { serializer.serialize_f64(*x) }
}

/// The double that prints as this float does, so that 0.1 does not come out as 0.10000000149.
pub(super) fn widened(x: f32) -> f64 {
    x.to_string().parse().unwrap_or_else(|_| x.into())
}

impl State {
    pub(super) fn identifier(&self, ty: &Type, value: Raw) -> String {
        self.name_of(ty, value).map_or(String::new(), |name| name.id.clone())
    }

    pub(crate) fn value_of(&self, ty: &Type, value: Raw) -> Value {
        self.value_within(ty, value, 0, &mut { MOST_PARTS })
    }

    pub(super) fn deed_of(&self, sentence: Sentence) -> Deed {
        self.deed_within(sentence, 0, &mut { MOST_PARTS })
    }

    fn value_within(&self, ty: &Type, value: Raw, depth: u32, parts: &mut usize) -> Value {
        *parts = parts.saturating_sub(1);
        let mut deed = |said: Option<Sentence>| {
            let said = said.filter(|_| depth < DEEPEST && *parts > 0);
            said.map_or(Value::None, |said| Value::Deed(Box::new(self.deed_within(said, depth + 1, parts))))
        };
        match ty {
            _ if value == NONE => Value::None,
            Type::Bool => Value::Bool(value == TRUE),
            Type::Number | Type::BNumber => Value::Number(widened(float(value))),
            Type::Text => {
                let text = self.heap.text(value).unwrap_or_default();
                *parts = parts.saturating_sub(text.len() / 100);
                text.into()
            }
            Type::Event if (value as usize) < self.history.pages.len() => Value::Number(value.into()),
            Type::Event => deed(self.said_by(value)),
            Type::Sentence => deed(self.heap.sentence(value)),
            Type::List(member) => {
                let members = self.heap.list(value).unwrap_or_default().iter();
                let within = |&each: &Raw| (*parts > 0).then(|| self.value_within(member, each, depth, parts));
                Value::List(members.map_while(within).collect())
            }
            _ => Value::Text(self.identifier(ty, value)),
        }
    }

    fn deed_within(&self, sentence: Sentence, depth: u32, parts: &mut usize) -> Deed {
        Deed {
            subject: self.name_of(&Type::Actor, sentence.subject).map(|name| name.id.clone()),
            verb: self.identifier(&Type::Verb, sentence.verb),
            words: self.spoken_words(sentence).map(|(ty, word)| self.value_within(ty, word, depth, parts)).collect(),
            negated: sentence.negated,
        }
    }

    /// A host's value as one of this type, kept.
    pub(super) fn raw_from(&mut self, ty: &Type, value: &Value) -> Result<Raw, Error> {
        let refusal =
            |why: &str| Err(Error::Invalid(format!("{} {why}", serde_json::to_string(value).unwrap_or_default())));
        let raw = match (ty, value) {
            (_, Value::None) => return Ok(NONE),
            (Type::Bool, Value::Bool(flag)) => Raw::from(*flag),
            (Type::BNumber, Value::Number(x)) if x.abs() <= 1.0 => number(bnumber::clamp(*x as f32)),
            (Type::BNumber, _) => return refusal("is not a number from -1 to 1"),
            (Type::Number, Value::Number(x)) => number(*x as f32),
            (Type::Text, Value::Text(text)) if text.len() <= limits::TEXT => self.intern_text(text),
            (Type::Text, Value::Text(_)) => {
                return Err(Error::Invalid(format!("a text can be at most {} bytes long", limits::TEXT)));
            }
            (Type::Event, Value::Number(page))
                if page.fract() == 0.0 && (0.0..self.history.pages.len() as f64).contains(page) =>
            {
                *page as Raw
            }
            (Type::Event, _) => return refusal("is not a page of the history book"),
            (Type::Sentence, Value::Deed(deed)) => {
                let sentence = self.sentence_from(deed)?;
                self.intern_sentence(&sentence)
            }
            (Type::List(member), Value::List(members)) => {
                let members: Vec<Raw> =
                    members.iter().map(|each| self.raw_from(member, each)).collect::<Result<_, _>>()?;
                if members.contains(&NONE) { NONE } else { self.heap.add_list(&members) }
            }
            (
                Type::Actor | Type::Prop | Type::Stage | Type::Thing | Type::Verb | Type::Trait(_) | Type::Word(_),
                Value::Text(name),
            ) => self.layout.find(ty, name)?,
            _ => NONE,
        };
        debug_assert!(*ty != Type::Event || pattern_of(raw).is_none());
        if raw == NONE { refusal("does not have the type that is wanted here") } else { Ok(self.keep(ty, raw)) }
    }

    pub(super) fn sentence_from(&mut self, deed: &Deed) -> Result<OwnedSentence, Error> {
        let layout = self.layout.clone();
        let verb = layout.find(&Type::Verb, &deed.verb)?;
        let subject = deed.subject.as_ref().map_or(Ok(NONE), |name| layout.find(&Type::Actor, name))?;
        let sockets = &layout.verb(verb).sockets;
        if sockets.len() != deed.words.len() {
            return Err(Error::Invalid(format!(
                "`{}` takes {} words, not {}",
                deed.verb,
                sockets.len(),
                deed.words.len()
            )));
        }
        let words = sockets.iter().zip(&deed.words).map(|(socket, word)| self.raw_from(&socket.ty, word));
        let words: Vec<Raw> = words.collect::<Result<_, _>>()?;
        Ok(Sentence { verb, subject, negated: deed.negated, words: &words }.to_owned())
    }
}
