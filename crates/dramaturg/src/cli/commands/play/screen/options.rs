//! The page for saving, loading and leaving, which also lists the keys.

use dramaturg_sitting::{Listing, Words};
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    text::{Line, Span},
    widgets::Paragraph,
};
use textwrap::core::display_width;

use super::{
    field::Field,
    menu::Response,
    picker::Picker,
    prose::rows,
    style::{ACCENT, label, rule},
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

    pub(super) fn label(self, words: &Words) -> String {
        let key = match self {
            Self::Resume => "screen.resume",
            Self::Undo => "screen.undo",
            Self::Save => "screen.save",
            Self::Load => "screen.load",
            Self::Restart => "start.begin_anew",
            Self::Delete => "screen.delete",
            Self::Quit => "screen.quit",
        };
        label(key, words)
    }
}

/// The keys in one column, and what they do in another.
fn key_rows(words: &Words) -> Vec<Line<'static>> {
    let keys = [
        ("↑ ↓ Enter".to_owned(), "screen.key_move"),
        (label("screen.letters", words), "screen.key_find"),
        ("Esc".to_owned(), "screen.key_back"),
        (format!("PgUp PgDn {}", label("screen.space", words)), "screen.key_scroll"),
        ("Tab ← →".to_owned(), "screen.key_pages"),
        ("Ctrl-Z".to_owned(), "screen.hint_undo"),
        ("Ctrl-S Ctrl-O".to_owned(), "screen.key_saves"),
        ("Ctrl-C".to_owned(), "screen.key_quit"),
    ]
    .map(|(key, meaning)| (key.fg(ACCENT), label(meaning, words)));
    let column = keys.iter().map(|(key, _)| display_width(&key.content)).max().unwrap_or(0) + 2;
    let row = |(key, meaning): (Span<'static>, String)| {
        let meaning = " ".repeat(column - display_width(&key.content)) + &meaning;
        Line::from(vec![key, meaning.into()])
    };
    keys.map(row).into()
}

pub(super) enum OptionsPage {
    Actions(Picker),
    Saving(Field, Listing),
    /// A save to load or to delete.
    Picking(Picker, Listing, Action),
}

impl OptionsPage {
    pub(super) fn actions(words: &Words) -> Self {
        Self::Actions(Picker::new(Action::ALL.map(|action| action.label(words)), words))
    }

    pub(super) fn saving(game: &Game) -> Self {
        Self::Saving(Field::default(), game.saves())
    }

    pub(super) fn picking(game: &Game, action: Action) -> Self {
        let listing = game.saves();
        let labels = listing.saves.iter().map(|save| save_label(save, game.words()));
        Self::Picking(Picker::new(labels, game.words()), listing, action)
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

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, words: &Words) {
        let split = |height| area.layout(&Layout::vertical([Constraint::Length(height), Constraint::Fill(1)]));
        match self {
            Self::Actions(picker) => {
                let [top, rest] = split(Action::ALL.len() as u16 + 2);
                let top = rule(frame, top, &label("screen.game", words), picker.typed());
                picker.draw(frame, top);
                let rest = rule(frame, rest, &label("screen.keys", words), "");
                frame.render_widget(Paragraph::new(key_rows(words)), rest);
            }
            Self::Saving(field, listing) => {
                let [top, rest] = split(3);
                let top = rule(frame, top, &label("screen.save_as", words), "");
                field.draw(frame, top, &label("screen.a_name", words));
                let labels: Vec<_> =
                    listing.saves.iter().filter(|save| !save.is_autosave).map(|save| save_label(save, words)).collect();
                if !labels.is_empty() {
                    let text = format!("{}\n{}", words.get("screen.saves_so_far"), labels.join("\n"));
                    frame.render_widget(Paragraph::new(rows(&text, rest.width, Style::new().dim())), rest);
                }
            }
            Self::Picking(picker, listing, action) => {
                let [top, rest] = split(picker.height(area.width, area.height / 2) + 2);
                let top = rule(frame, top, &action.label(words), picker.typed());
                if listing.saves.is_empty() {
                    return frame.render_widget(label("terminal.no_saves", words).dim(), top);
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
