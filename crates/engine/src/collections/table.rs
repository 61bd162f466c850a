//! A vector that is copied while it is small, and shared in chunks once it is large.

use std::hint::cold_path;
use std::mem::needs_drop;
use std::ops::{Index, IndexMut};

use super::chunks::Chunks;
use super::{Chunk, Store, for_each_difference, unshared};

#[derive(Clone, Debug)]
pub(crate) struct Table<T> {
    /// All the entries, or none once they are in chunks.
    flat: Vec<T>,
    /// The last is padded with copies of one entry.
    chunks: Chunks<T>,
    chunked: usize,
    /// How often an entry has been written in place.
    writes: usize,
}

impl<T> Default for Table<T> {
    fn default() -> Self {
        Self { flat: Vec::new(), chunks: Chunks::default(), chunked: 0, writes: 0 }
    }
}

impl<T: Clone> Table<T> {
    /// Entries that own memory are dear to copy, so fewer of them are copied at a time.
    const LONGEST_FLAT: usize = match (needs_drop::<T>(), size_of::<T>()) {
        (true, _) => 128,
        (false, ..=8) => 4096,
        (false, _) => 1024,
    };
    const CHUNK: usize = Self::LONGEST_FLAT / 4;

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.flat.len() + self.chunked
    }

    #[inline(always)]
    pub(crate) fn get(&self, at: usize) -> Option<&T> {
        if at < self.flat.len() {
            Some(&self.flat[at])
        } else if at < self.chunked {
            Some(self.chunked_entry(at))
        } else {
            None
        }
    }

    /// A call here would make every reader save its registers. On the web, size matters more.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn chunked_entry(&self, at: usize) -> &T {
        cold_path();
        debug_assert!(at < self.chunked);
        &self.chunks[at / Self::CHUNK][at % Self::CHUNK]
    }

    /// All the entries of a small table, and none of a large one.
    #[inline(always)]
    pub(crate) fn if_small(&self) -> &[T] {
        &self.flat
    }

    #[inline(always)]
    pub(crate) fn if_small_mut(&mut self) -> &mut [T] {
        self.writes = self.writes.wrapping_add(1);
        &mut self.flat
    }

    /// There has to be one.
    #[inline(always)]
    pub(crate) fn last_mut(&mut self) -> &mut T {
        self.writes = self.writes.wrapping_add(1);
        match self.flat.len() {
            0 => self.chunked_entry_mut(self.chunked - 1),
            length => &mut self.flat[length - 1],
        }
    }

    #[cold]
    #[inline(never)]
    fn chunked_entry_mut(&mut self, at: usize) -> &mut T {
        assert!(at < self.chunked);
        &mut unshared(self.chunks.chunk_mut(at / Self::CHUNK))[at % Self::CHUNK]
    }

    #[inline(always)]
    pub(crate) fn get_mut(&mut self, at: usize) -> Option<&mut T> {
        (at < self.len()).then(|| &mut self[at])
    }

    /// Writes an entry, unless it is that already.
    #[inline(always)]
    pub(crate) fn set(&mut self, at: usize, entry: T)
    where
        T: PartialEq,
    {
        match self.flat.get_mut(at) {
            Some(old) if *old == entry => {}
            Some(old) => (*old, self.writes) = (entry, self.writes.wrapping_add(1)),
            None => self.set_chunked(at, entry),
        }
    }

    #[cold]
    #[inline(never)]
    fn set_chunked(&mut self, at: usize, entry: T)
    where
        T: PartialEq,
    {
        if self[at] != entry {
            self[at] = entry;
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, entry: T) {
        if self.len() < Self::LONGEST_FLAT { self.flat.push(entry) } else { self.push_chunked(entry) }
    }

    #[cold]
    #[inline(never)]
    fn push_chunked(&mut self, entry: T) {
        if self.chunked == 0 {
            self.chunked = self.flat.len();
            self.chunks = std::mem::take(&mut self.flat)
                .chunks(Self::CHUNK)
                .map(|chunk| chunk.iter().cloned().collect())
                .collect();
        }
        self.chunked += 1;
        if self.chunked > self.chunks.len() * Self::CHUNK {
            self.chunks.push(std::iter::repeat_n(entry, Self::CHUNK).collect());
        } else {
            *self.chunked_entry_mut(self.chunked - 1) = entry;
        }
    }

    /// So many copies of an entry. Those of a large table share one chunk until they are written.
    pub(super) fn filled(length: usize, entry: T) -> Self {
        if length <= Self::LONGEST_FLAT {
            return Self { flat: vec![entry; length], ..Self::default() };
        }
        let chunk: Chunk<T> = std::iter::repeat_n(entry, Self::CHUNK).collect();
        let chunks = std::iter::repeat_n(chunk, length.div_ceil(Self::CHUNK)).collect();
        Self { chunks, chunked: length, ..Self::default() }
    }

    /// Adds copies of an entry until there are at least so many.
    #[inline]
    pub(crate) fn grow(&mut self, length: usize, entry: T) {
        if length > self.len() && length <= Self::LONGEST_FLAT {
            self.flat.resize(length, entry);
        } else {
            (self.len()..length).for_each(|_| self.push(entry.clone()));
        }
    }

    pub(crate) fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.iter_from(0)
    }

    pub(crate) fn iter_from(&self, first: usize) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        (first..self.len()).map(|at| &self[at])
    }

    /// How many entries at the start pass a test that none of the later ones does.
    pub(crate) fn partition_point(&self, passes: impl Fn(&T) -> bool) -> usize {
        let (mut start, mut end) = (0, self.len());
        while start < end {
            let middle = start.midpoint(end);
            if passes(&self[middle]) { start = middle + 1 } else { end = middle }
        }
        start
    }

    /// Visits the positions of the entries that another table lacks, or has otherwise. Shared chunks are not read.
    #[inline]
    pub(crate) fn for_each_difference(&self, other: &Self, mut visit: impl FnMut(usize))
    where
        T: PartialEq,
    {
        let mut compared = self.flat.len().min(other.flat.len());
        for_each_difference(&other.flat[..compared], &self.flat[..compared], &mut visit);
        if self.chunked > 0 && other.chunked > 0 {
            compared = self.chunked.min(other.chunked);
            for chunk in self.chunks.not_shared_with(&other.chunks) {
                let (start, length) = (chunk * Self::CHUNK, Self::CHUNK.min(compared - chunk * Self::CHUNK));
                for_each_difference(&other.chunks[chunk][..length], &self.chunks[chunk][..length], |at| {
                    visit(start + at)
                });
            }
        }
        (compared..self.len()).filter(|&at| other.get(at) != Some(&self[at])).for_each(visit);
    }

    pub(crate) fn starts_with(&self, other: &Self) -> bool
    where
        T: PartialEq,
    {
        let mut is_start = self.len() >= other.len();
        other.for_each_difference(self, |_| is_start = false);
        is_start
    }

    /// Rolls back, with a way to restore one entry that is quicker than cloning it.
    #[inline(always)]
    pub(crate) fn roll_back_by(&mut self, mark: &Self, restore: impl Fn(&mut T, &T)) {
        if self.chunked == 0 && self.flat.len() == mark.len() {
            self.flat.iter_mut().zip(&mark.flat).for_each(|(entry, marked)| restore(entry, marked));
            self.writes = mark.writes;
        }
        self.roll_back(mark);
    }

    /// Whether no entry has been written or added since it was copied from `mark`.
    #[inline(always)]
    pub(crate) fn is_as_marked(&self, mark: &Self) -> bool {
        self.writes == mark.writes && self.len() == mark.len()
    }
}

impl<T: Clone> Store for Table<T> {
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        if self.is_as_marked(mark) {
            return;
        } else if self.chunked > 0 {
            self.flat.clone_from(&mark.flat);
            self.chunks.clone_from(&mark.chunks);
            self.chunked = mark.chunked;
        } else if self.writes == mark.writes {
            self.flat.truncate(mark.flat.len());
        } else {
            self.flat.clone_from(&mark.flat);
        }
        self.writes = mark.writes;
    }

    fn bytes(&self) -> usize {
        self.len() * size_of::<T>()
    }

    fn changes(&self) -> usize {
        self.writes.wrapping_add(self.len())
    }
}

impl<T: Clone> Index<usize> for Table<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, at: usize) -> &T {
        if at < self.flat.len() { &self.flat[at] } else { self.chunked_entry(at) }
    }
}

impl<T: Clone> IndexMut<usize> for Table<T> {
    #[inline(always)]
    fn index_mut(&mut self, at: usize) -> &mut T {
        self.writes = self.writes.wrapping_add(1);
        if at < self.flat.len() { &mut self.flat[at] } else { self.chunked_entry_mut(at) }
    }
}

impl<T: Clone> FromIterator<T> for Table<T> {
    fn from_iter<I: IntoIterator<Item = T>>(entries: I) -> Self {
        let mut table = Self::default();
        entries.into_iter().for_each(|entry| table.push(entry));
        table
    }
}
