//! A sitting's words, laid out for a terminal.

use std::time::SystemTime;

use dramaturg_sitting::{Card, Entry, Here, ListedSave, english};

use super::shelf::timestamp;
use crate::output::safe;

/// A world's text as one safe line.
pub(super) fn line(text: impl ToString) -> String {
    safe(&text.to_string()).split(['\n', ' ']).filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub(super) fn labels(entries: &[Entry]) -> Vec<String> {
    entries.iter().map(|entry| line(&entry.label)).collect()
}

/// Where she is, in the form of a card of the notebook.
pub(super) fn here(here: &Here) -> Card {
    let facts = here.company.iter().chain(&here.facts).cloned().collect();
    Card { title: line(&here.title), about: here.about.clone(), facts, ..Card::default() }
}

/// Each of a card's facts as a sentence.
pub(super) fn sentences(card: &Card) -> impl Iterator<Item = String> {
    card.facts.iter().map(|fact| line(format!("{}: {}.", fact.heading, fact.text)))
}

/// How long ago it was saved, and how far it has come.
pub(super) fn save_detail(save: &ListedSave) -> String {
    let ago = english::ago(((timestamp(SystemTime::now()) - save.saved_at) / 60_000.0) as u32);
    if save.detail.is_empty() { ago } else { format!("{ago}, {}", save.detail) }
}

/// The name that loads it, and its detail.
pub(super) fn save_label(save: &ListedSave) -> String {
    line(format!("{} ({})", save.key, save_detail(save)))
}
