//! The envelope that every reply comes in.

use std::fmt;

use dramaturg_engine::Error;
use serde::Serialize;

/// Why a request was not carried out.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Failure {
    /// For a program to tell failures apart.
    pub kind: FailureKind,
    /// For a person to read.
    pub message: String,
}

/// The sorts of [`Failure`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FailureKind {
    /// The request is not JSON, or not one of the protocol's.
    BadRequest,
    /// The world has nothing of that name.
    Unknown,
    /// A value, path or plan does not fit where it was given.
    Invalid,
    /// There is no menu to answer.
    NoDecision,
    /// The menu is shorter than that.
    NoSuchEntry,
    /// The story has changed since the menu was given.
    MenuChanged,
    /// No action is pending.
    NothingToVeto,
    /// An offer can no longer be acted on.
    OfferWithdrawn,
    /// A save or a compiled world is damaged, too new, or of another world.
    Unreadable,
    /// The pick was meant for a menu that is no longer the present one.
    Stale,
    /// The web player is to put the message to its player as a question.
    #[doc(hidden)]
    NeedsConsent,
}

impl Failure {
    /// A failure of a binding's own.
    pub fn new(kind: FailureKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string() }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let kind = match error {
            Error::Unknown { .. } => FailureKind::Unknown,
            Error::NoDecision => FailureKind::NoDecision,
            Error::NoSuchEntry { .. } => FailureKind::NoSuchEntry,
            Error::MenuChanged => FailureKind::MenuChanged,
            Error::NothingToVeto => FailureKind::NothingToVeto,
            Error::OfferWithdrawn(_) => FailureKind::OfferWithdrawn,
            Error::Unreadable(_) => FailureKind::Unreadable,
            _ => FailureKind::Invalid,
        };
        Self::new(kind, error)
    }
}

impl From<serde_json::Error> for Failure {
    fn from(error: serde_json::Error) -> Self {
        Self::new(FailureKind::BadRequest, error)
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}

/// A result as one line of JSON: `{"ok": …}` or `{"error": …}`.
pub fn reply(result: Result<serde_json::Value, Failure>) -> String {
    match result {
        Ok(value) => format!(r#"{{"ok":{value}}}"#),
        Err(failure) => serde_json::json!({ "error": failure }).to_string(),
    }
}
