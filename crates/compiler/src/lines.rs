//! Byte offsets to lines and columns.

/// Characters are counted ahead for each run of this many bytes, so that long lines cost no more.
const STRIDE: usize = 128;

/// Where each line of a text starts. LF, CRLF and a lone CR all end a line.
pub(crate) struct Lines<'a> {
    bytes: &'a [u8],
    starts: Vec<usize>,
    characters: Vec<usize>,
}

fn characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| **byte & 0xc0 != 0x80).count()
}

impl<'a> Lines<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let bytes = text.as_bytes();
        let ends_line = |at: &usize| bytes[*at] == b'\n' || bytes[*at] == b'\r' && bytes.get(at + 1) != Some(&b'\n');
        let mark = text.len() - text.trim_start_matches('\u{feff}').len();
        let starts = [mark].into_iter().chain((0..bytes.len()).filter(ends_line).map(|at| at + 1)).collect();
        let totals = bytes.chunks(STRIDE).scan(0, |total, chunk| {
            *total += characters(chunk);
            Some(*total)
        });
        Self { bytes, starts, characters: [0].into_iter().chain(totals).collect() }
    }

    /// The line that holds `offset`, from 1.
    pub(crate) fn line(&self, offset: usize) -> usize {
        self.starts.partition_point(|start| *start <= offset).max(1)
    }

    /// The line and the column in characters, both from 1.
    pub(crate) fn place(&self, offset: usize) -> (usize, usize) {
        let line = self.line(offset);
        let start = self.starts[line - 1];
        let before = |at: usize| self.characters[at / STRIDE] + characters(&self.bytes[at / STRIDE * STRIDE..at]);
        (line, 1 + before(offset.clamp(start, self.bytes.len())) - before(start))
    }
}
