//! Many short lists, end to end.

use super::chunks::Chunks;
use super::{Chunk, Store};

/// No run starts further into a block than this.
const BLOCK: usize = 4096;

/// Most verbs have no more sockets than this.
pub(crate) const FEW: usize = 4;

#[derive(Clone, Debug, Default)]
pub(crate) struct Runs<T> {
    closed: Chunks<T>,
    open: Vec<T>,
    /// The position of the open block's first entry.
    base: u32,
    closed_entries: usize,
    writes: usize,
}

/// Where a run is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    start: u32,
    pub(crate) length: u32,
}

impl Span {
    /// For a run that is kept somewhere else.
    pub(crate) fn elsewhere(length: usize) -> Self {
        Self { start: u32::MAX, length: length as u32 }
    }

    #[inline(always)]
    pub(crate) fn is_elsewhere(self) -> bool {
        self.start == u32::MAX
    }
}

impl<T: Copy> Runs<T> {
    #[inline(always)]
    pub(crate) fn get(&self, span: Span) -> &[T] {
        self.find(span).unwrap_or_default()
    }

    /// `None` for a span that is [`elsewhere`](Span::elsewhere).
    #[inline(always)]
    pub(crate) fn find(&self, span: Span) -> Option<&[T]> {
        let start = span.start.wrapping_sub(self.base) as usize;
        self.open.get(start..start.wrapping_add(span.length as usize)).or_else(|| self.find_closed(span))
    }

    #[cold]
    #[inline(never)]
    fn find_closed(&self, span: Span) -> Option<&[T]> {
        Some(&self.closed.get(span.start as usize / BLOCK)?[span.start as usize % BLOCK..][..span.length as usize])
    }

    /// Whether every span of an earlier copy has the same run here.
    pub(crate) fn extends(&self, earlier: &Self) -> bool
    where
        T: Eq,
    {
        let block = self.closed.get(earlier.closed.len()).unwrap_or(&self.open);
        self.base >= earlier.base
            && self.closed.not_shared_with(&earlier.closed).all(|at| self.closed[at] == earlier.closed[at])
            && block.starts_with(&earlier.open)
    }

    /// An empty run at the end.
    #[inline(always)]
    pub(crate) fn begin(&mut self) -> Span {
        if self.open.len() >= BLOCK {
            self.close();
        }
        Span { start: self.base + self.open.len() as u32, length: 0 }
    }

    #[cold]
    fn close(&mut self) {
        self.closed_entries += self.open.len();
        self.closed.push(Chunk::from(&self.open[..]));
        self.open.clear();
        self.base += BLOCK as u32;
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, run: &[T]) -> Span {
        let start = self.begin().start;
        self.open.extend_from_slice(run);
        Span { start, length: run.len() as u32 }
    }

    /// Like [`Self::push`] for the start of an array. Copying a fixed length is quicker than copying a few entries.
    #[inline(always)]
    pub(crate) fn push_some<const N: usize>(&mut self, entries: &[T; N], length: usize) -> Span {
        let (start, end) = (self.begin().start, self.open.len() + length);
        if length <= FEW {
            self.open.extend_from_slice(&entries[..FEW]);
        } else {
            self.open.extend_from_slice(entries);
        }
        self.open.truncate(end);
        Span { start, length: length as u32 }
    }

    /// Adds an entry to a sorted run that no other span shares.
    #[inline(always)]
    pub(crate) fn insert(&mut self, span: &mut Span, entry: T)
    where
        T: Ord,
    {
        if (span.start.wrapping_sub(self.base) as usize).wrapping_add(span.length as usize) != self.open.len() {
            self.move_to_end(span);
        }
        let (first, mut gap) = (self.open.len() - span.length as usize, self.open.len());
        self.open.push(entry);
        span.length += 1;
        // Most come in order.
        let open = &mut self.open[..=gap];
        while gap > first && open[gap - 1] > entry {
            (open[gap], open[gap - 1]) = (open[gap - 1], entry);
            (gap, self.writes) = (gap - 1, self.writes.wrapping_add(1));
        }
    }

    #[cold]
    fn move_to_end(&mut self, span: &mut Span) {
        let run = self.get(*span).to_vec();
        *span = self.push(&run);
    }
}

impl<T: Copy> Store for Runs<T> {
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        if self.base != mark.base {
            self.closed.clone_from(&mark.closed);
            self.open.clone_from(&mark.open);
            (self.base, self.closed_entries, self.writes) = (mark.base, mark.closed_entries, mark.writes);
        } else if self.writes == mark.writes {
            self.open.truncate(mark.open.len());
        } else {
            self.open.clone_from(&mark.open);
            self.writes = mark.writes;
        }
    }

    fn bytes(&self) -> usize {
        (self.closed_entries + self.open.len()) * size_of::<T>()
    }
}
