//! Character-driven interactive storytelling, for a game to embed.
//!
//! [`load`] a [`World`], start a [`Story`] of it, and pull the story along. It stops whenever there
//! is something to show or to ask, and does nothing between calls.
//!
//! ```
//! use dramaturg::{Budget, Step, Story};
//!
//! let world = dramaturg::load("examples/gate.drama")?;
//! let mut story = Story::new(&world, 7);
//! let ending = loop {
//!     match story.advance(Budget::minutes(60)) {
//!         Step::Witnessed(passage) => println!("{passage}"),
//!         Step::Decision(_menu) => story.choose(0)?,
//!         Step::Ended(ending) => break ending,
//!         Step::Failed(runaway) => return Err(runaway.into()),
//!         _ => {}
//!     }
//! };
//! assert_eq!(ending.reason, "through the gate");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! `cargo run --example gate` goes on to notices, a veto, and reading and writing story state.
//!
//! | Feature | Adds |
//! |---|---|
//! | none | the engine alone, which plays what `dramaturg build` writes |
//! | `load` | [`load`], and with it the compiler and the bundled worlds |
//! | `cli` (default) | `load`, and the `dramaturg` program with its terminal and server crates |

pub use dramaturg_engine::{
    Budget, Card, Control, Declarations, Deed, Emphasis, Ending, Entry, Error, Exit, Field, Happening, Impression,
    Journal, JournalEntry, Journey, Loss, Menu, MenuKind, Narration, Notice, Offer, Page, PageIds, Passage, Phase,
    Pledge, Pronouns, Rumour, Runaway, Span, Spawn, Step, Story, Subscription, SubscriptionId, TraitInfo, Travel,
    Value, VerbInfo, View, World,
};
#[cfg(feature = "load")]
pub use dramaturg_project::LoadError;

/// Loads a `.drama` file, a folder of them, a Storytron `.stw` file, a compiled world, or the
/// bundled world of that name. Warnings are dropped; `dramaturg check` shows them.
#[cfg(feature = "load")]
pub fn load(world: impl AsRef<std::path::Path>) -> Result<World, LoadError> {
    Ok(dramaturg_project::Project::open(world)?.load()?.world)
}
