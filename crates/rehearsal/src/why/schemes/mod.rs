//! What actors make of their wants: a log of a whole story, and the parts of it that bear on a question.

mod entries;

use dramaturg_engine::tooling::Raw;
use serde::{Deserialize, Serialize};

use super::Term;
use crate::Line;

/// Of the steps that failed her before the one asked about, the latest are shown.
const MOST_FAILURES: usize = 5;
/// Entries in an answer about a minute, and in a chronicle.
const MOST_ENTRIES: usize = 300;

/// One thing that happened in an actor's pursuit of a want.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Scheming {
    pub actor: String,
    /// The want's identifier, its `report`, and where it is declared.
    pub want: String,
    pub report: Option<String>,
    pub line: Line,
    pub minute: u32,
    /// How many events came before it.
    pub pages: u32,
    pub kind: SchemingKind,
    /// Completes "in minute 3, …".
    pub account: String,
    /// For a search, or a going over of the scheme in hand.
    pub thought: Option<Thought>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SchemingKind {
    Arises,
    Found,
    /// The scheme in hand still works.
    Confirmed,
    NotFound,
    SetsOut,
    Step,
    StepFails,
    Met,
    Lapses,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Thought {
    /// How much the want mattered, and why.
    pub inclination: f32,
    pub terms: Vec<Term>,
    pub steps: Vec<SchemeStep>,
    /// What she was wrong about, a sentence each.
    pub false_beliefs: Vec<String>,
    /// If she found nothing, the first things that she imagined in vain.
    pub tried: Vec<Attempt>,
    /// The deeds that cost more than the want is worth, each with its inclination.
    pub too_costly: Vec<(String, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct SchemeStep {
    pub stage: String,
    /// Nothing if she has only to go there.
    pub deed: Option<String>,
    /// 0, or its inclination where that is negative.
    pub scruple: f32,
    /// Whether she expects to wait for the room to empty, or for someone to come.
    pub waits: bool,
    /// The replies that she expects, her own too.
    pub replies: Vec<String>,
    /// In an explanation, whether she had begun it by then.
    pub begun: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Attempt {
    pub deeds: Vec<String>,
    /// Those that she expected to the last deed.
    pub replies: Vec<String>,
}

/// Every entry of a story, in order, each with its actor and its want.
#[derive(Default)]
pub(super) struct SchemeLog(pub(super) Vec<((Raw, Raw), Scheming)>);

impl SchemeLog {
    fn of(&self, pursuit: (Raw, Raw)) -> impl DoubleEndedIterator<Item = &Scheming> {
        self.0.iter().filter(move |(whose, _)| *whose == pursuit).map(|(_, entry)| entry)
    }

    /// The scheme that a page served, with what led to it and, if this was the end of it, how it ended.
    pub(super) fn behind(&self, page: u32, pursuit: (Raw, Raw)) -> Vec<Scheming> {
        use SchemingKind::*;
        let (before, after): (Vec<_>, Vec<_>) = self.of(pursuit).partition(|entry| entry.pages <= page);
        let outcome = after.first().filter(|entry| matches!(entry.kind, StepFails | Met | Lapses));
        standing(&before).into_iter().chain(outcome.map(|&entry| entry.clone())).collect()
    }

    /// How each of an actor's wants stood in a minute. Without an actor, what anyone thought in it.
    pub(super) fn in_minute(&self, minute: u32, actor: Option<Raw>) -> Vec<Scheming> {
        let Some(actor) = actor else {
            let entries = self.0.iter().map(|(_, entry)| entry).filter(|entry| entry.minute == minute);
            return entries.take(MOST_ENTRIES).cloned().collect();
        };
        let mut wants: Vec<Raw> =
            self.0.iter().filter(|((who, _), _)| *who == actor).map(|&((_, want), _)| want).collect();
        wants.sort_unstable();
        wants.dedup();
        let of_want = |want| {
            let so_far: Vec<_> = self.of((actor, want)).filter(|entry| entry.minute <= minute).collect();
            let is_over = |last: &&Scheming| {
                matches!(last.kind, SchemingKind::Met | SchemingKind::Lapses) && last.minute < minute
            };
            if so_far.last().is_none_or(is_over) { Vec::new() } else { standing(&so_far) }
        };
        wants.into_iter().flat_map(of_want).collect()
    }

    /// An actor's latest entries before a page.
    pub(super) fn up_to(&self, pages: u32, actor: Raw) -> Vec<Scheming> {
        let hers = self.0.iter().filter(|((who, _), entry)| *who == actor && entry.pages <= pages);
        let mut latest: Vec<_> = hers.rev().take(MOST_ENTRIES).map(|(_, entry)| entry.clone()).collect();
        latest.reverse();
        latest
    }
}

/// What tells how one pursuit stands after these entries: how it arose, the steps that failed, the last search, and
/// the last thing that she did. The steps that she has begun are marked.
fn standing(entries: &[&Scheming]) -> Vec<Scheming> {
    use SchemingKind::*;
    let entries = &entries[entries.iter().rposition(|entry| entry.kind == Arises).unwrap_or(0)..];
    let search = entries.iter().rposition(|entry| matches!(entry.kind, Found | NotFound));
    let thought = entries.iter().rposition(|entry| entry.thought.is_some());
    let steps_from = |at: usize| entries[at..].iter().filter(|entry| entry.kind == Step).count();
    let failures: Vec<_> =
        (0..entries.len()).rev().filter(|&at| entries[at].kind == StepFails).take(MOST_FAILURES).collect();
    let is_kept = |&at: &usize| {
        at == 0 || at + 1 == entries.len() || [search, thought].contains(&Some(at)) || failures.contains(&at)
    };
    let marked = |at: usize| {
        let mut entry = entries[at].clone();
        let deeds = entry.thought.iter_mut().flat_map(|thought| &mut thought.steps).filter(|step| step.deed.is_some());
        deeds.take(steps_from(at)).for_each(|step| step.begun = true);
        entry
    };
    (0..entries.len()).filter(is_kept).map(marked).collect()
}
