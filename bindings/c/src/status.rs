//! How a failure, or a panic, reaches C.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use dramaturg::{Error, Runaway};

use crate::owned::without_nul;

/// How a call went.
#[repr(u32)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It succeeded.
    Ok,
    /// An argument is NULL, is not UTF-8, or is not a member of its enum.
    BadArgument,
    /// The world has no actor, verb or other thing of that name.
    Unknown,
    /// A value, path or plan does not fit where it was given.
    Invalid,
    /// There is no menu to answer.
    NoDecision,
    /// The menu has no entry at that position.
    NoSuchEntry,
    /// The last step was not a pending notice.
    NothingToVeto,
    /// A world or a save is missing, faulty, too new, or of another world.
    Unreadable,
    /// The story exceeded a limit and cannot go on.
    Runaway,
    /// A bug in Dramaturg. A story that gives this can only be freed.
    Internal,
    /// The story has changed since the menu was given. Advance for the present one.
    MenuChanged,
    /// The offer can no longer be acted on.
    OfferWithdrawn,
}

pub(crate) struct Failure(pub(crate) Status, pub(crate) String);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error {
            Error::Unknown { .. } => Status::Unknown,
            Error::NoDecision => Status::NoDecision,
            Error::NoSuchEntry { .. } => Status::NoSuchEntry,
            Error::MenuChanged => Status::MenuChanged,
            Error::NothingToVeto => Status::NothingToVeto,
            Error::OfferWithdrawn(_) => Status::OfferWithdrawn,
            Error::Unreadable(_) => Status::Unreadable,
            _ => Status::Invalid,
        };
        Self(status, error.to_string())
    }
}

impl From<Runaway> for Failure {
    fn from(runaway: Runaway) -> Self {
        Self(Status::Runaway, runaway.message)
    }
}

/// For a member that the engine has added to one of its enums, and this library has not.
pub(crate) fn unheard_of(what: &impl std::fmt::Debug) -> Failure {
    Failure(Status::Internal, format!("the C library has no form for {what:?}"))
}

thread_local! {
    static LAST_ERROR: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub(crate) fn guard(body: impl FnOnce() -> Outcome) -> Status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Failure(Status::Internal, format!("a bug in Dramaturg: {}", cause.unwrap_or("it panicked"))))
    });
    let Err(Failure(status, message)) = outcome else { return Status::Ok };
    // A host's destructors may call in after the thread's own storage has gone.
    let _ = LAST_ERROR.try_with(|last| last.replace(CString::new(&*without_nul(&message)).unwrap_or_default()));
    status
}

/// Why this thread's last failed call failed, or "" if none has. Do not free it. It lasts until
/// another call fails on this thread.
#[unsafe(no_mangle)]
pub extern "C" fn dramaturg_last_error() -> *const c_char {
    LAST_ERROR.try_with(|last| last.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    #[test]
    fn a_panic_becomes_a_status_and_a_message() {
        assert_eq!(guard(|| panic!("page {} is\0missing", 3)), Status::Internal);
        let message = unsafe { CStr::from_ptr(dramaturg_last_error()) };
        assert_eq!(message.to_str(), Ok("a bug in Dramaturg: page 3 is\u{FFFD}missing"));
    }
}
