//! Story values as a host sees them.

use serde::{Deserialize, Serialize};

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
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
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
