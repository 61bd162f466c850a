//! One line of typing.

use ratatui::{Frame, crossterm::event::KeyCode, layout::Rect, style::Stylize, text::Line, widgets::Paragraph};
use tui_input::InputRequest;

use super::{style::ACCENT, terminal::Input};
use crate::output;

#[derive(Default)]
pub(super) struct Field(tui_input::Input);

impl Field {
    pub(super) fn text(&self) -> &str {
        self.0.value()
    }

    /// Acts on the input, and says whether it meant anything here.
    pub(super) fn edit(&mut self, input: &Input) -> bool {
        let request = match input {
            Input::Paste(text) => {
                let line = output::safe(text).replace('\n', " ");
                self.0 = format!("{}{}", self.text(), line.trim_end()).into();
                return true;
            }
            Input::Key(KeyCode::Char(c)) if !c.is_control() => InputRequest::InsertChar(*c),
            Input::Key(KeyCode::Backspace) => InputRequest::DeletePrevChar,
            Input::Key(KeyCode::Delete) => InputRequest::DeleteNextChar,
            Input::Key(KeyCode::Left) => InputRequest::GoToPrevChar,
            Input::Key(KeyCode::Right) => InputRequest::GoToNextChar,
            Input::Key(KeyCode::Home) | Input::Control('a') => InputRequest::GoToStart,
            Input::Key(KeyCode::End) | Input::Control('e') => InputRequest::GoToEnd,
            Input::Control('w') => InputRequest::DeletePrevWord,
            Input::Control('u') => InputRequest::DeleteLine,
            _ => return false,
        };
        self.0.handle(request);
        true
    }

    /// Draws the line, with `otherwise` in its place while it is empty.
    pub(super) fn draw(&self, frame: &mut Frame, area: Rect, otherwise: &str) {
        frame.render_widget("▸".fg(ACCENT).bold(), area);
        let area = Rect { x: area.x + 2, width: area.width.saturating_sub(2), ..area };
        let scroll = self.0.visual_scroll(area.width.saturating_sub(1).into());
        let line = if self.text().is_empty() { Line::from(otherwise).dim() } else { Line::from(self.text()) };
        frame.render_widget(Paragraph::new(line).scroll((0, scroll as u16)), area);
        frame.set_cursor_position((area.x + self.0.visual_cursor().saturating_sub(scroll) as u16, area.y));
    }
}
