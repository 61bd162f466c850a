//! Dramaturg source text as a lossless tree.
//!
//! [`parse`] always gives a tree that holds every byte of the text, however broken. Nothing here
//! knows what a name means.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod error;
mod format;
mod kind;
mod lexer;
mod lookalike;
mod parser;
mod spelling;
mod text;
mod tree;
mod words;

pub use error::{Fault, SyntaxError};
pub use format::format;
pub use kind::Kind;
pub use parser::{MAX_NESTING, Parse, item_words, parse};
pub use spelling::nearest;
pub use text::{Piece, pieces, quote};
pub use tree::{Node, Token};
pub use words::{is_name, is_reserved, nfc, poles};
