//! The stored form of what has been read.

use serde::{Deserialize, Serialize};

use super::{Name, Value};

/// What goes with a plain text.
#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Line {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) id: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) tags: Vec<String>,
    /// In each language in which it is not just that text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) wordings: Vec<Wording>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Wording {
    /// Left out for the one that the world was written in.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) language: Option<String>,
    pub(crate) spans: Vec<Span>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Span {
    pub(crate) text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) speaker: Option<Name>,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub(crate) italic: bool,
    #[serde(default, skip_serializing_if = "super::is_default")]
    pub(crate) bold: bool,
}

/// What an event's `report` reads, as it stood then.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct AsStood {
    pub(crate) event: Value,
    /// A hash of the report's words. The values are dropped once it has been rewritten.
    pub(crate) report: u32,
    pub(crate) values: Vec<Value>,
}
