//! Her picks: building a reply, confirming it, and stepping back.

use std::mem;

use dramaturg_engine::{Menu, MenuKind, Step};

use super::{Awaiting, Company, Sitting, Snapshot};
use crate::{Error, Pieces, Prompt, Role};

/// Choices that can be taken back.
const UNDO_DEPTH: usize = 100;

/// An answer to one of the engine's menus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    Entry(usize),
    Words(String),
}

/// Something that a sitting passed on to the engine, for a host that means to tell the story again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Pick {
        menu: Menu,
        choice: Choice,
        /// Where the story stood.
        minute: u32,
        pages: u32,
        /// Whether the sitting made it for her, in a wait until something happens.
        automatic: bool,
    },
    /// The last pick was taken back.
    Back,
}

impl Sitting {
    /// Picks an entry of the menu with this serial.
    pub fn choose(&mut self, serial: u32, index: usize) -> Result<(), Error> {
        self.check(serial)?;
        let Prompt::Menu { entries, .. } = &self.prompt else { return self.refuse("note.no_menu") };
        let Some(role) = entries.get(index).map(|entry| entry.role) else { return self.refuse("note.no_such_entry") };
        match (&self.awaiting, role) {
            (Awaiting::Pick(menu), Role::WaitLong) => self.wait_long(menu.clone()),
            (Awaiting::Pick(menu), _) => self.propose(menu.clone(), Choice::Entry(index), menu.entries[index].clone()),
            (Awaiting::Confirmation(menu, choice), Role::Yes) => self.reply(&menu.clone(), choice.clone()),
            (Awaiting::Confirmation(..), _) => self.back(serial),
            (Awaiting::Protagonist(ids), _) => self.play_as(ids[index].clone()),
            (Awaiting::GoingOn | Awaiting::Nothing, _) => {
                self.turn_page(self.told().len(), self.story.minute(), Company::of(&self.surroundings()));
                self.play_on();
                Ok(())
            }
        }
    }

    /// Answers the [`Prompt::Text`] with this serial.
    pub fn answer(&mut self, serial: u32, words: &str) -> Result<(), Error> {
        self.check(serial)?;
        match &self.awaiting {
            Awaiting::Pick(menu) if menu.kind == MenuKind::Text => {
                let menu = menu.clone();
                let entry = self.story.preview_answer(words).map_err(|error| self.refusal(error))?;
                self.propose(menu, Choice::Words(words.to_owned()), entry)
            }
            _ => self.refuse("note.not_typed"),
        }
    }

    /// Takes back the last pick of the reply that is being built.
    pub fn back(&mut self, serial: u32) -> Result<(), Error> {
        self.check(serial)?;
        if !self.prompt.can_go_back() {
            return self.refuse("note.start_of_reply");
        }
        // A choice that waits to be confirmed has not reached the engine.
        if matches!(self.awaiting, Awaiting::Pick(_)) && self.story.back() {
            self.record(|| Move::Back);
        }
        let step = self.step();
        if !self.is_mid_reply(&step) {
            self.before_reply = None;
        }
        self.moved = false;
        self.play_on();
        self.take(step);
        Ok(())
    }

    /// What has reached the engine since the last call, in a sitting that is [watching](Self::watching).
    pub fn take_moves(&mut self) -> Vec<Move> {
        self.moves.as_mut().map(mem::take).unwrap_or_default()
    }

    /// Makes a choice, unless it would bind her to a sentence that she has not seen whole.
    fn propose(&mut self, menu: Menu, choice: Choice, entry: dramaturg_engine::Entry) -> Result<(), Error> {
        let is_seen = match choice {
            // She has seen all but the one blank, and that she has filled herself.
            Choice::Words(_) => menu.sentence_pieces.len() <= 2,
            Choice::Entry(_) => !menu.can_go_back && entry.sentence_pieces == entry.label_pieces,
        };
        if is_seen || !entry.completes {
            return self.reply(&menu, choice);
        }
        self.moved = false;
        self.confirm(menu, choice, &entry);
        Ok(())
    }

    pub(super) fn confirm(&mut self, menu: Menu, choice: Choice, entry: &dramaturg_engine::Entry) {
        let prompt = Prompt::confirming(Pieces::of(&entry.sentence_pieces), &self.words);
        self.set_prompt(prompt, Awaiting::Confirmation(menu, choice));
    }

    pub(super) fn reply(&mut self, menu: &Menu, choice: Choice) -> Result<(), Error> {
        let step = self.commit(menu, choice)?;
        self.take(step);
        Ok(())
    }

    /// Passes a choice of hers to the engine, and gives the step that follows.
    pub(super) fn commit(&mut self, menu: &Menu, choice: Choice) -> Result<Step, Error> {
        let (told, minute, company) = (self.told().len(), self.story.minute(), Company::of(&self.surroundings()));
        let snapshot = || Snapshot { story: self.story.clone(), fresh: self.fresh, choices: self.progress.choices };
        let before = self.before_reply.is_none().then(snapshot);
        self.pass(menu, choice, false).map_err(|error| self.refusal(error))?;
        let (before, step) = (before.or(self.before_reply.take()), self.step());
        if self.is_mid_reply(&step) {
            (self.before_reply, self.moved) = (before, false);
        } else {
            self.earlier.extend(before);
            self.earlier.drain(..self.earlier.len().saturating_sub(UNDO_DEPTH));
            self.turn_page(told, minute, company);
        }
        self.play_on();
        Ok(step)
    }

    pub(super) fn pass(&mut self, menu: &Menu, choice: Choice, automatic: bool) -> Result<(), dramaturg_engine::Error> {
        let (minute, pages) = (self.story.minute(), self.story.page_count());
        match &choice {
            Choice::Entry(index) => self.story.choose(*index)?,
            Choice::Words(words) => self.story.answer(words)?,
        }
        self.record(|| Move::Pick { menu: menu.clone(), choice, minute, pages, automatic });
        Ok(())
    }

    /// If the world has changed under her menu, she is given a new one.
    fn refusal(&mut self, error: dramaturg_engine::Error) -> Error {
        if !matches!(error, dramaturg_engine::Error::MenuChanged | dramaturg_engine::Error::NoDecision) {
            return error.into();
        }
        self.before_reply = None;
        self.play_on();
        Error::Stale
    }

    fn is_mid_reply(&self, step: &Step) -> bool {
        matches!(step, Step::Decision(menu) if menu.actor == self.actor && menu.can_go_back)
    }

    fn record(&mut self, made: impl FnOnce() -> Move) {
        if let Some(moves) = &mut self.moves {
            moves.push(made());
        }
    }

    /// Counts a choice, or a going on from a rest, that was made at this passage and minute, in this company.
    fn turn_page(&mut self, passage: usize, minute: u32, company: Company) {
        (self.fresh, self.since, self.moved) = (passage, minute, true);
        self.company = Some(company);
        self.progress.count_choice();
    }
}
