//! The facts about each operation, for the compiler, the validator, the optimiser and the tools alike.

mod effects;
mod signatures;

pub use effects::{Draws, Effects, Randomness, Reads};
pub use signatures::Signature;
