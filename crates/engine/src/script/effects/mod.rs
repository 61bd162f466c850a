//! The changes that scripts, schedules and hosts make to a story. Each keeps the indexes in step
//! with the facts, and pays for its work in steps.

mod cast;
mod knowledge;
mod plans;
mod promises;
mod sightings;
mod spawning;

use dramaturg_world::{Place, bnumber};

use super::State;
use crate::facts::{Address, locate};
use crate::raw::{self, NONE, Raw, TRUE, float, number, wide};

impl State {
    /// `value` must be kept.
    #[inline]
    pub(crate) fn write(&mut self, place: &Place, address: Address, value: Raw) {
        let [first, second, ..] = address;
        match place {
            Place::Variable(id) => self.facts.variables.set(id.index(), value),
            Place::Quality(lens, quality) => {
                let (eyes, aspect) = locate(*lens, *quality, address);
                self.facts.set_seen(*lens, eyes, aspect, value);
            }
            Place::Property(property) => self.set_property(*property, first, value),
            Place::Knows(ty) => self.facts.cast.set_knows(first, raw::entity(ty, second), value == TRUE),
            Place::Belief => self.set_belief(first, second, value),
            Place::LastKnown(property) => self.facts.set_last_known_part(*property, first, second, value),
            Place::Ended if value == TRUE => self.facts.ended = true,
            Place::Ended => (self.facts.ended, self.facts.ending) = (false, NONE),
        }
    }

    /// `adjust`. Gives false if it met `none`.
    #[inline]
    pub(crate) fn adjust(&mut self, place: &Place, is_bounded: bool, address: Address, amount: Raw) -> bool {
        if let Place::Quality(lens, quality) = place {
            let (eyes, aspect) = locate(*lens, *quality, address);
            return self.facts.adjust_seen(*lens, eyes, aspect, amount);
        }
        let new = match self.facts.read(place, address) {
            NONE => NONE,
            old if is_bounded => number(bnumber::add(float(old), float(amount))),
            old => self.facts.layout.number(wide(old) + wide(amount)),
        };
        if new != NONE {
            self.write(place, address, new);
        }
        new != NONE
    }
}
