//! Opening a save, or a game's recording.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use dramaturg::{Loss, Story, World};
use dramaturg_project::{limits, read_file};

use crate::output;

/// With the story comes what it lost to edits of the world, in words.
pub(crate) fn read(world: &World, path: &Path) -> Result<(Story, Vec<String>)> {
    let bytes = bytes(path)?;
    let (story, lost) = Story::load(world, &bytes).with_context(|| format!("cannot load `{}`", path.display()))?;
    Ok((story, lost.iter().map(ToString::to_string).collect()))
}

pub(crate) fn bytes(path: &Path) -> Result<Vec<u8>> {
    read_file(path, limits::SAVE_BYTES).map_err(|error| anyhow!("{}", error.diagnostics()[0].message))
}

/// Has `open` read a recording, and warns of what its start has lost to edits of the world.
pub(crate) fn open_recording<T, E: std::error::Error + Send + Sync + 'static>(
    path: &Path,
    open: impl FnOnce(&[u8]) -> Result<(T, Vec<Loss>), E>,
) -> Result<T> {
    let (opened, lost) = open(&bytes(path)?).with_context(|| format!("cannot open `{}`", path.display()))?;
    lost.iter().for_each(|loss| output::note(format_args!("warning: {loss}")));
    Ok(opened)
}

/// Warns of the recorded calls that a replay could not make.
pub(crate) fn report_faults(story: &Story) {
    story.replay_faults().iter().for_each(|fault| output::note(format_args!("warning: a call failed in {fault}")));
}
