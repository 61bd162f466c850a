//! Breaking text into rows, and setting a passage's speech and emphasis.

use std::ops::Range;

use dramaturg_sitting::{Passage, SpanKind};
use ratatui::{
    style::{Color, Modifier, Style},
    text::{Line, Span},
};
use textwrap::{Options, WordSeparator, WrapAlgorithm};

use crate::output::safe;

/// Longer lines of prose are hard to read.
pub(super) const MEASURE: u16 = 88;

/// One of the terminal's own sixteen colours that can be read on both light and dark themes.
const SPEECH: Color = Color::Green;

/// Where each row of at most `width` columns lies in a text. A row ends only where Unicode's rules allow it.
fn breaks(text: &str, width: usize) -> Vec<Range<usize>> {
    let options = Options::new(width.max(1))
        .wrap_algorithm(WrapAlgorithm::FirstFit)
        .word_separator(WordSeparator::UnicodeBreakProperties);
    let mut end = 0;
    // The rows are pieces of the text in order, with only spaces and line ends left out.
    let place = |row: &str| {
        let start = end + text[end..].find(row).unwrap_or(0);
        end = start + row.len();
        start..end
    };
    textwrap::wrap(text, options).iter().map(AsRef::as_ref).map(place).collect()
}

/// Breaks text into safe rows of at most `width` columns.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let text = safe(text);
    breaks(&text, width).into_iter().map(|row| text[row].to_owned()).collect()
}

/// Wrapped text in one style.
pub(super) fn rows(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrap(text, width.min(MEASURE).into()).into_iter().map(|row| Line::styled(row, style)).collect()
}

fn style_of(span: &dramaturg_sitting::Span) -> Style {
    let style = match span.kind {
        SpanKind::Narration => Style::new(),
        SpanKind::Speech => Style::new().fg(SPEECH),
        SpanKind::Name => Style::new().bold(),
    };
    let when = |is_so, modifier| if is_so { modifier } else { Modifier::empty() };
    style.add_modifier(when(span.italic, Modifier::ITALIC) | when(span.bold, Modifier::BOLD))
}

pub(super) fn passage_rows(passage: &Passage, width: u16) -> Vec<Line<'static>> {
    let (mut text, mut styles) = (String::new(), Vec::new());
    for span in &passage.spans {
        let start = text.len();
        text += &safe(&span.text);
        styles.push((start..text.len(), style_of(span)));
    }
    let row = |row: Range<usize>| {
        let first = styles.partition_point(|(span, _)| span.end <= row.start);
        let spans = styles[first..].iter().take_while(|(span, _)| span.start < row.end);
        let part = |span: &Range<usize>| text[span.start.max(row.start)..span.end.min(row.end)].to_owned();
        spans.map(|(span, style)| Span::styled(part(span), *style)).collect()
    };
    breaks(&text, width.min(MEASURE).into()).into_iter().map(row).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_japanese_row_starts_with_a_stop_or_ends_with_an_opening_bracket() {
        let text = "門は閉まっている。番人は、「ちょっと待て」と言った。雨が降り、風が吹く。";
        for width in 8..40 {
            let rows = wrap(text, width);
            assert_eq!(rows.concat(), text);
            for row in rows {
                assert!(!row.starts_with(['。', '、', '」']) && !row.ends_with('「'), "{row} at {width}");
                assert!(Line::from(row).width() <= width);
            }
        }
    }

    #[test]
    fn rows_keep_their_indents_and_blank_lines() {
        assert_eq!(wrap("a a a\n\n  a a", 3), ["a a", "a", "", "  a", "a"]);
    }
}
