//! A list to pick from with the arrow keys, by number, or by typing part of an entry.

use dramaturg_sitting::Words;
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span, Text},
    widgets::{List, ListState, Scrollbar, ScrollbarOrientation, ScrollbarState},
};

use super::{
    prose::wrap,
    style::{ACCENT, label},
};
use crate::commands::play::search;

#[derive(Default)]
pub(super) struct Picker {
    labels: Vec<String>,
    typed: String,
    /// The positions in `labels` of the entries that fit what is typed.
    shown: Vec<usize>,
    state: ListState,
    /// The most rows that one entry gets.
    tallest: Option<usize>,
    when_nothing_fits: String,
}

impl Picker {
    pub(super) fn new(labels: impl IntoIterator<Item = String>, words: &Words) -> Self {
        let when_nothing_fits = format!("  {}", label("screen.nothing_fits", words));
        let mut picker = Self { labels: labels.into_iter().collect(), when_nothing_fits, ..Self::default() };
        picker.filter();
        picker
    }

    pub(super) fn clipped(self, rows: usize) -> Self {
        Self { tallest: Some(rows), ..self }
    }

    /// The position of the highlighted entry among all the labels.
    pub(super) fn picked(&self) -> Option<usize> {
        self.shown.get(self.state.selected()?).copied()
    }

    pub(super) fn typed(&self) -> &str {
        &self.typed
    }

    /// Acts on a key, and says whether it meant anything here.
    pub(super) fn press(&mut self, key: KeyCode) -> bool {
        let (at, count) = (self.state.selected().unwrap_or(0), self.shown.len().max(1));
        match key {
            KeyCode::Up => self.state.select(Some((at + count - 1) % count)),
            KeyCode::Down => self.state.select(Some((at + 1) % count)),
            KeyCode::Home => self.state.select(Some(0)),
            KeyCode::End => self.state.select(Some(count - 1)),
            KeyCode::Char(c) if c != ' ' || !self.typed.is_empty() => self.retype(|typed| typed.push(c)),
            KeyCode::Backspace if !self.typed.is_empty() => self.retype(|typed| _ = typed.pop()),
            KeyCode::Esc if !self.typed.is_empty() => self.retype(String::clear),
            _ => return false,
        }
        true
    }

    fn retype(&mut self, edit: impl FnOnce(&mut String)) {
        edit(&mut self.typed);
        self.filter();
    }

    fn filter(&mut self) {
        let number = search::number(self.typed.trim()).filter(|number| (1..=self.labels.len()).contains(number));
        let words = if number.is_some() { "" } else { &self.typed };
        self.shown = search::matching(&self.labels, words);
        let best = number.map(|number: usize| number - 1).or(search::likeliest(&self.labels, words));
        let row = self.shown.iter().position(|&index| Some(index) == best);
        self.state = ListState::default().with_selected(row.or(Some(0)));
    }

    fn entries(&self, width: u16) -> impl Iterator<Item = Text<'static>> {
        let digits = self.labels.len().to_string().len();
        let room = usize::from(width).saturating_sub(digits + 5);
        self.shown.iter().map(move |&index| {
            let row = |(row, words): (usize, String)| {
                let number = if row == 0 { (index + 1).to_string() } else { String::new() };
                Line::from(vec![format!("{number:>digits$} ").dim(), Span::from(words)])
            };
            let mut rows = wrap(&self.labels[index], room);
            if let Some(tallest) = self.tallest.filter(|tallest| rows.len() > *tallest) {
                rows.truncate(tallest);
                rows[tallest - 1].push('…');
            }
            rows.into_iter().enumerate().map(row).collect()
        })
    }

    /// The rows that the whole list needs at this width, up to `most`.
    pub(super) fn height(&self, width: u16, most: u16) -> u16 {
        let rows: usize = self.entries(width).take(most.into()).map(|entry| entry.height()).sum();
        // A list that shrank with each letter typed would make the page jump.
        rows.max(self.labels.len()).clamp(1, most.max(1).into()) as u16
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, area: Rect) {
        if self.shown.is_empty() && !self.typed.is_empty() {
            return frame.render_widget(self.when_nothing_fits.as_str().dim(), area);
        }
        let mut entries: Vec<_> = self.entries(area.width).collect();
        // The list leaves out an entry that is taller than its area.
        entries.iter_mut().for_each(|entry| entry.lines.truncate(area.height.into()));
        let overflows = entries.iter().map(Text::height).sum::<usize>() > area.height.into();
        let list = List::new(entries).highlight_symbol("▸ ").highlight_style(Style::new().fg(ACCENT).bold());
        frame.render_stateful_widget(list.scroll_padding(1), area, &mut self.state);
        if overflows && !area.is_empty() {
            let mut place = ScrollbarState::new(self.shown.len()).position(self.state.selected().unwrap_or(0));
            let bar = Scrollbar::new(ScrollbarOrientation::VerticalRight).begin_symbol(None).end_symbol(None);
            frame.render_stateful_widget(bar.track_symbol(Some("│")).style(Style::new().dim()), area, &mut place);
        }
    }
}
