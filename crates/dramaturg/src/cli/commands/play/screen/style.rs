//! What every page of the full-screen game shares.

use dramaturg_sitting::Words;
use ratatui::{
    Frame,
    layout::Rect,
    style::{Color, Style, Stylize},
    text::Line,
    widgets::{Block, Borders},
};

use crate::commands::play::text::line;

/// One of the terminal's own sixteen colours, so that it suits light and dark themes.
pub(super) const ACCENT: Color = Color::Cyan;

/// The words with this key, as one safe line.
pub(super) fn label(key: &str, words: &Words) -> String {
    line(words.get(key))
}

/// Draws a line across the top of the area, with a heading at each end, and gives the area below it.
pub(super) fn rule(frame: &mut Frame, area: Rect, left: &str, right: &str) -> Rect {
    let mut block = Block::new().borders(Borders::TOP).border_style(Style::new().dim());
    if !left.is_empty() {
        block = block.title(Line::from(vec!["─ ".into(), left.bold().not_dim(), " ".into()]));
    }
    if !right.is_empty() {
        block = block.title(Line::from(vec![" ".into(), right.fg(ACCENT).not_dim(), " ─".into()]).right_aligned());
    }
    frame.render_widget(&block, area);
    block.inner(area)
}

/// A key's name, and the key of the words that say what it does.
pub(super) type Hint = (&'static str, &'static str);

/// Any letter is its key, so it has words for that too.
pub(super) const TYPE_TO_FIND: Hint = ("", "screen.hint_find");

/// A row of keys and what they do, with as many of the first as fit.
pub(super) fn hints(hints: &[Hint], width: u16, words: &Words) -> Line<'static> {
    let mut line = Line::default();
    for &hint in hints {
        let key = if hint == TYPE_TO_FIND { label("screen.hint_type", words) } else { hint.0.to_owned() };
        let (key, meaning) = (key.fg(ACCENT), format!(" {}", label(hint.1, words)).dim());
        if line.width() + key.width() + meaning.width() <= width.into() {
            line.extend([key, meaning, "  ".into()]);
        }
    }
    line
}
