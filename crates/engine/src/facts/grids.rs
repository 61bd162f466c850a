//! A grid for each relation or trait, of which a story writes few.

use std::ops::{Deref, Index, IndexMut};

use super::Grid;
use crate::collections::Store;

#[derive(Clone, Debug)]
pub(crate) struct Grids {
    all: Box<[Grid]>,
    /// A bit for each that may have been written since the story's start. Those 64 apart share one.
    touched: u64,
}

impl Grids {
    /// Takes them as they are for the start of every story.
    pub(crate) fn settle(&mut self) {
        self.touched = 0;
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Grid> {
        self.touched = u64::MAX;
        self.all.iter_mut()
    }

    /// Visits the position of each that may differ from the start's.
    #[inline(always)]
    pub(crate) fn for_each_touched(&self, visit: impl FnMut(usize)) {
        for_each_position(self.touched, self.all.len(), visit);
    }
}

#[inline(always)]
fn for_each_position(mut bits: u64, length: usize, mut visit: impl FnMut(usize)) {
    while bits != 0 {
        let mut at = bits.trailing_zeros() as usize;
        while at < length {
            visit(at);
            at += 64;
        }
        bits &= bits - 1;
    }
}

impl FromIterator<Grid> for Grids {
    fn from_iter<I: IntoIterator<Item = Grid>>(grids: I) -> Self {
        Self { all: grids.into_iter().collect(), touched: 0 }
    }
}

impl Deref for Grids {
    type Target = [Grid];

    #[inline(always)]
    fn deref(&self) -> &[Grid] {
        &self.all
    }
}

impl Index<usize> for Grids {
    type Output = Grid;

    #[inline(always)]
    fn index(&self, at: usize) -> &Grid {
        &self.all[at]
    }
}

impl IndexMut<usize> for Grids {
    #[inline(always)]
    fn index_mut(&mut self, at: usize) -> &mut Grid {
        self.touched |= 1_u64.rotate_left(at as u32);
        &mut self.all[at]
    }
}

impl Store for Grids {
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        for_each_position(self.touched, self.all.len(), |at| self.all[at].roll_back(&mark.all[at]));
        self.touched = mark.touched;
    }

    fn bytes(&self) -> usize {
        self.all.iter().map(Store::bytes).sum()
    }

    fn changes(&self) -> usize {
        self.all.iter().fold(0, |sum, each| sum.wrapping_add(each.changes()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn grids_that_share_a_bit_are_all_rolled_back() {
        let mut start: Grids = (0..150).map(|_| Grid::new(2, 2, 0, &mut 4)).collect();
        start[5].set(0, 0, 7);
        start.settle();
        let mut grids = start.clone();
        grids[3].set(0, 0, 1);
        let mark = grids.clone();
        [3, 5, 67, 149].into_iter().for_each(|at| grids[at].set(0, 0, 2));
        let values = |grids: &Grids| [3, 5, 67, 149].map(|at| grids[at].get(0, 0));
        grids.roll_back(&mark);
        assert_eq!(values(&grids), [1, 7, 0, 0]);
        grids.roll_back(&start);
        assert_eq!(values(&grids), [0, 7, 0, 0]);
    }
}
