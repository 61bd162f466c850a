//! Puts a line and its arguments into words.
//!
//! The engine picks a line and evaluates its placeholders, which gives a [`Phrase`] that is of no
//! language. [`Languages::word`] turns that into [`Span`]s. Nothing here knows of a story, so the
//! language of a reader cannot change one.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod built_in;
mod letters;
mod lexicon;
mod pattern;
mod phrase;
mod prose;
mod span;
mod term;
mod writer;

pub use built_in::{Sort, Word};
pub use lexicon::{Languages, Lexicon};
pub use pattern::{Part, Pattern, is_selector};
pub use phrase::{Line, Noun, Phrase, Pole};
pub use prose::{BLANK, Style, Wording};
pub use span::{Emphasis, Span};
pub use term::{key_of_text, parse_term, spell_forms, split_grammar};
