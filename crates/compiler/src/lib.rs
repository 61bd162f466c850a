//! Checks Dramaturg source and turns it into a storyworld.

mod codes;
mod diagnostic;
mod library;
mod lines;
mod render;

pub use codes::{Explanation, explain};
pub use diagnostic::{Diagnostic, Fix, Severity};
use dramaturg_world::Storyworld;
pub use library::{libraries, library, library_file};
pub use render::render;

/// One file of a world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What diagnostics call the file.
    pub name: String,
    /// Its text.
    pub text: String,
}

/// The result of [`compile`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The world, unless there were errors.
    pub world: Option<Storyworld>,
    /// Every error and warning, in the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles the files of one world, given in path order. `file_exists` is asked about each picture
/// and style sheet, by the path that the source gives.
pub fn compile(sources: &[Source], _file_exists: &dyn Fn(&str) -> bool) -> Compiled {
    let refuse = |source| Diagnostic::error("no-world", "the compiler has no passes yet", source, 0..0);
    Compiled { world: None, diagnostics: sources.iter().map(refuse).collect() }
}
