//! A set of small numbers.

use super::Store;
use crate::raw::Raw;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BitSet(Vec<u64>);

impl BitSet {
    #[inline(always)]
    pub(crate) fn contains(&self, member: Raw) -> bool {
        self.0.get((member / 64) as usize).is_some_and(|bits| bits >> (member % 64) & 1 != 0)
    }

    #[inline]
    pub(crate) fn insert(&mut self, member: Raw) {
        let at = (member / 64) as usize;
        if at >= self.0.len() {
            self.0.resize(at + 1, 0);
        }
        self.0[at] |= 1 << (member % 64);
    }

    #[inline]
    pub(crate) fn remove(&mut self, member: Raw) {
        self.0.get_mut((member / 64) as usize).into_iter().for_each(|bits| *bits &= !(1 << (member % 64)));
    }

    /// The least member that is at least `from`.
    #[inline]
    pub(crate) fn next(&self, from: Raw) -> Option<Raw> {
        let mut at = (from / 64) as usize;
        let mut bits = self.0.get(at)? & (u64::MAX << (from % 64));
        while bits == 0 {
            at += 1;
            bits = *self.0.get(at)?;
        }
        Some(at as Raw * 64 + Raw::from(bits.trailing_zeros()))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Raw> {
        std::iter::successors(self.next(0), |&last| self.next(last + 1))
    }
}

impl FromIterator<Raw> for BitSet {
    fn from_iter<I: IntoIterator<Item = Raw>>(members: I) -> Self {
        let mut set = Self::default();
        members.into_iter().for_each(|member| set.insert(member));
        set
    }
}

impl Store for BitSet {
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        self.0.clone_from(&mark.0);
    }
}
