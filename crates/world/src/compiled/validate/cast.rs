//! Actors, props and stages.

use super::declarations::path;
use super::types::{WRONG_TYPE, bounded};
use super::{Checked, Checker, at, require};
use crate::{Actor, ActorId, Entity, Prop, Rules, Stage, StageId, Trait, TraitId, TraitSort, TraitValue, WordTypeId};

impl<'a> Checker<'a> {
    pub(super) fn actor(&mut self, actor: &Actor) -> Checked {
        let world = self.world;
        if world.rules == Rules::Standard && std::ptr::eq(actor, &world.actors[ActorId::FATE.index()]) {
            let is_aloof = actor.location == StageId::NOWHERE && actor.spying_on == ActorId::FATE;
            require(is_aloof && actor.active && !actor.unconscious, "Fate is not herself")?;
        }
        path(actor.background.picture.as_ref())?;
        for portrait in &actor.portraits {
            require(at(&world.traits, portrait.mood.0)?.sort == TraitSort::Mood, WRONG_TYPE)?;
            path(Some(&portrait.picture))?;
        }
        actor.kind.map(|kind| at(&world.kinds, kind.0)).transpose()?;
        let others = [Entity::Stage(actor.location), Entity::Stage(actor.target_stage), Entity::Actor(actor.spying_on)];
        others.iter().chain(&actor.unaware_of).try_for_each(|&entity| self.entity(entity).map(drop))?;
        self.trait_values(&actor.traits, TraitSort::Actor)?;
        for (id, other, value) in &actor.relations {
            require(self.entity(*other)?.owner() == id.toward(), WRONG_TYPE)?;
            self.constant_of(value, &at(&world.relations, id.0)?.ty)?;
        }
        for &(id, value) in actor.weights.iter().chain(&actor.accordances) {
            at(&world.traits, id.0)?;
            bounded(value)?;
        }
        for view in &actor.perceptions {
            let declared = self.trait_of(self.entity(view.of)?, view.id, view.key)?;
            view.value.iter().try_for_each(|value| self.constant_of(value, &declared.ty))?;
            view.confidence.into_iter().try_for_each(bounded)?;
        }
        Ok(())
    }

    pub(super) fn prop(&mut self, prop: &Prop) -> Checked {
        path(prop.background.picture.as_ref())?;
        self.entity(Entity::Stage(prop.location))?;
        self.entity(Entity::Actor(prop.owner))?;
        self.trait_values(&prop.traits, TraitSort::Prop)
    }

    pub(super) fn stage(&mut self, stage: &Stage) -> Checked {
        path(stage.background.picture.as_ref())?;
        require(stage.x.is_finite() && stage.y.is_finite(), "a number is not finite")?;
        for &(direction, to) in &stage.exits {
            at(&self.world.word_types[WordTypeId::DIRECTION.index()].members, direction)?;
            self.entity(Entity::Stage(to))?;
        }
        self.trait_values(&stage.traits, TraitSort::Stage)
    }

    /// Gives the sort of its traits.
    fn entity(&self, entity: Entity) -> Checked<TraitSort> {
        match entity {
            Entity::Actor(id) => at(&self.world.actors, id.0).map(|_| TraitSort::Actor),
            Entity::Prop(id) => at(&self.world.props, id.0).map(|_| TraitSort::Prop),
            Entity::Stage(id) => at(&self.world.stages, id.0).map(|_| TraitSort::Stage),
        }
    }

    fn trait_values(&self, values: &[TraitValue], sort: TraitSort) -> Checked {
        values.iter().try_for_each(|each| self.constant_of(&each.value, &self.trait_of(sort, each.id, each.key)?.ty))
    }

    fn trait_of(&self, owner: TraitSort, id: TraitId, key: u32) -> Checked<&'a Trait> {
        let declared = at(&self.world.traits, id.0)?;
        let is_owned = declared.sort == owner || (declared.sort, owner) == (TraitSort::Mood, TraitSort::Actor);
        require(is_owned && (key as usize) < self.keys(declared), "a trait is not one that its owner has")?;
        Ok(declared)
    }
}
