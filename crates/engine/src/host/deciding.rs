//! Menus, and a human's answers to them.

use serde::{Deserialize, Serialize};

use super::{Error, Story};
use crate::cycle::{Browser, Decision, Question};
use crate::text::BLANK;

/// Bytes in an answer that a player types.
const LONGEST_ANSWER: usize = 1000;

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

impl Story {
    /// Picks the entry at this position, counting from 0, of the menu that
    /// [`advance`](Self::advance) last gave. Advance again for the next menu, or for what follows.
    ///
    /// If the story has since changed so that the entry no longer means what it did, or the menu has
    /// been answered already, the error is [`Error::MenuChanged`].
    pub fn choose(&mut self, index: usize) -> Result<(), Error> {
        match &mut self.flow.decision {
            Some(Decision { question, .. }) => match *question {
                Question::Prevent { reason } => {
                    let prevents = *[true, false].get(index).ok_or(Error::NoSuchEntry { index, entries: 2 })?;
                    *question = Question::Answered { reason, prevents };
                    Ok(())
                }
                _ => self.pick(index, None),
            },
            None => Err(Error::NoDecision),
        }
    }

    /// Answers a [`MenuKind::Text`] menu in the player's own words, of at most 1,000 bytes.
    /// With nothing but spaces, the author's suggestion is taken.
    pub fn answer(&mut self, words: &str) -> Result<(), Error> {
        if words.len() > LONGEST_ANSWER {
            return Err(Error::Invalid(format!("an answer can be at most {LONGEST_ANSWER} bytes long")));
        }
        self.pick(0, Some(&super::names::normalised(words)))
    }

    fn pick(&mut self, index: usize, typed: Option<&str>) -> Result<(), Error> {
        let Some(Decision { actor, question: Question::Options(choices) }) = &mut self.flow.decision else {
            return Err(Error::NoDecision);
        };
        let program = &self.world.program;
        self.state.aside(|state| Browser { program, state, actor: *actor }.pick(choices, index, typed))
    }

    /// Comes before every change that the host makes, so that a player's picks keep their meaning.
    pub(crate) fn before_change(&mut self) {
        if let Some(Decision { actor, question: Question::Options(choices) }) = &mut self.flow.decision {
            let program = &self.world.program;
            self.state.aside(|state| Browser { program, state, actor: *actor }.remember(choices));
        }
    }

    /// Takes back the last pick of a decision that [`advance`](Self::advance) has not yet carried
    /// out. Gives whether there was one.
    pub fn back(&mut self) -> bool {
        match &mut self.flow.decision {
            Some(Decision { question: Question::Options(choices), .. }) => choices.back(),
            Some(Decision { question, .. }) => match *question {
                Question::Answered { reason, .. } => {
                    *question = Question::Prevent { reason };
                    true
                }
                _ => false,
            },
            None => false,
        }
    }
}
