//! The numbers of a story in bulk: how they start, and which of them have changed.

use dramaturg_world::{RelationId, TraitId, TraitSort, Type, VariableId};

use super::Probe;
use crate::facts::{Aspect, Facts, Grid, Layout};
use crate::raw::Raw;
use crate::story::World;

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
    /// For each trait, the position in `all` of its first key's gauge, if it has one.
    traits: Vec<Option<usize>>,
    /// Each mood's column, and its gauge.
    moods: Vec<(usize, usize)>,
    /// As for traits, for each variable, and for each grid of relations and of perceptions.
    variables: Vec<Option<usize>>,
    relations: Vec<Option<usize>>,
    perceptions: Vec<Option<usize>>,
}

/// Whoever counts what a story has changed. A gauge is given by its position.
pub trait Changes {
    /// A first and a present value that differ.
    fn add(&mut self, gauge: usize, old: Raw, new: Raw);
    /// The first and present values of a mood, whether or not they differ. A NaN is `none`.
    fn add_moods(&mut self, gauge: usize, values: impl Iterator<Item = (f32, f32)>);
}

impl Gauges {
    pub fn of(world: &World) -> Self {
        let start = &world.program.start.facts;
        let mut gauges = Self {
            all: list(&start.layout),
            traits: vec![None; start.layout.traits.len()],
            moods: Vec::new(),
            variables: vec![None; start.variables.len()],
            relations: vec![None; start.qualities.relations.len()],
            perceptions: vec![None; start.qualities.perceptions.len()],
        };
        for (at, &gauge) in gauges.all.iter().enumerate() {
            match gauge {
                Gauge::Variable(id) => gauges.variables[id.index()] = Some(at),
                Gauge::Trait(id, key) => {
                    gauges.traits[id.index()] = Some(at - key as usize);
                    let layout = &start.layout.traits[id.index()];
                    gauges.moods.extend((layout.sort == TraitSort::Mood).then(|| (layout.position(0, key.into()), at)));
                }
                Gauge::Relation(id) => gauges.relations[id.index()] = Some(at),
                Gauge::Perception(id) => gauges.perceptions[start.layout.traits[id.index()].grid(0)] = Some(at),
            }
        }
        gauges
    }
}

fn list(layout: &Layout) -> Vec<Gauge> {
    let is_measurable = |ty: &Type| matches!(ty, Type::Number | Type::BNumber | Type::Bool);
    let mut gauges = Vec::new();
    for (id, each) in (0..).map(TraitId).zip(&layout.world.traits).filter(|(_, each)| is_measurable(&each.ty)) {
        let laid_out = &layout.traits[id.index()];
        gauges.extend((0..laid_out.keys).map(|key| Gauge::Trait(id, key as u32)));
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
        let start = &self.program.start.facts;
        let grid = match gauge {
            Gauge::Variable(id) => return visit(start.variables[id.index()], 1),
            Gauge::Trait(id, key) => {
                return owners(start, id)
                    .for_each(|owner| visit(start.truth(Aspect::Trait { id, owner, key: key.into() }), 1));
            }
            Gauge::Relation(id) => &start.qualities.relations[id.index()],
            Gauge::Perception(id) => perceptions(start, id),
        };
        let cast = start.cast.actors.len() as u64 - 1;
        let others = if is_toward_stages(gauge) { start.cast.stages.len() as u64 - 1 } else { cast.saturating_sub(1) };
        let (default, exceptions) = (grid.default_value(), grid.exceptions());
        let exceptions = exceptions.filter(|&(row, column, _)| counts(gauge, row, column));
        let told = exceptions.inspect(|&(.., value)| visit(value, 1)).count() as u64;
        visit(default, cast * others - told);
    }

    /// Whatever was spawned has no first value, and is left out.
    #[inline]
    pub fn count_changes(&self, gauges: &Gauges, changes: &mut impl Changes) {
        let (start, now) = (&self.program.start.facts, &self.state.facts);
        let gauge_of = |sort: TraitSort, at: usize| {
            let Some(Aspect::Trait { id, owner, key }) = now.layout.aspect_at(sort, at) else { return None };
            Some(gauges.traits[id.index()].filter(|_| owner != 0 || sort == TraitSort::Prop)? + key as usize)
        };
        let (old, new) = (&start.qualities, &now.qualities);
        let (old_moods, new_moods) = (old.moods.if_small().as_flattened(), new.moods.if_small().as_flattened());
        if now.layout.policy.moods_relax || new_moods.is_empty() {
            for at in (0..4 * old.moods.len()).filter(|&at| start.mood(at) != now.mood(at)) {
                let gauge = gauge_of(TraitSort::Mood, at);
                gauge.into_iter().for_each(|gauge| changes.add(gauge, start.mood(at), now.mood(at)));
            }
        } else {
            let (stride, new_moods) = (old_moods.len() / start.cast.actors.len(), &new_moods[..old_moods.len()]);
            for &(column, gauge) in &gauges.moods {
                // Fate's come first.
                let positions = std::iter::successors(Some(stride + column), |at| Some(at.wrapping_add(stride)));
                changes.add_moods(gauge, positions.map_while(|at| Some((*old_moods.get(at)?, new_moods[at]))));
            }
        }
        for sort in [TraitSort::Actor, TraitSort::Prop, TraitSort::Stage] {
            let (old, new) = (old.table(sort), new.table(sort));
            if !new.is_as_marked(old) {
                new.for_each_difference(old, |at| {
                    let gauge = gauge_of(sort, at).filter(|_| at < old.len());
                    gauge.into_iter().for_each(|gauge| changes.add(gauge, old[at], new[at]))
                });
            }
        }
        now.variables.for_each_difference(&start.variables, |at| {
            gauges.variables[at]
                .into_iter()
                .for_each(|gauge| changes.add(gauge, start.variables[at], now.variables[at]));
        });
        let relations = (&gauges.relations, &old.relations, &new.relations);
        for (positions, old, new) in [relations, (&gauges.perceptions, &old.perceptions, &new.perceptions)] {
            new.for_each_touched(|at| {
                let (Some(position), old, new) = (positions[at], &old[at], &new[at]) else { return };
                if new.is_as_marked(old) {
                    return;
                }
                new.for_each_change(old, |row, column, old, new| {
                    let (gauge, cast) = (gauges.all[position], start.cast.actors.len() as Raw);
                    if counts(gauge, row, column) && row < cast && (column < cast || is_toward_stages(gauge)) {
                        changes.add(position, old, new);
                    }
                });
            });
        }
    }
}

fn owners(facts: &Facts, id: TraitId) -> std::ops::Range<Raw> {
    let layout = &facts.layout.traits[id.index()];
    Raw::from(layout.sort != TraitSort::Prop)..facts.owners(layout)
}

#[inline]
fn perceptions(facts: &Facts, id: TraitId) -> &Grid {
    &facts.qualities.perceptions[facts.layout.traits[id.index()].grid(0)]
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
