//! The stages around each stage.

use dramaturg_world::NEAREST_STAGES;

use crate::facts::Facts;
use crate::raw::{NOWHERE, Raw, ToRaw};

/// Empty until it is first needed, and again whenever a stage has moved.
#[derive(Clone, Default)]
pub(crate) struct Neighbours {
    lists: Vec<Box<[Raw]>>,
}

impl Neighbours {
    /// `None` until they have been found.
    #[inline]
    pub(crate) fn of(&self, stage: Raw) -> Option<&[Raw]> {
        self.lists.get(stage as usize).map(|list| &**list)
    }

    /// Finds every stage's, and adds the stages looked at to `work`.
    pub(crate) fn find(facts: &Facts, work: &mut usize) -> Self {
        let mut lists: Vec<Vec<Raw>> = if facts.layout.has_exits {
            facts.world().stages.iter().map(|stage| stage.exits.iter().map(|(_, to)| to.raw()).collect()).collect()
        } else {
            nearest(facts, work)
        };
        for (stage, list) in (0..).zip(&mut lists) {
            list.retain(|&other| other != stage && other != NOWHERE && stage != NOWHERE);
            list.sort_unstable();
            list.dedup();
        }
        Self { lists: lists.into_iter().map(Vec::into_boxed_slice).collect() }
    }
}

/// Sweeps outward from each stage along the map's longer side, until the rest are too far along that alone.
fn nearest(facts: &Facts, work: &mut usize) -> Vec<Vec<Raw>> {
    let cast = &facts.cast;
    let extent = |side: fn(&crate::facts::StageState) -> f64| {
        let places = cast.stages.iter_from(1).map(side);
        places.clone().fold(f64::NEG_INFINITY, f64::max) - places.fold(f64::INFINITY, f64::min)
    };
    let is_wide = extent(|stage| stage.x) >= extent(|stage| stage.y);
    // Adding 0 makes −0 tie with 0.
    let place = |stage: Raw| {
        let stage = &cast.stages[stage as usize];
        if is_wide { (stage.x + 0.0, stage.y + 0.0) } else { (stage.y + 0.0, stage.x + 0.0) }
    };
    let mut stages: Vec<Raw> = (NOWHERE + 1..cast.stages.len() as Raw).collect();
    stages.sort_by(|&a, &b| place(a).0.total_cmp(&place(b).0).then(place(a).1.total_cmp(&place(b).1)));
    // Of many on one spot, only the first few can be anyone's nearest.
    let spots = stages.chunk_by(|&a, &b| place(a) == place(b));
    let candidates: Vec<Raw> = spots.flat_map(|spot| spot.iter().take(NEAREST_STAGES + 1).copied()).collect();

    let mut lists = vec![Vec::new(); cast.stages.len()];
    for &stage in &stages {
        let (west, east) = candidates.split_at(candidates.partition_point(|&other| place(other) < place(stage)));
        let (mut west, mut east) = (west.iter().rev().peekable(), east.iter().peekable());
        let gap = |other: Option<&&Raw>| other.map_or(f64::INFINITY, |&&other| (place(other).0 - place(stage).0).abs());
        let mut best: Vec<(f64, Raw)> = Vec::new();
        while let Some(&other) = if gap(west.peek()) < gap(east.peek()) { west.next() } else { east.next() } {
            if best.get(NEAREST_STAGES - 1).is_some_and(|&(farthest, _)| gap(Some(&&other)) > farthest) {
                break;
            } else if other != stage {
                let found = (cast.distance(stage, other), other);
                best.insert(best.partition_point(|&each| each < found), found);
                best.truncate(NEAREST_STAGES);
                *work += 1;
            }
        }
        lists[stage as usize] = best.into_iter().map(|(_, other)| other).collect();
    }
    lists
}
