//! The stored form of traits, moods and relations.

use serde::{Deserialize, Serialize};

use super::{Name, Value};

/// A trait, mood or relation, with the values that the story has changed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Quality {
    /// `trait`, `prop_trait`, `stage_trait`, `mood` or `relation`.
    pub(in crate::save) sort: String,
    pub(in crate::save) name: Name,
    /// Any cell below is newer.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) rows: Vec<Row>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) truth: Vec<Cell>,
    /// These two have one perceiver, and the last has two.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) perceived: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) confidence: Vec<Cell>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) nested: Vec<Cell>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Cell {
    /// The perceivers, and then the owner.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(in crate::save) parties: Vec<Name>,
    /// The key, or the other party.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) of: Option<Value>,
    pub(in crate::save) value: Value,
    /// The minute, for a mood that relaxes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(in crate::save) written: Option<u32>,
}

/// The bnumbers that one actor holds toward others. There is one for each pair, so as cells they would swamp a town's save.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Row {
    pub(in crate::save) actor: Name,
    pub(in crate::save) holds: Holding,
    /// Positions in [`Story::actors`](super::Story::actors).
    pub(in crate::save) toward: Vec<u32>,
    /// One for each of those, with a space after it.
    pub(in crate::save) values: String,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(in crate::save) enum Holding {
    /// His relations.
    Truth,
    /// What he takes their trait to be, and how sure he is.
    Perceived,
    Confidence,
}
