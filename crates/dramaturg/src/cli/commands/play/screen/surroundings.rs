//! Where the player is, and who and what is there.

use dramaturg_sitting::{Card, Words};
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::Line,
    widgets::{Block, Borders, Padding, Paragraph},
};

use super::{
    notebook::card_rows,
    prose::{MEASURE, rows},
    style::ACCENT,
};
use crate::commands::play::text::sentences;

/// The narrowest page with room for the surroundings beside the story.
const WIDE: u16 = 74;

/// Draws the surroundings, and gives what is left of the area.
pub(super) fn draw(frame: &mut Frame, area: Rect, here: &Card, words: &Words) -> Rect {
    if area.width >= WIDE { beside(frame, area, here, words) } else { above(frame, area, here, words) }
}

fn beside(frame: &mut Frame, area: Rect, here: &Card, words: &Words) -> Rect {
    let side = (area.width * 3 / 10).max(area.width.saturating_sub(MEASURE + 2)).min(44);
    let [rest, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]).spacing(1));
    let block = ruled(Borders::LEFT).padding(Padding::left(1));
    let width = block.inner(side).width;
    let mut lines = card_rows(here, width);
    // Who is here matters more than the scenery, which the page of places also has.
    if lines.len() > side.height.into() {
        lines = card_rows(&Card { about: String::new(), ..here.clone() }, width);
    }
    if lines.len() > side.height.into() {
        lines = rows(&heading(here, words), width, Style::new().fg(ACCENT).bold());
        lines.extend(sentences(here, words).iter().flat_map(|sentence| rows(sentence, width, Style::new())));
    }
    frame.render_widget(Paragraph::new(lines).block(block), side);
    rest
}

fn above(frame: &mut Frame, area: Rect, here: &Card, words: &Words) -> Rect {
    let brief: Vec<_> = [format!("{} ·", heading(here, words))].into_iter().chain(sentences(here, words)).collect();
    let lines: Vec<Line> = rows(brief.join(" ").trim_end_matches(" ·"), area.width, Style::new().fg(ACCENT));
    let height = (lines.len() + 1).min(usize::from(area.height / 4)) as u16;
    let [top, rest] = area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
    let block = ruled(if height > 2 || usize::from(height) > lines.len() { Borders::BOTTOM } else { Borders::NONE });
    frame.render_widget(Paragraph::new(lines).block(block), top);
    rest
}

/// The place and the time.
fn heading(here: &Card, words: &Words) -> String {
    words.remarks([here.title.clone(), here.aside.clone()])
}

fn ruled(borders: Borders) -> Block<'static> {
    Block::new().borders(borders).border_style(Style::new().dim())
}
