//! Byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use gen_lsp_types::{Position, Range};

/// A file's text, with what it takes to convert positions in it.
pub(crate) struct Text {
    pub(crate) content: String,
    line_starts: Vec<usize>,
    /// Where each character beyond ASCII ends, and how many more bytes than code units lie before there.
    surplus: Vec<(usize, usize)>,
}

impl Text {
    pub(crate) fn new(content: String) -> Self {
        let (mut line_starts, mut surplus, mut total) = (vec![0], Vec::new(), 0);
        for (at, c) in content.char_indices() {
            if c == '\n' || c == '\r' && !content[at + 1..].starts_with('\n') {
                line_starts.push(at + 1);
            } else if !c.is_ascii() {
                total += c.len_utf8() - c.len_utf16();
                surplus.push((at + c.len_utf8(), total));
            }
        }
        Self { content, line_starts, surplus }
    }

    fn units_before(&self, offset: usize) -> usize {
        let passed = self.surplus.partition_point(|(end, _)| *end <= offset);
        offset - passed.checked_sub(1).map_or(0, |last| self.surplus[last].1)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let offset = self.content.floor_char_boundary(offset);
        let line = self.line_starts.partition_point(|start| *start <= offset) - 1;
        Position::new(line as u32, (self.units_before(offset) - self.units_before(self.line_starts[line])) as u32)
    }

    pub(crate) fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line, or of the file, stands for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line as usize) else { return self.content.len() };
        let mut units = 0;
        let is_there = |c: char| {
            units += c.len_utf16();
            units > position.character as usize || matches!(c, '\n' | '\r')
        };
        self.content[start..].find(is_there).map_or(self.content.len(), |at| start + at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_code_units_after_any_line_end() {
        let text = Text::new("é\r\n🙂я x\ry\n".into());
        for (offset, line, column) in [(2, 0, 1), (4, 1, 0), (8, 1, 2), (11, 1, 4), (13, 2, 0), (15, 3, 0)] {
            assert_eq!(text.position(offset), Position::new(line, column));
            assert_eq!(text.offset(Position::new(line, column)), offset);
        }
        assert_eq!([(0, 9), (1, 1), (9, 0)].map(|(line, column)| text.offset(Position::new(line, column))), [2, 4, 15]);
    }
}
