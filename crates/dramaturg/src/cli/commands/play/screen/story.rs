//! The story so far.

use ratatui::{Frame, crossterm::event::KeyCode, layout::Rect, style::Style, text::Line};

use super::{
    prose::{passage_rows, rows},
    scroll::Scroll,
    style::ACCENT,
};
use crate::commands::play::game::Game;

/// Passages that are wrapped above the new ones. So many more are whenever she scrolls to the top.
const REACH: usize = 200;

#[derive(Default)]
pub(super) struct StoryPane {
    scroll: Scroll,
    /// Whether the player has scrolled since the story last moved on.
    browsing: bool,
    rows: Vec<Line<'static>>,
    /// The position of the first passage that is wrapped, and the first row of each from there on.
    first: usize,
    starts: Vec<usize>,
    /// The place that the last heading named.
    place: Option<String>,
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

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, game: &Game) {
        let reading = game.reading();
        if self.wrapped_for != (area.width, reading.revision) {
            self.wrap_from(reading.fresh.saturating_sub(REACH), game, area.width);
        } else if self.browsing && self.scroll.top == 0 && self.first > 0 {
            let top = self.first;
            self.wrap_from(top.saturating_sub(REACH), game, area.width);
            (self.browsing, self.scroll.top) = (true, self.starts[top - self.first]);
        }
        self.wrap_new(game, area.width);
        let told = self.rows.len();
        let fresh = self.starts.get(reading.fresh - self.first).copied().unwrap_or(told);
        if reading.fresh > 0 {
            self.rows[self.dimmed.min(fresh)..fresh].iter_mut().for_each(|row| row.style = row.style.dim());
            self.dimmed = fresh;
        }
        if !self.browsing {
            // As far down as it goes without hiding a line that is new.
            self.scroll.top = fresh;
        }
        if let Some(lull) = &reading.lull {
            self.rows.extend(rows(&format!("\n{lull}"), area.width, Style::new().italic()));
        }
        self.scroll.draw(frame, area, &self.rows, game.words());
        self.rows.truncate(told);
    }

    fn wrap_from(&mut self, first: usize, game: &Game, width: u16) {
        *self = Self { first, wrapped_for: (width, game.reading().revision), ..Self::default() };
        if first == 0 && !game.about().is_empty() {
            self.rows = rows(game.about(), width, Style::new().italic());
        }
        self.wrap_new(game, width);
    }

    fn wrap_new(&mut self, game: &Game, width: u16) {
        for passage in game.passages(self.first + self.starts.len()).iter() {
            if !self.rows.is_empty() {
                self.rows.push(Line::default());
            }
            self.starts.push(self.rows.len());
            if let Some(place) = passage.place.as_ref().filter(|_| passage.place != self.place) {
                let heading = game.words().remarks([place.clone()].into_iter().chain(passage.clock.clone()));
                self.rows.extend(rows(&heading, width, Style::new().fg(ACCENT).bold()));
                self.place = Some(place.clone());
            }
            self.rows.extend(passage_rows(passage, width));
        }
    }
}
