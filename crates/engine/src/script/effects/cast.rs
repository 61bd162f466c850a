//! Moving actors and props, and changing their state.

use dramaturg_world::{ActorId, Entity, PropId, Property, StageId, SystemVerb};

use crate::facts::{Errand, Sighting, StageState, UNDRAWN};
use crate::indexes::Whereabouts;
use crate::raw::{FALSE, FATE, NONE, NOWHERE, Raw, ToRaw, wide};
use crate::script::State;

impl State {
    /// Those on a stage, whatever their state. Nobody is on Nowhere.
    #[inline]
    pub(crate) fn roster(&self, stage: Raw) -> &[Raw] {
        self.indexes.whereabouts.roster(stage)
    }

    /// The first active actor from a position on.
    #[inline]
    pub(crate) fn next_active(&self, from: Raw) -> Option<Raw> {
        let active = &self.indexes.whereabouts.active;
        active.get(active.partition_point(|&actor| actor < from)).copied()
    }

    /// A stage's `actors`.
    #[inline]
    pub(crate) fn evident_on(&self, stage: Raw) -> impl Iterator<Item = Raw> {
        self.indexes.whereabouts.evident_on(&self.facts.cast, stage)
    }

    /// Puts an actor on a stage, and does nothing else.
    pub(crate) fn place_actor(&mut self, actor: Raw, stage: Raw) {
        let from = std::mem::replace(&mut self.facts.cast.actor_mut(actor).location, stage);
        if actor != FATE {
            Whereabouts::transfer(&mut self.indexes.whereabouts.rosters, actor, from, stage);
        }
        self.indexes.whereabouts.changed = true;
    }

    /// Puts a prop on a stage, and does nothing else.
    fn place_prop(&mut self, prop: Raw, stage: Raw) {
        let from = std::mem::replace(&mut self.facts.cast.props[prop as usize].location, stage);
        Whereabouts::transfer(&mut self.indexes.whereabouts.inventories, prop, from, stage);
        self.indexes.whereabouts.changed = true;
    }

    /// Puts a prop where a sighting has it, without anyone's noticing.
    pub(crate) fn put_prop(&mut self, prop: Raw, sighting: Sighting) {
        let state = &mut self.facts.cast.props[prop as usize];
        let owner = std::mem::replace(&mut state.owner, sighting.owner);
        (state.carried, state.visible) = (sighting.carried, sighting.visible);
        Whereabouts::transfer(&mut self.indexes.whereabouts.holdings, prop, owner, sighting.owner);
        self.place_prop(prop, self.facts.stage_of(sighting));
    }

    /// Brings the props that an actor carries to where he is.
    pub(crate) fn bring_load(&mut self, actor: Raw) {
        for at in 0..self.indexes.whereabouts.holdings[actor as usize].len() {
            let prop = self.indexes.whereabouts.holdings[actor as usize][at];
            if self.facts.cast.props[prop as usize].carried {
                self.place_prop(prop, self.facts.cast.location(actor));
            }
        }
    }

    /// Lets those on a stage come to know it, and who and what is on it. Gives the steps taken.
    pub(crate) fn look_around(&mut self, stage: Raw) -> usize {
        let (cast, roster) = (&self.facts.cast, self.roster(stage));
        let inventory = &self.indexes.whereabouts.inventories[stage as usize];
        let is_in_view = |entity: &Entity| match *entity {
            Entity::Actor(id) => {
                id.raw() != FATE && cast.location(id.raw()) == stage && cast.actor(id.raw()).is_evident()
            }
            Entity::Prop(id) => cast.props[id.index()].location == stage && cast.shows(&cast.props[id.index()]),
            Entity::Stage(id) => id.raw() == stage,
        };
        let (present, mut steps, mut sights) = (roster.len() + inventory.len(), roster.len(), Vec::new());
        for &actor in roster.iter().filter(|&&actor| cast.actor(actor).is_able()) {
            // Whichever is shorter: what he does not know, or what there is to see.
            let unknown = cast.unknown_to(actor);
            steps += 2 * unknown.len().min(present);
            if unknown.len() <= present {
                sights.extend(unknown.filter(is_in_view).map(|entity| (actor, entity)));
            } else {
                let actors = roster.iter().map(|&actor| Entity::Actor(ActorId(actor as u32)));
                let props = inventory.iter().map(|&prop| Entity::Prop(PropId(prop as u32)));
                let all = actors.chain(props).chain([Entity::Stage(StageId(stage as u32))]).filter(is_in_view);
                sights.extend(all.filter(|&entity| !cast.knows(actor, entity)).map(|entity| (actor, entity)));
            }
        }
        for (actor, sight) in sights {
            self.facts.cast.set_knows(actor, sight, true);
            self.facts.give_pause(actor);
        }
        steps + if self.world().tracks_props { self.look_for_props(stage) } else { 0 }
    }

    /// Sets a property. `none` stands for Fate, Nowhere, false, 0 or no capacity.
    #[inline]
    pub(crate) fn set_property(&mut self, property: Property, owner: Raw, given: Raw) {
        let value = if given == NONE { 0 } else { given };
        match property {
            Property::Male | Property::ActorLocation | Property::OccupiedUntil | Property::ByHand => {}
            Property::Active
            | Property::Unconscious
            | Property::DontMoveMe
            | Property::SpyingOn
            | Property::TargetStage => self.set_actor_property(property, owner, value),
            Property::PropLocation | Property::Owner | Property::Carried | Property::Visible | Property::InPlay => {
                self.set_prop_property(property, owner, value);
            }
            Property::DoorOpen | Property::Capacity | Property::X | Property::Y => {
                let before = self.facts.cast.stages[owner as usize];
                let after = match property {
                    Property::DoorOpen => StageState { door_open: value != FALSE, ..before },
                    Property::Capacity => StageState { capacity: given, ..before },
                    Property::X => StageState { x: wide(value), ..before },
                    _ => StageState { y: wide(value), ..before },
                };
                self.facts.cast.stages.set(owner as usize, after);
                if (before.x, before.y) != (after.x, after.y) {
                    self.indexes.whereabouts.map_changes += 1;
                    *self.indexes.neighbours = Default::default();
                }
            }
        }
    }

    fn set_actor_property(&mut self, property: Property, actor: Raw, value: Raw) {
        if actor == FATE && !self.facts.layout.policy.fate_has_personality {
            return;
        }
        let (cast, whereabouts) = (&mut self.facts.cast, &mut self.indexes.whereabouts);
        let (before, flag) = (*cast.actor(actor), value != FALSE);
        let mut after = before;
        match property {
            Property::Active => after.active = flag,
            Property::Unconscious => after.unconscious = flag,
            Property::DontMoveMe => after.dont_move_me = flag,
            Property::SpyingOn => after.spying_on = value,
            _ => {
                after.target_stage = value;
                cast.stages[value as usize].targeted_by = self.facts.under_way;
            }
        }
        if after == before {
            return self.wake(actor);
        }
        *cast.actor_mut(actor) = after;
        if before.active != after.active && actor != FATE {
            Whereabouts::set_member(&mut whereabouts.active, actor, after.active);
        }
        whereabouts.ability_changes += u64::from(before.is_able() != after.is_able());
        if (before.is_able(), before.is_evident()) != (after.is_able(), after.is_evident()) {
            self.stage_changed(after.location);
        }
        self.wake(actor);
    }

    fn set_prop_property(&mut self, property: Property, prop: Raw, value: Raw) {
        let (cast, flag) = (&mut self.facts.cast, value != FALSE);
        let before = cast.props[prop as usize];
        let (mut after, mut stage) = (before, before.location);
        match property {
            Property::Owner => after.owner = value,
            Property::Carried => after.carried = flag,
            Property::Visible => after.visible = flag,
            Property::InPlay => after.in_play = flag,
            _ => stage = value,
        }
        cast.props.set(prop as usize, after);
        Whereabouts::transfer(&mut self.indexes.whereabouts.holdings, prop, before.owner, after.owner);
        if after.carried && self.facts.layout.policy.keeps_stages_current {
            stage = cast.location(after.owner);
        }
        if stage != after.location {
            self.place_prop(prop, stage);
        }
        if self.world().tracks_props && self.facts.cast.props[prop as usize] != before {
            self.machine.moved_props.push(prop);
            if stage != before.location {
                self.stage_changed(before.location);
            }
        }
        self.stage_changed(stage);
    }

    /// Follows up anything that moves onto a stage or appears on it.
    fn stage_changed(&mut self, stage: Raw) {
        self.indexes.whereabouts.changed = true;
        if self.facts.layout.policy.keeps_stages_current && self.machine.steps >= 0 {
            let steps = self.look_around(stage);
            self.spend(steps);
        }
    }

    /// Takes an actor to a stage, with what he carries, and starts a new stay.
    pub(crate) fn relocate(&mut self, actor: Raw, stage: Raw) {
        self.spend(10 + self.indexes.whereabouts.holdings[actor as usize].len());
        self.place_actor(actor, stage);
        self.bring_load(actor);
        let state = self.facts.cast.actor_mut(actor);
        (state.here_since, state.bored_at) = (self.facts.now, UNDRAWN);
        if state.target_stage == stage {
            state.target_stage = NOWHERE;
        }
        self.stage_changed(stage);
        self.wake(actor);
    }

    /// `move`: at once, past doors and capacity, and in place of any journey.
    pub(crate) fn move_actor(&mut self, actor: Raw, stage: Raw) {
        let state = *self.facts.cast.actor(actor);
        if actor == FATE || (state.dont_move_me && state.location != NOWHERE) {
            return;
        }
        let arrive_at = self.facts.layout.system(SystemVerb::ArriveAt);
        self.spend(self.facts.plans.of(actor).len());
        let is_journey = |verb, errand| verb == arrive_at || matches!(errand, Errand::Departure { .. });
        self.facts.plans.of_mut(actor).retain(|plan| !is_journey(plan.verb, plan.errand));
        if state.location != stage {
            self.relocate(actor, stage);
        }
    }
}
