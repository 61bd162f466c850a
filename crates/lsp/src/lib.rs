//! The language server for Dramaturg source.
//!
//! A world is checked whole after each edit, and every answer is read from that `analysis`.
//! `server` speaks the protocol, `workspace` knows which files make which world, and `requests`
//! hands each question to the module for that feature. [`Embedded`] asks them without the first two.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod abilities;
mod analysis;
mod completion;
mod describe;
mod diagnostics;
mod documents;
mod embedded;
mod highlight;
mod keywords;
mod navigation;
mod outline;
mod positions;
mod rename;
mod requests;
#[cfg(not(target_family = "wasm"))]
mod server;
mod signature;
#[cfg(not(target_family = "wasm"))]
mod wire;
#[cfg(not(target_family = "wasm"))]
mod workspace;

pub use embedded::Embedded;
#[cfg(not(target_family = "wasm"))]
pub use server::serve;
