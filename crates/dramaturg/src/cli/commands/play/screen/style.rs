//! What every page of the full-screen game shares.

use dramaturg_sitting::Words;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::{Color, Style, Stylize},
    text::Line,
    widgets::{Block, Borders, Paragraph},
};
use textwrap::core::display_width;

use crate::commands::play::text::line;

/// One of the terminal's own sixteen colours, so that it suits light and dark themes.
pub(super) const ACCENT: Color = Color::Cyan;

/// The words with this key, as one safe line.
pub(super) fn label(key: &str, words: &Words) -> String {
    line(words.get(key))
}

/// The columns that a line takes. Its own `width` counts an Arabic ligature as one, though each letter is given a cell.
pub(super) fn columns(line: &Line) -> u16 {
    let columns: usize = line.iter().map(|span| display_width(&span.content)).sum();
    columns.try_into().unwrap_or(u16::MAX)
}

/// Draws a line across the top of the area, with a heading at each end, and gives the area below it.
pub(super) fn rule(frame: &mut Frame, area: Rect, left: &str, right: &str) -> Rect {
    let block = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
    frame.render_widget(&block, area);
    let top = Rect { height: area.height.min(1), ..area };
    if !right.is_empty() {
        let heading = Line::from(vec![" ".into(), right.fg(ACCENT).not_dim(), " ─".into()]);
        let [_, end] = top.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(columns(&heading))]));
        frame.render_widget(Paragraph::new(heading), end);
    }
    if !left.is_empty() {
        frame.render_widget(Paragraph::new(Line::from(vec!["─ ".into(), left.bold().not_dim(), " ".into()])), top);
    }
    block.inner(area)
}

/// A key's name, and the key of the words that say what it does.
pub(super) type Hint = (&'static str, &'static str);

/// Any letter is its key, so it has words for that too.
pub(super) const TYPE_TO_FIND: Hint = ("", "screen.hint_find");

/// A row of keys and what they do, with as many of the first as fit.
pub(super) fn hints(hints: &[Hint], width: u16, words: &Words) -> Paragraph<'static> {
    let mut line = Line::default();
    for &hint in hints {
        let key = if hint == TYPE_TO_FIND { label("screen.hint_type", words) } else { hint.0.to_owned() };
        let (key, meaning) = (key.fg(ACCENT), format!(" {}", label(hint.1, words)).dim());
        if usize::from(columns(&line)) + display_width(&key.content) + display_width(&meaning.content) <= width.into() {
            line.extend([key, meaning, "  ".into()]);
        }
    }
    Paragraph::new(line)
}
