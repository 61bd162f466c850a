//! The page for saving, loading and leaving, which also lists the keys.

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
use crate::commands::play::{game::Game, shelf::Slot};

/// Something done to the story from outside it.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Resume,
    Undo,
    Save,
    Load,
    Restart,
    Quit,
}

impl Action {
    const ALL: [Self; 6] = [Self::Resume, Self::Undo, Self::Save, Self::Load, Self::Restart, Self::Quit];

    pub(super) fn label(self) -> String {
        String::from(match self {
            Self::Resume => "Back to the story",
            Self::Undo => "Undo your last choice",
            Self::Save => "Save under a name",
            Self::Load => "Load a save",
            Self::Restart => "Begin a new story",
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
    Saving(Field, Vec<Slot>),
    Loading(Picker, Vec<Slot>),
}

impl OptionsPage {
    pub(super) fn actions() -> Self {
        Self::Actions(Picker::new(Action::ALL.map(Action::label)))
    }

    pub(super) fn saving(game: &Game) -> Self {
        Self::Saving(Field::default(), game.slots())
    }

    pub(super) fn loading(game: &Game) -> Self {
        let slots = game.slots();
        Self::Loading(Picker::new(slots.iter().map(Slot::label)), slots)
    }

    pub(super) fn handle(&mut self, input: &Input, game: &mut Game) -> Response {
        let done = |worked| if worked { Response::Asked(Action::Resume) } else { Response::Handled };
        match (self, input) {
            (Self::Actions(picker), Input::Key(KeyCode::Enter)) => {
                picker.picked().map_or(Response::Handled, |index| Response::Asked(Action::ALL[index]))
            }
            (Self::Saving(field, _), Input::Key(KeyCode::Enter)) => done(game.save(field.text())),
            (Self::Loading(picker, slots), Input::Key(KeyCode::Enter)) => {
                done(picker.picked().is_some_and(|index| game.load(&slots[index].name)))
            }
            (Self::Saving(field, _), _) => Response::handled_if(field.edit(input)),
            (Self::Actions(picker) | Self::Loading(picker, _), Input::Key(key)) => {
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
            Self::Saving(field, slots) => {
                let [top, rest] = split(3);
                let top = rule(frame, top, "Save as", "");
                field.draw(frame, top, "a name");
                if !slots.is_empty() {
                    let labels: Vec<_> = slots.iter().map(Slot::label).collect();
                    let text = format!("Using one of these names replaces that save:\n{}", labels.join("\n"));
                    frame.render_widget(Paragraph::new(rows(&text, rest.width, Style::new().dim())), rest);
                }
            }
            Self::Loading(picker, slots) => {
                let area = rule(frame, area, "Load", picker.typed());
                if slots.is_empty() {
                    frame.render_widget("Nothing is saved yet.".dim(), area);
                }
                picker.draw(frame, area);
            }
        }
    }
}
