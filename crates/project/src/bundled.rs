//! The worlds that ship inside the program.

use include_dir::{Dir, File, include_dir};

static WORLDS: Dir = include_dir!("$CARGO_MANIFEST_DIR/worlds");

/// The one that a newcomer should meet first.
const FLAGSHIP: &str = "inquest";

/// The names of the bundled worlds, in the order in which to offer them.
pub fn bundled() -> Vec<&'static str> {
    let mut names: Vec<_> = WORLDS.dirs().filter_map(|folder| folder.path().to_str()).collect();
    names.sort_by_key(|name| (*name != FLAGSHIP, *name));
    names
}

pub(crate) fn find(name: &str) -> Option<&'static Dir<'static>> {
    WORLDS.dirs().find(|folder| folder.path().as_os_str().eq_ignore_ascii_case(name))
}

/// Every file below an embedded folder, in path order.
pub(crate) fn files(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    let mut all: Vec<_> = folder.files().chain(folder.dirs().flat_map(files)).collect();
    all.sort_by_key(|file| file.path());
    all
}
