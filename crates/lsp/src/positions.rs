//! Byte offsets and the protocol's positions, whose columns count UTF-16 code units.

use dramaturg_syntax::{LineIndex, Unit};
use gen_lsp_types::{Position, Range};

/// A file's text, with what it takes to convert positions in it.
pub(crate) struct Text {
    pub(crate) content: String,
    lines: LineIndex,
}

impl Text {
    pub(crate) fn new(content: String) -> Self {
        Self { lines: LineIndex::new(&content, Unit::Utf16), content }
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let (line, column) = self.lines.place(&self.content, offset);
        Position::new(line as u32, column as u32)
    }

    pub(crate) fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range::new(self.position(bytes.start), self.position(bytes.end))
    }

    /// A position past the end of its line, or of the file, stands for that end.
    pub(crate) fn offset(&self, position: Position) -> usize {
        self.lines.offset(&self.content, position.line as usize, position.character as usize)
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
