//! The files of `src/`, as data inside the program.

use include_dir::{Dir, include_dir};

static FILES: Dir = include_dir!("$CARGO_MANIFEST_DIR/src");

/// The text of a page, a script or a style sheet, by its path from `src/`.
pub fn text(path: &str) -> Option<&'static str> {
    FILES.get_file(path)?.contents_utf8()
}

/// The paths of the files that lie directly in a folder of `src/`.
pub fn files_in(folder: &str) -> impl Iterator<Item = String> {
    let files = FILES.get_dir(folder).into_iter().flat_map(Dir::files);
    files.filter_map(move |file| Some(format!("{folder}/{}", file.path().file_name()?.to_str()?)))
}
