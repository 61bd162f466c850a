//! Tests that drive the `dramaturg` program as a user would.

mod check;
mod fmt;
mod import;
mod lsp;
mod rehearsal;
mod saves;
mod society;
mod support;
mod web;
mod worlds;
