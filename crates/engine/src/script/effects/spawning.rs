//! Bringing a new actor or prop into a story.

use dramaturg_world::Property;

use crate::facts::Newcomer;
use crate::indexes::Whereabouts;
use crate::raw::{FATE, NOWHERE, PROP_THING, Raw, TRUE};
use crate::script::State;

impl State {
    /// Gives it as a thing. A prop with a carrier other than Fate is wherever he is. The cast must have room.
    pub(crate) fn spawn(&mut self, newcomer: Newcomer, stage: Raw, carrier: Raw) -> Raw {
        self.spend(1000 + newcomer.name.len());
        let id = self.facts.next_identifier(newcomer.pattern);
        let thing = self.facts.add_newcomer(&id, newcomer, true);
        let whereabouts = &mut self.indexes.whereabouts;
        if thing & PROP_THING == 0 {
            Whereabouts::set_member(&mut whereabouts.rosters[NOWHERE as usize], thing, true);
            whereabouts.holdings.push(Vec::new());
            whereabouts.active.push(thing);
            whereabouts.ability_changes += 1;
            self.fit_steps_to_cast();
            self.relocate(thing, stage);
        } else {
            let prop = thing & !PROP_THING;
            whereabouts.inventories[NOWHERE as usize].push(prop);
            whereabouts.holdings[FATE as usize].push(prop);
            if carrier == FATE {
                self.set_property(Property::PropLocation, prop, stage);
            } else {
                self.set_property(Property::Owner, prop, carrier);
                self.set_property(Property::Carried, prop, TRUE);
            }
        }
        thing
    }
}
