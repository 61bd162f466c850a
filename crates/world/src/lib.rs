//! The checked, immutable form of a storyworld.
//!
//! The compiler produces a [`Storyworld`] and the engine plays it. Every name is resolved to an
//! index, every operation is typed, and `on` blocks, tags, kinds and includes are expanded.
//!
//! These types are the seam between Dramaturg's own crates and change with them. Programs use
//! the `dramaturg` or `dramaturg-engine` crate instead.

pub mod bnumber;
mod cast;
pub mod compiled;
mod drama;
mod expr;
mod ids;
pub mod language;
pub mod limits;
mod operations;
pub mod replies;
mod role;
mod statement;
mod storyworld;
mod template;
mod test;
mod traits;
mod types;
mod verb;

pub use cast::*;
pub use drama::*;
pub use expr::*;
pub use ids::*;
pub use language::{Grammar, Language, term_key};
pub use operations::*;
pub use role::*;
pub use statement::*;
pub use storyworld::*;
pub use template::*;
pub use test::*;
pub use traits::*;
pub use types::*;
pub use verb::*;
