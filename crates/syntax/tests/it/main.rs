//! Tests of the parser and the formatter.

mod format;
mod parse;
mod properties;
mod text;
