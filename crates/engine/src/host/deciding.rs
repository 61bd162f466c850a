//! A human's answers to her menus.

use crate::cycle::{Browser, Decision, Question};
use crate::data::{Call, Entry, Error};
use crate::story::Story;

/// Bytes in an answer that a player types.
const LONGEST_ANSWER: usize = 1000;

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
                }
                _ => self.pick(index, None)?,
            },
            None => return Err(Error::NoDecision),
        }
        self.log(|| Call::Choose(index));
        Ok(())
    }

    /// Answers a [`MenuKind::Text`] menu in the player's own words, of at most 1,000 bytes.
    /// With nothing but spaces, the author's suggestion is taken.
    pub fn answer(&mut self, words: &str) -> Result<(), Error> {
        if words.len() > LONGEST_ANSWER {
            return Err(Error::Invalid(format!("an answer can be at most {LONGEST_ANSWER} bytes long")));
        }
        self.pick(0, Some(&crate::facts::normalised(words)))?;
        self.log(|| Call::Answer(words.to_owned()));
        Ok(())
    }

    /// The entry that [`answer`](Self::answer) would pick, with the whole sentence that these words
    /// lead to. It changes nothing.
    pub fn preview_answer(&self, words: &str) -> Result<Entry, Error> {
        let mut story = self.clone();
        story.answer(words)?;
        story.back();
        let Some(Decision { actor, question: Question::Options(choices) }) = &mut story.flow.decision else {
            return Err(Error::NoDecision);
        };
        let (program, words) = (&story.world.program, crate::facts::normalised(words));
        let entry = story.state.aside(|state| Browser { program, state, actor: *actor }.typed_entry(choices, &words));
        entry.ok_or(Error::MenuChanged)
    }

    fn pick(&mut self, index: usize, typed: Option<&str>) -> Result<(), Error> {
        let Some(Decision { actor, question: Question::Options(choices) }) = &mut self.flow.decision else {
            return Err(Error::NoDecision);
        };
        let program = &self.world.program;
        self.state.aside(|state| Browser { program, state, actor: *actor }.pick(choices, index, typed))
    }

    /// Takes back the last pick of a decision that [`advance`](Self::advance) has not yet carried
    /// out. Gives whether there was one.
    pub fn back(&mut self) -> bool {
        let had_one = match &mut self.flow.decision {
            Some(Decision { question: Question::Options(choices), .. }) => choices.back(),
            Some(Decision { question, .. }) => match *question {
                Question::Answered { reason, .. } => {
                    *question = Question::Prevent { reason };
                    true
                }
                _ => false,
            },
            None => false,
        };
        if had_one {
            self.log(|| Call::Back);
        }
        had_one
    }
}
