//! Autosaves that cost what has happened since the last one.

use std::sync::Arc;

use super::envelope::seal;
use super::write::{self, Written};
use crate::story::Story;

/// Additions may come to this many bytes, and as many as the whole save again, before it is written afresh.
const SLACK: usize = 256 << 10;

/// Keeps one file up to date with a story. The file is at all times a save that [`Story::load`] opens,
/// even if an addition to it was cut short. After a write has failed, start a new journal.
#[derive(Clone, Debug, Default)]
pub struct Journal {
    file: Option<File>,
}

#[derive(Clone, Debug)]
struct File {
    story: Story,
    written: Written,
    /// How many more bytes may be added.
    room: usize,
}

/// What to write to the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum JournalEntry {
    /// Replace the file with these bytes.
    Whole(Vec<u8>),
    /// Add these bytes to its end.
    Append(Vec<u8>),
}

impl Journal {
    /// What makes the file a save of the story as it stands. It is an addition if the story has
    /// only gone on since the last call.
    pub fn record(&mut self, story: &Story) -> JournalEntry {
        let story = &*story.settled();
        if let Some(file) = self.file.as_mut().filter(|file| file.room > 0 && goes_on_from(story, &file.story)) {
            let bytes = seal(&write::story(story, Some(&file.story), &mut file.written));
            (file.story, file.room) = (story.clone(), file.room.saturating_sub(bytes.len()));
            return JournalEntry::Append(bytes);
        }
        let mut written = Written::default();
        let bytes = seal(&write::story(story, None, &mut written));
        self.file = Some(File { story: story.clone(), written, room: bytes.len() + SLACK });
        JournalEntry::Whole(bytes)
    }
}

/// Whether all that an addition could not take back is still so.
fn goes_on_from(story: &Story, earlier: &Story) -> bool {
    let (now, then) = (&story.state.facts, &earlier.state.facts);
    let has_read_on = |(actor, earlier): (_, &crate::cycle::Player)| {
        story.flow.players.get::<crate::raw::Raw>(actor).is_some_and(|player| {
            player.storybook.passages.starts_with(&earlier.storybook.passages)
                && player.line_uses.extends(&earlier.line_uses)
        })
    };
    Arc::ptr_eq(&now.layout, &then.layout)
        && now.seed == then.seed
        && now.now >= then.now
        && now.history.extends(&then.history)
        && now.cast.spawned.entries().starts_with(then.cast.spawned.entries())
        && now.heap.extends(&then.heap)
        && now.drama.extends(&then.drama)
        && now.knowledge.hearings.has_keys_of(&then.knowledge.hearings)
        && now.attempts.has_keys_of(&then.attempts)
        && now.qualities.views.has_keys_of(&then.qualities.views)
        && story.flow.transcript.entries().starts_with(earlier.flow.transcript.entries())
        && earlier.flow.players.iter().all(has_read_on)
}
