//! A sitting's words, laid out for a terminal.

use std::time::SystemTime;

use dramaturg_sitting::{Card, Entry, ListedSave, Reading, Words};

use super::shelf::{shown_name, timestamp};
use crate::output::safe;

/// A world's text as one safe line.
pub(super) fn line(text: impl ToString) -> String {
    safe(&text.to_string()).split(['\n', ' ']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn labels(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(|entry| line(&entry.label)).collect()
}

/// Where she is, in the form of a card of the notebook.
pub(super) fn here(Reading { here, clock, .. }: &Reading) -> Card {
    let facts = here.company.iter().chain(&here.facts).cloned().collect();
    let aside = clock.clone().unwrap_or_default();
    Card { title: line(&here.title), aside, about: here.about.clone(), facts, figure: None }
}

/// Each of a card's facts as a sentence.
pub(super) fn sentences(card: &Card, words: &Words) -> Vec<String> {
    card.facts.iter().map(|fact| line(words.sentence(fact))).collect()
}

/// How long ago it was saved, and how far it has come.
pub(super) fn save_detail(save: &ListedSave, words: &Words) -> String {
    let ago = words.ago(((timestamp(SystemTime::now()) - save.saved_at) / 60_000.0) as u32);
    words.remarks([ago, save.detail.clone()])
}

/// The name that loads it, and its detail.
pub(super) fn save_label(save: &ListedSave, words: &Words) -> String {
    line(words.with_aside(&shown_name(&save.key, words), Some(save_detail(save, words))))
}
