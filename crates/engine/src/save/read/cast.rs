//! Reads variables, actors, props and stages.

use dramaturg_world::{Entity, Type};

use super::Reader;
use crate::collections::Set;
use crate::facts::UNDRAWN;
use crate::raw::{FATE, NOWHERE, Raw, index_of, some, wide};
use crate::save::stored;

pub(super) const NO_LONGER_FITS: &str = "a value of {} no longer fits, and is as the world declares it";

impl Reader<'_> {
    pub(super) fn variables(&mut self) {
        for (name, value) in &self.saved.variables {
            let Some(id) = self.names.variables.find(name).map(|id| id as usize) else { continue };
            let value = self.value(&self.world.variables[id].ty, value);
            if let Some(value) = value.or_else(|| self.report.lose(NO_LONGER_FITS, name)) {
                self.state.facts.variables[id] = value;
            }
        }
    }

    pub(super) fn cast(&mut self) {
        // What the save knows of is known unless it says otherwise. What is new is as declared.
        let lists = [&self.names.actors, &self.names.props, &self.names.stages];
        let start = &self.program.start.facts.cast;
        for actor in (0..start.actors.len() as Raw).filter(|&actor| !lists[0].roll.is_new(actor)) {
            for unknown in start.unknown_to(actor) {
                let list = match unknown {
                    Entity::Actor(_) => lists[0],
                    Entity::Prop(_) => lists[1],
                    Entity::Stage(_) => lists[2],
                };
                self.state.facts.cast.set_knows(actor, unknown, !list.roll.is_new(index_of(unknown)));
            }
        }
        for actor in &self.saved.actors {
            self.actor(actor);
        }
        for prop in &self.saved.props {
            self.prop(prop);
        }
        for stage in &self.saved.stages {
            self.stage(stage);
        }
    }

    fn actor(&mut self, saved: &stored::Actor) -> Option<()> {
        let (names, id) = (self.names, self.names.actors.find(&saved.name)?);
        let declared = *self.state.facts.cast.actor(id);
        let mut actor = crate::facts::ActorState {
            location: names.stages.find(&saved.location).unwrap_or(declared.location),
            spying_on: names.actors.find(&saved.spying_on).unwrap_or(FATE),
            target_stage: names.stages.find(&saved.target_stage).unwrap_or(NOWHERE),
            occupied_until: self.in_reach(saved.occupied_until)?,
            here_since: self.past(saved.here_since)?,
            bored_at: saved.bored_at.unwrap_or(UNDRAWN),
            active: saved.active,
            unconscious: saved.unconscious,
            dont_move_me: saved.dont_move_me,
            ..declared
        };
        if id == FATE && !self.program.layout.policy.fate_has_personality {
            let is_herself = actor.is_able() && !actor.is_spy() && actor.location == declared.location;
            self.report.require(is_herself, "Fate is not herself in it")?;
        }
        if !self.plans(id, &saved.plans) && actor.location == NOWHERE {
            actor.location = declared.location;
        }
        *self.state.facts.cast.actor_mut(id) = actor;
        for unknown in &saved.unaware_of {
            if let Some(unknown) = self.entity(unknown) {
                self.state.facts.cast.set_knows(id, unknown, false);
            }
        }
        Some(())
    }

    fn prop(&mut self, saved: &stored::Prop) -> Option<()> {
        let prop = &mut self.state.facts.cast.props[self.names.props.find(&saved.name)? as usize];
        let owner = self.names.actors.find(&saved.owner);
        prop.location = self.names.stages.find(&saved.location).unwrap_or(prop.location);
        (prop.owner, prop.carried) = (owner.unwrap_or(FATE), saved.carried && owner.is_some());
        (prop.visible, prop.in_play) = (saved.visible, saved.in_play);
        Some(())
    }

    fn stage(&mut self, saved: &stored::Stage) -> Option<()> {
        let id = self.names.stages.find(&saved.name)? as usize;
        let [x, y, capacity] =
            [&saved.x, &saved.y, &saved.capacity].map(|value| self.value(&Type::Number, value.as_ref()?));
        let targeted_by = self.page_if_any(saved.targeted_by);
        let stage = &mut self.state.facts.cast.stages[id];
        (stage.x, stage.y) = (x.and_then(some).map_or(stage.x, wide), y.and_then(some).map_or(stage.y, wide));
        stage.capacity = capacity.unwrap_or(stage.capacity);
        (stage.door_open, stage.targeted_by) = (saved.door_open, targeted_by);
        Some(())
    }

    /// Lets those who now find themselves with someone or something new see it.
    pub(super) fn introduce_newcomers(&mut self) {
        let (cast, names) = (&self.state.facts.cast, self.names);
        let actors = (0..).zip(cast.actors.iter()).filter(|&(id, _)| names.actors.roll.is_new(id));
        let props = (0..).zip(cast.props.iter()).filter(|&(id, _)| names.props.roll.is_new(id));
        let stages: Set<Raw> =
            actors.map(|(_, actor)| actor.location).chain(props.map(|(_, prop)| prop.location)).collect();
        if self.program.layout.policy.keeps_stages_current {
            for stage in stages {
                self.state.look_around(stage);
            }
        }
    }
}
