//! The evaluator: scripts are turned into closures over the story's registers when a world loads.
//!
//! Optimising is part of that translation. It inlines small functions, folds constants, works out
//! once what does not vary in a loop, and answers queries from indexes. It never reorders float
//! operations, nor drops or moves a random draw.

mod analysis;
mod arithmetic;
mod builder;
mod calls;
mod fusion;
mod inline;
mod lanes;
mod library;
mod narrowing;
mod operand;
mod operators;
mod places;
mod queries;
mod search;
mod source;
mod statements;
mod writes;

pub(crate) use builder::{Builder, Routines};
pub(crate) use calls::Framed;
pub(crate) use library::{Library, Manner, TermCode, Terms};
pub(crate) use operand::{Leaf, Operand};
pub(crate) use queries::Selection;
pub(crate) use statements::{BlockCode, Outcome};

use operand::{Code, Get, all, binary, code, need, specialised, unary};
