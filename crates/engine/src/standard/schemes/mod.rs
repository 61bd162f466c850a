//! Schemes: how an actor finds her way to what she wants, by imagining the real cycle and taking it back.
//!
//! `wants` says which wants apply. `thinking` judges her last step and finds the next ones, through `search`,
//! which tries steps in a copy of the story that `beliefs` has made hers. `acting` takes them for real.

mod acting;
mod beliefs;
mod deeds;
mod imagining;
mod novelty;
mod search;
mod sketch;
mod thinking;
mod wants;

pub(super) use imagining::Answers;
pub(super) use search::Search;

/// What each deed, and each minute, takes from a scheme's worth.
const STEP_COST: f32 = 0.02;
const MINUTE_COST: f32 = 0.002;
/// Minutes that she allows for a room to empty.
const EXPECTED_WAIT: u32 = 10;
