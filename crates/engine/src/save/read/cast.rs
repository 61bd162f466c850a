//! Reads variables, actors, props and stages, and their qualities.

use dramaturg_world::{Entity, Lens, RelationId, TraitId, TraitSort, Type};

use super::Reader;
use crate::raw::{FATE, NONE, NOWHERE, Raw, Set, entity, float, index_of, some};
use crate::save::names::RELATION;
use crate::save::stored::{self, Cell};
use crate::state::Aspect;

const NO_LONGER_FITS: &str = "a value of {} no longer fits, and is as the world declares it";

impl<'a> Reader<'a> {
    pub(super) fn variables(&mut self) {
        for (name, value) in &self.saved.variables {
            let Some(id) = self.names.variables.find(name).map(|id| id as usize) else { continue };
            let value = self.value(&self.world.variables[id].ty, value);
            if let Some(value) = value.or_else(|| self.report.lose(NO_LONGER_FITS, name)) {
                self.state.variables[id] = value;
            }
        }
    }

    pub(super) fn cast(&mut self) {
        // What the save knows of is known unless it says otherwise. What is new is as declared.
        let lists = [&self.names.actors, &self.names.props, &self.names.stages];
        for (table, (ty, list)) in [Type::Actor, Type::Prop, Type::Stage].iter().zip(lists).enumerate() {
            let is_told = |actor, other| !lists[0].roll.is_new(actor) && !list.roll.is_new(other);
            let (_, unknown) = self.program.start.cast.acquaintance[table].exceptions();
            for (actor, other, _) in unknown.filter(|&(actor, other, _)| is_told(actor, other)) {
                self.state.cast.set_knows(actor, entity(ty, other), true);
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
        let declared = *self.state.cast.actor(id);
        let mut actor = crate::state::ActorState {
            location: names.stages.find(&saved.location).unwrap_or(declared.location),
            spying_on: names.actors.find(&saved.spying_on).unwrap_or(FATE),
            target_stage: names.stages.find(&saved.target_stage).unwrap_or(NOWHERE),
            occupied_until: self.in_reach(saved.occupied_until)?,
            here_since: self.past(saved.here_since)?,
            bored_at: saved.bored_at.unwrap_or(NONE),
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
        *self.state.cast.actor_mut(id) = actor;
        for unknown in &saved.unaware_of {
            if let Some(unknown) = self.entity(unknown) {
                self.state.cast.set_knows(id, unknown, false);
            }
        }
        Some(())
    }

    fn prop(&mut self, saved: &stored::Prop) -> Option<()> {
        let prop = &mut self.state.cast.props[self.names.props.find(&saved.name)? as usize];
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
        let stage = &mut self.state.cast.stages[id];
        (stage.x, stage.y) = (x.and_then(some).map_or(stage.x, float), y.and_then(some).map_or(stage.y, float));
        stage.capacity = capacity.unwrap_or(stage.capacity);
        (stage.door_open, stage.targeted_by) = (saved.door_open, targeted_by);
        Some(())
    }

    /// Lets those who now find themselves with someone or something new see it.
    pub(super) fn introduce_newcomers(&mut self) {
        let (cast, names) = (&mut self.state.cast, self.names);
        let actors = (0..).zip(&cast.actors).filter(|&(id, _)| names.actors.roll.is_new(id));
        let props = (0..).zip(&cast.props).filter(|&(id, _)| names.props.roll.is_new(id));
        let stages: Set<Raw> =
            actors.map(|(_, actor)| actor.location).chain(props.map(|(_, prop)| prop.location)).collect();
        if self.program.layout.policy.keeps_stages_current {
            for stage in stages {
                cast.look_around(stage);
            }
        }
    }

    pub(super) fn qualities(&mut self) {
        for quality in &self.saved.qualities {
            let list =
                self.names.qualities.get(&*quality.sort).or_else(|| self.report.damage("a trait in it is of no sort"));
            let Some(id) = list.and_then(|list| list.find(&quality.name)) else { continue };
            let lenses = [
                (Lens::Truth, 0, &quality.truth),
                (Lens::Perceived, 1, &quality.perceived),
                (Lens::Confidence, 1, &quality.confidence),
                (Lens::Nested, 2, &quality.nested),
            ];
            for (lens, perceivers, cells) in lenses {
                for cell in cells {
                    self.report.require(cell.0.len() == perceivers + 1, "a view in it has too few or too many parties");
                    if self.cell(quality.sort == RELATION, id, lens, cell) == Some(false) {
                        self.report.lose::<()>(NO_LONGER_FITS, &quality.name);
                    }
                }
            }
        }
    }

    /// Gives whether the value still fits, or `None` if one of its parties is gone.
    fn cell(&mut self, is_relation: bool, id: Raw, lens: Lens, cell: &Cell) -> Option<bool> {
        let Cell(parties, extra, value, written) = cell;
        let (names, (owner, perceivers)) = (self.names, parties.split_last()?);
        let mut eyes = [NONE; 2];
        for (eye, name) in eyes.iter_mut().zip(perceivers) {
            *eye = names.actors.find(name)?;
        }
        self.report.check().ok()?;
        let (aspect, ty) = if is_relation {
            let (id, other) = (RelationId(id), self.entity(extra.as_deref().unwrap_or_default())?);
            match other {
                Entity::Stage(_) if id == RelationId::UNWELCOMING_HOMEY => {}
                Entity::Actor(_) if id != RelationId::UNWELCOMING_HOMEY => {}
                _ => return Some(false),
            }
            let owner = names.actors.find(owner)?;
            (Aspect::Relation { id, owner, other: index_of(other) }, &self.world.relations[id.index()].ty)
        } else {
            let declared = &self.world.traits[id as usize];
            let owner = match declared.sort {
                TraitSort::Prop => names.props.find(owner)?,
                TraitSort::Stage => names.stages.find(owner)?,
                TraitSort::Actor | TraitSort::Mood => names.actors.find(owner)?,
            };
            let key = match (declared.key, extra) {
                (None, None) => Some(0),
                (Some(words), Some(key)) => self.word(words.0, key),
                _ => None,
            };
            let Some(key) = key else { return Some(false) };
            (Aspect::Trait { id: TraitId(id), owner, key }, &declared.ty)
        };
        let ty = if lens == Lens::Confidence { &Type::BNumber } else { ty };
        let Some(value) = self.value(ty, value) else { return Some(false) };
        self.state.set_seen(lens, eyes, aspect, value);
        if let (Lens::Truth, Aspect::Trait { id, owner, key }) = (lens, aspect) {
            let (at, written) =
                (self.program.layout.traits[id.index()].position(owner, key), self.past(written.unwrap_or(0))?);
            self.state.qualities.mood_minutes.get_mut(at).into_iter().for_each(|minute| *minute = written);
        }
        // A view is not kept of what is no longer hidden.
        Some(lens == Lens::Truth || self.state.stored(lens, eyes, aspect) == value)
    }
}
