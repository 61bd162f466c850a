//! A page of what the player knows: a list, and the entry picked from it.

use dramaturg_sitting::{Card, Fact, Topic, Words};
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Rect},
    style::{Style, Stylize},
    text::Line,
    widgets::Paragraph,
};

use super::{
    picker::Picker,
    prose::{MEASURE, rows, wrap},
    scroll::Scroll,
    style::{ACCENT, rule},
};
use crate::commands::play::{game::Game, text::line};

/// Rows for one title in the list. An event's is the whole passage.
const LIST_ROWS: usize = 2;

pub(super) struct NotebookPage {
    pub(super) topic: Topic,
    cards: Vec<Card>,
    when_empty: String,
    picker: Picker,
    scroll: Scroll,
}

impl NotebookPage {
    pub(super) fn new(topic: Topic, game: &Game) -> Self {
        let dramaturg_sitting::NotebookPage { cards, when_empty, .. } = game.sitting().notebook(topic, 0, usize::MAX);
        let picker = Picker::new(cards.iter().map(|card| line(&card.title)), game.words()).clipped(LIST_ROWS);
        Self { topic, cards, when_empty, picker, scroll: Scroll::default() }
    }

    pub(super) fn press(&mut self, key: KeyCode) -> bool {
        if self.picker.press(key) {
            self.scroll.top = 0;
            return true;
        }
        self.scroll.press(key)
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect, words: &Words) {
        if self.cards.is_empty() {
            let text = rows(&self.when_empty, area.width, Style::new().dim());
            return frame.render_widget(Paragraph::new(text), area);
        }
        let layout = if area.width >= 60 {
            let widest = self.cards.iter().map(|card| Line::from(card.title.as_str()).width()).max().unwrap_or(0);
            let list = (widest + 8).clamp(22, usize::from(area.width / 2)) as u16;
            Layout::horizontal([Constraint::Length(list), Constraint::Fill(1)]).spacing(2)
        } else {
            let list = 1 + self.picker.height(area.width, area.height / 3);
            Layout::vertical([Constraint::Length(list), Constraint::Fill(1)]).spacing(u16::from(area.height > 8))
        };
        let [list, detail] = area.layout(&layout);
        let list = rule(frame, list, &line(self.topic.title(words)), self.picker.typed());
        self.picker.draw(frame, list);
        if let Some(index) = self.picker.picked() {
            self.scroll.draw(frame, detail, &card_rows(&self.cards[index], detail.width), words);
        }
    }
}

pub(super) fn card_rows(card: &Card, width: u16) -> Vec<Line<'static>> {
    let mut lines = rows(&card.title, width, Style::new());
    if lines.len() <= LIST_ROWS {
        lines.iter_mut().for_each(|line| line.style = Style::new().fg(ACCENT).bold());
    }
    if !card.aside.is_empty() {
        lines.extend(rows(&card.aside, width, Style::new().italic()));
    }
    if !card.about.is_empty() {
        lines.extend(rows(&card.about, width, Style::new()));
    }
    for Fact { heading, items, .. } in &card.facts {
        lines.extend([Line::default(), line(heading).bold().into()]);
        for item in items {
            let wrapped = wrap(item, usize::from(width.min(MEASURE).saturating_sub(2))).into_iter().enumerate();
            lines.extend(wrapped.map(|(row, words)| format!("{} {words}", if row == 0 { "·" } else { " " }).into()));
        }
    }
    lines
}
