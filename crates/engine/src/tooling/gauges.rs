//! The numbers of a story in bulk: how they start, and which of them have changed.

use dramaturg_world::{RelationId, TraitId, TraitSort, Type, VariableId};

use super::Probe;
use crate::World;
use crate::program::Layout;
use crate::raw::{NONE, Raw, for_each_difference};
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

/// A world's gauges, with where a story keeps each.
#[derive(Default)]
pub struct Gauges {
    pub all: Vec<Gauge>,
    /// For each of a story's trait values and variables, a position in `all`, or `none`.
    values: Vec<u32>,
    variables: Vec<u32>,
    /// For each grid of relations, and of perceptions, likewise.
    relations: Vec<u32>,
    perceptions: Vec<u32>,
}

impl Gauges {
    pub fn of(world: &World) -> Self {
        let start = &world.program.start;
        let (all, mut values) = (list(&start.layout), vec![NONE; start.qualities.values.len()]);
        let mut variables = vec![NONE; start.variables.len()];
        let mut relations = vec![NONE; start.qualities.relations.len()];
        let mut perceptions = vec![NONE; start.qualities.perceptions.len()];
        for (at, &gauge) in (0..).zip(&all) {
            match gauge {
                Gauge::Variable(id) => variables[id.index()] = at,
                Gauge::Trait(id, key) => {
                    owners(start, id)
                        .for_each(|owner| values[start.layout.traits[id.index()].position(owner, key)] = at);
                }
                Gauge::Relation(id) => relations[id.index()] = at,
                Gauge::Perception(id) => perceptions[start.layout.traits[id.index()].grid(0)] = at,
            }
        }
        Self { all, values, variables, relations, perceptions }
    }
}

fn list(layout: &Layout) -> Vec<Gauge> {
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

    /// Calls `visit` with the position of a gauge, and a first and a present value of it that differ.
    #[inline]
    pub fn for_each_change(&self, gauges: &Gauges, mut visit: impl FnMut(usize, Raw, Raw)) {
        let (start, state) = (&self.program.start, &*self.state);
        let relaxing = state.qualities.mood_minutes.len();
        let mut compare = |gauge: u32, old, new| {
            if old != new && gauge != NONE {
                visit(gauge as usize, old, new);
            }
        };
        for (at, (&gauge, &old)) in gauges.values.iter().zip(&start.qualities.values).enumerate().take(relaxing) {
            compare(gauge, old, state.mood(at));
        }
        let rest = relaxing..state.qualities.unwritten;
        let (old, new) = (&start.qualities.values[rest.clone()], &state.qualities.values[rest]);
        for_each_difference(old, new, |at, old, new| compare(gauges.values[relaxing + at], old, new));
        for_each_difference(&start.variables, &state.variables, |at, old, new| compare(gauges.variables[at], old, new));
        let (old, new) = (&start.qualities, &state.qualities);
        let relations = (&gauges.relations, &old.relations, &new.relations);
        for (positions, old, new) in [relations, (&gauges.perceptions, &old.perceptions, &new.perceptions)] {
            for (at, new) in new.iter().enumerate().filter(|(_, grid)| grid.is_touched()) {
                let Some(&gauge) = gauges.all.get(positions[at] as usize) else { continue };
                new.for_each_change(&old[at], |row, column, old, new| {
                    if counts(gauge, row, column) {
                        compare(positions[at], old, new);
                    }
                });
            }
        }
    }
}

fn owners(state: &State, id: TraitId) -> std::ops::Range<Raw> {
    let layout = &state.layout.traits[id.index()];
    Raw::from(layout.sort != TraitSort::Prop)..layout.owners
}

#[inline]
fn perceptions(state: &State, id: TraitId) -> &Grid {
    &state.qualities.perceptions[state.layout.traits[id.index()].grid(0)]
}

#[inline]
fn is_toward_stages(gauge: Gauge) -> bool {
    gauge == Gauge::Relation(RelationId::UNWELCOMING_HOMEY)
}

/// Fate and Nowhere are each the first of their kind.
#[inline]
fn counts(gauge: Gauge, row: Raw, column: Raw) -> bool {
    row != 0 && column != 0 && (row != column || is_toward_stages(gauge))
}
