//! Text with its speakers and its emphasis.

use serde::{Deserialize, Serialize};

/// A stretch of text that has one speaker and one emphasis throughout.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Span {
    /// Plain text.
    pub text: String,
    /// The actor who says it, unless it is narration. Quotation marks are narration.
    pub speaker: Option<String>,
    /// How it is stressed, if it is.
    pub emphasis: Option<Emphasis>,
}

/// How a span is stressed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Emphasis {
    /// Written `*…*`.
    Italic,
    /// Written `**…**`.
    Bold,
    /// Both at once.
    BoldItalic,
}

impl Span {
    #[doc(hidden)]
    pub fn new(text: String, speaker: Option<String>, emphasis: Option<Emphasis>) -> Self {
        Self { text, speaker, emphasis }
    }
}

impl Emphasis {
    /// This emphasis, inside another.
    pub(crate) fn within(self, outer: Option<Self>) -> Self {
        if outer.is_none_or(|outer| outer == self) { self } else { Self::BoldItalic }
    }
}
