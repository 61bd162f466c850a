//! Ways from stage to stage.

use std::sync::Arc;

use dramaturg_world::limits;

use crate::collections::{Map, SharedMap};
use crate::raw::{NOWHERE, Raw, ToRaw};
use crate::script::State;

/// Routes that are remembered at once, before the atlas starts afresh.
const REMEMBERED: usize = 2_000_000;

/// A map of more stages than this is searched only as far as need be.
pub(super) const SMALL_MAP: usize = 256;

/// Stages that are tried for a goal on a large map, before all routes from there are worked out.
const NEARBY: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    /// The first stage on the way.
    pub(super) next: Raw,
    /// The journey times of all its legs.
    pub(super) minutes: u32,
    pub(super) legs: u32,
}

#[derive(Clone, Default)]
pub(super) struct Atlas {
    /// From each stage asked about so far, to every stage.
    routes: SharedMap<Raw, Arc<[Option<Route>]>>,
    map_changes: u64,
}

/// The time for one leg: the straight line, rounded, and at least a minute.
pub(super) fn journey_time(state: &State, from: Raw, to: Raw) -> u32 {
    (libm::round(state.facts.cast.distance(from, to)) as u32).clamp(1, limits::MINUTES)
}

impl Atlas {
    /// The way to another stage, if there is one.
    pub(super) fn route(&mut self, state: &mut State, from: Raw, to: Raw) -> Option<Route> {
        if from == to || from == NOWHERE || to == NOWHERE {
            return None;
        }
        state.spend(5);
        let stages = state.facts.cast.stages.len();
        if !state.facts.layout.has_exits {
            return Some(Route { next: to, minutes: journey_time(state, from, to), legs: 1 });
        }
        if stages > SMALL_MAP
            && let Some(&route) =
                explore(state, from, |found, _| !found.contains_key(&to) && found.len() < NEARBY).get(&to)
        {
            return Some(route);
        }
        if self.map_changes != state.indexes.whereabouts.map_changes || self.routes.len() * stages > REMEMBERED {
            self.routes = SharedMap::default();
            self.map_changes = state.indexes.whereabouts.map_changes;
        }
        let at = self
            .routes
            .position(&from)
            .unwrap_or_else(|| self.routes.find_or_add(from, routes_from(state, from).into()));
        self.routes.entries()[at].1[to as usize]
    }

    /// The stages at most so many minutes' travel away, in order, this one among them.
    pub(super) fn within(&mut self, state: &mut State, from: Raw, minutes: u32) -> Vec<Raw> {
        let stages = NOWHERE + 1..state.facts.cast.stages.len() as Raw;
        if state.facts.layout.has_exits && from != NOWHERE {
            // Each leg takes at least a minute.
            let found = explore(state, from, |_, legs| legs < minutes);
            let near = found.into_iter().filter(|(_, route)| route.minutes <= minutes);
            let mut near: Vec<Raw> = near.map(|(stage, _)| stage).collect();
            near.sort_unstable();
            return near;
        }
        stages
            .filter(|&to| to == from || self.route(state, from, to).is_some_and(|route| route.minutes <= minutes))
            .collect()
    }
}

fn routes_from(state: &mut State, from: Raw) -> Vec<Option<Route>> {
    let mut routes = vec![None; state.facts.cast.stages.len()];
    explore(state, from, |_, _| true).into_iter().for_each(|(to, route)| routes[to as usize] = Some(route));
    routes
}

/// Breadth first, so each route has the fewest exits, and the first declared on a tie. Before it leaves
/// a stage, it asks `goes_on` with what it has found and the number of legs to that stage.
fn explore(state: &mut State, from: Raw, goes_on: impl Fn(&Map<Raw, Route>, u32) -> bool) -> Map<Raw, Route> {
    let mut found = Map::from_iter([(from, Route { next: from, minutes: 0, legs: 0 })]);
    let (mut at, mut legs, mut end_of_ring) = (0, 0, 1);
    while let Some((&stage, &so_far)) = found.get_index(at).filter(|_| goes_on(&found, legs)) {
        for to in state.facts.layout.world.stages[stage as usize].exits.iter().map(|(_, to)| to.raw()) {
            if to != NOWHERE {
                found.entry(to).or_insert_with(|| Route {
                    next: if stage == from { to } else { so_far.next },
                    minutes: so_far.minutes.saturating_add(journey_time(state, stage, to)),
                    legs: so_far.legs + 1,
                });
            }
        }
        at += 1;
        if at == end_of_ring {
            (legs, end_of_ring) = (legs + 1, found.len());
        }
    }
    state.spend(20 * found.len());
    found
}
