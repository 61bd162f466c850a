//! Stories to files and back.

use std::path::Path;

use anyhow::{Result, bail};
use dramaturg::{Story, World};

pub(crate) fn bytes(_story: &Story) -> Vec<u8> {
    Vec::new()
}

/// Opens a save. With the story comes what it lost to edits of the world, in words.
pub(crate) fn read(_world: &World, _path: &Path) -> Result<(Story, Vec<String>)> {
    bail!("saves are not built yet")
}
