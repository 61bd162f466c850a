//! Sees inside a storyworld. An [`Inspector`] rehearses it, explains its events, runs its tests
//! and maps its verbs. Each answer is plain data, with renderings of its own.
//!
//! This crate is internal to Dramaturg, and its Rust API may change in any release. The JSON of a
//! [`Report`] is versioned.

mod costs;
mod error;
mod games;
mod inputs;
mod inspector;
pub mod map;
mod names;
mod paths;
mod playing;
mod prose;
mod rehearse;
mod replay;
pub mod report;
mod seeds;
mod statements;
pub mod testing;
mod uses;
pub mod why;

pub use costs::{Costs, LineCost};
pub use error::Error;
pub use inputs::Input;
pub use inspector::{Inspector, Line};
pub use playing::{MINUTES, Player};
pub use rehearse::{Rehearsal, SlicedRehearsal};
pub use report::Report;
pub use seeds::Progress;
