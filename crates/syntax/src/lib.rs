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
mod line_index;
mod lookalike;
mod parser;
mod spelling;
mod text;
mod tree;
pub mod vocabulary;
mod words;

pub use error::{Fault, SyntaxError};
pub use format::format;
pub use kind::Kind;
pub use line_index::{LineIndex, Unit};
pub use parser::{MAX_NESTING, Parse, parse, parse_text};
pub use spelling::nearest;
pub use text::{Piece, marked_pieces, pieces, quote, spelling};
pub use tree::{Node, Token};
pub use words::{is_name, is_reserved, nfc, poles};
