//! Saves as JSON carries them: a save file is ASCII, so it goes as a string.

use dramaturg_engine::{Error, Story, World};
use serde_json::Value as Json;

pub(crate) fn write(story: &Story) -> Json {
    String::from_utf8_lossy(&story.save()).into()
}

/// The story, and what it has lost to edits of the world, in words.
pub(crate) fn read(world: &World, save: &str) -> Result<(Story, Json), Error> {
    let (story, losses) = Story::load(world, save.as_bytes())?;
    Ok((story, losses.iter().map(ToString::to_string).collect()))
}
