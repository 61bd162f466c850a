//! How a world's numbers are spread when its stories end.
//!
//! Only what a story has changed is counted, so a crowd that stood by costs next to nothing.

use std::collections::BTreeMap;

use dramaturg_engine::World;
use dramaturg_engine::tooling::{self, Changes, Gauge, Gauges, NONE, Probe, Raw, float, number, wide};
use dramaturg_world::{Name, Storyworld, Type};

use super::census::{Mark, Tally};
use crate::report::{Histogram, Scale};

/// In hundredths, how far out a bnumber counts as stuck at its limit.
const EXTREME: u8 = 95;

/// One gauge, over all stories so far.
pub(super) struct Drift {
    pub(super) gauge: Gauge,
    pub(super) scale: Scale,
    pub(super) changed: Tally,
    pub(super) extreme: Tally,
    /// How many more values have ended in each bin than started there: one for each value of a byte, from −1 up, and the rest.
    near: [i64; 256],
    far: BTreeMap<i64, i64>,
}

/// What is measured, and the type of its values.
pub(super) fn declaration(world: &Storyworld, gauge: Gauge) -> (&Name, &Type) {
    match gauge {
        Gauge::Variable(id) => (&world.variables[id.index()].name, &world.variables[id.index()].ty),
        Gauge::Trait(id, _) | Gauge::Perception(id) => (&world.traits[id.index()].name, &world.traits[id.index()].ty),
        Gauge::Relation(id) => (&world.relations[id.index()].name, &world.relations[id.index()].ty),
    }
}

/// A bnumber's position among the bins from −1 to 1.
#[inline(always)]
fn near_bin(value: f32) -> u8 {
    // Rounding by hand spares a call on processors without an instruction for it.
    (value * 100.0 + 100.5) as u8
}

/// Every gauge's drift, at the end of one story.
pub(super) struct Drifts<'a> {
    pub(super) all: &'a mut [Drift],
    pub(super) end: Mark,
}

impl Changes for Drifts<'_> {
    #[inline(always)]
    fn add(&mut self, gauge: usize, old: Raw, new: Raw) {
        let drift = &mut self.all[gauge];
        drift.changed.add(1, || self.end);
        if drift.scale != Scale::Bnumber || old == NONE || new == NONE {
            drift.shift_other(old, new);
        } else {
            drift.shift_bnumber(float(old), float(new), &self.end);
        }
    }

    #[inline(always)]
    fn add_moods(&mut self, gauge: usize, values: impl Iterator<Item = (f32, f32)>) {
        let (drift, mut changed) = (&mut self.all[gauge], 0);
        for (old, new) in values.filter(|(old, new)| old.to_bits() != new.to_bits()) {
            changed += 1;
            match old.partial_cmp(&new) {
                Some(_) => drift.shift_bnumber(old, new, &self.end),
                None => drift.shift_other(number(old), number(new)),
            }
        }
        drift.changed.add(changed, || self.end);
    }
}

impl Drift {
    pub(super) fn all_of(world: &World, gauges: &Gauges) -> Vec<Self> {
        let drift = |gauge| {
            let scale = match declaration(tooling::storyworld(world), gauge) {
                (_, Type::BNumber) => Scale::Bnumber,
                (_, Type::Bool) => Scale::Bool,
                _ => Scale::Number,
            };
            let (changed, extreme) = Default::default();
            Self { gauge, scale, changed, extreme, near: [0; 256], far: BTreeMap::new() }
        };
        gauges.all.iter().copied().map(drift).collect()
    }

    #[inline(always)]
    fn shift_bnumber(&mut self, old: f32, new: f32, end: &Mark) {
        let (old, new) = (near_bin(old), near_bin(new));
        self.near[usize::from(old)] -= 1;
        self.near[usize::from(new)] += 1;
        if new.abs_diff(100) >= EXTREME && old.abs_diff(100) < EXTREME {
            self.extreme.add(1, || *end);
        }
    }

    #[inline(never)]
    fn shift_other(&mut self, old: Raw, new: Raw) {
        self.shift(self.bin(old), -1);
        self.shift(self.bin(new), 1);
    }

    /// The values at the start and at the end of so many stories.
    pub(super) fn histograms(&self, probe: &Probe, runs: u64) -> (Histogram, Histogram) {
        let mut start = Histogram::default();
        probe.for_each_start(self.gauge, |value, count| {
            self.bin(value).into_iter().for_each(|bin| start.add(bin, count.saturating_mul(runs)));
        });
        let moved =
            |bin: i64, change: i64| (bin, start.0.get(&bin).map_or(0, |&count| count).saturating_add_signed(change));
        let near = (-100..).zip(self.near).filter(|&(_, change)| change != 0).map(|(bin, change)| moved(bin, change));
        let far = self.far.iter().map(|(&bin, &change)| moved(bin, change));
        let is_still = |bin: i64| match self.near.get(bin.wrapping_add(100) as usize) {
            Some(&change) => change == 0,
            None => !self.far.contains_key(&bin),
        };
        let still = start.0.iter().map(|(&bin, &count)| (bin, count)).filter(|&(bin, _)| is_still(bin));
        let end = Histogram(near.chain(far).chain(still).filter(|&(_, count)| count > 0).collect());
        (start, end)
    }

    #[inline(always)]
    fn bin(&self, value: Raw) -> Option<i64> {
        match self.scale {
            _ if value == NONE => None,
            Scale::Bool => Some(100 * value as i64),
            Scale::Bnumber => Some(i64::from(near_bin(float(value))) - 100),
            Scale::Number => Some(Histogram::bin_of((wide(value) * 100.0).round() as i64)),
        }
    }

    #[inline(always)]
    fn shift(&mut self, bin: Option<i64>, by: i64) {
        let Some(bin) = bin else { return };
        match self.near.get_mut(bin.wrapping_add(100) as usize) {
            Some(count) => *count += by,
            None => *self.far.entry(bin).or_default() += by,
        }
    }
}
