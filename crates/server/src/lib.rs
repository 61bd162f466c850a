//! Dramaturg in the browser. This crate is internal: its API may change in any release.
//!
//! A [`Server`] puts any routes behind its guards, beside the files of `web/`. The player in
//! `web/player` talks to [`play::routes`] or, in a page made by [`publish::page`], to WebAssembly.
//! The pages in `web/studio` talk to [`studio::routes`].

mod assets;
mod guard;
pub mod play;
mod respond;
mod server;
pub mod studio;

pub use dramaturg_publish::{self as publish, Edition};
pub use server::Server;
