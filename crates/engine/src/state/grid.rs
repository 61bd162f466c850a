//! A value for each pair of an actor and something else.

use crate::raw::{Map, NONE, Raw};

/// A table that is dense for a small cast, where speed counts, and sparse for a crowd.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    columns: u32,
    /// Empty while the grid is sparse.
    cells: Vec<Raw>,
    sparse: Map<(Raw, Raw), Raw>,
    default: Raw,
    /// Whether it may differ from the grid that the story started with.
    touched: bool,
}

impl Grid {
    const LARGEST_DENSE: usize = 128 * 160;

    /// A grid of `default`s. It is dense if it is small and `allowance` has that many cells left.
    pub(crate) fn new(rows: usize, columns: usize, default: Raw, allowance: &mut usize) -> Self {
        let size = rows.saturating_mul(columns);
        let dense = if size <= Self::LARGEST_DENSE.min(*allowance) { size } else { 0 };
        *allowance -= dense;
        Self { columns: columns as u32, cells: vec![default; dense], sparse: Map::default(), default, touched: false }
    }

    /// It can wrap only for a sparse grid, which has no cell at any position.
    #[inline(always)]
    fn position(&self, row: Raw, column: Raw) -> usize {
        row.wrapping_mul(self.columns).wrapping_add(column) as usize
    }

    /// Neither `row` nor `column` may be `none`.
    #[inline(always)]
    pub(crate) fn get(&self, row: Raw, column: Raw) -> Raw {
        match self.cells.get(self.position(row, column)) {
            Some(&cell) => cell,
            None => self.get_sparse(row, column),
        }
    }

    #[inline(never)]
    fn get_sparse(&self, row: Raw, column: Raw) -> Raw {
        if self.cells.is_empty() { self.sparse.get(&(row, column)).copied().unwrap_or(self.default) } else { NONE }
    }

    #[inline]
    pub(crate) fn set(&mut self, row: Raw, column: Raw, value: Raw) {
        let at = self.position(row, column);
        match self.cells.get_mut(at) {
            Some(cell) => {
                self.touched |= *cell != value;
                *cell = value;
            }
            None => {
                self.touched = true;
                self.sparse.insert((row, column), value);
            }
        }
    }

    /// Calls `visit` with the row, the column, the old value and the new one of each cell that
    /// differs from `start`'s.
    pub(crate) fn for_each_change(&self, start: &Self, mut visit: impl FnMut(Raw, Raw, Raw, Raw)) {
        if !self.touched {
            return;
        }
        let width = self.columns.max(1) as usize;
        let rows = (0..).zip(self.cells.chunks(width).zip(start.cells.chunks(width)));
        for (row, (new, old)) in rows.filter(|(_, (new, old))| new != old) {
            let cells = (0..).zip(old.iter().zip(new)).filter(|(_, (old, new))| old != new);
            cells.for_each(|(column, (&old, &new))| visit(row, column, old, new));
        }
        for (&(row, column), &new) in &self.sparse {
            let old = start.get(row, column);
            if old != new {
                visit(row, column, old, new);
            }
        }
    }

    /// The value that most cells are likely to have, and the row, column and value of the others.
    pub(crate) fn exceptions(&self) -> (Raw, impl Iterator<Item = (Raw, Raw, Raw)>) {
        let dense = (0..).zip(&self.cells).map(|(at, &value)| (at / self.columns, at % self.columns, value));
        let sparse = self.sparse.iter().map(|(&(row, column), &value)| (row, column, value));
        (self.default, dense.chain(sparse).filter(|&(.., value)| value != self.default))
    }

    pub(super) fn sparse_cells(&self) -> usize {
        self.sparse.len()
    }

    /// Takes the present values as those that stories start with.
    pub(crate) fn settle(&mut self) {
        self.touched = false;
    }

    /// Goes back to the grid that the story started with.
    #[inline]
    pub(crate) fn restart(&mut self, start: &Self) {
        if self.touched {
            self.cells.copy_from_slice(&start.cells);
            self.sparse.clone_from(&start.sparse);
            self.touched = false;
        }
    }
}
