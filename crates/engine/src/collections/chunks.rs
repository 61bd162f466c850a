//! A list of shared chunks, on shelves that are shared too, so that a copy of a long one touches few counts.
//!
//! The pointers are `triomphe`'s. They have no weak count, so a write needs no locked instruction to see that it is alone.

use std::ops::Index;

use triomphe::Arc;

pub(crate) type Chunk<T> = Arc<[T]>;

const SHELF: usize = 32;

#[derive(Debug)]
pub(super) struct Chunks<T> {
    /// The last is padded with empty chunks.
    shelves: Vec<Arc<[Chunk<T>; SHELF]>>,
    length: usize,
}

/// A chunk's entries, which are first copied if it is shared.
#[inline(always)]
pub(crate) fn unshared<T: Clone>(chunk: &mut Chunk<T>) -> &mut [T] {
    #[cold]
    #[inline(never)]
    fn copy<T: Clone>(chunk: &mut Chunk<T>) {
        *chunk = chunk.iter().cloned().collect();
    }
    if !chunk.is_unique() {
        copy(chunk);
    }
    Arc::get_mut(chunk).expect("it has just been copied")
}

impl<T> Chunks<T> {
    pub(super) fn len(&self) -> usize {
        self.length
    }

    #[inline]
    pub(super) fn get(&self, at: usize) -> Option<&[T]> {
        (at < self.length).then(|| &self[at])
    }

    #[inline(always)]
    pub(super) fn chunk_mut(&mut self, at: usize) -> &mut Chunk<T> {
        &mut Arc::make_mut(&mut self.shelves[at / SHELF])[at % SHELF]
    }

    pub(super) fn push(&mut self, chunk: Chunk<T>) {
        if self.length.is_multiple_of(SHELF) {
            let empty = Chunk::from_iter([]);
            self.shelves.push(Arc::new(std::array::from_fn(|_| empty.clone())));
        }
        *self.chunk_mut(self.length) = chunk;
        self.length += 1;
    }

    /// The positions at which both lists have a chunk, and do not share it.
    pub(super) fn not_shared_with(&self, other: &Self) -> impl Iterator<Item = usize> {
        let shelves = self.shelves.iter().zip(&other.shelves).enumerate();
        let shelves = shelves.filter(|(_, (ours, theirs))| !Arc::ptr_eq(ours, theirs));
        let length = self.length.min(other.length);
        shelves.flat_map(move |(shelf, (ours, theirs))| {
            (shelf * SHELF..length).take(SHELF).filter(|at| !Arc::ptr_eq(&ours[at % SHELF], &theirs[at % SHELF]))
        })
    }
}

impl<T> Default for Chunks<T> {
    fn default() -> Self {
        Self { shelves: Vec::new(), length: 0 }
    }
}

impl<T> Clone for Chunks<T> {
    fn clone(&self) -> Self {
        Self { shelves: self.shelves.clone(), length: self.length }
    }

    fn clone_from(&mut self, other: &Self) {
        self.shelves.clone_from(&other.shelves);
        self.length = other.length;
    }
}

impl<T> Index<usize> for Chunks<T> {
    type Output = [T];

    #[inline(always)]
    fn index(&self, at: usize) -> &[T] {
        &self.shelves[at / SHELF][at % SHELF]
    }
}

impl<T> FromIterator<Chunk<T>> for Chunks<T> {
    fn from_iter<I: IntoIterator<Item = Chunk<T>>>(chunks: I) -> Self {
        let mut all = Self::default();
        chunks.into_iter().for_each(|chunk| all.push(chunk));
        all
    }
}
