//! The libraries that `use` brings in.

macro_rules! bundled {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../libraries/", $name, ".drama")))),*]
    };
}

const LIBRARIES: &[(&str, &str)] =
    &bundled!["people", "pick_a_character", "classic", "social", "gossip", "deals", "mud"];

/// The source of the bundled library that `use NAME` brings in.
pub fn library(name: &str) -> Option<&'static str> {
    LIBRARIES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}

/// The names of the bundled libraries.
pub fn libraries() -> impl Iterator<Item = &'static str> {
    LIBRARIES.iter().map(|(name, _)| *name)
}

/// The source of the library that diagnostics and positions call `file`: `<social>`, for example.
pub fn library_file(file: &str) -> Option<&'static str> {
    library(file.strip_prefix('<')?.strip_suffix('>')?)
}
