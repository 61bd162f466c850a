//! One row of a sparse grid.

use crate::raw::{NONE, Raw, float, wide};

/// So many cells fill a row's 96 bytes.
const NARROW: usize = 11;

/// Its cells, by column. A town reads a few from each of thousands of rows in turn, so what that costs is the
/// memory touched: a short row of bnumbers lies in the table itself, at half their usual width.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Row {
    /// A column that is not in use is `u32::MAX`.
    Narrow {
        length: u8,
        columns: [u32; NARROW],
        values: [u32; NARROW],
    },
    Wide(Vec<(Raw, Raw)>),
}

impl Default for Row {
    fn default() -> Self {
        Self::Narrow { length: 0, columns: [u32::MAX; NARROW], values: [0; NARROW] }
    }
}

/// A value in 32 bits, if that loses nothing.
#[inline]
fn narrowed(value: Raw) -> Option<u32> {
    let narrow = float(value);
    (value == NONE)
        .then_some(u32::MAX)
        .or((f64::from(narrow).to_bits() == value && !wide(value).is_nan()).then(|| narrow.to_bits()))
}

#[inline(always)]
fn widened(value: u32) -> Raw {
    if value == u32::MAX { NONE } else { f64::from(f32::from_bits(value)).to_bits() }
}

impl Row {
    #[inline]
    pub(super) fn len(&self) -> usize {
        match self {
            Self::Narrow { length, .. } => usize::from(*length),
            Self::Wide(cells) => cells.len(),
        }
    }

    /// The position of a column's cell, or else where it would go.
    #[inline(always)]
    fn find(&self, column: Raw) -> Result<usize, usize> {
        match self {
            Self::Narrow { length, columns, .. } => {
                let Some(column) = u32::try_from(column).ok().filter(|&column| column != u32::MAX) else {
                    return Err(usize::from(*length));
                };
                // Counting has no branch to mispredict.
                let at = columns.iter().map(|&each| u32::from(each < column)).sum::<u32>() as usize;
                if columns.get(at) == Some(&column) { Ok(at) } else { Err(at) }
            }
            Self::Wide(cells) => cells.binary_search_by_key(&column, |&(column, _)| column),
        }
    }

    #[inline(always)]
    fn cell(&self, at: usize) -> (Raw, Raw) {
        match self {
            Self::Narrow { columns, values, .. } => (columns[at].into(), widened(values[at])),
            Self::Wide(cells) => cells[at],
        }
    }

    #[inline(always)]
    pub(super) fn get(&self, column: Raw) -> Option<Raw> {
        self.find(column).ok().map(|at| self.cell(at).1)
    }

    #[inline]
    pub(super) fn cells(&self) -> impl ExactSizeIterator<Item = (Raw, Raw)> + Clone {
        (0..self.len()).map(|at| self.cell(at))
    }

    pub(super) fn set(&mut self, column: Raw, value: Raw) {
        let (found, narrow) = (self.find(column), narrowed(value).filter(|_| column < u32::MAX.into()));
        match (&mut *self, found, narrow) {
            (Self::Narrow { values, .. }, Ok(at), Some(value)) => values[at] = value,
            (Self::Narrow { length, columns, values }, Err(at), Some(value)) if usize::from(*length) < NARROW => {
                columns.copy_within(at..NARROW - 1, at + 1);
                values.copy_within(at..NARROW - 1, at + 1);
                (columns[at], values[at], *length) = (column as u32, value, *length + 1);
            }
            (Self::Narrow { .. }, ..) => {
                *self = Self::Wide(self.cells().collect());
                self.set(column, value);
            }
            (Self::Wide(cells), Ok(at), _) => cells[at].1 = value,
            (Self::Wide(cells), Err(at), _) => cells.insert(at, (column, value)),
        }
    }

    pub(super) fn remove(&mut self, column: Raw) {
        match (self.find(column), self) {
            (Ok(at), Self::Narrow { length, columns, values }) => {
                columns.copy_within(at + 1.., at);
                values.copy_within(at + 1.., at);
                (columns[NARROW - 1], values[NARROW - 1], *length) = (u32::MAX, 0, *length - 1);
            }
            (Ok(at), Self::Wide(cells)) => _ = cells.remove(at),
            (Err(_), _) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::Row;
    use crate::dice::Dice;
    use crate::raw::{NONE, number};

    #[test]
    fn a_row_is_a_sorted_map_whatever_its_width() {
        for seed in 0..200 {
            let (mut dice, mut row, mut map) = (Dice::new(seed), Row::default(), BTreeMap::new());
            let values = [number(0.25_f32), number(-0.0), NONE, number(dice.bnumber()), number(0.1), 7];
            let columns: Vec<u64> = (0..14).chain([u32::MAX.into(), 1 << 32]).collect();
            let (values, columns) = (&values[..4 + dice.pick(3)], &columns[..8 + dice.pick(9)]);
            for _ in 0..60 {
                let (column, value) = (columns[dice.pick(columns.len())], values[dice.pick(values.len())]);
                if dice.pick(3) == 0 {
                    row.remove(column);
                    map.remove(&column);
                } else {
                    row.set(column, value);
                    map.insert(column, value);
                }
                assert_eq!(Vec::from_iter(row.cells()), Vec::from_iter(map.clone()));
                assert!(columns.iter().all(|column| row.get(*column) == map.get(column).copied()));
            }
        }
    }
}
