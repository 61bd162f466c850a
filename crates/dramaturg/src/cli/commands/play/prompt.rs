//! What the game asks of the player, in words that are safe to show.

use dramaturg::{Menu, MenuKind};

use super::wording::line;

/// What the story waits for.
#[derive(Clone)]
pub(super) enum Prompt {
    /// Nothing: it has further to go.
    Busy,
    Menu(Question, Vec<Entry>),
    /// The player's own words, with those used if she types none.
    Typed(Question, String),
    /// It is over, for the reason given.
    Over(String),
}

#[derive(Clone)]
pub(super) struct Question {
    pub(super) heading: String,
    /// The reply as far as it is built, or nothing.
    pub(super) so_far: String,
    pub(super) can_go_back: bool,
}

#[derive(Clone)]
pub(super) struct Entry {
    pub(super) label: String,
    /// What it means, or nothing.
    pub(super) about: String,
    /// For a word of a reply, the reply as it would be with that word. Else nothing.
    pub(super) outcome: String,
}

impl Prompt {
    /// One of the engine's menus.
    pub(super) fn asking(menu: &Menu) -> Self {
        let question = Question::new(&menu.prompt, &menu.sentence, menu.can_go_back);
        let entry = |entry: &dramaturg::Entry| Entry {
            outcome: if menu.kind == MenuKind::Word { line(&entry.sentence) } else { String::new() },
            ..Entry::new(&entry.label, &entry.about)
        };
        let entries: Vec<_> = menu.entries.iter().map(entry).collect();
        match (menu.kind, entries.first()) {
            (MenuKind::Text, Some(suggestion)) => Self::Typed(question, suggestion.label.clone()),
            _ => Self::Menu(question, entries),
        }
    }

    /// The last look at a reply that took several picks. The first entry confirms it.
    pub(super) fn confirming(sentence: &str) -> Self {
        let entries = vec![Entry::new("Yes, do it", ""), Entry::new("No, change it", "")];
        Self::Menu(Question::new("Is that right?", sentence, true), entries)
    }

    /// A rest in a long stretch with nothing to decide.
    pub(super) fn resting() -> Self {
        Self::Menu(
            Question::new("You have had nothing to decide for a while.", "", false),
            vec![Entry::new("Go on", "")],
        )
    }
}

impl Question {
    fn new(heading: &str, so_far: &str, can_go_back: bool) -> Self {
        Self { heading: line(heading), so_far: line(so_far), can_go_back }
    }

    pub(super) fn in_full(&self) -> String {
        format!("{}\n{}", self.so_far, self.heading).trim_start().to_owned()
    }
}

impl Entry {
    pub(super) fn new(label: &str, about: &str) -> Self {
        Self { label: line(label), about: line(about), outcome: String::new() }
    }

    pub(super) fn labels(entries: &[Self]) -> Vec<String> {
        entries.iter().map(|entry| entry.label.clone()).collect()
    }
}
