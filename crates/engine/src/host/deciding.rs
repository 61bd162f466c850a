//! Menus, and a human's answers to them.

use serde::{Deserialize, Serialize};

use super::{Error, Story};
use crate::cycle::{Asking, Browser, Choices, Decision, Pick, Question};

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
    /// Never empty.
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
    /// The author's help for the verb. It may be empty.
    pub about: String,
    /// Her sentence as it will be with this entry.
    pub sentence: String,
    /// Whether picking it makes the decision, so that this is the time to confirm.
    pub completes: bool,
    /// The identifier of the sentence's verb, if it has one.
    pub verb: Option<String>,
    /// The identifier of the word, if it is an actor, a prop or another declared thing.
    pub word: Option<String>,
}

impl Entry {
    pub(crate) fn plain(label: &str) -> Self {
        let label = label.to_owned();
        Self { sentence: label.clone(), label, about: String::new(), completes: true, verb: None, word: None }
    }
}

impl Story {
    /// Picks the entry at this position, counting from 0, of the menu that
    /// [`advance`](Self::advance) last gave. Advance again for the next menu, or for what follows.
    pub fn choose(&mut self, index: usize) -> Result<(), Error> {
        let out_of = |entries| Error::NoSuchEntry { index, entries };
        if let Some(Decision { question, .. }) = &mut self.flow.decision
            && let Question::Prevent { reason } = *question
        {
            *question = Question::Answered { reason, prevents: *[true, false].get(index).ok_or(out_of(2))? };
            return Ok(());
        }
        let (choices, asking) = self.asking()?;
        choices.path.push(match asking {
            Asking::Entry { picks, .. } => *picks.get(index).ok_or(out_of(picks.len()))?,
            Asking::Text { .. } if index == 0 => Pick::Fallback,
            Asking::Text { .. } => return Err(out_of(1)),
            Asking::Done(_) => return Err(Error::NoDecision),
        });
        Ok(())
    }

    /// Answers a [`MenuKind::Text`] menu in the player's own words, of at most 1,000 bytes.
    /// With nothing but spaces, the author's suggestion is taken.
    pub fn answer(&mut self, words: &str) -> Result<(), Error> {
        if words.len() > LONGEST_ANSWER {
            return Err(Error::Invalid(format!("an answer can be at most {LONGEST_ANSWER} bytes long")));
        }
        let words = super::names::normalised(words);
        let pick = if words.is_empty() { Pick::Fallback } else { Pick::Word(self.state.intern_text(&words)) };
        match self.asking()? {
            (choices, Asking::Text { .. }) => choices.path.push(pick),
            (_, Asking::Done(_)) => return Err(Error::NoDecision),
            _ => return Err(Error::Invalid("this menu takes one of its entries, not typed words".to_owned())),
        }
        Ok(())
    }

    /// Takes back the last pick of a decision that [`advance`](Self::advance) has not yet carried
    /// out. Gives whether there was one.
    pub fn back(&mut self) -> bool {
        match &mut self.flow.decision {
            Some(Decision { question: Question::Options(choices), .. }) => choices.path.pop().is_some(),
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

    fn asking(&mut self) -> Result<(&mut Choices, Asking), Error> {
        let Some(Decision { actor, question: Question::Options(choices) }) = &mut self.flow.decision else {
            return Err(Error::NoDecision);
        };
        let program = &self.world.program;
        let asking = self.state.aside(|state| Browser { program, state, actor: *actor }.follow(choices));
        Ok((choices, asking))
    }
}
