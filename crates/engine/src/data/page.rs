//! An event, as an all-seeing host reads it.

use serde::{Deserialize, Serialize};

use super::{Deed, Span};

/// One event, by display names as the source has them. Only its text is translated. It may hold what no player knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Page {
    /// Its number. The first is 0.
    pub page: u32,
    /// When it happened.
    pub minute: u32,
    /// Who did it.
    pub subject: String,
    /// What was done. For a scene's reply, its label.
    pub verb: String,
    /// The sockets in order. An event or sentence is its subject, verb and words.
    pub words: Vec<String>,
    /// Where it happened.
    pub stage: String,
    /// The page that prompted it.
    pub cause: Option<u32>,
    /// Who saw it, in order, without Fate.
    pub witnesses: Vec<String>,
    /// As the protagonist would read it, if it has text and was played under
    /// [`Narration::Everything`](crate::Narration::Everything).
    pub text: Option<String>,
    /// The id of the line that was picked, unless it is a default text.
    #[serde(default)]
    pub line: Option<String>,
    /// What the author has tagged that line with, for the host.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The text again, with its speakers and its emphasis.
    #[serde(default)]
    pub spans: Vec<Span>,
    /// The same event by identifiers, which tell namesakes apart.
    #[serde(default)]
    pub ids: PageIds,
}

/// An event by identifiers.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct PageIds {
    /// Who did what.
    pub deed: Deed,
    /// Where it happened.
    pub stage: String,
    /// Who saw it.
    pub witnesses: Vec<String>,
}

/// A story holds no NaN.
impl Eq for PageIds {}
