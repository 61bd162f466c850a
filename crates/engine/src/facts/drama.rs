//! The state of wants, routines and threads.

use dramaturg_world::Storyworld;

use super::sightings::Sighting;
use super::{Facts, Grid, Pursuit, Threads};
use crate::collections::{Shared, Table, store};
use crate::raw::{NONE, Raw, ToRaw};

store! {
    pub(crate) struct Drama {
        pub(crate) protagonist: Raw,
        /// The first minute in which turns are taken again, after a `skip`.
        pub(crate) skips_to: u32,
        /// For each actor, as far as the last who has had any: the wants that apply to her, in the order declared.
        pub(crate) pursuits: Table<Shared<Vec<Pursuit>>>,
        /// Each page that served a want, with the want, in order.
        pub(crate) served: Table<(Raw, Raw)>,
        /// By actor and prop, packed; `none` where she knows only how it started.
        pub(crate) sightings: Grid,
        /// Each page whose consequences moved a prop, with the prop and what became of it, in order.
        pub(crate) moves: Table<(Raw, Raw, Sighting)>,
        /// For each actor, as far as the last who has had any: the routine that holds her, or `none`.
        pub(crate) appointments: Table<Raw>,
        pub(crate) threads: Shared<Threads>,
    }
}

impl Drama {
    pub(super) fn new(world: &Storyworld) -> Self {
        Self {
            protagonist: world.protagonist.raw(),
            skips_to: 0,
            pursuits: Table::default(),
            served: Table::default(),
            sightings: Grid::sparse(NONE),
            moves: Table::default(),
            appointments: Table::default(),
            threads: Shared::default(),
        }
    }

    /// Whether it has all that an earlier one has noted of pages and props, and perhaps more.
    pub(crate) fn extends(&self, earlier: &Self) -> bool {
        let mut has_sightings = true;
        self.sightings.for_each_change(&earlier.sightings, |_, _, _, new| has_sightings &= new != NONE);
        has_sightings && self.served.starts_with(&earlier.served) && self.moves.starts_with(&earlier.moves)
    }

    /// The want that an event served, or `none`.
    pub(crate) fn served_by(&self, page: Raw) -> Raw {
        let at = self.served.partition_point(|&(each, _)| each < page);
        self.served.get(at).filter(|&&(each, _)| each == page).map_or(NONE, |&(_, want)| want)
    }

    /// The props that an event moved, and what became of each.
    pub(crate) fn moved_by(&self, page: Raw) -> impl Iterator<Item = (Raw, Sighting)> {
        let from = self.moves.iter_from(self.moves.partition_point(|&(each, ..)| each < page));
        from.take_while(move |&&(each, ..)| each == page).map(|&(_, prop, sighting)| (prop, sighting))
    }

    /// The routine that holds an actor, or `none`.
    #[inline]
    pub(crate) fn routine_of(&self, actor: Raw) -> Raw {
        self.appointments.get(actor as usize).copied().unwrap_or(NONE)
    }
}

impl Facts {
    /// The stage where a routine has an actor, or has her set out for; else `none`.
    #[inline]
    pub(crate) fn appointment(&self, actor: Raw) -> Raw {
        self.world().routines.get(self.drama.routine_of(actor) as usize).map_or(NONE, |routine| routine.stage.raw())
    }

    /// `skip to`. A time of day that has gone by means the next such time.
    pub(crate) fn skip_to(&mut self, minute: u32) {
        let days = self.now.saturating_sub(minute).div_ceil(dramaturg_world::DAY);
        let minute = (minute + days * dramaturg_world::DAY).min(self.now + dramaturg_world::limits::MINUTES);
        self.drama.skips_to = self.drama.skips_to.max(minute);
    }

    #[inline]
    pub(crate) fn is_skipping(&self) -> bool {
        self.now < self.drama.skips_to
    }
}
