//! Tests of the parser and the formatter.

mod format;
mod grammar;
mod parse;
mod properties;
mod text;
