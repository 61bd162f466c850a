//! The studio's core: the story that an author is playing, her earlier tellings, and what her views show.
//!
//! It knows nothing of HTTP, files, threads or clocks. Its host hands the [`Studio`] each [`Draft`] of the world and a
//! [`Storage`] for her tellings, passes the pages' requests to [`Studio::call`], and lends it time to rehearse.
//! Every reply is a serde struct, from which the pages' types are generated.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod draft;
mod landmark;
mod playthrough;
mod questions;
mod rehearsal;
mod rehearsals;
mod replay;
mod session;
mod shelf;
mod snapshots;
mod source;
mod studio;
mod telling;
mod threads;
mod timeline;
mod verbs;

pub use draft::{Draft, GameRecording};
pub use shelf::Storage;
pub use studio::Studio;

use self::draft::Build;

/// Why a request cannot be answered, in words for the author.
#[derive(Debug)]
pub struct Refusal(pub String);

impl<E: ToString> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// A lock whose holder panicked still guards a story that can be shown.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}

/// At most so many characters, and "…" if there were more.
fn shortened(text: &str, most: usize) -> String {
    text.chars().take(most).chain(text.chars().nth(most).map(|_| '…')).collect()
}

/// Names the requests and replies to the generator of TypeScript's types.
#[cfg(feature = "typescript")]
pub fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    use dramaturg_rehearsal::why::{Chronicle, Web};

    use crate::{
        draft::DraftSummary,
        questions::{Answer, Supposed, Topic},
        rehearsal::RehearsalSummary,
        session::Status,
        shelf::TellingList,
        source::Excerpt,
        telling::Rewind,
        threads::Threads,
        timeline::Timeline,
        verbs::Verbs,
    };

    visitor.visit::<(Status, DraftSummary, Excerpt, TellingList, Timeline)>();
    visitor.visit::<(Topic, Answer, Supposed, Chronicle, Web)>();
    visitor.visit::<(Rewind, Threads, Verbs, RehearsalSummary, dramaturg_rehearsal::testing::TestResult)>();
}
