//! Which files below a folder are a world's source.

use std::{
    collections::HashSet,
    ffi::OsStr,
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    path::{Path, PathBuf},
};

use dramaturg_syntax::nfc;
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

pub(crate) fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

/// The folder that holds a file, as a path that can be opened.
pub(crate) fn holding(file: &Path) -> &Path {
    file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// What puts files in path order. Some systems store an accent as a character of its own.
pub(crate) fn order(path: &Path) -> Vec<String> {
    path.iter().map(|part| nfc(&part.to_string_lossy()).into_owned()).collect()
}

pub(crate) fn is_hidden(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
}

fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    WalkDir::new(folder).into_iter().filter_entry(|entry| entry.depth() == 0 || !is_hidden(entry.file_name()))
}

/// Whether [`source_files`] would come upon this file, which need not be on disk yet.
pub(crate) fn reaches(folder: &Path, file: &Path) -> bool {
    file.strip_prefix(folder).is_ok_and(|below| !below.iter().any(is_hidden))
        && !file.ancestors().skip(1).take_while(|above| *above != folder).any(Path::is_symlink)
}

/// A number that changes when a file below a world's folder is written, added or removed.
pub fn fingerprint(folder: &Path) -> u64 {
    let of_file = |entry: DirEntry| {
        let mut hasher = DefaultHasher::new();
        (entry.path(), entry.metadata().ok().map(|file| (file.len(), file.modified().ok()))).hash(&mut hasher);
        hasher.finish()
    };
    let files = walk(folder).take(limits::FOLDER_ENTRIES).flatten().filter(|entry| !entry.file_type().is_dir());
    files.map(of_file).fold(0, u64::wrapping_add)
}

/// Every `.drama` file below a folder, in path order, each starting with `folder`.
///
/// Names that start with a dot are passed over, since editors and archivers leave such files
/// beside the real ones. Links to folders are not followed, and a link to a file outside is refused.
pub fn source_files(folder: &Path) -> Result<Vec<PathBuf>, LoadError> {
    let root = fs::canonicalize(folder).map_err(|cause| LoadError::unreadable(folder, cause))?;
    let (mut files, mut seen) = (Vec::new(), HashSet::new());
    for (count, entry) in walk(folder).enumerate() {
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
    files.sort_by_cached_key(|file| (order(file), file.clone()));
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
