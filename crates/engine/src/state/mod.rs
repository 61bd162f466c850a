//! Everything that scripts can read or change.
//!
//! Fields marked "derived" follow from the others, so a save leaves them out.

mod alarms;
mod cast;
mod circles;
mod context;
mod grid;
mod heap;
mod history;
mod index;
mod knowledge;
mod meter;
mod perception;
mod plans;
mod promises;
mod qualities;
mod sentences;
mod start;

use std::collections::BTreeSet;
use std::sync::Arc;

use dramaturg_world::{Name, Spot, Storyworld};

pub(crate) use alarms::{Alarms, Meeting};
pub(crate) use cast::{ActorState, Cast};
pub(crate) use context::{Registers, register};
pub(crate) use grid::Grid;
pub(crate) use heap::{EMPTY_TEXT, Heap, Sentence};
pub(crate) use history::{Event, History, Span};
pub(crate) use index::{Bucket, Indexes, Key, VerbSet};
pub(crate) use knowledge::{Hearing, Knowledge, Learned, Telling};
pub(crate) use plans::{Errand, Plan, Plans};
pub(crate) use promises::{Promise, Promises, Settlement};
pub(crate) use qualities::{Aspect, Qualities};
pub(crate) use sentences::OwnedSentence;

use crate::dice::Dice;
use crate::limits::{self, Excess};
use crate::program::Layout;
use crate::raw::{Map, Raw};
use crate::script::Library;

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) layout: Arc<Layout>,
    /// Absent only in the blank state that every story is copied from.
    pub(crate) library: Option<Arc<Library>>,

    pub(crate) seed: u64,
    pub(crate) dice: Dice,
    pub(crate) now: u32,
    /// Whether `end` has run.
    pub(crate) ended: bool,
    /// The first name given to `end`: a text, or `none`.
    pub(crate) ending: Raw,
    pub(crate) variables: Vec<Raw>,
    pub(crate) cast: Cast,
    pub(crate) qualities: Qualities,
    pub(crate) history: History,
    pub(crate) knowledge: Knowledge,
    pub(crate) plans: Plans,
    pub(crate) alarms: Alarms,
    pub(crate) promises: Promises,
    /// For verbs with a cooldown: each sentence, and when it was last performed or prevented.
    pub(crate) attempts: Map<Raw, u32>,
    /// Each scene that has played, and when it last did.
    pub(crate) played: Map<Raw, u32>,
    /// The page that causes what `have` and `reveal` bring about, or `none`.
    pub(crate) under_way: Raw,
    pub(crate) heap: Heap,

    /// Derived: at least the actors who have a plan or a reason to travel. The others sleep.
    pub(crate) awake: BTreeSet<Raw>,
    /// Derived.
    pub(crate) indexes: Indexes,

    pub(crate) registers: Registers,
    /// Members of the collections being walked, and the registers of the calls under way.
    pub(crate) stack: Vec<Raw>,
    /// What is left of the present ration of script steps; below 0 once the story has run away.
    pub(crate) steps: i64,
    /// The rest of this minute's steps.
    pub(crate) reserve: i64,
    /// Derived: what the storybooks and the transcript take.
    pub(crate) narrated_bytes: usize,
    pub(crate) depth: u32,
    pub(crate) runaway: Option<Overrun>,
    /// Statements that met `none`, gathered only while an observer wants them.
    pub(crate) nones: Option<Vec<Spot>>,
}

/// A limit that was exceeded, and the innermost function or procedure that was running.
#[derive(Clone, Debug)]
pub(crate) struct Overrun {
    pub(crate) excess: Excess,
    pub(crate) script: Option<Name>,
    /// For a story that was saved after it was stopped: what the host was told then.
    pub(crate) told: Option<String>,
}

impl State {
    #[inline]
    pub(crate) fn world(&self) -> &Storyworld {
        &self.layout.world
    }

    /// Notes that a statement or its condition met `none`.
    #[cold]
    pub(crate) fn met_none(&mut self, spot: Spot) {
        if let Some(nones) = &mut self.nones
            && nones.len() < limits::WAITING
        {
            nones.push(spot);
        }
    }

    /// The name of the ending, once `end` has run.
    pub(crate) fn ending_name(&self) -> Option<&str> {
        self.ended.then(|| self.heap.text(self.ending).unwrap_or("the end"))
    }

    /// Ends the story at the close of this minute. The first name given stands.
    pub(crate) fn end(&mut self, name: Raw) {
        self.ended = true;
        if self.ending == crate::raw::NONE {
            self.ending = name;
        }
    }

    /// Ends the story for a reason of the schedule's own, unless `end` has run.
    pub(crate) fn end_because(&mut self, reason: &str) {
        if !self.ended {
            let name = self.intern_text(reason);
            self.end(name);
        }
    }
}
