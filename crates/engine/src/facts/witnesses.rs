//! Who witnessed an event.

use crate::collections::{Runs, Span};
use crate::raw::Raw;

/// A bit for each actor, while all are among the first 32. Otherwise a sorted run, which events tend to share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Witnesses(Span);

const BITS: Raw = u32::BITS as Raw;

impl Default for Witnesses {
    fn default() -> Self {
        Self::of_bits(0)
    }
}

impl Witnesses {
    /// They take the place of the length of a run that is nowhere.
    #[inline(always)]
    fn of_bits(bits: u32) -> Self {
        Self(Span::elsewhere(bits as usize))
    }

    #[inline(always)]
    fn bits(self) -> Option<u32> {
        self.0.is_elsewhere().then_some(self.0.length)
    }

    /// These sorted actors. They share the run of `likely` if it holds just them.
    pub(super) fn new(actors: &[Raw], likely: Self, runs: &mut Runs<Raw>) -> Self {
        if actors.last().is_none_or(|&last| last < BITS) {
            Self::of_bits(actors.iter().fold(0, |bits, actor| bits | 1 << actor))
        } else if likely.bits().is_none() && runs.get(likely.0) == actors {
            likely
        } else {
            Self(runs.push(actors))
        }
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.bits().map_or(self.0.length, u32::count_ones) as usize
    }

    #[inline(always)]
    pub(super) fn contains(self, actor: Raw, runs: &Runs<Raw>) -> bool {
        match self.bits() {
            Some(bits) => actor < BITS && bits >> actor & 1 != 0,
            None => match runs.get(self.0) {
                few if few.len() <= 8 => few.iter().find(|&&witness| witness >= actor) == Some(&actor),
                many => many.binary_search(&actor).is_ok(),
            },
        }
    }

    #[inline]
    pub(super) fn iter(self, runs: &Runs<Raw>) -> Actors<'_> {
        let listed = if self.bits().is_some() { &[] } else { runs.get(self.0) };
        Actors { bits: self.bits().unwrap_or(0), listed: listed.iter() }
    }

    /// No other event may share their run.
    #[inline(always)]
    pub(super) fn add(&mut self, actor: Raw, runs: &mut Runs<Raw>) {
        match self.bits() {
            Some(bits) if actor < BITS => *self = Self::of_bits(bits | 1 << actor),
            _ => self.add_to_run(actor, runs),
        }
    }

    #[inline(never)]
    fn add_to_run(&mut self, actor: Raw, runs: &mut Runs<Raw>) {
        if let Some(bits) = self.bits() {
            self.0 = runs.begin();
            Actors { bits, listed: [].iter() }.for_each(|earlier| runs.insert(&mut self.0, earlier));
        }
        runs.insert(&mut self.0, actor);
    }
}

/// Witnesses in order.
pub(crate) struct Actors<'a> {
    bits: u32,
    listed: std::slice::Iter<'a, Raw>,
}

impl Actors<'_> {
    #[inline(always)]
    fn take_bit(&mut self, position: u32) -> Option<Raw> {
        self.bits ^= 1 << position;
        Some(position.into())
    }
}

impl Iterator for Actors<'_> {
    type Item = Raw;

    #[inline(always)]
    fn next(&mut self) -> Option<Raw> {
        if self.bits == 0 { self.listed.next().copied() } else { self.take_bit(self.bits.trailing_zeros()) }
    }
}

impl DoubleEndedIterator for Actors<'_> {
    #[inline(always)]
    fn next_back(&mut self) -> Option<Raw> {
        if self.bits == 0 { self.listed.next_back().copied() } else { self.take_bit(self.bits.ilog2()) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::dice::Dice;
    use crate::raw::NONE;

    #[test]
    fn they_are_a_sorted_set_in_either_form() {
        let mut runs = Runs::default();
        for seed in 0..300 {
            let (mut dice, mut added, mut set) = (Dice::new(seed), Witnesses::default(), BTreeSet::new());
            let cast = [5, 32, 33, 70][dice.pick(4)];
            for _ in 0..dice.pick(60) {
                let actor = dice.pick(cast) as Raw;
                if set.insert(actor) {
                    added.add(actor, &mut runs);
                }
            }
            let sorted = Vec::from_iter(set.iter().copied());
            for witnesses in [added, Witnesses::new(&sorted, Witnesses::of_bits(seed as u32), &mut runs)] {
                assert_eq!((Vec::from_iter(witnesses.iter(&runs)), witnesses.len()), (sorted.clone(), set.len()));
                assert!(witnesses.iter(&runs).rev().eq(sorted.iter().rev().copied()));
                assert!((0..100).chain([NONE]).all(|actor| witnesses.contains(actor, &runs) == set.contains(&actor)));
            }
        }
    }
}
