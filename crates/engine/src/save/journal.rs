//! Autosaves.

use crate::Story;

/// Keeps one file up to date with a story.
#[derive(Clone, Debug, Default)]
pub struct Journal {}

/// What to write to the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JournalEntry {
    /// Replace the file with these bytes.
    Whole(Vec<u8>),
    /// Add these bytes to its end.
    Append(Vec<u8>),
}

impl Journal {
    /// What makes the file a save of the story as it stands.
    pub fn record(&mut self, story: &Story) -> JournalEntry {
        JournalEntry::Whole(story.save())
    }
}
