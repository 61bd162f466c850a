//! What a save holds of a story: all that scripts can read or change.
//!
//! A copy shares what neither it nor the original has changed, so it serves as a snapshot, and as a
//! mark for [`Store::roll_back`]. The cast and the props are tables here, and nothing else depends on their size.

mod alarms;
mod cast;
mod changes;
mod drama;
mod grid;
mod grids;
mod heap;
mod history;
mod knowledge;
mod layout;
mod names;
mod perception;
mod places;
mod plans;
mod promises;
mod pursuits;
mod qualities;
mod row;
mod sentences;
mod sightings;
mod spawning;
mod start;
mod threads;
mod witnesses;

use std::sync::Arc;

use dramaturg_world::Storyworld;

pub(crate) use alarms::{Alarms, Meeting};
pub(crate) use cast::{ActorState, Cast, PropState, StageState, UNDRAWN};
pub(crate) use drama::Drama;
pub(crate) use grid::Grid;
pub(crate) use grids::Grids;
pub(crate) use heap::{EMPTY_TEXT, Heap, OWN_REASONS, Sentence};
pub(crate) use history::{Event, History, Numbering, UNTOLD};
pub(crate) use knowledge::{Hearing, Knowledge, Telling};
pub(crate) use layout::Layout;
pub(crate) use names::normalised;
pub(crate) use places::{Address, locate};
pub(crate) use plans::{Errand, Plan, Plans};
pub(crate) use promises::{Promise, Promises, Settlement};
pub(crate) use pursuits::{Begun, Pursuit, Step};
pub(crate) use qualities::{Aspect, Qualities};
pub(crate) use sentences::OwnedSentence;
pub(crate) use sightings::Sighting;
pub(crate) use spawning::{Newcomer, Pattern};
pub(crate) use threads::{Listener, OpenThread, Threads};
pub(crate) use witnesses::Witnesses;

use crate::collections::{Shared, SharedMap, Store, Table, store};
use crate::dice::Dice;
use crate::raw::{NONE, Raw};

store! {
    pub(crate) struct Facts {
        pub(crate) layout: Arc<Layout>,
        pub(crate) seed: u64,
        pub(crate) dice: Dice,
        pub(crate) now: u32,
        /// Whether `end` has run.
        pub(crate) ended: bool,
        /// The first name given to `end`: a text, or `none`.
        pub(crate) ending: Raw,
        pub(crate) variables: Table<Raw>,
        pub(crate) cast: Cast,
        pub(crate) qualities: Qualities,
        pub(crate) history: History,
        pub(crate) knowledge: Knowledge,
        pub(crate) plans: Plans,
        pub(crate) alarms: Shared<Alarms>,
        pub(crate) promises: Shared<Promises>,
        /// For verbs with a cooldown: each sentence, and when it was last performed or prevented.
        pub(crate) attempts: SharedMap<Raw, u32>,
        /// Each scene, thread and act that has played, and when it last did.
        pub(crate) played: SharedMap<Raw, u32>,
        /// The page that causes what `have` and `reveal` bring about, or `none`.
        pub(crate) under_way: Raw,
        pub(crate) drama: Drama,
        pub(crate) heap: Heap,
    }
}

impl Store for Arc<Layout> {
    #[inline(always)]
    fn roll_back(&mut self, _same: &Self) {}
}

impl Store for Dice {}

impl Facts {
    #[inline]
    pub(crate) fn world(&self) -> &Storyworld {
        &self.layout.world
    }

    /// Differs from what it was if anything has changed but the clock and the history book.
    pub(crate) fn revision(&self) -> (usize, Dice) {
        let record = self.history.changes().wrapping_add(self.heap.changes());
        (self.changes().wrapping_sub(record), self.dice.clone())
    }

    /// The name of the ending, once `end` has run.
    pub(crate) fn ending_name(&self) -> Option<&str> {
        self.ended.then(|| self.heap.text(self.ending).unwrap_or("the end"))
    }

    /// Ends the story at the close of this minute. The first name given stands.
    pub(crate) fn end(&mut self, name: Raw) {
        self.ended = true;
        if self.ending == NONE {
            self.ending = name;
        }
    }

    /// Ends the story for a reason of the schedule's own, unless `end` has run.
    pub(crate) fn end_because(&mut self, reason: &str) {
        if !self.ended {
            let name = self.heap.add_text(reason);
            self.end(name);
        }
    }
}
