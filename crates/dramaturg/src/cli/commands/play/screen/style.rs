//! What every page of the full-screen game shares.

use ratatui::{
    Frame,
    layout::Rect,
    style::{Color, Style, Stylize},
    text::Line,
    widgets::{Block, Borders},
};
use textwrap::{Options, WrapAlgorithm};

use crate::output::safe;

/// One of the terminal's own sixteen colours, so that it suits light and dark themes.
pub(super) const ACCENT: Color = Color::Cyan;

/// Longer lines of prose are hard to read.
pub(super) const MEASURE: u16 = 88;

/// Breaks text into safe rows of at most `width` columns.
pub(super) fn wrap(text: &str, width: usize) -> Vec<String> {
    let options = Options::new(width.max(1)).wrap_algorithm(WrapAlgorithm::FirstFit);
    textwrap::wrap(&safe(text), options).into_iter().map(String::from).collect()
}

/// Wrapped text in one style.
pub(super) fn rows(text: &str, width: u16, style: Style) -> Vec<Line<'static>> {
    wrap(text, width.min(MEASURE).into()).into_iter().map(|row| Line::styled(row, style)).collect()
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

/// A row of keys and what they do, with as many of the first as fit.
pub(super) fn hints(keys: &[(&'static str, &'static str)], width: u16) -> Line<'static> {
    let mut line = Line::default();
    for (key, meaning) in keys {
        if line.width() + key.chars().count() + 1 + meaning.len() <= width.into() {
            line.extend([key.fg(ACCENT), format!(" {meaning}  ").dim()]);
        }
    }
    line
}
