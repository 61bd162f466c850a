//! The full-screen game.

mod app;
mod field;
mod menu;
mod notebook;
mod options;
mod paste;
mod picker;
mod prose;
mod scroll;
mod story;
mod style;
mod surroundings;
mod terminal;
#[cfg(test)]
mod tests;

use anyhow::Result;
use dramaturg_sitting::Words;
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Margin},
    style::{Style, Stylize},
    widgets::Paragraph,
};
pub(super) use terminal::Screen;

use self::{app::App, picker::Picker, terminal::Input};
use super::{Frontend, Item, game::Game};

impl Frontend for Screen {
    fn pick(&mut self, title: &str, question: &str, entries: &[Item], words: &Words) -> Result<Option<usize>> {
        let question = &super::text::line(question);
        let mut picker = Picker::new(Item::labels(entries), words);
        loop {
            self.draw(|frame| title_page(frame, [title, question], entries, &mut picker, words))?;
            match self.input(false)? {
                Input::Key(key) if picker.press(key) => {}
                Input::Key(KeyCode::Enter) if picker.picked().is_some() => return Ok(picker.picked()),
                Input::Quit | Input::Key(KeyCode::Esc) => return Ok(None),
                _ => {}
            }
        }
    }

    fn play(&mut self, game: &mut Game) -> Result<()> {
        let mut app = App::new(game);
        while !game.has_quit() {
            self.draw(|frame| app.draw(frame, game))?;
            let input = self.input(game.prompt().is_busy())?;
            app.handle(&input, game);
        }
        Ok(())
    }
}

fn title_page(frame: &mut Frame, [title, question]: [&str; 2], entries: &[Item], picker: &mut Picker, words: &Words) {
    let page = frame.area().inner(Margin::new(1, 0)).centered_horizontally(Constraint::Max(72));
    let [_, heading, choices, _, about, keys] = page.layout(&Layout::vertical([
        Constraint::Length(page.height.saturating_sub(14) / 4),
        Constraint::Max(2),
        Constraint::Length(1 + picker.height(page.width, 10)),
        Constraint::Max(1),
        Constraint::Fill(1),
        Constraint::Length(1),
    ]));
    frame.render_widget(title.bold().fg(style::ACCENT), heading);
    let choices = style::rule(frame, choices, question, picker.typed());
    picker.draw(frame, choices);
    if let Some(index) = picker.picked() {
        frame.render_widget(Paragraph::new(prose::rows(&entries[index].about, about.width, Style::new())), about);
    }
    let hints = [("Enter", "screen.hint_choose"), ("↑↓", "screen.hint_move"), ("Esc", "screen.hint_quit")];
    frame.render_widget(style::hints(&hints, keys.width, words), keys);
}
