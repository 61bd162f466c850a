//! Where actors and props are, what state they are in, and who knows of what.

use std::collections::BTreeSet;

use dramaturg_world::{ActorId, Entity, PropId, Property, StageId, SystemVerb};

use super::{Errand, Grid, State};
use crate::raw::{FALSE, FATE, NONE, NOWHERE, Raw, TRUE, float, number, whole};

#[derive(Clone, Debug)]
pub(crate) struct Cast {
    pub(crate) actors: Vec<ActorState>,
    pub(crate) props: Vec<PropState>,
    pub(crate) stages: Vec<StageState>,
    /// Whether each actor knows each actor, each prop and each stage.
    pub(crate) acquaintance: [Grid; 3],

    /// Derived: each actor with each actor, prop and stage that he does not know.
    pub(super) strangers: BTreeSet<(Raw, Entity)>,
    /// Derived: the actors on each stage, in order, whatever their state. Fate is in none.
    pub(crate) rosters: Vec<Vec<Raw>>,
    /// Derived: the props on each stage, in order.
    pub(crate) inventories: Vec<Vec<Raw>>,
    /// Derived: the props that each actor carries, in order.
    pub(crate) loads: Vec<Vec<Raw>>,
    /// Derived: the active actors but Fate, in order.
    pub(crate) active: Vec<Raw>,
    /// Derived: whether a meeting may have come about since the schedule last looked.
    pub(crate) changed: bool,
    /// Derived: goes up whenever an actor becomes able or unable.
    pub(crate) ability_changes: u64,
    /// Derived: goes up whenever a stage's coordinates change.
    pub(crate) map_changes: u64,
    /// Whether the rosters may differ from those that the story started with.
    pub(super) moved: bool,
    /// Likewise for the other derived lists.
    pub(super) rearranged: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct ActorState {
    pub(crate) location: Raw,
    pub(crate) spying_on: Raw,
    pub(crate) target_stage: Raw,
    pub(crate) occupied_until: u32,
    /// The minute at which the present stay on a stage began.
    pub(crate) here_since: u32,
    /// The minute at which that stay becomes boring, or `none` until it is drawn.
    pub(crate) bored_at: u32,
    /// Derived: how many actors, props and stages this actor does not know.
    pub(crate) unknowns: u32,
    pub(crate) active: bool,
    pub(crate) unconscious: bool,
    pub(crate) dont_move_me: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PropState {
    pub(crate) location: Raw,
    pub(crate) owner: Raw,
    pub(crate) carried: bool,
    pub(crate) visible: bool,
    pub(crate) in_play: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct StageState {
    pub(crate) x: f32,
    pub(crate) y: f32,
    /// A number, or `none`.
    pub(crate) capacity: Raw,
    pub(crate) door_open: bool,
    /// The latest page that made this stage someone's target, or `none`.
    pub(crate) targeted_by: Raw,
}

impl ActorState {
    #[inline(always)]
    pub(crate) fn is_able(&self) -> bool {
        self.active && !self.unconscious
    }

    #[inline(always)]
    pub(crate) fn is_spy(&self) -> bool {
        self.spying_on != FATE
    }

    /// Whether others on the stage can tell that this actor is there.
    #[inline(always)]
    pub(crate) fn is_evident(&self) -> bool {
        self.active && !self.is_spy()
    }
}

impl Cast {
    #[inline(always)]
    pub(crate) fn actor(&self, actor: Raw) -> &ActorState {
        &self.actors[actor as usize]
    }

    #[inline(always)]
    pub(crate) fn actor_mut(&mut self, actor: Raw) -> &mut ActorState {
        &mut self.actors[actor as usize]
    }

    /// `none` for `none`.
    #[inline(always)]
    pub(crate) fn location(&self, actor: Raw) -> Raw {
        self.actors.get(actor as usize).map_or(NONE, |actor| actor.location)
    }

    /// Those on a stage, whatever their state. Nobody is on Nowhere.
    #[inline]
    pub(crate) fn roster(&self, stage: Raw) -> &[Raw] {
        if stage == NOWHERE { &[] } else { &self.rosters[stage as usize] }
    }

    /// A stage's `actors`.
    #[inline]
    pub(crate) fn evident_on(&self, stage: Raw) -> impl Iterator<Item = Raw> {
        self.roster(stage).iter().copied().filter(|&actor| self.actor(actor).is_evident())
    }

    /// The props that those on a stage can see.
    pub(crate) fn on_show(&self, stage: Raw) -> impl Iterator<Item = Raw> {
        self.inventories[stage as usize].iter().copied().filter(|&prop| self.shows(&self.props[prop as usize]))
    }

    /// Whether those who are with a prop can see it.
    pub(crate) fn shows(&self, prop: &PropState) -> bool {
        let concealed = prop.carried && prop.owner != FATE && !self.actor(prop.owner).is_evident();
        prop.in_play && prop.visible && !concealed
    }

    #[inline]
    pub(crate) fn knows(&self, actor: Raw, entity: Entity) -> bool {
        let (table, index) = Self::acquaintance_with(entity);
        self.acquaintance[table].get(actor, index) == TRUE
    }

    #[inline]
    pub(crate) fn set_knows(&mut self, actor: Raw, entity: Entity, known: bool) {
        if self.knows(actor, entity) != known {
            let (table, index) = Self::acquaintance_with(entity);
            self.acquaintance[table].set(actor, index, Raw::from(known));
            let unknowns = &mut self.actor_mut(actor).unknowns;
            *unknowns = if known { *unknowns - 1 } else { *unknowns + 1 };
            if known {
                self.strangers.remove(&(actor, entity));
            } else {
                self.strangers.insert((actor, entity));
            }
            self.rearranged = true;
        }
    }

    #[inline]
    fn acquaintance_with(entity: Entity) -> (usize, Raw) {
        match entity {
            Entity::Actor(id) => (0, id.0),
            Entity::Prop(id) => (1, id.0),
            Entity::Stage(id) => (2, id.0),
        }
    }

    /// Puts an actor on a stage, and does nothing else.
    pub(crate) fn place_actor(&mut self, actor: Raw, stage: Raw) {
        let from = std::mem::replace(&mut self.actor_mut(actor).location, stage);
        if actor != FATE {
            set_member(&mut self.rosters[from as usize], actor, false);
            set_member(&mut self.rosters[stage as usize], actor, true);
        }
        (self.changed, self.moved) = (true, true);
    }

    /// Puts a prop on a stage, and does nothing else.
    pub(crate) fn place_prop(&mut self, prop: Raw, stage: Raw) {
        let from = std::mem::replace(&mut self.props[prop as usize].location, stage);
        set_member(&mut self.inventories[from as usize], prop, false);
        set_member(&mut self.inventories[stage as usize], prop, true);
        (self.changed, self.rearranged) = (true, true);
    }

    /// Brings the props that an actor carries to where he is.
    pub(crate) fn bring_load(&mut self, actor: Raw) {
        for at in 0..self.loads[actor as usize].len() {
            self.place_prop(self.loads[actor as usize][at], self.location(actor));
        }
    }

    /// Lets those on a stage come to know it, and who and what is on it. Gives the steps taken.
    pub(crate) fn look_around(&mut self, stage: Raw) -> usize {
        let is_in_view = |entity: Entity| match entity {
            Entity::Actor(id) => id.0 != FATE && self.location(id.0) == stage && self.actor(id.0).is_evident(),
            Entity::Prop(id) => self.props[id.index()].location == stage && self.shows(&self.props[id.index()]),
            Entity::Stage(id) => id.0 == stage,
        };
        let (mut steps, mut sights) = (self.roster(stage).len(), Vec::new());
        for &actor in
            self.roster(stage).iter().filter(|&&actor| self.actor(actor).unknowns > 0 && self.actor(actor).is_able())
        {
            // Whichever is shorter: what he does not know, or what there is to see.
            let (unknowns, present) = (
                self.actor(actor).unknowns as usize,
                self.roster(stage).len() + self.inventories[stage as usize].len(),
            );
            if unknowns <= present {
                let strangers = self.strangers.range((actor, Entity::Actor(ActorId(0)))..).take(unknowns);
                sights.extend(strangers.filter(|&&(_, entity)| is_in_view(entity)));
            } else {
                let actors = self.evident_on(stage).map(|actor| Entity::Actor(ActorId(actor)));
                let props = self.on_show(stage).map(|prop| Entity::Prop(PropId(prop)));
                let all = actors.chain(props).chain([Entity::Stage(StageId(stage))]);
                sights.extend(all.filter(|&entity| !self.knows(actor, entity)).map(|entity| (actor, entity)));
            }
            steps += 2 * unknowns.min(present);
        }
        sights.into_iter().for_each(|(actor, sight)| self.set_knows(actor, sight, true));
        steps
    }

    /// A property's value; `none` if its owner is.
    #[inline(always)]
    pub(crate) fn property(&self, property: Property, owner: Raw) -> Option<Raw> {
        let at = owner as usize;
        Some(match property {
            // Being fixed, it is the world's to answer.
            Property::Male => return None,
            Property::ActorLocation => self.actors.get(at)?.location,
            Property::Active => self.actors.get(at)?.active.into(),
            Property::Unconscious => self.actors.get(at)?.unconscious.into(),
            Property::DontMoveMe => self.actors.get(at)?.dont_move_me.into(),
            Property::SpyingOn => self.actors.get(at)?.spying_on,
            Property::TargetStage => self.actors.get(at)?.target_stage,
            Property::OccupiedUntil => whole(self.actors.get(at)?.occupied_until),
            Property::PropLocation => self.props.get(at)?.location,
            Property::Owner => self.props.get(at)?.owner,
            Property::Carried => self.props.get(at)?.carried.into(),
            Property::Visible => self.props.get(at)?.visible.into(),
            Property::InPlay => self.props.get(at)?.in_play.into(),
            Property::DoorOpen => self.stages.get(at)?.door_open.into(),
            Property::Capacity => self.stages.get(at)?.capacity,
            Property::X => number(self.stages.get(at)?.x),
            Property::Y => number(self.stages.get(at)?.y),
        })
    }
}

/// Adds to or removes from a sorted list.
fn set_member(list: &mut Vec<Raw>, member: Raw, present: bool) {
    match list.binary_search(&member) {
        Ok(at) if !present => drop(list.remove(at)),
        Err(at) if present => list.insert(at, member),
        _ => {}
    }
}

impl State {
    #[inline(always)]
    pub(crate) fn property(&self, property: Property, owner: Raw) -> Raw {
        match property {
            Property::Male => self.world().actors.get(owner as usize).map_or(NONE, |actor| actor.male.into()),
            _ => self.cast.property(property, owner).unwrap_or(NONE),
        }
    }

    /// Sets a property. `none` stands for Fate, Nowhere, false, 0 or no capacity.
    pub(crate) fn set_property(&mut self, property: Property, owner: Raw, value: Raw) {
        let given = value;
        let value = if value == NONE { 0 } else { value };
        let (at, flag) = (owner as usize, value != FALSE);
        match property {
            Property::Male | Property::ActorLocation | Property::OccupiedUntil => {}
            Property::Active
            | Property::Unconscious
            | Property::DontMoveMe
            | Property::SpyingOn
            | Property::TargetStage => self.set_actor_property(property, owner, value),
            Property::PropLocation | Property::Owner | Property::Carried | Property::Visible | Property::InPlay => {
                self.set_prop_property(property, owner, value);
            }
            Property::DoorOpen => self.cast.stages[at].door_open = flag,
            Property::Capacity => self.cast.stages[at].capacity = given,
            Property::X | Property::Y => {
                let stage = &mut self.cast.stages[at];
                *if property == Property::X { &mut stage.x } else { &mut stage.y } = float(value);
                self.cast.map_changes += 1;
            }
        }
    }

    fn set_actor_property(&mut self, property: Property, actor: Raw, value: Raw) {
        if actor == FATE && !self.layout.policy.fate_has_personality {
            return;
        }
        let (cast, flag) = (&mut self.cast, value != FALSE);
        let before = *cast.actor(actor);
        match property {
            Property::Active => cast.actor_mut(actor).active = flag,
            Property::Unconscious => cast.actor_mut(actor).unconscious = flag,
            Property::DontMoveMe => cast.actor_mut(actor).dont_move_me = flag,
            Property::SpyingOn => cast.actor_mut(actor).spying_on = value,
            _ => {
                cast.actor_mut(actor).target_stage = value;
                cast.stages[value as usize].targeted_by = self.under_way;
            }
        }
        let after = *cast.actor(actor);
        if before.active != after.active && actor != FATE {
            set_member(&mut cast.active, actor, after.active);
            cast.rearranged = true;
        }
        cast.ability_changes += u64::from(before.is_able() != after.is_able());
        if (before.is_able(), before.is_evident()) != (after.is_able(), after.is_evident()) {
            self.stage_changed(after.location);
        }
        self.wake(actor);
    }

    fn set_prop_property(&mut self, property: Property, prop: Raw, value: Raw) {
        let (cast, flag) = (&mut self.cast, value != FALSE);
        let state = &mut cast.props[prop as usize];
        let before = *state;
        let mut stage = state.location;
        match property {
            Property::Owner => state.owner = value,
            Property::Carried => state.carried = flag,
            Property::Visible => state.visible = flag,
            Property::InPlay => state.in_play = flag,
            _ => stage = value,
        }
        let after = *state;
        if (before.carried, before.owner) != (after.carried, after.owner) {
            set_member(&mut cast.loads[before.owner as usize], prop, false);
            set_member(&mut cast.loads[after.owner as usize], prop, after.carried);
            cast.rearranged = true;
        }
        if after.carried && self.layout.policy.keeps_stages_current {
            stage = cast.location(after.owner);
        }
        if stage != after.location {
            cast.place_prop(prop, stage);
        }
        self.stage_changed(stage);
    }

    /// Follows up anything that moves onto a stage or appears on it.
    fn stage_changed(&mut self, stage: Raw) {
        self.cast.changed = true;
        if self.layout.policy.keeps_stages_current && self.steps >= 0 {
            let steps = self.cast.look_around(stage);
            self.spend(steps);
        }
    }

    /// Takes an actor to a stage, with what he carries, and starts a new stay.
    pub(crate) fn relocate(&mut self, actor: Raw, stage: Raw) {
        self.spend(10 + self.cast.loads[actor as usize].len());
        self.cast.place_actor(actor, stage);
        self.cast.bring_load(actor);
        let state = self.cast.actor_mut(actor);
        (state.here_since, state.bored_at) = (self.now, NONE);
        if state.target_stage == stage {
            state.target_stage = NOWHERE;
        }
        self.stage_changed(stage);
        self.wake(actor);
    }

    /// `move`: at once, past doors and capacity, and in place of any journey.
    pub(crate) fn move_actor(&mut self, actor: Raw, stage: Raw) {
        let state = *self.cast.actor(actor);
        if actor == FATE || (state.dont_move_me && state.location != NOWHERE) {
            return;
        }
        let arrive_at = self.layout.system(SystemVerb::ArriveAt);
        self.spend(self.plans.of(actor).len());
        let is_journey = |verb, errand| verb == arrive_at || matches!(errand, Errand::Departure { .. });
        self.plans.of_mut(actor).retain(|plan| !is_journey(plan.verb, plan.errand));
        if state.location != stage {
            self.relocate(actor, stage);
        }
    }
}
