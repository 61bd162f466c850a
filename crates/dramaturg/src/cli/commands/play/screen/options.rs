//! The page for saving, loading and leaving, which also lists the keys.

use dramaturg_sitting::Listing;
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    text::Line,
    widgets::Paragraph,
};

use super::{
    field::Field,
    menu::Response,
    picker::Picker,
    style::{ACCENT, rows, rule},
    terminal::Input,
};
use crate::commands::play::{
    game::{Command, Game},
    text::{line, save_label},
};

/// Something done to the story from outside it.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Resume,
    Undo,
    Save,
    Load,
    Restart,
    Delete,
    Quit,
}

impl Action {
    const ALL: [Self; 7] = [Self::Resume, Self::Undo, Self::Save, Self::Load, Self::Restart, Self::Delete, Self::Quit];

    pub(super) fn label(self) -> String {
        String::from(match self {
            Self::Resume => "Back to the story",
            Self::Undo => "Undo your last choice",
            Self::Save => "Save under a name",
            Self::Load => "Load a save",
            Self::Restart => "Begin a new story",
            Self::Delete => "Delete a save",
            Self::Quit => "Quit",
        })
    }
}

const KEYS: [(&str, &str); 8] = [
    ("↑ ↓ Enter", "move in a menu, and choose"),
    ("letters, digits", "find an entry by its words or its number"),
    ("Esc", "step back a word"),
    ("PgUp PgDn Space", "scroll"),
    ("Tab ← →", "turn the pages"),
    ("Ctrl-Z", "undo"),
    ("Ctrl-S Ctrl-O", "save, load"),
    ("Ctrl-C", "quit; the story is saved after each choice"),
];

pub(super) enum OptionsPage {
    Actions(Picker),
    Saving(Field, Listing),
    /// A save to load or to delete.
    Picking(Picker, Listing, Action),
}

impl OptionsPage {
    pub(super) fn actions() -> Self {
        Self::Actions(Picker::new(Action::ALL.map(Action::label)))
    }

    pub(super) fn saving(game: &Game) -> Self {
        Self::Saving(Field::default(), game.saves())
    }

    pub(super) fn picking(game: &Game, action: Action) -> Self {
        let listing = game.saves();
        Self::Picking(Picker::new(listing.saves.iter().map(save_label)), listing, action)
    }

    pub(super) fn handle(&mut self, input: &Input, game: &mut Game) -> Response {
        let done = |worked| if worked { Response::Asked(Action::Resume) } else { Response::Handled };
        match (self, input) {
            (Self::Actions(picker), Input::Key(KeyCode::Enter)) => {
                picker.picked().map_or(Response::Handled, |index| Response::Asked(Action::ALL[index]))
            }
            (Self::Saving(field, _), Input::Key(KeyCode::Enter)) => {
                done(game.command(Command::Save(field.text().to_owned())))
            }
            (Self::Picking(picker, listing, action), Input::Key(KeyCode::Enter)) => {
                let command = if matches!(action, Action::Delete) { Command::Delete } else { Command::Load };
                done(picker.picked().is_some_and(|index| game.command(command(listing.saves[index].key.clone()))))
            }
            (Self::Saving(field, _), _) => Response::handled_if(field.edit(input)),
            (Self::Actions(picker) | Self::Picking(picker, ..), Input::Key(key)) => {
                Response::handled_if(picker.press(*key))
            }
            _ => Response::Ignored,
        }
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect) {
        let split = |height| area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
        match self {
            Self::Actions(picker) => {
                let [top, rest] = split(Action::ALL.len() as u16 + 2);
                let top = rule(frame, top, "Game", picker.typed());
                picker.draw(frame, top);
                let key = |(key, meaning)| Line::from(vec![format!("{key:17}").fg(ACCENT), <&str>::into(meaning)]);
                let rest = rule(frame, rest, "Keys", "");
                frame.render_widget(Paragraph::new(Vec::from(KEYS.map(key))), rest);
            }
            Self::Saving(field, listing) => {
                let [top, rest] = split(3);
                let top = rule(frame, top, "Save as", "");
                field.draw(frame, top, "a name");
                let labels: Vec<_> = listing.saves.iter().filter(|save| !save.is_autosave).map(save_label).collect();
                if !labels.is_empty() {
                    let text = format!("You have these already:\n{}", labels.join("\n"));
                    frame.render_widget(Paragraph::new(rows(&text, rest.width, Style::new().dim())), rest);
                }
            }
            Self::Picking(picker, listing, action) => {
                let [top, rest] = split(picker.height(area.width, area.height / 2) + 2);
                let top = rule(frame, top, &action.label(), picker.typed());
                if listing.saves.is_empty() {
                    return frame.render_widget("Nothing is saved yet.".dim(), top);
                }
                picker.draw(frame, top);
                let excerpt = picker.picked().map_or(String::new(), |index| line(&listing.saves[index].excerpt));
                let mut lines = rows(&format!("{excerpt}\n"), rest.width, Style::new().italic());
                lines.extend(rows(&listing.rule, rest.width, Style::new().dim()));
                frame.render_widget(Paragraph::new(lines), rest);
            }
        }
    }
}
