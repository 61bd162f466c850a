//! Ways from stage to stage.

use std::collections::VecDeque;

use dramaturg_world::limits;

use crate::raw::{Map, NOWHERE, Raw};
use crate::state::State;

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
    has_exits: Option<bool>,
    /// From each stage asked about so far, to every stage.
    routes: Map<Raw, Vec<Option<Route>>>,
    map_changes: u64,
}

/// The time for one leg: the straight line, rounded, and at least a minute.
pub(super) fn journey_time(state: &State, from: Raw, to: Raw) -> u32 {
    (libm::round(state.distance(from, to)) as u32).clamp(1, limits::MINUTES)
}

impl Atlas {
    /// The way to another stage, if there is one.
    pub(super) fn route(&mut self, state: &mut State, from: Raw, to: Raw) -> Option<Route> {
        if from == to || from == NOWHERE || to == NOWHERE {
            return None;
        }
        state.spend(5);
        let stages = &state.layout.world.stages;
        if !*self.has_exits.get_or_insert_with(|| stages.iter().any(|stage| !stage.exits.is_empty())) {
            return Some(Route { next: to, minutes: journey_time(state, from, to) });
        }
        if self.map_changes != state.cast.map_changes || self.routes.len() * stages.len() > REMEMBERED {
            self.routes.clear();
            self.map_changes = state.cast.map_changes;
        }
        self.routes.entry(from).or_insert_with(|| routes_from(state, from))[to as usize]
    }

    /// The stages at most so many minutes' travel away, in order, this one among them.
    pub(super) fn within(&mut self, state: &mut State, from: Raw, minutes: u32) -> Vec<Raw> {
        let stages = NOWHERE + 1..state.cast.stages.len() as Raw;
        stages
            .filter(|&to| to == from || self.route(state, from, to).is_some_and(|route| route.minutes <= minutes))
            .collect()
    }
}

/// Breadth first, so each route has the fewest exits, and the first declared on a tie.
fn routes_from(state: &mut State, from: Raw) -> Vec<Option<Route>> {
    let stages = &state.layout.world.stages;
    let mut routes: Vec<Option<Route>> = vec![None; stages.len()];
    let mut frontier = VecDeque::from([from]);
    while let Some(stage) = frontier.pop_front() {
        for &(_, to) in &stages[stage as usize].exits {
            if to.0 != from && to.0 != NOWHERE && routes[to.index()].is_none() {
                let so_far = routes[stage as usize].unwrap_or(Route { next: to.0, minutes: 0 });
                routes[to.index()] =
                    Some(Route { minutes: so_far.minutes.saturating_add(journey_time(state, stage, to.0)), ..so_far });
                frontier.push_back(to.0);
            }
        }
    }
    state.spend(20 * routes.len());
    routes
}
