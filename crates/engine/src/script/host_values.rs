//! Turns story values into a host's, and back.

use dramaturg_world::{Type, bnumber};

use crate::data::{Deed, Error, Value};
use crate::facts::{OwnedSentence, Sentence};
use crate::limits;
use crate::raw::{NONE, Raw, TRUE, float, number, pattern_of, wide};
use crate::script::State;

/// The most values inside one, which tales of tales and lists of lists could otherwise multiply
/// without end. A hundred bytes of text count as one.
const MOST_PARTS: usize = 1_000_000;

/// Tales inside this many others are `none`.
const DEEPEST: u32 = 32;

/// The double that prints as this float does, so that 0.1 does not come out as 0.10000000149.
pub(crate) fn widened(x: f32) -> f64 {
    x.to_string().parse().unwrap_or_else(|_| x.into())
}

impl State {
    pub(crate) fn value_of(&self, ty: &Type, value: Raw) -> Value {
        self.value_within(ty, value, 0, &mut { MOST_PARTS })
    }

    pub(crate) fn deed_of(&self, sentence: Sentence) -> Deed {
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
            Type::Number if self.facts.layout.policy.numbers_are_wide => Value::Number(wide(value)),
            Type::Number | Type::BNumber => Value::Number(widened(float(value))),
            Type::Text => {
                let text = self.facts.heap.text(value).unwrap_or_default();
                *parts = parts.saturating_sub(text.len() / 100);
                text.into()
            }
            Type::Event if (value as usize) < self.facts.history.pages.len() => {
                Value::Number(self.facts.history.number_of(value).into())
            }
            Type::Event => deed(self.facts.said_by(value)),
            Type::Sentence => deed(self.facts.heap.sentence(value)),
            Type::List(member) => {
                let members = self.list(value).unwrap_or_default().iter();
                let within = |&each: &Raw| (*parts > 0).then(|| self.value_within(member, each, depth, parts));
                Value::List(members.map_while(within).collect())
            }
            _ => Value::Text(self.facts.identifier(ty, value)),
        }
    }

    fn deed_within(&self, sentence: Sentence, depth: u32, parts: &mut usize) -> Deed {
        Deed {
            subject: self.facts.name_of(&Type::Actor, sentence.subject).map(|name| name.id.clone()),
            verb: self.facts.identifier(&Type::Verb, sentence.verb),
            words: self
                .facts
                .spoken_words(sentence)
                .map(|(ty, word)| self.value_within(ty, word, depth, parts))
                .collect(),
            negated: sentence.negated,
        }
    }

    /// A host's value as one of this type, kept.
    pub(crate) fn raw_from(&mut self, ty: &Type, value: &Value) -> Result<Raw, Error> {
        let refusal =
            |why: &str| Err(Error::Invalid(format!("{} {why}", serde_json::to_string(value).unwrap_or_default())));
        let raw = match (ty, value) {
            (_, Value::None) => return Ok(NONE),
            (Type::Bool, Value::Bool(flag)) => Raw::from(*flag),
            (Type::BNumber, Value::Number(x)) if x.abs() <= 1.0 => number(bnumber::clamp(*x as f32)),
            (Type::BNumber, _) => return refusal("is not a number from -1 to 1"),
            (Type::Number, Value::Number(x)) => self.facts.layout.number(*x),
            (Type::Text, Value::Text(text)) if text.len() <= limits::TEXT => self.intern_text(text),
            (Type::Text, Value::Text(_)) => {
                return Err(Error::Invalid(format!("a text can be at most {} bytes long", limits::TEXT)));
            }
            (Type::Event, &Value::Number(number))
                if f64::from(number as u32) == number
                    && let Some(page) = self.facts.history.page_numbered(number as u32) =>
            {
                page
            }
            (Type::Event, _) => return refusal("is not a page of the history book"),
            (Type::Sentence, Value::Deed(deed)) => {
                let sentence = self.sentence_from(deed)?;
                self.intern_sentence(&sentence)
            }
            (Type::List(member), Value::List(members)) => {
                let members: Vec<Raw> =
                    members.iter().map(|each| self.raw_from(member, each)).collect::<Result<_, _>>()?;
                if members.contains(&NONE) { NONE } else { self.facts.heap.add_list(&members) }
            }
            (
                Type::Actor | Type::Prop | Type::Stage | Type::Thing | Type::Verb | Type::Trait(_) | Type::Word(_),
                Value::Text(name),
            ) => self.facts.find(ty, name)?,
            _ => NONE,
        };
        debug_assert!(*ty != Type::Event || pattern_of(raw).is_none());
        if raw == NONE { refusal("does not have the type that is wanted here") } else { Ok(self.keep(ty, raw)) }
    }

    pub(crate) fn sentence_from(&mut self, deed: &Deed) -> Result<OwnedSentence, Error> {
        let layout = self.facts.layout.clone();
        let verb = layout.find(&Type::Verb, &deed.verb)?;
        let subject = deed.subject.as_ref().map_or(Ok(NONE), |name| self.facts.find(&Type::Actor, name))?;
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
