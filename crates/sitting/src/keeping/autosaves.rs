//! The autosaves that are due, and the slot that each telling goes to.
//!
//! A telling is one line of play. A new start, a load and an undo each begin another, so that an
//! autosave is only ever replaced by a later state of the same story.

use std::collections::{BTreeMap, VecDeque};

use dramaturg_engine::{Journal, JournalEntry, Story};

use super::{Outcome, SlotId, Summary, Write, text_of};

/// Where one telling is kept.
#[derive(Default)]
struct Home {
    slot: Option<SlotId>,
    journal: Journal,
}

/// A write that is due.
struct Job {
    telling: u32,
    /// Nothing if it is only the summary that changes.
    story: Option<Story>,
    summary: Summary,
}

#[derive(Default)]
pub(crate) struct Autosaves {
    current: u32,
    /// Of the current telling, the one before it, and any with a job.
    homes: BTreeMap<u32, Home>,
    due: VecDeque<Job>,
    /// The job that the host is doing.
    out: Option<Job>,
    /// Whether the last write failed.
    has_failed: bool,
    /// After a failure, nothing is tried until there is something new to keep.
    is_paused: bool,
}

impl Autosaves {
    /// Leaves the current telling for one that is kept in this slot, or else in a new one.
    pub(crate) fn begin(&mut self, slot: Option<SlotId>) {
        let jobs = || self.due.iter().chain(&self.out);
        self.homes.retain(|&telling, _| telling == self.current || jobs().any(|job| job.telling == telling));
        self.current += 1;
        self.homes.insert(self.current, Home { slot, ..Home::default() });
    }

    /// Says that the current telling's next state does not follow from its last.
    pub(crate) fn rewind(&mut self) {
        self.homes.entry(self.current).or_default().journal = Journal::default();
    }

    pub(crate) fn slot(&self) -> Option<&SlotId> {
        self.homes.get(&self.current)?.slot.as_ref()
    }

    /// Keeps this state of the current telling, in place of any earlier one that is still due.
    pub(crate) fn keep(&mut self, story: Story, summary: Summary) {
        let job = Job { telling: self.current, story: Some(story), summary };
        match self.due.iter_mut().find(|earlier| earlier.telling == self.current) {
            Some(earlier) => (*earlier, self.is_paused) = (job, false),
            None => self.push(job),
        }
    }

    pub(crate) fn describe_current(&mut self, summary: Summary) {
        self.push(Job { telling: self.current, story: None, summary });
    }

    pub(crate) fn describe_previous(&mut self, summary: Summary) {
        self.push(Job { telling: self.current.saturating_sub(1), story: None, summary });
    }

    fn push(&mut self, job: Job) {
        self.due.push_back(job);
        self.is_paused = false;
    }

    pub(crate) fn retry(&mut self) {
        self.is_paused = false;
    }

    /// Whether there is play that the host has been unable to write.
    pub(crate) fn is_behind(&self) -> bool {
        self.has_failed && self.due.iter().chain(&self.out).any(|job| job.story.is_some())
    }

    /// Gives up what could not be written, which would otherwise hold up every later write.
    pub(crate) fn abandon(&mut self) {
        self.due.clear();
        self.has_failed = false;
    }

    pub(crate) fn next_write(&mut self) -> Option<Write> {
        while self.out.is_none() && !self.is_paused {
            let job = self.due.pop_front()?;
            let home = self.homes.entry(job.telling).or_default();
            let (append, data) = match job.story.as_ref().map(|story| home.journal.record(story)) {
                Some(JournalEntry::Whole(bytes)) => (false, bytes),
                Some(JournalEntry::Append(bytes)) => (true, bytes),
                None if home.slot.is_some() => (true, Vec::new()),
                None => continue,
            };
            let (slot, summary) = (home.slot.clone(), job.summary.clone());
            self.out = Some(job);
            return Some(Write { slot, name: None, append, data: text_of(data), summary });
        }
        None
    }

    pub(crate) fn written(&mut self, outcome: Outcome) {
        let Some(job) = self.out.take() else { return };
        let home = self.homes.entry(job.telling).or_default();
        // A host that says that a new slot has changed would otherwise be asked again for ever.
        self.has_failed = matches!((&outcome, &home.slot), (Outcome::Failed { .. }, _) | (Outcome::Changed, None));
        self.is_paused = self.has_failed;
        match outcome {
            Outcome::Done { slot } => return home.slot = Some(slot),
            Outcome::Changed => *home = Home::default(),
            Outcome::Failed { .. } => home.journal = Journal::default(),
        }
        // It keeps its turn, since what comes after may count on it.
        let later = self.due.iter().position(|later| later.telling == job.telling && later.story.is_some());
        let again = later.and_then(|later| self.due.remove(later)).unwrap_or(job);
        if again.story.is_some() {
            self.due.push_front(again);
        }
    }
}
