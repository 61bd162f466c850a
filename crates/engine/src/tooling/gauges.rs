//! The numbers of a story in bulk: how they start, and which of them have changed.

use dramaturg_world::{RelationId, TraitId, TraitSort, Type, VariableId};

use super::Probe;
use crate::World;
use crate::raw::Raw;
use crate::state::{Aspect, Grid, State};

/// A number, bnumber or bool that every owner has. Fate and Nowhere are left out, and so is how
/// anyone stands toward himself.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gauge {
    Variable(VariableId),
    /// With its key, or 0.
    Trait(TraitId, u32),
    Relation(RelationId),
    /// How actors see one another, under rules that store every perception.
    Perception(TraitId),
}

/// A world's gauges.
pub fn gauges(world: &World) -> Vec<Gauge> {
    let layout = &world.program.layout;
    let is_measurable = |ty: &Type| matches!(ty, Type::Number | Type::BNumber | Type::Bool);
    let mut gauges = Vec::new();
    for (id, each) in (0..).map(TraitId).zip(&layout.world.traits).filter(|(_, each)| is_measurable(&each.ty)) {
        let laid_out = &layout.traits[id.index()];
        gauges.extend((0..laid_out.keys).map(|key| Gauge::Trait(id, key)));
        if layout.policy.stores_all_perceptions && laid_out.has_views && each.sort == TraitSort::Actor {
            gauges.push(Gauge::Perception(id));
        }
    }
    let relations = (0..).map(RelationId).zip(&layout.world.relations);
    gauges.extend(relations.filter(|(_, each)| is_measurable(&each.ty)).map(|(id, _)| Gauge::Relation(id)));
    let variables = (0..).map(VariableId).zip(&layout.world.variables);
    gauges.extend(variables.filter(|(_, each)| is_measurable(&each.ty)).map(|(id, _)| Gauge::Variable(id)));
    gauges
}

impl Probe<'_> {
    /// Calls `visit` with the values that a gauge has when a story starts, and how many have each.
    pub fn for_each_start(&self, gauge: Gauge, mut visit: impl FnMut(Raw, u64)) {
        let start = &self.program.start;
        let grid = match gauge {
            Gauge::Variable(id) => return visit(start.variables[id.index()], 1),
            Gauge::Trait(id, key) => {
                return owners(start, id).for_each(|owner| visit(start.truth(Aspect::Trait { id, owner, key }), 1));
            }
            Gauge::Relation(id) => &start.qualities.relations[id.index()],
            Gauge::Perception(id) => perceptions(start, id),
        };
        let cast = start.cast.actors.len() as u64 - 1;
        let others = if is_toward_stages(gauge) { start.cast.stages.len() as u64 - 1 } else { cast.saturating_sub(1) };
        let (default, exceptions) = grid.exceptions();
        let exceptions = exceptions.filter(|&(row, column, _)| counts(gauge, row, column));
        let told = exceptions.inspect(|&(.., value)| visit(value, 1)).count() as u64;
        visit(default, cast * others - told);
    }

    /// Calls `visit` with the first and the present value of each that differs.
    #[inline]
    pub fn for_each_change(&self, gauge: Gauge, mut visit: impl FnMut(Raw, Raw)) {
        let (start, state) = (&self.program.start, &*self.state);
        let mut compare = |old, new| {
            if old != new {
                visit(old, new);
            }
        };
        let (old, new) = match gauge {
            Gauge::Variable(id) => return compare(start.variables[id.index()], state.variables[id.index()]),
            Gauge::Trait(id, key) => {
                let (layout, owners) = (&state.layout.traits[id.index()], owners(state, id));
                let (old, new) = (&start.qualities.values, &state.qualities.values);
                let run = layout.position(owners.start, key)..layout.position(owners.end, key);
                if layout.relaxes || layout.stride > 1 || old[run.clone()] != new[run] {
                    for at in owners.map(|owner| layout.position(owner, key)) {
                        compare(old[at], if layout.relaxes { state.mood(at) } else { new[at] });
                    }
                }
                return;
            }
            Gauge::Relation(id) => (&start.qualities.relations[id.index()], &state.qualities.relations[id.index()]),
            Gauge::Perception(id) => (perceptions(start, id), perceptions(state, id)),
        };
        new.for_each_change(old, |row, column, old, new| {
            if counts(gauge, row, column) {
                compare(old, new);
            }
        });
    }
}

fn owners(state: &State, id: TraitId) -> std::ops::Range<Raw> {
    let layout = &state.layout.traits[id.index()];
    Raw::from(layout.sort != TraitSort::Prop)..layout.owners
}

fn perceptions(state: &State, id: TraitId) -> &Grid {
    &state.qualities.perceptions[state.layout.traits[id.index()].grid(0)]
}

fn is_toward_stages(gauge: Gauge) -> bool {
    gauge == Gauge::Relation(RelationId::UNWELCOMING_HOMEY)
}

/// Fate and Nowhere are each the first of their kind.
fn counts(gauge: Gauge, row: Raw, column: Raw) -> bool {
    row != 0 && column != 0 && (row != column || is_toward_stages(gauge))
}
