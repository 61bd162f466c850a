//! The evaluator: scripts are turned into closures over the story's registers when a world loads.
//!
//! Optimising is part of that translation. It inlines small functions, folds constants, works out
//! once what does not vary in a loop, and answers queries from indexes. It never reorders float
//! operations, nor drops or moves a random draw.

mod analysis;
mod arithmetic;
mod builder;
mod calls;
mod circles;
mod drama;
mod effects;
mod event_query;
mod fusion;
mod host_values;
mod inline;
mod lanes;
mod memo;
mod meter;
mod narrowing;
mod operand;
mod operators;
mod places;
mod profile;
mod queries;
mod registers;
mod source;
mod state;
mod statements;
mod text;
mod threads;
mod values;
mod verbs;
mod writes;

pub(crate) use builder::{Builder, Routines, Translation};
pub(crate) use calls::Framed;
pub(crate) use host_values::widened;
pub(crate) use operand::{Leaf, Operand};
pub(crate) use queries::Selection;
pub(crate) use registers::{Registers, register};
pub(crate) use state::{Overrun, State};
pub(crate) use statements::{BlockCode, Outcome};
pub(crate) use text::{LineCode, Narrator, Reader, TemplateCode, Texts};
pub(crate) use verbs::{TermCode, Terms, VerbScripts};

use operand::{Code, Get, all, binary, code, need, specialised, unary};
