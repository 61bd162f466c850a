//! The one shape in which every fault in a world is reported.

use std::ops::Range;

use serde::Serialize;

use dramaturg_syntax::{LineIndex, Unit};

use crate::Source;

/// Whether a diagnostic stops the world from being played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// The world cannot be played.
    Error,
    /// The world plays, but probably not as meant.
    Warning,
}

/// An edit that mends a diagnostic, in the diagnostic's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fix {
    /// The bytes to replace.
    pub range: Range<usize>,
    /// What to put there.
    pub replacement: String,
}

/// A fault in a world. It serialises to one line of `check --format json`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Diagnostic {
    /// Error or warning.
    pub severity: Severity,
    /// A stable name for this kind of fault; see [`explain`](crate::explain).
    pub code: &'static str,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// The name of the source that holds the fault.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1.
    pub column: usize,
    /// The bytes at fault.
    #[serde(skip)]
    pub range: Range<usize>,
    /// An edit that can be applied without a person's judgement.
    #[serde(skip)]
    pub fix: Option<Fix>,
}

impl Diagnostic {
    /// An error at a range of bytes in `source`. For a file that cannot be read at all, pass a
    /// source with its name and no text, and `0..0`.
    pub fn error(code: &'static str, message: impl Into<String>, source: &Source, range: Range<usize>) -> Self {
        let (line, column) = LineIndex::new(&source.text, Unit::Character).place(&source.text, range.start);
        let (line, column) = (line + 1, column + 1);
        let (message, file) = (message.into(), source.name.clone());
        let severity = Severity::Error;
        Self { severity, code, message, help: None, file, line, column, range, fix: None }
    }

    /// Adds advice on what to do.
    #[must_use]
    pub fn with_help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    /// Whether this stops the world from being played.
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
