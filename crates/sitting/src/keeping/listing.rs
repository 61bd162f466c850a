//! A shelf as she sees it, and the rule by which it is tidied.

use serde::Serialize;

use super::{FEW_CHOICES, SaveKind, Slot, SlotId, Summary};
use crate::Words;

/// How many false starts stay, and how many undone paths.
const MOST_SCRAPS: usize = 20;

/// Each kind makes room only among its own, and the kinds that are not here are never tidied.
const KEPT: [(SaveKind, usize); 3] =
    [(SaveKind::FalseStart, MOST_SCRAPS), (SaveKind::Undone, MOST_SCRAPS), (SaveKind::Copy, 1)];

/// One world's saves.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Listing {
    /// Newest first, with the undone paths last.
    pub saves: Vec<ListedSave>,
    /// The key of the autosave that she left off at, unless that story has ended.
    pub resume: Option<String>,
    /// For the host to delete, each only if it is still this version. They are not among `saves`.
    pub tidy: Vec<SlotId>,
    /// The rule for tidying, in words.
    pub rule: String,
}

/// A save, in words.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct ListedSave {
    pub key: String,
    pub version: String,
    pub title: String,
    /// Such as "12 choices, seed 7", or nothing.
    pub detail: String,
    pub excerpt: String,
    pub saved_at: f64,
    pub is_autosave: bool,
    /// Whether it is the autosave of the story that is being played.
    pub is_current: bool,
}

impl Listing {
    pub(crate) fn new(slots: &[Slot], current: Option<&SlotId>, words: &Words) -> Self {
        let is_undone = |slot: &Slot| slot.summary.kind == SaveKind::Undone;
        let is_current = |slot: &Slot| current.is_some_and(|current| *current == slot.id());
        let mut slots = Vec::from_iter(slots);
        slots.sort_by(|a, b| {
            is_undone(a).cmp(&is_undone(b)).then(b.saved_at.total_cmp(&a.saved_at)).then(a.key.cmp(&b.key))
        });
        let mut room = KEPT;
        let (kept, tidied): (Vec<_>, Vec<_>) = slots.into_iter().partition(|slot| {
            let scrap = room.iter_mut().find(|(kind, _)| slot.name.is_none() && *kind == slot.summary.kind);
            scrap.is_none_or(|(_, room)| std::mem::replace(room, room.saturating_sub(1)) > 0 || is_current(slot))
        });
        let last = kept.iter().find(|slot| slot.name.is_none());
        let listed = |slot: &&Slot| ListedSave {
            key: slot.key.clone(),
            version: slot.version.clone(),
            title: slot.name.clone().unwrap_or_else(|| words.get("saves.autosave")),
            detail: detail(&slot.summary, is_current(slot), words),
            excerpt: slot.summary.excerpt.clone(),
            saved_at: slot.saved_at,
            is_autosave: slot.name.is_none(),
            is_current: is_current(slot),
        };
        Self {
            saves: kept.iter().map(listed).collect(),
            resume: last.filter(|slot| !slot.summary.ended).map(|slot| slot.key.clone()),
            tidy: tidied.into_iter().map(Slot::id).collect(),
            rule: words.fill("saves.tidying", &[("few", FEW_CHOICES.into()), ("most", MOST_SCRAPS.into())]),
        }
    }
}

fn detail(summary: &Summary, is_current: bool, words: &Words) -> String {
    let standing = match summary.kind {
        _ if is_current => Some("saves.current"),
        SaveKind::Undone => Some("saves.undone"),
        _ => summary.ended.then_some("saves.finished"),
    };
    let remarks = [
        standing.map(|key| words.get(key)),
        summary.choices.map(|choices| words.fill("saves.choices", &[("count", choices.into())])),
        summary.seed.as_ref().map(|seed| words.fill("saves.seed", &[("seed", seed.into())])),
    ];
    words.remarks(remarks.into_iter().flatten())
}
