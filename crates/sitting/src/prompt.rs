//! What a sitting asks of its player.

use std::fmt;

use dramaturg_engine::{Card, Ending, Menu, MenuKind, Runaway};
use serde::Serialize;

use crate::{Figure, Words};

/// What stands for a word that is still to be picked, where a front end has only text.
const BLANK: &str = "…";

/// What the story waits for.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Prompt {
    /// Nothing: it has further to go.
    Busy,
    /// One of the entries. `sentence` is her reply as far as it is built.
    Menu { purpose: Purpose, question: String, sentence: Pieces, entries: Vec<Entry>, can_go_back: bool },
    /// Her own words, for which the suggestion stands if she types none.
    Text { question: String, sentence: Pieces, suggestion: String, can_go_back: bool },
    /// It has ended or, if `failed`, run into a limit.
    Over { failed: bool, heading: String, detail: String },
}

/// What a menu is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Reply,
    Turn,
    Word,
    Prevent,
    /// A last look at the whole sentence.
    Confirm,
    /// A rest in a long stretch with nothing to decide.
    Rest,
    /// Whom to play.
    Protagonist,
}

/// One thing that can be picked.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Entry {
    pub label: Pieces,
    /// What it means, or nothing.
    pub about: String,
    /// For a word of a reply, the reply as it would be with that word. Else nothing.
    pub outcome: Pieces,
    pub role: Role,
    /// If the word is someone whom she knows.
    pub figure: Option<Figure>,
}

/// What an entry does, whatever its label says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Deed,
    Wait,
    /// Waits turn after turn, until something happens.
    WaitLong,
    Yes,
    No,
    GoOn,
}

/// The text between the blanks of a sentence, so there is one blank fewer than there are pieces.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Pieces(pub Vec<String>);

impl fmt::Display for Pieces {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0.join(BLANK))
    }
}

impl Pieces {
    pub(crate) fn of(pieces: &[String]) -> Self {
        if matches!(pieces, [only] if only.is_empty()) { Self::default() } else { Self(pieces.to_vec()) }
    }
}

impl Entry {
    fn plain(label: String, role: Role) -> Self {
        let label = Pieces(vec![label]);
        Self { label, about: String::new(), outcome: Pieces::default(), role, figure: None }
    }
}

impl Prompt {
    /// One of the engine's menus. Its entries keep their positions, and any of the sitting's own follow.
    pub(crate) fn asking(menu: &Menu, words: &Words, figure: impl Fn(&str) -> Option<Figure>) -> Self {
        let (question, can_go_back) = (menu.prompt.clone(), menu.can_go_back);
        let sentence = Pieces::of(&menu.sentence_pieces);
        let purpose = match menu.kind {
            MenuKind::Text => {
                let suggestion = menu.entries.first().map(|entry| entry.label.clone()).unwrap_or_default();
                return Self::Text { question, sentence, suggestion, can_go_back };
            }
            MenuKind::Turn => Purpose::Turn,
            MenuKind::Word => Purpose::Word,
            MenuKind::Prevent => Purpose::Prevent,
            _ => Purpose::Reply,
        };
        let entry = |entry: &dramaturg_engine::Entry| Entry {
            label: Pieces::of(&entry.label_pieces),
            about: entry.about.clone(),
            outcome: if purpose == Purpose::Word { Pieces::of(&entry.sentence_pieces) } else { Pieces::default() },
            role: if entry.waits { Role::Wait } else { Role::Deed },
            figure: entry.word.as_deref().and_then(&figure),
        };
        let mut entries: Vec<_> = menu.entries.iter().map(entry).collect();
        if menu.entries.iter().any(|entry| entry.waits) {
            entries.push(Entry::plain(words.get("prompt.wait_long"), Role::WaitLong));
        }
        Self::Menu { purpose, question, sentence, entries, can_go_back }
    }

    pub(crate) fn confirming(sentence: Pieces, words: &Words) -> Self {
        let entries = vec![
            Entry::plain(words.get("prompt.do_it"), Role::Yes),
            Entry::plain(words.get("prompt.change_it"), Role::No),
        ];
        let question = words.get("prompt.confirm");
        Self::Menu { purpose: Purpose::Confirm, question, sentence, entries, can_go_back: true }
    }

    /// A menu for the question of [`Error::NeedsConsent`](crate::Error::NeedsConsent), for a front end that has no
    /// dialogs. It is not the sitting's prompt. No comes first, so that a key pressed twice loses nothing.
    pub fn asking_consent(question: &str, words: &Words) -> Self {
        let entries =
            vec![Entry::plain(words.get("prompt.no"), Role::No), Entry::plain(words.get("prompt.yes"), Role::Yes)];
        let (question, sentence) = (question.to_owned(), Pieces::default());
        Self::Menu { purpose: Purpose::Confirm, question, sentence, entries, can_go_back: true }
    }

    /// Whether the entry at this position says yes.
    pub fn is_consent(&self, index: usize) -> bool {
        self.entries().get(index).is_some_and(|entry| entry.role == Role::Yes)
    }

    pub(crate) fn casting(protagonists: impl Iterator<Item = Card>, words: &Words) -> Self {
        let entry = |card: Card| Entry {
            about: card.about.trim().to_owned(),
            figure: Some((&card).into()),
            ..Entry::plain(words.capitalised(&card.name), Role::Deed)
        };
        let (question, entries) = (words.get("prompt.protagonist"), protagonists.map(entry).collect());
        Self::Menu { purpose: Purpose::Protagonist, question, sentence: Pieces::default(), entries, can_go_back: false }
    }

    pub(crate) fn resting(words: &Words) -> Self {
        let (question, entries) = (words.get("prompt.rest"), vec![Entry::plain(words.get("prompt.go_on"), Role::GoOn)]);
        Self::Menu { purpose: Purpose::Rest, question, sentence: Pieces::default(), entries, can_go_back: false }
    }

    pub(crate) fn ended(ending: &Ending, seed: u64, words: &Words) -> Self {
        let why = match (&ending.caption, ending.reason.as_str()) {
            (Some(caption), _) => words.fill("ending.named", &[("caption", caption.into())]),
            (None, "time limit") => words.get("ending.time_limit"),
            (None, "stalled" | "inactivity") => words.get("ending.stalled"),
            (None, _) => words.get("ending.over"),
        };
        let (seed, time) = (seed.to_string(), words.duration(ending.minute));
        let fillers = [("why", (&why).into()), ("seed", (&seed).into()), ("time", (&time).into())];
        Self::Over {
            failed: false,
            heading: words.get("ending.heading"),
            detail: words.fill("ending.detail", &fillers),
        }
    }

    pub(crate) fn failed(runaway: &Runaway, words: &Words) -> Self {
        Self::Over { failed: true, heading: words.get("ending.failed"), detail: words.capitalised(&runaway.message) }
    }

    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Busy)
    }

    /// Whether there is a pick of this reply to take back.
    pub fn can_go_back(&self) -> bool {
        matches!(self, Self::Menu { can_go_back: true, .. } | Self::Text { can_go_back: true, .. })
    }

    /// A menu's entries. Any other prompt has none.
    pub fn entries(&self) -> &[Entry] {
        if let Self::Menu { entries, .. } = self { entries } else { &[] }
    }
}
