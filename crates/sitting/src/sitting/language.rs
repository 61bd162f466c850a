//! The language in which she reads.

use dramaturg_engine::Story;

use super::{Awaiting, Choice, Sitting};
use crate::{Error, Prompt, Words, reading::Figures};

impl Sitting {
    /// The players' own words, in her language.
    pub fn words(&self) -> &Words {
        &self.words
    }

    /// Words the story and the prompt in another of the world's languages. Nothing else changes, not even a half-built reply.
    pub fn set_language(&mut self, language: &str) -> Result<(), Error> {
        self.story.set_language(language)?;
        self.words = Words::of(self.story.world());
        self.revision = self.revision.wrapping_add(1);
        self.figures = Figures::default();
        self.figures.note(&self.view());
        match &self.awaiting {
            Awaiting::Protagonist(_) => self.offer_protagonists(),
            Awaiting::GoingOn => self.set_prompt(Prompt::resting(&self.words), Awaiting::GoingOn),
            Awaiting::Confirmation(_, choice) => {
                let choice = choice.clone();
                self.ask_again();
                self.confirm_again(choice);
            }
            Awaiting::Nothing if self.prompt.is_busy() => {}
            Awaiting::Pick(_) | Awaiting::Nothing => self.ask_again(),
        }
        Ok(())
    }

    /// The engine gives a menu or an ending for as long as it stands.
    fn ask_again(&mut self) {
        let step = self.step();
        self.play_on();
        self.take(step);
    }

    /// Unlike picking it again, this cannot make the choice, however the new language words it.
    fn confirm_again(&mut self, choice: Choice) {
        let Awaiting::Pick(menu) = &self.awaiting else { return };
        let entry = match &choice {
            Choice::Entry(index) => menu.entries.get(*index).cloned(),
            Choice::Words(words) => self.story.preview_answer(words).ok(),
        };
        if let Some(entry) = entry {
            self.confirm(menu.clone(), choice, &entry);
        }
    }

    /// Puts a story that comes from elsewhere into her language.
    pub(super) fn translate(&self, story: &mut Story) {
        story.set_language(self.words.language()).expect("the stories of a sitting are of one world");
    }
}
