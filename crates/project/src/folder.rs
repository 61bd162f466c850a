//! Which files below a folder are a world's source.

use std::{
    collections::HashSet,
    fs,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use crate::{LoadError, limits};

/// Whether a path ends in `.drama`, in any letter case.
pub fn is_source(path: &Path) -> bool {
    has_extension(path, "drama")
}

/// Whether a path ends in `.stw`, in any letter case.
pub fn is_storytron(path: &Path) -> bool {
    has_extension(path, "stw")
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The folder that holds a file, as a path that can be opened.
pub(crate) fn holding(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Every `.drama` file below a folder, in path order, each starting with `folder`.
///
/// Names that start with a dot are passed over, since editors and archivers leave such files
/// beside the real ones. Links to folders are not followed, and a link to a file outside is refused.
pub fn source_files(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let root = fs::canonicalize(folder).map_err(|cause| LoadError::unreadable(folder, cause))?;
    let shown = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".");
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for (count, entry) in WalkDir::new(folder).into_iter().filter_entry(shown).enumerate() {
        if count > limits::FOLDER_ENTRIES {
            let message = format!("`{}` holds more than {} files", folder.display(), limits::FOLDER_ENTRIES);
            return Err(LoadError::about(folder, "too-large", message, Some("give the world a folder of its own")));
        }
        let entry = entry.map_err(|cause| {
            let path = cause.path().unwrap_or(folder).to_owned();
            LoadError::unreadable(&path, std::io::Error::from(cause).kind())
        })?;
        if !entry.file_type().is_dir() && is_source(entry.path()) {
            files.push(entry.into_path());
        }
    }
    files.sort();
    let mut distinct = Vec::new();
    for file in files {
        let real = fs::canonicalize(&file).map_err(|cause| LoadError::unreadable(&file, cause))?;
        if !real.starts_with(&root) {
            let message = format!("`{}` is a link to a file outside the world's folder", file.display());
            return Err(LoadError::about(&file, "unreadable-file", message, Some("copy the file into the folder")));
        }
        if seen.insert(real) {
            distinct.push(file);
        }
    }
    Ok(distinct)
}
