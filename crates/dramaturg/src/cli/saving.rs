//! Opening a save file.

use std::path::Path;

use anyhow::{Context, Result, anyhow};
use dramaturg::{Story, World};
use dramaturg_project::{limits, read_file};

/// With the story comes what it lost to edits of the world, in words.
pub(crate) fn read(world: &World, path: &Path) -> Result<(Story, Vec<String>)> {
    let bytes = read_file(path, limits::SAVE_BYTES).map_err(|error| anyhow!("{}", error.diagnostics()[0].message))?;
    let (story, lost) = Story::load(world, &bytes).with_context(|| format!("cannot load `{}`", path.display()))?;
    Ok((story, lost.iter().map(ToString::to_string).collect()))
}
