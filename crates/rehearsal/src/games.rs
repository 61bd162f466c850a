//! The story that a game has recorded.

use std::sync::Arc;

use dramaturg_engine::{Budget, Loss, Narration, Step, Story};

use crate::{Error, Inspector};

impl Inspector {
    /// Has every question be about a game's recording, whatever its seed and its player. Rehearsals, tests and maps
    /// stay as they are. It gives what the recording's start has lost to edits of the world.
    pub fn open_recording(&mut self, recording: &[u8]) -> Result<Vec<Loss>, Error> {
        let (story, losses) = Story::replay(&self.world, recording)?;
        self.replay = Some(Arc::new(story));
        Ok(losses)
    }

    /// The recorded story, played to its end.
    pub fn replayed(&self, narration: Narration) -> Option<Story> {
        let mut story = Story::clone(self.replay.as_ref()?);
        story.set_narration(narration);
        while story.replays_until().is_some() {
            if let Step::Ended(_) | Step::Failed(_) = story.advance(Budget::through(u32::MAX)) {
                break;
            }
        }
        Some(story)
    }
}
