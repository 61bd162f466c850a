//! What a world declares, for a game's editor and its checks.

use serde::{Deserialize, Serialize};

/// What a world and its libraries declare, by identifier and in order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Declarations {
    /// The verbs that can be in a deed or a subscription.
    pub verbs: Vec<VerbInfo>,
    /// The tags of verbs.
    pub tags: Vec<String>,
    /// Traits, moods and relations.
    pub traits: Vec<TraitInfo>,
    /// The variables.
    pub variables: Vec<Field>,
    /// The kinds of actor.
    pub kinds: Vec<String>,
}

/// A verb.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct VerbInfo {
    /// Its identifier.
    pub id: String,
    /// The author's help. It may be empty.
    pub about: String,
    /// One for each word of its deeds.
    pub sockets: Vec<Field>,
    /// Its tags.
    pub tags: Vec<String>,
    /// Whether it can be recorded. Travel, scenes, threads and Fate's own verbs cannot.
    pub is_ordinary: bool,
}

/// A trait, a mood or a relation.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TraitInfo {
    /// Its identifier.
    pub id: String,
    /// `trait`, `prop_trait`, `stage_trait`, `mood` or `relation`.
    pub sort: String,
    /// Its type, as the language spells it.
    pub value_type: String,
    /// The type of what its path takes in parentheses, if anything.
    pub key_type: Option<String>,
    /// Whether actors can be wrong about it.
    pub hidden: bool,
}

/// A variable or a socket.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Field {
    /// Its identifier.
    pub id: String,
    /// Its type, as the language spells it.
    pub value_type: String,
}
