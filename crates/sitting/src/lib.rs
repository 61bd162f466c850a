//! One player's sitting at a story: her menus, undo, saves and notebook, in finished words.
//!
//! A front end draws what a [`Sitting`] gives it and passes her picks back. The sitting takes from the
//! story only one actor's storybook, menus and view, so nothing that she could not know reaches a screen.
//! It has no I/O, clock or thread: it says what to [`Write`], and its host writes it.
//!
//! All text is the world's own or made from it. Escaping it is the front end's job.

mod error;
mod faces;
mod keeping;
mod notebook;
mod passage;
mod prompt;
mod reading;
mod relationships;
mod sitting;
pub mod words;

pub use error::Error;
pub use faces::Face;
pub use keeping::{ListedSave, Listing, Outcome, SaveKind, Slot, SlotId, Summary, Write, folded_name};
pub use notebook::{Card, NotebookPage, Topic};
pub use passage::{Passage, Span, SpanKind, Storybook};
pub use prompt::{Entry, Pieces, Prompt, Purpose, Role};
pub use reading::{Fact, Figure, Here, Reading};
pub use relationships::{Measure, Relationships, Tie};
pub use sitting::{Choice, Move, Opening, Sitting};
pub use words::Words;
