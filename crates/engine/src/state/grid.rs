//! A value for each pair of an actor and something else.

use crate::raw::{Map, NONE, Raw, for_each_difference};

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

    /// A value other than `none` in a dense grid. Whatever else there is, [`Self::get`] finds.
    #[inline(always)]
    pub(crate) fn get_quickly(&self, row: Raw, column: Raw) -> Option<Raw> {
        self.cells.get(self.position(row, column)).copied().filter(|&cell| cell != NONE)
    }

    #[inline(never)]
    fn get_sparse(&self, row: Raw, column: Raw) -> Raw {
        if self.cells.is_empty() { self.sparse.get(&(row, column)).copied().unwrap_or(self.default) } else { NONE }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, row: Raw, column: Raw, value: Raw) {
        self.touched = true;
        let at = self.position(row, column);
        match self.cells.get_mut(at) {
            Some(cell) => *cell = value,
            None => self.set_sparse(row, column, value),
        }
    }

    #[inline(never)]
    fn set_sparse(&mut self, row: Raw, column: Raw, value: Raw) {
        self.sparse.insert((row, column), value);
    }

    /// Calls `visit` with the row, the column, the old value and the new one of each cell that
    /// differs from `start`'s.
    #[inline]
    pub(crate) fn for_each_change(&self, start: &Self, mut visit: impl FnMut(Raw, Raw, Raw, Raw)) {
        let columns = self.columns;
        for_each_difference(&start.cells, &self.cells, |at, old, new| {
            visit(at as Raw / columns, at as Raw % columns, old, new)
        });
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

    #[inline(always)]
    pub(crate) fn is_touched(&self) -> bool {
        self.touched
    }

    /// Goes back to the grids that the story started with.
    pub(crate) fn restart_all(grids: &mut [Self], start: &[Self]) {
        for (grid, start) in grids.iter_mut().zip(start) {
            if grid.touched {
                grid.restart(start);
            }
        }
    }

    #[inline(never)]
    fn restart(&mut self, start: &Self) {
        if self.cells.is_empty() {
            self.sparse.clone_from(&start.sparse);
        } else {
            self.cells.copy_from_slice(&start.cells);
        }
        self.touched = false;
    }
}
