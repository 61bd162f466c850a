//! What a human is asked.

use serde::{Deserialize, Serialize};

pub(crate) use dramaturg_wording::BLANK;

/// One question for a human. Whatever she picks can be completed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Menu {
    /// The actor who is asked.
    pub actor: String,
    /// What is asked for.
    pub kind: MenuKind,
    /// The question in words.
    pub prompt: String,
    /// Her sentence so far, with "…" for each word still to come. Empty on the first menu.
    pub sentence: String,
    /// The text of `sentence` between the words still to come, so one piece more than there are of those.
    pub sentence_pieces: Vec<String>,
    /// Never empty, and no two have the same label.
    pub entries: Vec<Entry>,
    /// Whether [`Story::back`] would undo a pick.
    pub can_go_back: bool,
}

/// What a menu asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MenuKind {
    /// How to react to what has just happened.
    Reply,
    /// What to do with her turn. The last entry is "Wait".
    Turn,
    /// The next word of her sentence.
    Word,
    /// Words of her own, through [`Story::answer`]. The one entry is the author's suggestion.
    Text,
    /// Whether to stop someone's action. The first entry does, and the second does not.
    Prevent,
}

/// One thing that can be picked.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Entry {
    /// What the menu shows.
    pub label: String,
    /// The text of `label` between the words still to come.
    pub label_pieces: Vec<String>,
    /// The author's help for the verb. It may be empty.
    pub about: String,
    /// Her sentence as it will be with this entry.
    pub sentence: String,
    /// The text of `sentence` between the words still to come.
    pub sentence_pieces: Vec<String>,
    /// Whether it is the "Wait" that ends a turn's menu.
    pub waits: bool,
    /// Whether picking it makes the decision, so that this is the time to confirm.
    pub completes: bool,
    /// The identifier of the sentence's verb, if it has one.
    pub verb: Option<String>,
    /// The identifier of the word, if it is an actor, a prop or another declared thing.
    pub word: Option<String>,
}

impl Entry {
    /// An entry that completes the decision, given the pieces of its label and of its sentence.
    pub(crate) fn new(label_pieces: Vec<String>, sentence_pieces: Vec<String>) -> Self {
        Self {
            label: label_pieces.join(BLANK),
            label_pieces,
            about: String::new(),
            sentence: sentence_pieces.join(BLANK),
            sentence_pieces,
            waits: false,
            completes: true,
            verb: None,
            word: None,
        }
    }

    pub(crate) fn plain(label: &str) -> Self {
        Self::new(vec![label.to_owned()], vec![label.to_owned()])
    }
}
