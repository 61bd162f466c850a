//! Where the player is, and who and what is there.

use dramaturg_sitting::Card;
use ratatui::{
    Frame,
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::Line,
    widgets::{Block, Borders, Padding, Paragraph},
};

use super::{
    notebook::card_rows,
    style::{ACCENT, MEASURE, rows},
};
use crate::commands::play::text::sentences;

/// The narrowest page with room for the surroundings beside the story.
const WIDE: u16 = 74;

/// Draws the surroundings, and gives what is left of the area.
pub(super) fn draw(frame: &mut Frame, area: Rect, here: &Card) -> Rect {
    if area.width >= WIDE { beside(frame, area, here) } else { above(frame, area, here) }
}

fn beside(frame: &mut Frame, area: Rect, here: &Card) -> Rect {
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
        lines = rows(&here.title, width, Style::new().fg(ACCENT).bold());
        lines.extend(sentences(here).flat_map(|sentence| rows(&sentence, width, Style::new())));
    }
    frame.render_widget(Paragraph::new(lines).block(block), side);
    rest
}

fn above(frame: &mut Frame, area: Rect, here: &Card) -> Rect {
    let brief: Vec<_> = [format!("{}.", here.title)].into_iter().chain(sentences(here)).collect();
    let lines: Vec<Line> = rows(&brief.join(" "), area.width, Style::new().fg(ACCENT));
    let height = (lines.len() + 1).min(usize::from(area.height / 4)) as u16;
    let [top, rest] = area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
    let block = ruled(if height > 2 || usize::from(height) > lines.len() { Borders::BOTTOM } else { Borders::NONE });
    frame.render_widget(Paragraph::new(lines).block(block), top);
    rest
}

fn ruled(borders: Borders) -> Block<'static> {
    Block::new().borders(borders).border_style(Style::new().dim())
}
