//! The libraries that `use` brings in.

use dramaturg_libraries::{LIBRARIES, PARTS};

/// The source of the bundled library that `use NAME` brings in.
pub fn library(name: &str) -> Option<&'static str> {
    LIBRARIES.iter().chain(PARTS).find(|(known, _)| *known == name).map(|(_, text)| *text)
}

/// The names of the bundled libraries.
pub fn libraries() -> impl Iterator<Item = &'static str> {
    LIBRARIES.iter().map(|(name, _)| *name)
}

/// The source of a file that ships with the compiler, by the name that diagnostics and positions
/// give it: `<social>`, for example.
pub fn library_file(file: &str) -> Option<&'static str> {
    let built_in = PRELUDE.iter().find(|(name, _)| *name == file).map(|(_, text)| *text);
    built_in.or_else(|| library(file.strip_prefix('<')?.strip_suffix('>')?))
}

/// What is declared before any library. The second file is only for the standard rules.
pub(crate) const PRELUDE: [(&str, &str); 2] = [
    ("<built in>", include_str!("../prelude/common.drama")),
    ("<system verbs>", include_str!("../prelude/standard.drama")),
];
