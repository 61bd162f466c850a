//! A sitting with a folder for its saves: what both of the terminal's front ends draw.

use std::{
    borrow::Cow,
    mem,
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, bail};
use dramaturg::{Story, World};
use dramaturg_sitting::{Error, Listing, Outcome, Passage, Prompt, Reading, Sitting, Slot, Words};

use super::{
    shelf::{Shelf, read_save, shown_name},
    text::line,
};
use crate::output::safe;

/// The longest that the screen goes unanswered while the story plays on.
const SLICE: Duration = Duration::from_millis(50);

/// Something done to the story from outside it, which may need her consent.
#[derive(Clone, PartialEq)]
pub(super) enum Command {
    Save(String),
    Load(String),
    Delete(String),
    Restart,
    Quit,
}

pub(super) struct Game {
    sitting: Sitting,
    shelf: Shelf,
    reading: Reading,
    /// A question that stands in for the story's prompt until she answers it.
    question: Option<(Prompt, Command)>,
    notes: Vec<String>,
    has_quit: bool,
}

impl Game {
    /// With no `protagonist`, she is asked whom to play if the world has several.
    pub(super) fn new(world: &World, seed: u64, protagonist: Option<&str>, shelf: Shelf) -> Result<Self> {
        let mut story = Story::new(world, seed);
        let mut sitting = match protagonist {
            Some(actor) => {
                story.set_protagonist(actor)?;
                Sitting::new(story, actor)?
            }
            None => Sitting::as_protagonist(story),
        };
        Ok(Self { reading: sitting.reading(), sitting, shelf, question: None, notes: Vec::new(), has_quit: false })
    }

    pub(super) fn title(&self) -> String {
        line(self.sitting.story().world().title())
    }

    pub(super) fn about(&self) -> &str {
        self.sitting.story().world().about().trim()
    }

    pub(super) fn sitting(&self) -> &Sitting {
        &self.sitting
    }

    pub(super) fn words(&self) -> &Words {
        self.sitting.words()
    }

    pub(super) fn reading(&self) -> &Reading {
        &self.reading
    }

    pub(super) fn prompt(&self) -> &Prompt {
        self.question.as_ref().map_or(&self.reading.prompt, |(prompt, _)| prompt)
    }

    /// All that she has read, from this position on.
    pub(super) fn passages(&self, from: usize) -> Cow<'_, [Passage]> {
        match from.checked_sub(self.reading.fresh) {
            Some(read) => self.reading.passages.get(read..).unwrap_or_default().into(),
            None => self.sitting.storybook(from, usize::MAX).passages.into(),
        }
    }

    pub(super) fn saves(&self) -> Listing {
        self.sitting.listing(&self.shelf.slots())
    }

    pub(super) fn has_save(&self, name: &str) -> bool {
        self.shelf.find(name).is_ok()
    }

    pub(super) fn has_quit(&self) -> bool {
        self.has_quit
    }

    /// Adds to what the game has to say about itself, as opposed to the story: the words with this key, and what
    /// fills their one placeholder.
    pub(super) fn note(&mut self, key: &str, placeholder: &str, text: &str) {
        self.notes.push(safe(&self.words().fill(key, &[(placeholder, text.into())])));
    }

    pub(super) fn take_notes(&mut self) -> Vec<String> {
        mem::take(&mut self.notes)
    }

    /// Plays on toward the next prompt for a moment, and writes what is due.
    pub(super) fn advance(&mut self) {
        self.look_ahead();
        self.autosave();
    }

    /// Plays on for a moment, and writes nothing.
    pub(super) fn look_ahead(&mut self) {
        let started = Instant::now();
        while self.sitting.prompt().is_busy() && started.elapsed() < SLICE {
            self.sitting.advance();
        }
        if self.reading.prompt.is_busy() || self.reading.serial != self.sitting.serial() {
            self.reading = self.sitting.reading();
            self.notes.extend(self.reading.notes.iter().map(|note| safe(note)));
        }
    }

    /// Keeps her last choice, even if the story was still playing on from it.
    pub(super) fn close(&mut self) {
        self.sitting.flush();
        self.autosave();
    }

    fn autosave(&mut self) {
        let mut has_grown = false;
        while let Some(write) = self.sitting.next_write() {
            let outcome = self.shelf.write(&write);
            match &outcome {
                Outcome::Done { .. } => has_grown |= write.slot.is_none(),
                Outcome::Changed => {}
                Outcome::Failed { reason } => self.note("terminal.unsaved", "cause", reason),
            }
            self.sitting.written(outcome);
        }
        if has_grown {
            // A scrap that cannot be deleted does no harm.
            self.saves().tidy.iter().for_each(|scrap| _ = self.shelf.delete(scrap));
        }
    }

    /// Picks an entry of the menu.
    pub(super) fn choose(&mut self, index: usize) {
        match self.question.take() {
            Some((prompt, command)) if prompt.is_consent(index) => _ = self.attempt(command, true),
            Some(_) => {}
            None => self.reply(|sitting, serial| sitting.choose(serial, index)),
        }
    }

    pub(super) fn answer(&mut self, words: &str) {
        self.reply(|sitting, serial| sitting.answer(serial, words));
    }

    /// Takes back the last word of the reply, and says whether there was one.
    pub(super) fn back(&mut self) -> bool {
        let can_go_back = self.prompt().can_go_back();
        if self.question.take().is_none() && can_go_back {
            self.reply(Sitting::back);
        }
        can_go_back
    }

    pub(super) fn undo(&mut self) {
        self.question = None;
        self.reply(Sitting::undo);
    }

    fn reply(&mut self, reply: impl FnOnce(&mut Sitting, u32) -> Result<(), Error>) {
        match reply(&mut self.sitting, self.reading.serial) {
            Ok(()) => {}
            Err(Error::Engine(error)) => self.note("terminal.refused", "cause", &error.to_string()),
            Err(error) => self.notes.push(safe(&error.worded(self.words()))),
        }
        self.advance();
    }

    /// Carries out a command, or asks first. Gives false, with a note, if it has failed.
    pub(super) fn command(&mut self, command: Command) -> bool {
        let is_insistent = self.question.take().is_some_and(|(_, asked)| asked == Command::Quit && asked == command);
        self.attempt(command, is_insistent)
    }

    fn attempt(&mut self, command: Command, anyway: bool) -> bool {
        let (result, failure) = match &command {
            Command::Save(name) => (self.save(name, anyway), "terminal.not_saved"),
            Command::Load(name) => (self.load_and_say(name, anyway), "terminal.not_loaded"),
            Command::Delete(name) => (self.delete(name, anyway), "terminal.not_deleted"),
            Command::Restart => (self.restart(anyway), "terminal.refused"),
            Command::Quit => (self.quit(anyway), "terminal.refused"),
        };
        if let Err(error) = result {
            let Some(Error::NeedsConsent(question)) = error.downcast_ref() else {
                self.note(failure, "cause", &format!("{error:#}"));
                return false;
            };
            self.question = Some((Prompt::asking_consent(question, self.words()), command));
        }
        self.advance();
        true
    }

    fn save(&mut self, name: &str, anyway: bool) -> Result<()> {
        let write = self.sitting.save(name, &self.shelf.slots(), anyway)?;
        match self.shelf.write(&write) {
            Outcome::Done { .. } => self.note("saves.saved", "name", &write.name.unwrap_or_default()),
            Outcome::Changed => bail!(self.words().get("saves.changed")),
            Outcome::Failed { reason } => bail!(reason),
        }
        Ok(())
    }

    fn load_and_say(&mut self, name: &str, anyway: bool) -> Result<()> {
        self.load(name, anyway)?;
        self.note("terminal.loaded", "name", &shown_name(name.trim(), self.words()));
        Ok(())
    }

    /// Goes on from the save of this name.
    pub(super) fn load(&mut self, name: &str, anyway: bool) -> Result<()> {
        let key = self.shelf.find(name)?.key;
        let (save, slot) = self.shelf.read(&key)?;
        self.open(&self.shelf.path(&key)?, &save, slot.as_ref(), anyway)
    }

    /// Goes on from a file, which is left as it is.
    pub(super) fn load_file(&mut self, path: &Path) -> Result<()> {
        self.open(path, &read_save(path)?, None, false)
    }

    fn open(&mut self, path: &Path, save: &[u8], slot: Option<&Slot>, anyway: bool) -> Result<()> {
        self.sitting.load(save, slot, anyway).with_context(|| format!("cannot load `{}`", path.display()))
    }

    fn delete(&mut self, name: &str, anyway: bool) -> Result<()> {
        let slot = self.shelf.find(name)?.id();
        let name = shown_name(&slot.key, self.words());
        if !anyway {
            bail!(Error::NeedsConsent(self.words().fill("terminal.ask_delete", &[("name", (&name).into())])));
        } else if !self.shelf.delete(&slot)? {
            bail!(self.words().get("saves.changed"));
        }
        self.note("saves.deleted", "name", &name);
        Ok(())
    }

    fn restart(&mut self, anyway: bool) -> Result<()> {
        Ok(self.sitting.restart(self.sitting.story().seed().wrapping_add(1), anyway)?)
    }

    fn quit(&mut self, anyway: bool) -> Result<()> {
        self.close();
        self.sitting.may_leave(anyway)?;
        self.has_quit = true;
        Ok(())
    }
}
