//! The story so far, with the place where it stands.

use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::Style,
    text::Line,
    widgets::{Block, Borders, Padding, Paragraph},
};

use super::{
    notebook::card_rows,
    scroll::Scroll,
    style::{ACCENT, MEASURE, rows},
};
use crate::commands::play::{game::Game, notebook::Card};

/// The narrowest page with room for the surroundings beside the story.
const WIDE: u16 = 74;

#[derive(Default)]
pub(super) struct StoryPane {
    scroll: Scroll,
    /// Whether the player has scrolled since the story last moved on.
    browsing: bool,
    rows: Vec<Line<'static>>,
    /// The first row of each passage that is wrapped so far.
    starts: Vec<usize>,
    /// The width and the story's revision that `rows` were made for.
    wrapped_for: (u16, u32),
    /// How many rows are dimmed, as already read.
    dimmed: usize,
}

impl StoryPane {
    pub(super) fn press(&mut self, key: KeyCode) -> bool {
        let moved = self.scroll.press(key);
        self.browsing |= moved;
        moved
    }

    /// Goes back to what is new.
    pub(super) fn follow(&mut self) {
        self.browsing = false;
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, game: &Game, here: &Card) {
        let area = if area.width >= WIDE { beside(frame, area, here) } else { above(frame, area, here) };
        self.wrap(game, area.width);
        let fresh = match game.fresh() {
            0 => 0,
            passage => self.starts.get(passage).copied().unwrap_or(self.dimmed),
        };
        self.rows[self.dimmed.min(fresh)..fresh].iter_mut().for_each(|row| row.style = row.style.dim());
        self.dimmed = fresh;
        if !self.browsing {
            // As far down as it goes without hiding a line that is new.
            self.scroll.top = fresh;
        }
        self.scroll.draw(frame, area, &self.rows);
    }

    /// Wraps only what is new, unless the width or the past has changed.
    fn wrap(&mut self, game: &Game, width: u16) {
        if self.wrapped_for != (width, game.revision()) {
            *self = Self { wrapped_for: (width, game.revision()), ..Self::default() };
            if !game.about().is_empty() {
                self.rows = rows(&game.about(), width, Style::new().italic());
            }
        }
        let passages = game.passages();
        for (index, passage) in passages.iter().enumerate().skip(self.starts.len()) {
            if !self.rows.is_empty() {
                self.rows.push(Line::default());
            }
            self.starts.push(self.rows.len());
            let last_place = passages[..index].iter().rev().find_map(|earlier| earlier.place.as_ref());
            if let Some(place) = passage.place.as_ref().filter(|place| Some(*place) != last_place) {
                self.rows.extend(rows(place, width, Style::new().fg(ACCENT).bold()));
            }
            self.rows.extend(rows(&passage.text, width, Style::new()));
        }
    }
}

/// Draws the surroundings in a column, and gives what is left for the story.
fn beside(frame: &mut Frame, area: Rect, here: &Card) -> Rect {
    let side = (area.width * 3 / 10).max(area.width.saturating_sub(MEASURE + 2)).min(44);
    let [story, side] = area.layout(&Layout::horizontal([Constraint::Fill(1), Constraint::Length(side)]).spacing(1));
    let block = Block::new().borders(Borders::LEFT).border_style(Style::new().dim()).padding(Padding::left(1));
    let width = block.inner(side).width;
    let mut lines = card_rows(here, width);
    // Who is here matters more than the scenery, which the page of places also has.
    if lines.len() > side.height.into() {
        lines = card_rows(&Card { about: String::new(), ..here.clone() }, width);
    }
    if lines.len() > side.height.into() {
        lines = brief(here, width);
    }
    frame.render_widget(Paragraph::new(lines).block(block), side);
    story
}

/// Draws the surroundings in a few rows, and gives what is left for the story.
fn above(frame: &mut Frame, area: Rect, here: &Card) -> Rect {
    let lines = brief(here, area.width);
    let height = (lines.len() + 1).min(usize::from(area.height / 3)) as u16;
    let [top, story] = area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
    let borders = if height > 1 { Borders::BOTTOM } else { Borders::NONE };
    frame.render_widget(
        Paragraph::new(lines).block(Block::new().borders(borders).border_style(Style::new().dim())),
        top,
    );
    story
}

fn brief(here: &Card, width: u16) -> Vec<Line<'static>> {
    let lists = here.lists.iter().map(|(heading, items)| format!(" {heading}: {}.", items.join(", ")));
    rows(&format!("{}.{}", here.title, lists.collect::<String>()), width, Style::new().fg(ACCENT))
}
