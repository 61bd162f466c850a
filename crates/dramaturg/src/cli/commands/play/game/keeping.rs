//! A sitting's saves: named ones, and the one that is written after each choice.

use std::{mem, path::Path};

use anyhow::Result;
use dramaturg::{Control, Narration};

use super::Game;
use crate::{
    commands::play::shelf::{AUTOSAVE, Slot},
    output::safe,
    saving,
};

/// How many passages remind a player where a loaded story stands.
const RECAP: usize = 3;

/// What the autosave holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Autosave {
    ThisStory,
    /// If anything. It is set aside before it is replaced.
    Another,
}

impl Game {
    pub(crate) fn slots(&self) -> Vec<Slot> {
        self.shelf.slots()
    }

    /// Saves under a name, notes how that went, and says whether it worked.
    pub(crate) fn save(&mut self, name: &str) -> bool {
        let saved = self.shelf.write(name, &self.story.save());
        self.report(saved, &format!("Saved as “{}”.", name.trim()), "Not saved")
    }

    /// Loads a named save, notes how that went, and says whether it worked.
    pub(crate) fn load(&mut self, name: &str) -> bool {
        let loaded = self.shelf.find(name).and_then(|path| self.load_file(&path));
        self.report(loaded, &format!("Loaded “{}”.", name.trim()), "Not loaded")
    }

    fn report(&mut self, result: Result<()>, success: &str, failure: &str) -> bool {
        let note = result.as_ref().map_or_else(|error| format!("{failure}: {error:#}"), |()| success.to_owned());
        self.notes.insert(0, safe(&note));
        result.is_ok()
    }

    pub(crate) fn load_file(&mut self, path: &Path) -> Result<()> {
        let (mut story, lost) = saving::read(&self.world, path)?;
        story.set_control(self.world.protagonist(), Control::Human)?;
        story.set_narration(Narration::Players);
        self.switch_to(story);
        self.earlier.clear();
        self.fresh = self.passages.len().saturating_sub(RECAP);
        let is_autosave = self.shelf.path(AUTOSAVE).is_ok_and(|autosave| autosave == path);
        // A save that lost something to an edit is kept as it was, in case the edit is undone.
        self.autosave = if is_autosave && lost.is_empty() { Autosave::ThisStory } else { Autosave::Another };
        self.unsaved = !is_autosave;
        if !lost.is_empty() {
            self.note(format!("The world has changed since this was saved: {}.", lost.join("; ")));
        }
        Ok(())
    }

    /// Writes the autosave if a choice was made since the last one.
    pub(crate) fn autosave(&mut self) {
        if !mem::take(&mut self.unsaved) {
            return;
        }
        let mut write = || {
            if self.autosave == Autosave::Another {
                self.shelf.set_autosave_aside()?;
                self.autosave = Autosave::ThisStory;
            }
            self.shelf.write(AUTOSAVE, &self.story.save())
        };
        if let Err(error) = write() {
            self.note(format!("Your last choice is not saved: {error:#}"));
        }
    }
}
