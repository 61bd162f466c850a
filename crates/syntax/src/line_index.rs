//! Byte offsets to lines and columns, and back.

/// Columns are counted ahead for each run of this many bytes, so that long lines cost no more.
const STRIDE: usize = 128;

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    /// Characters, as messages do. A byte-order mark takes no column.
    Character,
    /// UTF-16 code units, as editors do.
    Utf16,
}

/// Where each line of a text starts. LF, CRLF and a lone CR all end a line. Lines and columns are
/// counted from 0. A method that takes a text must be given the one that was indexed.
#[derive(Clone, Debug)]
pub struct LineIndex {
    unit: Unit,
    starts: Vec<usize>,
    /// How many units lie before each stride.
    totals: Vec<usize>,
}

impl Unit {
    /// How many start in these bytes of UTF-8.
    fn count(self, bytes: &[u8]) -> usize {
        let units = |byte: &u8| match byte {
            0x80..0xc0 => 0,
            0xf0.. if self == Self::Utf16 => 2,
            _ => 1,
        };
        bytes.iter().map(units).sum()
    }
}

impl LineIndex {
    /// Indexes a text.
    pub fn new(text: &str, unit: Unit) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: &usize| bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let first = if unit == Unit::Character { text.len() - text.trim_start_matches('\u{feff}').len() } else { 0 };
        let starts = [first].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
        let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
            *total += unit.count(chunk);
            Some(*total)
        });
        Self { unit, starts, totals: [0].into_iter().chain(totals).collect() }
    }

    /// The line that holds `offset`.
    pub fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset).saturating_sub(1)
    }

    /// The line and the column of the character that holds `offset`.
    pub fn place(&self, text: &str, offset: usize) -> (usize, usize) {
        let offset = text.floor_char_boundary(offset);
        let line = self.line(offset);
        let start = self.starts[line];
        let before = |at: usize| self.totals[at / STRIDE] + self.unit.count(&text.as_bytes()[at / STRIDE * STRIDE..at]);
        (line, before(offset.max(start)) - before(start))
    }

    /// The offset of a place. One past the end of its line, or of the text, stands for that end.
    pub fn offset(&self, text: &str, line: usize, column: usize) -> usize {
        let Some(&start) = self.starts.get(line) else { return text.len() };
        let mut units = 0;
        let is_there = |letter: char| {
            units += if self.unit == Unit::Utf16 { letter.len_utf16() } else { 1 };
            units > column || matches!(letter, '\n' | '\r')
        };
        text[start..].find(is_there).map_or(text.len(), |at| start + at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_place_leads_back_to_its_offset() {
        let text = format!("é\r\n{}\ry\n\nz", "🙂я x".repeat(70));
        for (unit, last) in [(Unit::Character, 280), (Unit::Utf16, 350)] {
            let index = LineIndex::new(&text, unit);
            for (offset, _) in text.char_indices().filter(|(at, _)| *at != 3) {
                let (line, column) = index.place(&text, offset);
                assert_eq!(index.offset(&text, line, column), offset);
            }
            assert_eq!(index.place(&text, text.find("\ry").unwrap()), (1, last));
            assert_eq!(index.place(&text, usize::MAX), (4, 1));
        }
    }
}
