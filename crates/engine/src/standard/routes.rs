//! Ways from stage to stage.

use std::collections::VecDeque;
use std::sync::Arc;

use dramaturg_world::limits;

use crate::collections::SharedMap;
use crate::raw::{NOWHERE, Raw, ToRaw};
use crate::script::State;

/// Routes that are remembered at once, before the atlas starts afresh.
const REMEMBERED: usize = 2_000_000;

#[derive(Clone, Copy, Debug)]
pub(super) struct Route {
    /// The first stage on the way.
    pub(super) next: Raw,
    /// The journey times of all its legs.
    pub(super) minutes: u32,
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
        let stages = &state.facts.layout.world.stages;
        if !state.facts.layout.has_exits {
            return Some(Route { next: to, minutes: journey_time(state, from, to) });
        }
        if self.map_changes != state.indexes.whereabouts.map_changes || self.routes.len() * stages.len() > REMEMBERED {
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
        stages
            .filter(|&to| to == from || self.route(state, from, to).is_some_and(|route| route.minutes <= minutes))
            .collect()
    }
}

/// Breadth first, so each route has the fewest exits, and the first declared on a tie.
fn routes_from(state: &mut State, from: Raw) -> Vec<Option<Route>> {
    let stages = &state.facts.layout.world.stages;
    let mut routes: Vec<Option<Route>> = vec![None; stages.len()];
    let mut frontier = VecDeque::from([from]);
    while let Some(stage) = frontier.pop_front() {
        for &(_, to) in &stages[stage as usize].exits {
            if to.raw() != from && to.raw() != NOWHERE && routes[to.index()].is_none() {
                let so_far = routes[stage as usize].unwrap_or(Route { next: to.raw(), minutes: 0 });
                routes[to.index()] = Some(Route {
                    minutes: so_far.minutes.saturating_add(journey_time(state, stage, to.raw())),
                    ..so_far
                });
                frontier.push_back(to.raw());
            }
        }
    }
    state.spend(20 * routes.len());
    routes
}
