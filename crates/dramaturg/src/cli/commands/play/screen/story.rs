//! The story so far.

use ratatui::{Frame, crossterm::event::KeyCode, layout::Rect, style::Style, text::Line};

use super::{
    scroll::Scroll,
    style::{ACCENT, rows},
};
use crate::commands::play::game::Game;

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

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, game: &Game) {
        self.wrap(game, area.width);
        let told = self.rows.len();
        let fresh = self.starts.get(game.fresh()).copied().unwrap_or(told);
        if game.fresh() > 0 {
            self.rows[self.dimmed.min(fresh)..fresh].iter_mut().for_each(|row| row.style = row.style.dim());
            self.dimmed = fresh;
        }
        if !self.browsing {
            // As far down as it goes without hiding a line that is new.
            self.scroll.top = fresh;
        }
        if let Some(lull) = game.lull() {
            self.rows.extend(rows(&format!("\n{lull}"), area.width, Style::new().italic()));
        }
        self.scroll.draw(frame, area, &self.rows);
        self.rows.truncate(told);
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
