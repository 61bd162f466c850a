//! The language server for Dramaturg source.
//!
//! A world is checked whole after each edit, and every answer is read from that `analysis`.
//! `server` speaks the protocol, `workspace` knows which files make which world, and `requests`
//! hands each question to the module for that feature.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod abilities;
mod analysis;
mod completion;
mod describe;
mod diagnostics;
mod highlight;
mod keywords;
mod navigation;
mod outline;
mod positions;
mod rename;
mod requests;
mod server;
mod signature;
mod wire;
mod workspace;

pub use server::serve;
