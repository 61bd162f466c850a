//! The language server for Dramaturg source.
//!
//! A world is checked whole after each edit, and every answer is read from that `analysis`.
//! `server` speaks the protocol, `workspace` knows which files make which world, and each feature
//! has a module of its own.

mod analysis;
mod completion;
mod describe;
mod diagnostics;
mod highlight;
mod navigation;
mod outline;
mod positions;
mod rename;
mod server;
mod workspace;

pub use server::serve;
