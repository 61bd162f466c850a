//! Byte offsets to lines and columns.

use std::cell::Cell;

/// Where each line of a text starts. LF, CRLF and a lone CR all end a line.
pub(crate) struct Lines<'a> {
    text: &'a str,
    starts: Vec<usize>,
    /// The last offset placed, and its column, so that a long line is counted only once.
    last: Cell<(usize, usize)>,
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: &usize| bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let mark = text.len() - text.trim_start_matches('\u{feff}').len();
        let later = (0..bytes.len()).filter(ends_line).map(|at| at + 1);
        Self { text, starts: [mark].into_iter().chain(later).collect(), last: Cell::new((mark, 1)) }
    }

    /// The line that holds `offset`, from 1.
    pub(crate) fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset).max(1)
    }

    /// The line and the column in characters, both from 1.
    pub(crate) fn place(&self, offset: usize) -> (usize, usize) {
        let line = self.line(offset);
        let start = self.starts[line - 1];
        let offset = self.text.floor_char_boundary(offset).max(start);
        let (from, column) = match self.last.get() {
            (from, column) if (start..=offset).contains(&from) => (from, column),
            _ => (start, 1),
        };
        let column = column + self.text[from..offset].chars().count();
        self.last.set((offset, column));
        (line, column)
    }
}
