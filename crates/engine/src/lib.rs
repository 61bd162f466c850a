//! Plays Dramaturg storyworlds. This crate is all that a game needs to ship a compiled world.
//!
//! A [`Story`] is a pure function of its [`World`], its seed and its players' choices, on every
//! platform. It does no I/O and has no thread or clock: the host pulls it along, step by step.
//!
//! ```no_run
//! use dramaturg_engine::{Budget, Step, Story, World};
//!
//! fn play(world: &World) -> Result<(), dramaturg_engine::Error> {
//!     let mut story = Story::new(world, 7);
//!     loop {
//!         match story.advance(Budget::minutes(60)) {
//!             Step::Witnessed(passage) => println!("{}", passage.text),
//!             Step::Decision(_menu) => story.choose(0)?,
//!             Step::Ended(ending) => break Ok(println!("({})", ending.reason)),
//!             Step::Failed(runaway) => break Ok(println!("{runaway}")),
//!             _ => {}
//!         }
//!     }
//! }
//! ```

mod classic;
mod collections;
mod cycle;
mod data;
mod dice;
mod facts;
mod host;
mod indexes;
mod limits;
mod lines;
mod policy;
mod program;
mod raw;
mod save;
mod script;
mod standard;
mod story;
#[doc(hidden)]
pub mod tooling;
mod watch;

pub use data::{
    Budget, Card, Control, Declarations, Deed, Emphasis, Ending, Entry, Error, Exit, Field, Happening, Impression,
    Journey, Loss, Menu, MenuKind, Narration, Notice, Offer, Page, PageIds, Passage, Phase, Pledge, Pronouns, Rumour,
    Runaway, Span, Spawn, Step, Subscription, SubscriptionId, TraitInfo, Travel, Value, VerbInfo, View,
};
pub use save::{Journal, JournalEntry};
pub use story::{Story, World};
