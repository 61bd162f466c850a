//! Whom an actor is acquainted with, and which stages lie around a stage.

use dramaturg_world::{ActorId, Entity, NEAREST_STAGES, RelationId, Type};

use super::State;
use crate::raw::{FATE, NONE, NOWHERE, Raw, float};

impl State {
    /// Whether `other` is in `actor.acquaintances`.
    pub(crate) fn is_acquainted(&self, actor: Raw, other: Raw) -> bool {
        let differs = |id: usize| {
            let (value, default) = (self.qualities.relations[id].get(actor, other), self.layout.relation_defaults[id]);
            let is_float = matches!(self.world().relations[id].ty, Type::Number | Type::BNumber);
            // Zero has two signs.
            value != default && !(is_float && value != NONE && float(value) == float(default))
        };
        let mut toward_actors =
            (0..self.world().relations.len()).filter(|&id| id != RelationId::UNWELCOMING_HOMEY.index());
        other != actor
            && other != FATE
            && self.cast.actors.get(other as usize).is_some_and(|other| other.active)
            && self.cast.knows(actor, Entity::Actor(ActorId(other)))
            && toward_actors.any(differs)
    }

    /// `stage.neighbours`.
    pub(crate) fn neighbours(&self, stage: Raw) -> Vec<Raw> {
        let stages = &self.world().stages;
        let is_other = |&other: &Raw| other != stage && other != NOWHERE && stage != NOWHERE;
        let mut found: Vec<Raw> = if stages.iter().any(|each| !each.exits.is_empty()) {
            stages[stage as usize].exits.iter().map(|(_, to)| to.0).filter(is_other).collect()
        } else {
            let mut others: Vec<Raw> = (0..stages.len() as Raw).filter(is_other).collect();
            others.sort_by(|&a, &b| self.distance(stage, a).total_cmp(&self.distance(stage, b)));
            others.truncate(NEAREST_STAGES);
            others
        };
        found.sort_unstable();
        found.dedup();
        found
    }
}
