//! Why a file cannot be translated, and where.

use std::fmt;

use dramaturg_syntax::{LineIndex, Unit};

/// The reason that a `.stw` file was refused.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refusal {
    /// What is wrong.
    pub message: String,
    /// What to do about it, if there is something to suggest.
    pub help: Option<String>,
    /// The line at fault, from 1.
    pub line: usize,
    /// The column at fault, from 1, in characters.
    pub column: usize,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.message)
    }
}

impl std::error::Error for Refusal {}

/// A refusal that still knows its place as a byte offset.
#[derive(Debug)]
pub(crate) struct Fault {
    at: usize,
    message: String,
    help: Option<&'static str>,
}

pub(crate) type Result<T> = std::result::Result<T, Fault>;

/// Messages quote the file, which may hold anything.
const LONGEST_MESSAGE: usize = 300;

impl Fault {
    pub(crate) fn new(at: usize, message: impl Into<String>) -> Self {
        Self { at, message: message.into(), help: None }
    }

    pub(crate) fn help(self, help: &'static str) -> Self {
        Self { help: Some(help), ..self }
    }

    pub(crate) fn placed_in(self, text: &str) -> Refusal {
        let (line, column) = LineIndex::new(text, Unit::Character).place(text, self.at);
        let printable = |c: char| if c.is_control() { ' ' } else { c };
        Refusal {
            message: self.message.chars().take(LONGEST_MESSAGE).map(printable).collect(),
            help: self.help.map(str::to_owned),
            line: line + 1,
            column: column + 1,
        }
    }
}
