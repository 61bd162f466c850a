//! Rows of text that may not fit their place.

use dramaturg_sitting::Words;
use ratatui::{Frame, crossterm::event::KeyCode, layout::Rect, style::Stylize, text::Line, widgets::Paragraph};

use super::style::{ACCENT, label};

#[derive(Default)]
pub(super) struct Scroll {
    /// The first row shown. Drawing brings it back in range.
    pub(super) top: usize,
    page: usize,
}

impl Scroll {
    /// Acts on a key, and says whether it meant anything here.
    pub(super) fn press(&mut self, key: KeyCode) -> bool {
        match key {
            KeyCode::PageUp => self.top = self.top.saturating_sub(self.page),
            KeyCode::PageDown | KeyCode::Char(' ') => self.top = self.top.saturating_add(self.page),
            _ => return false,
        }
        true
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, rows: &[Line<'static>], words: &Words) {
        let height = usize::from(area.height);
        self.page = height.saturating_sub(2).max(1);
        self.top = self.top.min(rows.len().saturating_sub(height));
        let mut shown: Vec<_> = rows.iter().skip(self.top).take(height).cloned().collect();
        if height > 1 && self.top + height < rows.len() {
            shown[height - 1] = format!("▾ {}", label("screen.more", words)).fg(ACCENT).into();
        }
        frame.render_widget(Paragraph::new(shown), area);
    }
}
