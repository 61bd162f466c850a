//! When a sitting saves, and what it says of each save.

use std::mem;

use super::Sitting;
use crate::{
    Error, Listing, Outcome, Prompt, SaveKind, Slot, Summary, Write,
    keeping::{FEW_CHOICES, folded_name, text_of, tidied_name},
    words::excerpt,
};

/// In characters.
const LONGEST_NAME: usize = 80;

/// How far she has come in this telling, and how much of that is kept.
#[derive(Default)]
pub(super) struct Progress {
    pub(super) choices: u32,
    /// Whether `choices` counts from the story's start.
    is_whole_count: bool,
    /// Whether she has chosen anything since the telling began.
    is_played: bool,
    /// Whether she has chosen anything since it was last kept.
    is_unkept: bool,
    /// What was last said of its autosave.
    kept: Summary,
    /// The telling that this one left by undoing, until she chooses anew.
    undone: Option<Undone>,
}

struct Undone {
    summary: Summary,
    choices_taken_back: u32,
}

impl Progress {
    pub(super) fn from_count(choices: Option<u32>) -> Self {
        Self { choices: choices.unwrap_or(0), is_whole_count: choices.is_some(), ..Self::default() }
    }

    pub(super) fn count_choice(&mut self) {
        (self.choices, self.is_played, self.is_unkept) = (self.choices.saturating_add(1), true, true);
    }
}

impl Sitting {
    /// The next autosave that is due. No other is given until the host has said how it was [`written`](Self::written).
    pub fn next_write(&mut self) -> Option<Write> {
        self.autosaves.as_mut()?.next_write()
    }

    pub fn written(&mut self, outcome: Outcome) {
        if let Some(autosaves) = &mut self.autosaves {
            autosaves.written(outcome);
        }
    }

    /// Makes all her play due, for a host that is about to close: a choice from which the story is still
    /// playing on, and whatever could not be written.
    pub fn flush(&mut self) {
        self.keep_now();
        if let Some(autosaves) = &mut self.autosaves {
            autosaves.retry();
        }
    }

    /// Makes her last choice due to be saved, unless it is already.
    pub(super) fn keep_now(&mut self) {
        // The last autosave can go on once the author has mended the world. A story that has failed cannot.
        if !mem::take(&mut self.progress.is_unkept) || matches!(self.prompt, Prompt::Over { failed: true, .. }) {
            return;
        }
        let (summary, undone) = (self.summary(), self.progress.undone.take());
        self.keep(summary);
        // Only now is the rest of the undone story sure to be in another slot.
        if let (Some(autosaves), Some(Undone { summary, choices_taken_back })) = (&mut self.autosaves, undone)
            && choices_taken_back < FEW_CHOICES
            && !summary.ended
            && summary.kind != SaveKind::Copy
        {
            autosaves.describe_previous(Summary { kind: SaveKind::Undone, ..summary });
        }
    }

    /// What to write for a save of this name, given the saves that there are. A blank name gets a made-up one.
    pub fn save(&self, name: &str, slots: &[Slot], anyway: bool) -> Result<Write, Error> {
        let name = Some(tidied_name(name)).filter(|name| !name.is_empty());
        let name =
            name.unwrap_or_else(|| self.words.fill("saves.made_up_name", &[("minute", self.story.minute().into())]));
        if name.chars().count() > LONGEST_NAME {
            return Err(Error::Refused(self.words.fill("saves.name_too_long", &[("most", LONGEST_NAME.into())])));
        }
        let folded = Some(folded_name(&name));
        let namesakes = slots.iter().filter(|slot| slot.name.as_deref().map(folded_name) == folded);
        let slot = namesakes.max_by(|a, b| a.saved_at.total_cmp(&b.saved_at)).map(Slot::id);
        if slot.is_some() && !anyway {
            return Err(Error::NeedsConsent(self.words.fill("saves.replace", &[("name", (&name).into())])));
        }
        let summary = Summary { kind: SaveKind::Story, ..self.summary() };
        Ok(Write { slot, name: Some(name), append: false, data: self.export(), summary })
    }

    /// The story as one save.
    pub fn export(&self) -> String {
        text_of(self.story.save())
    }

    /// The host's saves as she is to see them, and those to tidy away.
    pub fn listing(&self, slots: &[Slot]) -> Listing {
        Listing::new(slots, self.autosaves.as_ref().and_then(|autosaves| autosaves.slot()), &self.words)
    }

    /// Refuses to leave play that could not be saved, unless she has agreed to lose it.
    pub fn may_leave(&mut self, anyway: bool) -> Result<(), Error> {
        match self.autosaves.as_mut().filter(|autosaves| autosaves.is_behind()) {
            Some(_) if !anyway => return Err(Error::NeedsConsent(self.words.get("note.leave_unsaved"))),
            Some(autosaves) => autosaves.abandon(),
            None => {}
        }
        Ok(())
    }

    pub(super) fn keep_after_undo(&mut self, choices: u32) {
        let progress = &mut self.progress;
        let taken_back = progress.choices.saturating_sub(choices);
        match (&mut progress.undone, &mut self.autosaves) {
            // Nothing has been kept since the last undo, so this telling's slot holds nothing of its own.
            (Some(undone), Some(autosaves)) => {
                undone.choices_taken_back += taken_back;
                autosaves.rewind();
            }
            (undone, Some(autosaves)) => {
                *undone = Some(Undone { summary: progress.kept.clone(), choices_taken_back: taken_back });
                autosaves.begin(None);
            }
            (_, None) => {}
        }
        (progress.choices, progress.is_played) = (choices, false);
        self.keep(self.summary());
    }

    /// A save goes on in its own slot only if that is a sitting's autosave, and all of it still fits the world.
    /// Either way it becomes the newest, so that it is where she left off.
    pub(super) fn keep_after_load(&mut self, slot: Option<&Slot>, is_whole: bool) {
        self.progress = Progress::from_count(slot.and_then(|slot| slot.summary.choices));
        let ended = slot.is_some_and(|slot| slot.summary.ended);
        let own = slot.filter(|slot| is_whole && slot.name.is_none() && slot.summary.kind != SaveKind::Unknown);
        self.progress.is_played = own.is_some_and(|slot| slot.summary.kind != SaveKind::Copy);
        let summary = self.summary_if(ended);
        let Some(autosaves) = &mut self.autosaves else { return };
        autosaves.begin(own.map(Slot::id));
        if own.is_some() {
            self.progress.kept = summary.clone();
            autosaves.describe_current(summary);
        } else {
            self.keep(summary);
        }
    }

    fn keep(&mut self, summary: Summary) {
        self.progress.kept = summary.clone();
        if let Some(autosaves) = &mut self.autosaves {
            autosaves.keep(self.story.clone(), summary);
        }
    }

    fn summary(&self) -> Summary {
        self.summary_if(matches!(self.prompt, Prompt::Over { .. }))
    }

    fn summary_if(&self, ended: bool) -> Summary {
        let choices = self.progress.is_whole_count.then_some(self.progress.choices);
        let kind = match choices {
            _ if !self.progress.is_played => SaveKind::Copy,
            Some(..FEW_CHOICES) if !ended => SaveKind::FalseStart,
            _ => SaveKind::Story,
        };
        let excerpt = self.told().last().map(|last| excerpt(last.text.trim())).unwrap_or_default();
        Summary { kind, excerpt, choices, seed: Some(self.story.seed().to_string()), ended }
    }
}
