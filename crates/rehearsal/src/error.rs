//! What can keep a question from being answered.

/// A request that could not be carried out.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The progress callback asked to stop.
    #[error("it was cancelled")]
    Cancelled,
    /// It names something that the world or the story does not have.
    #[error("{0}")]
    Invalid(String),
    /// A saved report is damaged or too new.
    #[error("{0}")]
    Unreadable(String),
    /// Two reports do not belong together.
    #[error("the reports cannot be merged: {0}")]
    Unmergeable(String),
}

impl From<dramaturg_engine::Error> for Error {
    fn from(error: dramaturg_engine::Error) -> Self {
        Self::Invalid(error.to_string())
    }
}
