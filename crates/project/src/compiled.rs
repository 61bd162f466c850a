//! What `dramaturg build` writes, as a project.

use std::path::{Path, PathBuf};

use dramaturg_engine::World;

use crate::{LoadError, foreign, limits, read, read_file};

/// The folder that holds a compiled world's pictures and style sheet: `inn.world.files` for `inn.world`.
pub fn compiled_files(world: &Path) -> PathBuf {
    world.with_added_extension("files")
}

/// The world in a file that is named like nothing else. It gives none for source, and refuses all other files.
pub(crate) fn open(path: &Path) -> Result<Option<World>, LoadError> {
    let bytes = read_file(path, limits::WORLD_FILE_BYTES)?;
    let refusal = |error| {
        LoadError::about(path, "bad-compiled-world", format!("cannot load `{}`: {error}", path.display()), None)
    };
    if World::is_compiled(&bytes) {
        World::from_bytes(&bytes).map(Some).map_err(refusal)
    } else if bytes.len() as u64 > limits::SOURCE_BYTES {
        Err(read::too_large(path, limits::SOURCE_BYTES))
    } else {
        foreign::refuse_other_text(path, &bytes).map(|()| None)
    }
}
