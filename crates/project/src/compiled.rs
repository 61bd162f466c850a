//! What `dramaturg build` writes, as a project.

use std::path::{Path, PathBuf};

use dramaturg_engine::World;

use crate::{LoadError, limits, read_file};

/// The folder that holds a compiled world's pictures and style sheet: `inn.world.files` for `inn.world`.
pub fn compiled_files(world: &Path) -> PathBuf {
    world.with_added_extension("files")
}

/// The world in this file, unless the file is not a compiled world at all.
pub(crate) fn open(path: &Path) -> Result<Option<World>, LoadError> {
    let bytes = read_file(path, limits::WORLD_FILE_BYTES)?;
    let refusal = |error| {
        LoadError::about(path, "bad-compiled-world", format!("cannot load `{}`: {error}", path.display()), None)
    };
    World::is_compiled(&bytes).then(|| World::from_bytes(&bytes).map_err(refusal)).transpose()
}
