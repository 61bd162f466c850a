//! Bringing a new actor or prop into a story.

use dramaturg_world::{Pronouns, Property};

use crate::facts::{Newcomer, Pattern, normalised};
use crate::indexes::Whereabouts;
use crate::limits;
use crate::raw::{FATE, NOWHERE, PROP_THING, Raw, TRUE};
use crate::script::State;

impl State {
    /// Gives the actor or the prop, unless none can be made. `name` is a text; if it is blank, the pattern's stands.
    pub(crate) fn spawn_by_script(
        &mut self,
        pattern: Pattern,
        name: Raw,
        pronouns: Option<Pronouns>,
        stage: Raw,
        carrier: Raw,
    ) -> Option<Raw> {
        let is_real = self.machine.imaginer == FATE && self.machine.runaway.is_none();
        if !is_real || (stage, carrier) == (NOWHERE, FATE) || !self.facts.has_room_for(pattern) {
            return None;
        }
        let given = self.facts.heap.text(name).map(normalised).filter(|name| !name.is_empty());
        let mut name = given.or_else(|| Some(pattern.name(self.facts.world())?.display.clone()))?;
        name.truncate((0..=limits::NAME.min(name.len())).rfind(|&end| name.is_char_boundary(end))?);
        Some(self.spawn(Newcomer { pattern, name, pronouns }, stage, carrier) & !PROP_THING)
    }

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
