//! Why a sitting did not do what it was asked.

use std::fmt;

use crate::Words;

/// A request that was not carried out. The story is as it was.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// It was meant for a prompt that is no longer the present one.
    Stale,
    /// It would lose play. Put this question to her, and if she agrees ask again with `anyway`.
    NeedsConsent(String),
    /// It makes no sense at this point, for the reason given.
    Refused(String),
    /// The engine would not have it.
    Engine(dramaturg_engine::Error),
}

impl From<dramaturg_engine::Error> for Error {
    fn from(error: dramaturg_engine::Error) -> Self {
        Self::Engine(error)
    }
}

impl Error {
    /// What to tell her. The engine's own messages are in English.
    pub fn worded(&self, words: &Words) -> String {
        match self {
            Self::Stale => words.get("note.stale"),
            Self::NeedsConsent(words) | Self::Refused(words) => words.clone(),
            Self::Engine(error) => error.to_string(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.worded(&Words::default()))
    }
}

impl std::error::Error for Error {}
