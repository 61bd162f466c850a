//! The foot of the story page, where the player builds her reply.

use dramaturg_sitting::{Entry, Prompt};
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
    options::Action,
    picker::Picker,
    prose::rows,
    style::{Hint, TYPE_TO_FIND, columns, label, rule},
    terminal::Input,
};
use crate::commands::play::{
    game::Game,
    text::{labels, line},
};

const AFTER_THE_END: [Action; 4] = [Action::Undo, Action::Restart, Action::Load, Action::Quit];

pub(super) struct MenuPane {
    prompt: Prompt,
    picker: Picker,
    field: Field,
    while_busy: String,
}

/// What a key did in the menu.
pub(super) enum Response {
    Ignored,
    Handled,
    /// The story has a new prompt.
    Replied,
    Asked(Action),
}

impl Response {
    pub(super) fn handled_if(handled: bool) -> Self {
        if handled { Self::Handled } else { Self::Ignored }
    }
}

impl MenuPane {
    pub(super) fn new(game: &Game) -> Self {
        let (prompt, words) = (game.prompt(), game.words());
        let labels = match prompt {
            Prompt::Menu { entries, .. } => labels(entries),
            Prompt::Over { .. } => AFTER_THE_END.map(|action| action.label(words)).into(),
            Prompt::Busy | Prompt::Text { .. } => Vec::new(),
        };
        Self {
            prompt: prompt.clone(),
            picker: Picker::new(labels, words),
            field: Field::default(),
            while_busy: label("time.passes", words),
        }
    }

    pub(super) fn handle(&mut self, input: &Input, game: &mut Game) -> Response {
        let typed = matches!(self.prompt, Prompt::Text { .. });
        match (input, &self.prompt, self.picker.picked()) {
            (_, Prompt::Busy, _) => return Response::Ignored,
            _ if typed && self.field.edit(input) => return Response::Handled,
            (Input::Key(key), ..) if !typed && self.picker.press(*key) => return Response::Handled,
            (Input::Key(KeyCode::Enter), Prompt::Text { .. }, _) => game.answer(self.field.text()),
            (Input::Key(KeyCode::Enter), Prompt::Menu { .. }, Some(index)) => game.choose(index),
            (Input::Key(KeyCode::Enter), Prompt::Over { .. }, Some(index)) => {
                return Response::Asked(AFTER_THE_END[index]);
            }
            (Input::Key(KeyCode::Esc | KeyCode::Backspace), ..) if game.back() => {}
            _ => return Response::Ignored,
        }
        Response::Replied
    }

    pub(super) fn hints(&self) -> Vec<Hint> {
        let mut hints = match &self.prompt {
            Prompt::Menu { .. } => vec![("Enter", "screen.hint_choose"), TYPE_TO_FIND],
            Prompt::Text { .. } => vec![("Enter", "screen.hint_done")],
            Prompt::Over { .. } => vec![("Enter", "screen.hint_choose")],
            Prompt::Busy => Vec::new(),
        };
        if self.prompt.can_go_back() {
            hints.insert(1, ("Esc", "screen.hint_back"));
        }
        hints
    }

    /// The heading, and the rows between it and the list, with the reply as `entry` would make it.
    fn lead(&self, width: u16, entry: Option<&Entry>) -> (String, Vec<Line<'static>>) {
        let outcome = entry.map(|entry| &entry.outcome).filter(|outcome| !outcome.0.is_empty());
        let (heading, lead) = match &self.prompt {
            Prompt::Menu { question, sentence, .. } | Prompt::Text { question, sentence, .. } => {
                (line(question), line(outcome.unwrap_or(sentence)))
            }
            Prompt::Over { heading, detail, .. } => (line(heading), line(detail)),
            Prompt::Busy => (self.while_busy.clone(), String::new()),
        };
        let wrapped = |text: &str| if text.is_empty() { Vec::new() } else { rows(text, width, Style::new().bold()) };
        // A heading shares its one row with what is typed.
        if columns(&heading.as_str().into()).saturating_add(16) > width {
            return (String::new(), [wrapped(&lead), wrapped(&heading)].concat());
        }
        (heading, wrapped(&lead))
    }

    /// Rows for the lead: enough for the longest, so that the page stays still.
    fn lead_height(&self, width: u16, most: u16) -> u16 {
        let longest = self.prompt.entries().iter().max_by_key(|entry| entry.outcome.to_string().len());
        self.lead(width, longest).1.len().min(most.into()) as u16
    }

    /// Rows for what the highlighted entry means: the same for every entry, so that the page stays still.
    fn about_height(&self, most: u16) -> u16 {
        if self.prompt.entries().iter().any(|entry| !entry.about.is_empty()) { (most / 5).min(2) } else { 0 }
    }

    /// The rows wanted, up to `most`.
    pub(super) fn height(&self, width: u16, most: u16) -> u16 {
        (1 + self.lead_height(width, most) + self.picker.height(width, most) + self.about_height(most)).min(most)
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, most: u16) {
        let entry = self.picker.picked().and_then(|index| self.prompt.entries().get(index));
        let (heading, lead) = self.lead(area.width, entry);
        let area = rule(frame, area, &heading, self.picker.typed());
        let [top, list, foot] = area.layout(&Layout::vertical([
            Constraint::Length(self.lead_height(area.width, most)),
            Constraint::Min(self.picker.height(area.width, 2)),
            Constraint::Length(self.about_height(most)),
        ]));
        frame.render_widget(Paragraph::new(lead), top);
        if let Some(entry) = entry {
            frame.render_widget(
                Paragraph::new(rows(&line(&entry.about), foot.width, Style::new().italic())).dim(),
                foot,
            );
        }
        match &self.prompt {
            Prompt::Text { suggestion, .. } => self.field.draw(frame, list, &line(suggestion)),
            _ => self.picker.draw(frame, list),
        }
    }
}
