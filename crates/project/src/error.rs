//! Why a world could not be loaded.

use std::{fmt, path::Path};

use dramaturg_compiler::{Diagnostic, Source, render};

/// The faults that keep a world from loading. It displays as `dramaturg check` would report them.
#[derive(Clone, Default)]
pub struct LoadError {
    pub(crate) diagnostics: Vec<Diagnostic>,
    pub(crate) sources: Vec<Source>,
}

impl LoadError {
    /// A fault of a whole file or folder.
    pub(crate) fn about(path: &Path, code: &'static str, message: String, help: Option<&str>) -> Self {
        let source = Source { name: path.display().to_string(), text: String::new() };
        let mut diagnostic = Diagnostic::error(code, message, &source, 0..0);
        diagnostic.help = help.map(str::to_owned);
        Self { diagnostics: vec![diagnostic], sources: Vec::new() }
    }

    pub(crate) fn unreadable(path: &Path, cause: impl fmt::Display) -> Self {
        Self::about(path, "unreadable-file", format!("cannot read `{}`: {cause}", path.display()), None)
    }

    pub(crate) fn absorb(&mut self, other: Self) {
        self.diagnostics.extend(other.diagnostics);
        self.sources.extend(other.sources);
    }

    /// At least one error, and any warnings found with it.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// Each fault under its source line, for a terminal.
    pub fn render(&self, coloured: bool) -> String {
        render(&self.diagnostics, &self.sources, coloured)
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.render(false).trim_end())
    }
}

// `unwrap` and a `?` in `main` print this form, and whole source files would bury the fault.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for LoadError {}
