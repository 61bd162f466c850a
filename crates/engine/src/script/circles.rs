//! Whom an actor is acquainted with, and which stages lie around a stage.

use dramaturg_world::{ActorId, Entity, RelationId};

use super::State;
use crate::facts::{Facts, Grid};
use crate::indexes::Neighbours;
use crate::raw::{FATE, Raw, wide};

fn toward_actors(facts: &Facts) -> impl Iterator<Item = &Grid> {
    let grids = facts.qualities.relations.iter().enumerate();
    grids.filter(|&(id, _)| id != RelationId::UNWELCOMING_HOMEY.index()).map(|(_, grid)| grid)
}

/// Zero has two signs.
fn differs(value: Raw, grid: &Grid) -> bool {
    value != grid.default_value() && wide(value) != wide(grid.default_value())
}

fn could_be_acquainted(facts: &Facts, actor: Raw, other: Raw) -> bool {
    other != actor
        && other != FATE
        && facts.cast.actors.get(other as usize).is_some_and(|other| other.active)
        && facts.cast.knows(actor, Entity::Actor(ActorId(other as u32)))
}

impl State {
    /// Whether `other` is in `actor.acquaintances`.
    pub(super) fn is_acquainted(&self, actor: Raw, other: Raw) -> bool {
        let facts = &self.facts;
        could_be_acquainted(facts, actor, other)
            && toward_actors(facts).any(|grid| differs(grid.get(actor, other), grid))
    }

    /// Puts `actor.acquaintances` on the stack.
    pub(super) fn push_acquaintances(&mut self, actor: Raw) {
        let (facts, stack) = (&self.facts, &mut self.machine.stack);
        let start = stack.len();
        for grid in toward_actors(facts) {
            grid.row(actor).filter(|&(_, value)| differs(value, grid)).for_each(|(other, _)| stack.push(other));
        }
        let (listed, mut end) = (stack.len(), start);
        // Each row is in order, and this sort merges such runs.
        stack[start..].sort();
        for at in start..listed {
            if (end == start || stack[end - 1] != stack[at]) && could_be_acquainted(facts, actor, stack[at]) {
                stack[end] = stack[at];
                end += 1;
            }
        }
        stack.truncate(end);
        self.spend(listed - start);
    }

    /// Puts `stage.neighbours` on the stack.
    pub(crate) fn push_neighbours(&mut self, stage: Raw) {
        if self.indexes.neighbours.of(stage).is_none() {
            let mut work = self.facts.cast.stages.len();
            *self.indexes.neighbours = Neighbours::find(&self.facts, &mut work);
            self.spend(4 * work);
        }
        self.machine.stack.extend_from_slice(self.indexes.neighbours.of(stage).unwrap_or_default());
    }
}
