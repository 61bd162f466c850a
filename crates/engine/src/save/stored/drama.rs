//! The part of the save format that holds wants, routines and threads.

use serde::{Deserialize, Serialize};

use super::{Deed, Name, PageNumber, Value, is_default};

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(in crate::save) struct Drama {
    /// In a world with several to pick from.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) protagonist: Option<Name>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) skips_to: u32,
    /// Each actor with the routine that holds him.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) appointments: Vec<(Name, Name)>,
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) pursuits: Vec<Pursuit>,
    /// Each with its words so far and the minute of its last beat, the one that has waited longest first.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) threads: Vec<(Deed, u32)>,
    /// Each page that served a want, with the want, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) served: Vec<(PageNumber, Name)>,
    /// Each page that moved a prop, in order.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) moves: Vec<(PageNumber, Sighting)>,
    /// What actors have noted of props. Of two for one actor and prop, the later stands.
    #[serde(skip_serializing_if = "is_default")]
    pub(in crate::save) sightings: Vec<(Name, Sighting)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Sighting {
    pub(in crate::save) prop: Name,
    pub(in crate::save) location: Name,
    pub(in crate::save) owner: Name,
    pub(in crate::save) carried: bool,
    pub(in crate::save) visible: bool,
    pub(in crate::save) pages_then: u32,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct Pursuit {
    pub(in crate::save) actor: Name,
    /// One of the initiatives.
    pub(in crate::save) want: Name,
    pub(in crate::save) scheme: Vec<SchemeStep>,
    pub(in crate::save) cost: Value,
    /// The step that she has started, the minute in which she did, and its page if it happened.
    pub(in crate::save) begun: Option<(SchemeStep, u32, Option<PageNumber>)>,
    pub(in crate::save) latest: Option<PageNumber>,
    pub(in crate::save) waiting_since: Option<u32>,
    pub(in crate::save) in_doubt: bool,
    /// From which minute to which.
    pub(in crate::save) rest: Option<(u32, u32)>,
    /// Each sentence, with the minute until which it is not tried.
    pub(in crate::save) failures: Vec<(Value, u32)>,
}

#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::save) struct SchemeStep {
    pub(in crate::save) stage: Name,
    pub(in crate::save) deed: Value,
    pub(in crate::save) answers: Vec<Value>,
    pub(in crate::save) replies: Vec<Value>,
}
