//! Tests that drive the `dramaturg` program as a user would.

mod build;
mod check;
mod fmt;
mod import;
mod lines;
mod lsp;
mod outputs;
mod play;
mod play_translated;
mod program;
mod recordings;
mod rehearsal;
mod run;
mod support;
#[cfg(target_os = "linux")]
mod terminal;
mod tutorial;
mod web;
