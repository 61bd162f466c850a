//! A value for each pair of an actor and something else.

use super::row::Row;
use crate::collections::{Chunk, Store, Table, for_each_difference, unshared};
use crate::raw::{NONE, Raw};

/// A table that is dense for a small cast, where speed counts, and sparse for a crowd.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    /// Both are 0 for a sparse grid.
    columns: usize,
    dense: Chunk<Raw>,
    /// Each row's cells that are not `default`, by column.
    sparse: Table<Row>,
    sparse_cells: usize,
    default: Raw,
    writes: usize,
}

impl Grid {
    const LARGEST_DENSE: usize = 128 * 160;

    /// A grid of `default`s. It is dense if it is small and `allowance` has that many cells left.
    pub(crate) fn new(rows: usize, columns: usize, default: Raw, allowance: &mut usize) -> Self {
        let size = rows.saturating_mul(columns);
        if size == 0 || size > Self::LARGEST_DENSE.min(*allowance) {
            return Self::sparse(default);
        }
        *allowance -= size;
        Self { columns, dense: std::iter::repeat_n(default, size).collect(), ..Self::sparse(default) }
    }

    pub(crate) fn sparse(default: Raw) -> Self {
        Self { columns: 0, dense: Chunk::from_iter([]), sparse: Table::default(), sparse_cells: 0, default, writes: 0 }
    }

    /// Makes room for so many rows and columns.
    pub(crate) fn fit(&mut self, rows: usize, columns: usize) {
        if self.columns > 0 && (columns > self.columns || rows * self.columns > self.dense.len()) {
            let mut grown = Self { writes: self.writes.wrapping_add(1), ..Self::sparse(self.default) };
            self.exceptions().for_each(|(row, column, value)| grown.set(row, column, value));
            *self = grown;
        }
    }

    #[inline(always)]
    fn position(&self, row: Raw, column: Raw) -> usize {
        (row as usize).wrapping_mul(self.columns).wrapping_add(column as usize)
    }

    /// Neither `row` nor `column` may be `none`.
    #[inline(always)]
    pub(crate) fn get(&self, row: Raw, column: Raw) -> Raw {
        match self.dense.get(self.position(row, column)) {
            Some(&cell) => cell,
            None => self.get_sparse(row, column),
        }
    }

    /// A value other than `none` in a dense grid. Whatever else there is, [`Self::get`] finds.
    #[inline(always)]
    pub(crate) fn get_quickly(&self, row: Raw, column: Raw) -> Option<Raw> {
        self.dense.get(self.position(row, column)).copied().filter(|&cell| cell != NONE)
    }

    #[inline(never)]
    fn get_sparse(&self, row: Raw, column: Raw) -> Raw {
        self.sparse_cell(row, column).unwrap_or(self.default)
    }

    /// A cell that is not the default, if the grid is sparse.
    #[inline(always)]
    pub(crate) fn sparse_cell(&self, row: Raw, column: Raw) -> Option<Raw> {
        self.sparse.get(row as usize)?.get(column)
    }

    /// The columns and values of a row's cells that are not the default, if the grid is sparse.
    #[inline(always)]
    pub(crate) fn sparse_row(&self, row: Raw) -> impl ExactSizeIterator<Item = (Raw, Raw)> {
        static EMPTY: Row = Row::Wide(Vec::new());
        self.sparse.get(row as usize).unwrap_or(&EMPTY).cells()
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, row: Raw, column: Raw, value: Raw) {
        let at = self.position(row, column);
        match self.dense.get(at) {
            Some(&cell) if cell == value => {}
            Some(_) => self.set_dense(at, value),
            None => self.set_sparse(row, column, value),
        }
    }

    #[inline(never)]
    fn set_dense(&mut self, at: usize, value: Raw) {
        self.writes = self.writes.wrapping_add(1);
        unshared(&mut self.dense)[at] = value;
    }

    #[inline(never)]
    fn set_sparse(&mut self, row: Raw, column: Raw, value: Raw) {
        if self.get_sparse(row, column) == value {
            return;
        }
        self.writes = self.writes.wrapping_add(1);
        self.sparse.grow(row as usize + 1, Row::default());
        let cells = &mut self.sparse[row as usize];
        self.sparse_cells -= cells.len();
        if value == self.default {
            cells.remove(column)
        } else {
            cells.set(column, value)
        }
        self.sparse_cells += cells.len();
    }

    pub(crate) fn default_value(&self) -> Raw {
        self.default
    }

    /// The columns and values of a row's cells that are not the default, in order.
    #[inline]
    pub(crate) fn row(&self, row: Raw) -> impl Iterator<Item = (Raw, Raw)> {
        let dense = (0..).zip(&self.dense[self.position(row, 0)..][..self.columns]).map(|(at, &value)| (at, value));
        dense.filter(|&(_, value)| value != self.default).chain(self.sparse_row(row))
    }

    /// The row, column and value of each cell that is not the default.
    pub(crate) fn exceptions(&self) -> impl Iterator<Item = (Raw, Raw, Raw)> {
        let rows = self.dense.len().checked_div(self.columns).unwrap_or(self.sparse.len());
        (0..rows as Raw).flat_map(|row| self.row(row).map(move |(column, value)| (row, column, value)))
    }

    /// Visits the row, the column, the old value and the new one of each cell that differs from another grid's.
    #[inline]
    pub(crate) fn for_each_change(&self, old: &Self, mut visit: impl FnMut(Raw, Raw, Raw, Raw)) {
        if self.columns > 0 && (self.columns, self.dense.len()) == (old.columns, old.dense.len()) {
            if !Chunk::ptr_eq(&self.dense, &old.dense) {
                for_each_difference(&old.dense, &self.dense, |at| {
                    let (row, column) = (at as u32 / self.columns as u32, at as u32 % self.columns as u32);
                    visit(row.into(), column.into(), old.dense[at], self.dense[at]);
                });
            }
        } else {
            self.for_each_sparse_change(old, &mut visit);
        }
    }

    #[inline(never)]
    fn for_each_sparse_change(&self, old: &Self, visit: &mut dyn FnMut(Raw, Raw, Raw, Raw)) {
        let mut old = old.clone();
        old.fit(usize::MAX / Self::LARGEST_DENSE, usize::MAX);
        let mut compare = |row: usize| {
            let row = row as Raw;
            let cleared = old.row(row).map(|(column, _)| (column, self.get(row, column)));
            for (column, new) in self.row(row).chain(cleared.filter(|&(_, new)| new == self.default)) {
                if old.get(row, column) != new {
                    visit(row, column, old.get(row, column), new);
                }
            }
        };
        self.sparse.for_each_difference(&old.sparse, &mut compare);
        (self.sparse.len()..old.sparse.len()).for_each(compare);
    }

    /// Whether no cell has changed since it was copied from `mark`.
    #[inline(always)]
    pub(crate) fn is_as_marked(&self, mark: &Self) -> bool {
        self.writes == mark.writes
    }

    #[inline(never)]
    fn go_back_to(&mut self, mark: &Self) {
        match Chunk::get_mut(&mut self.dense) {
            Some(cells) if self.columns > 0 => cells.copy_from_slice(&mark.dense),
            _ => self.dense = mark.dense.clone(),
        }
        self.sparse.roll_back(&mark.sparse);
        (self.columns, self.sparse_cells, self.writes) = (mark.columns, mark.sparse_cells, mark.writes);
    }
}

impl Store for Grid {
    #[inline(always)]
    fn roll_back(&mut self, mark: &Self) {
        if !self.is_as_marked(mark) {
            self.go_back_to(mark);
        }
    }

    fn bytes(&self) -> usize {
        2 * self.sparse_cells * size_of::<(Raw, Raw)>()
    }

    fn changes(&self) -> usize {
        self.writes
    }
}
