//! Faults in the shape of the text.

use std::ops::Range;

/// The sorts of syntax error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fault {
    /// Something is missing, or is not what can stand there.
    Unexpected,
    /// A bracket, brace or quotation mark has no partner.
    Unclosed,
    /// A character that is not part of the language.
    OddCharacter,
    /// `0,5` for `0.5`.
    DecimalComma,
    /// A backslash before something that it cannot escape.
    BadEscape,
    /// More than [`MAX_NESTING`](crate::MAX_NESTING) levels.
    TooDeep,
}

/// A fault in the shape of the text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SyntaxError {
    /// Its sort.
    pub fault: Fault,
    /// The bytes at fault.
    pub range: Range<usize>,
    /// What is wrong.
    pub message: String,
    /// What to do about it.
    pub help: Option<String>,
    /// What to write in place of `range`, if that is certain.
    pub replacement: Option<String>,
}

impl SyntaxError {
    pub(crate) fn new(fault: Fault, range: Range<usize>, message: impl Into<String>) -> Self {
        Self { fault, range, message: message.into(), help: None, replacement: None }
    }

    pub(crate) fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    pub(crate) fn replace(self, with: impl Into<String>) -> Self {
        let with = with.into();
        Self { help: Some(format!("write `{}`", with.trim())), replacement: Some(with), ..self }
    }
}
