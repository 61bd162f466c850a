//! The worlds that ship inside the program.

use dramaturg_worlds::BUNDLED;
use include_dir::{Dir, File};

/// The names of the bundled worlds, in the order in which to offer them.
pub fn bundled() -> Vec<&'static str> {
    BUNDLED.iter().map(|(name, _)| *name).collect()
}

/// A bundled world's own spelling of its name, and its folder.
pub(crate) fn find(name: &str) -> Option<&'static (&'static str, Dir<'static>)> {
    BUNDLED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name))
}

/// Every file below an embedded folder, in path order.
pub(crate) fn files(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    let mut all: Vec<_> = folder.files().chain(folder.dirs().flat_map(files)).collect();
    all.sort_by_key(|file| file.path());
    all
}
