//! Notices an actor who walks the same round again and again, and never settles anywhere.

use std::collections::BTreeMap;

use dramaturg_engine::tooling::{NONE, Probe, Raw};
use dramaturg_world::{Nature, Storyworld, SystemVerb};

use super::loops::{Loops, verbs_of};

/// One who stays longer than so many minutes has come for something, and starts a new walk when he leaves.
const LONGEST_STOP: u32 = 10;

/// One journey.
struct Leg {
    page: Raw,
    destination: Raw,
    /// The position of the journey that it follows hard on, or `NONE`.
    after: Raw,
}

/// A round that was walked at least three times, in at least 12 journeys.
pub(super) struct Round {
    pub(super) stages: Vec<usize>,
    /// The departure at which it counted as one.
    pub(super) page: Raw,
}

pub(super) struct Pacing {
    depart: Raw,
    arrive: Raw,
    /// One whose walks mean nothing, as she picks them at random.
    exempt: Raw,
    legs: Vec<Leg>,
    /// For each walker, the position of his last journey and the minute at which it ended.
    walkers: BTreeMap<Raw, (Raw, u32)>,
}

impl Pacing {
    pub(super) fn new(world: &Storyworld, exempt: Raw) -> Self {
        let [depart, arrive] = [SystemVerb::DepartFor, SystemVerb::ArriveAt].map(|wanted| {
            world.verbs.iter().position(|verb| verb.nature == Nature::System(wanted)).map_or(NONE, |at| at as Raw)
        });
        Self { depart, arrive, exempt, legs: Vec::new(), walkers: BTreeMap::new() }
    }

    pub(super) fn begin(&mut self) {
        self.legs.clear();
        // Clearing a tree is not free even when it is empty.
        if !self.walkers.is_empty() {
            self.walkers.clear();
        }
    }

    /// A stroll out of boredom is what the idle are meant to do.
    pub(super) fn strolls(&mut self, actor: Raw) {
        self.walkers.remove(&actor);
    }

    #[inline(always)]
    pub(super) fn happened(&mut self, page: Raw, verb: Raw, probe: &Probe) {
        if verb == self.depart || verb == self.arrive {
            self.travelled(page, probe);
        }
    }

    #[inline(never)]
    fn travelled(&mut self, page: Raw, probe: &Probe) {
        let Some(event) = probe.event(page).filter(|event| event.subject != self.exempt) else { return };
        let (last, since) = self.walkers.entry(event.subject).or_insert((NONE, event.minute));
        if event.verb == self.depart {
            let after = if event.minute - *since <= LONGEST_STOP { *last } else { NONE };
            *last = self.legs.len() as Raw;
            self.legs.push(Leg { page, destination: event.words[0], after });
        }
        *since = event.minute;
    }

    /// A walk is a chain of stages, as a loop is a chain of verbs.
    pub(super) fn rounds(&self, loops: &mut Loops) -> Vec<Round> {
        let found = loops.in_story(self.legs.iter().map(|leg| (leg.destination, leg.after)));
        found
            .iter()
            .map(|each| Round { stages: verbs_of(&each.cycle), page: self.legs[each.page as usize].page })
            .collect()
    }
}
