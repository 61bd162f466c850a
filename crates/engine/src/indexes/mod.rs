//! Whatever can be worked out again from the facts. No save holds any of it.

mod chains;
mod events;
mod neighbours;
mod threads;
mod whereabouts;

use std::collections::BTreeSet;

pub(crate) use chains::Walk;
pub(crate) use events::{EventIndex, Key, Search, VerbSet};
pub(crate) use neighbours::Neighbours;
pub(crate) use threads::ThreadIndex;
pub(crate) use whereabouts::Whereabouts;

use crate::collections::{BitSet, Shared, store};
use crate::facts::Facts;
use crate::raw::{FATE, Raw};

store! {
    pub(crate) struct Indexes {
        pub(crate) whereabouts: Whereabouts,
        pub(crate) neighbours: Shared<Neighbours>,
        pub(crate) events: EventIndex,
        /// At least the actors who have a plan or a reason to travel. The others sleep.
        pub(crate) awake: BitSet,
        /// Minutes at which to look at an actor's promises.
        pub(crate) deadlines: Shared<BTreeSet<(u32, Raw)>>,
        /// Each actor with each who is bound to him by a promise.
        pub(crate) debtors: Shared<BTreeSet<(Raw, Raw)>>,
        pub(crate) threads: Shared<ThreadIndex>,
    }
}

impl Indexes {
    pub(crate) fn of(facts: &Facts) -> Self {
        let sleepers = if facts.layout.policy.keeps_stages_current { facts.cast.actors.len() as Raw } else { 0 };
        let promises =
            facts.promises.binding.iter().flat_map(|(&who, promises)| promises.iter().map(move |each| (who, each)));
        Self {
            whereabouts: Whereabouts::of(&facts.cast),
            neighbours: Shared::default(),
            threads: Shared::new(ThreadIndex::of(facts)),
            events: EventIndex::new(facts.world().verbs.len()),
            awake: (FATE + 1..sleepers).collect(),
            debtors: Shared::new(promises.clone().map(|(who, promise)| (promise.to, who)).collect()),
            deadlines: Shared::new(promises.filter_map(|(who, promise)| Some((promise.deadline?, who))).collect()),
        }
    }
}
