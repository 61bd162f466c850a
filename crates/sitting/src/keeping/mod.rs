//! What a sitting and its host say to each other about saves.
//!
//! The host owns a shelf of slots: files, or rows of a browser's database. It changes a slot only if
//! the slot is still the version that the sitting last saw, so two windows never overwrite each other.

mod autosaves;
mod listing;

use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

pub(crate) use self::autosaves::Autosaves;
pub use self::listing::{ListedSave, Listing};

/// An unfinished story of fewer choices is a false start, and undoing fewer leaves only a scrap.
pub(crate) const FEW_CHOICES: u32 = 10;

/// A save on the host's shelf, without its text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Slot {
    pub key: String,
    /// Changes whenever the text does.
    pub version: String,
    /// Nothing for an autosave.
    pub name: Option<String>,
    /// Milliseconds since 1970.
    pub saved_at: f64,
    #[serde(default)]
    #[cfg_attr(feature = "typescript", ts(type = "Partial<Summary>"))]
    pub summary: Summary,
}

/// One version of one slot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SlotId {
    pub key: String,
    pub version: String,
}

/// What can be said of a save without opening it. Hosts store it, so every field has a default.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Summary {
    pub kind: SaveKind,
    /// The start of the last passage.
    pub excerpt: String,
    /// Nothing if the story began somewhere that did not count them.
    pub choices: Option<u32>,
    pub seed: Option<String>,
    pub ended: bool,
}

/// How much play would go with a save, which decides whether it may be tidied away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SaveKind {
    /// A story that is finished, or past its first few choices.
    Story,
    FalseStart,
    /// A story that goes on in another slot, but for a few choices that were undone.
    Undone,
    /// It holds no choice that another save lacks.
    Copy,
    /// No sitting wrote it, so none autosaves over it.
    #[default]
    #[serde(other)]
    Unknown,
}

/// What the host is to write, wholly or not at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Write {
    /// Nothing for a new slot, with a key of the host's making.
    pub slot: Option<SlotId>,
    /// Nothing for an autosave.
    pub name: Option<String>,
    /// Whether `data` goes after the slot's text, rather than in its place.
    pub append: bool,
    pub data: String,
    pub summary: Summary,
}

/// How a [`Write`] went.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Outcome {
    /// The slot as it now is.
    Done {
        slot: SlotId,
    },
    /// The slot is gone or has another version, so nothing was written.
    Changed,
    Failed {
        reason: String,
    },
}

impl Slot {
    pub fn id(&self) -> SlotId {
        SlotId { key: self.key.clone(), version: self.version.clone() }
    }
}

/// A save's name as it is compared. Names differ only where a person would say so: not in case or spacing.
pub fn folded_name(name: &str) -> String {
    tidied_name(name).to_lowercase()
}

pub(crate) fn tidied_name(name: &str) -> String {
    Vec::from_iter(name.split_whitespace()).join(" ").nfc().collect()
}

/// A save is text, so that it can go wherever JSON does.
pub(crate) fn text_of(save: Vec<u8>) -> String {
    String::from_utf8(save).expect("the engine writes its saves as text")
}
