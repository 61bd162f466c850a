//! Why a sitting did not do what it was asked.

use std::fmt;

use crate::english;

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

impl fmt::Display for Error {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stale => formatter.write_str(english::STALE),
            Self::NeedsConsent(words) | Self::Refused(words) => formatter.write_str(words),
            Self::Engine(error) => error.fmt(formatter),
        }
    }
}

impl std::error::Error for Error {}
