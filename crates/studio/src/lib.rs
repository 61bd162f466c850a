//! The studio's core: the story that an author is playing, her earlier tellings, and what her views show.
//!
//! It knows nothing of HTTP, files, threads or clocks. Its host hands it each [`Draft`] of the world and a
//! [`Storage`] for her tellings, and holds the rehearsals. Every reply is a serde struct, from which the pages' types
//! are generated.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod draft;
mod landmark;
mod playthrough;
mod questions;
mod rehearsal;
mod replay;
mod shelf;
mod source;
mod studio;
mod telling;
mod timeline;
mod verbs;

pub use draft::{Build, Draft, DraftSummary};
pub use landmark::Landmark;
pub use questions::{Answer, Questions, Stretch, Supposed, Supposition, Topic};
pub use rehearsal::{RehearsalSummary, check_rehearsal};
pub use shelf::{Storage, TellingList};
pub use source::{Excerpt, SourceQuery};
pub use studio::{LastRehearsal, NewStory, RehearsalStatus, Status, Studio};
pub use telling::{Reply, Rewind};
pub use timeline::{Timeline, TimelineQuery};
pub use verbs::{Verbs, VerbsQuery};

/// Why a request cannot be answered, in words for the author.
#[derive(Debug)]
pub struct Refusal(pub String);

impl<E: ToString> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(error.to_string())
    }
}

/// At most so many characters, and "…" if there were more.
fn shortened(text: &str, most: usize) -> String {
    text.chars().take(most).chain(text.chars().nth(most).map(|_| '…')).collect()
}

/// Names the requests and replies to the generator of TypeScript's types.
#[cfg(feature = "typescript")]
pub fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    use dramaturg_rehearsal::why::{Chronicle, Web};

    visitor.visit::<(Status, DraftSummary, Excerpt, TellingList, Timeline)>();
    visitor.visit::<(Topic, Answer, Supposed, Chronicle, Web)>();
    visitor.visit::<(Rewind, Verbs, RehearsalSummary)>();
}
