//! The pages of the game, and the keys that turn them.

use dramaturg_sitting::{Prompt, Purpose, Topic, Words};
use ratatui::{
    Frame,
    crossterm::event::KeyCode,
    layout::{Constraint, Layout, Margin, Rect},
    style::{Style, Stylize},
    text::Line,
    widgets::Paragraph,
};

use super::{
    menu::{MenuPane, Response},
    notebook::NotebookPage,
    options::{Action, OptionsPage},
    prose,
    story::StoryPane,
    style::{self, ACCENT, TYPE_TO_FIND, label},
    surroundings,
    terminal::Input,
};
use crate::commands::play::{
    game::{Command, Game},
    text,
};

/// The story, each topic, and the options.
const PAGES: usize = Topic::ALL.len() + 2;

/// On a wider terminal the page is centred.
const WIDEST: u16 = 134;

enum Page {
    Story,
    Notebook(NotebookPage),
    Options(OptionsPage),
}

pub(super) struct App {
    page: Page,
    story: StoryPane,
    menu: MenuPane,
    /// What the game has to say about itself, until the next key.
    notes: Vec<String>,
}

impl App {
    pub(super) fn new(game: &mut Game) -> Self {
        game.advance();
        let (menu, notes) = (MenuPane::new(game), game.take_notes());
        Self { page: Page::Story, story: StoryPane::default(), menu, notes }
    }

    pub(super) fn handle(&mut self, input: &Input, game: &mut Game) {
        if *input != Input::Redraw {
            self.notes.clear();
        }
        let response = match (&mut self.page, input) {
            (Page::Story, _) => self.menu.handle(input, game),
            (Page::Options(page), _) => page.handle(input, game),
            (Page::Notebook(page), Input::Key(key)) => Response::handled_if(page.press(*key)),
            (Page::Notebook(_), _) => Response::Ignored,
        };
        match response {
            Response::Handled => {}
            Response::Replied => self.catch_up(game),
            Response::Asked(action) => self.act(action, game),
            Response::Ignored => self.shortcut(input, game),
        }
        if game.prompt().is_busy() {
            self.catch_up(game);
        }
        self.notes.extend(game.take_notes());
    }

    fn catch_up(&mut self, game: &mut Game) {
        game.advance();
        self.menu = MenuPane::new(game);
        self.story.follow();
    }

    /// The keys that mean the same on every page.
    fn shortcut(&mut self, input: &Input, game: &mut Game) {
        let on_story = matches!(self.page, Page::Story);
        match input {
            Input::Quit => self.act(Action::Quit, game),
            Input::Control('z') => self.act(Action::Undo, game),
            Input::Control('s') => self.act(Action::Save, game),
            Input::Control('o') => self.act(Action::Load, game),
            Input::Key(KeyCode::Tab | KeyCode::Right) => self.turn_to(self.page_number() + 1, game),
            Input::Key(KeyCode::BackTab | KeyCode::Left) => self.turn_to(self.page_number() + PAGES - 1, game),
            Input::Key(KeyCode::Esc) if !on_story => self.page = Page::Story,
            Input::Key(KeyCode::Esc | KeyCode::F(1)) => self.turn_to(PAGES - 1, game),
            Input::Key(key) if on_story => _ = self.story.press(*key),
            _ => {}
        }
    }

    fn act(&mut self, action: Action, game: &mut Game) {
        self.page = match action {
            Action::Save => Page::Options(OptionsPage::saving(game)),
            Action::Load => Page::Options(OptionsPage::picking(game, Action::Load)),
            Action::Delete => Page::Options(OptionsPage::picking(game, Action::Delete)),
            _ => Page::Story,
        };
        match action {
            Action::Undo => game.undo(),
            Action::Restart => _ = game.command(Command::Restart),
            Action::Quit => _ = game.command(Command::Quit),
            Action::Resume | Action::Save | Action::Load | Action::Delete => {}
        }
        self.catch_up(game);
    }

    fn page_number(&self) -> usize {
        match &self.page {
            Page::Story => 0,
            Page::Notebook(page) => 1 + page.topic as usize,
            Page::Options(_) => PAGES - 1,
        }
    }

    fn turn_to(&mut self, number: usize, game: &Game) {
        self.page = match (number % PAGES).checked_sub(1).map(|topic| Topic::ALL.get(topic)) {
            None => Page::Story,
            Some(Some(&topic)) => Page::Notebook(NotebookPage::new(topic, game)),
            Some(None) => Page::Options(OptionsPage::actions(game.words())),
        };
    }

    pub(super) fn draw(&mut self, frame: &mut Frame, game: &Game) {
        let (whole, words) = (frame.area(), game.words());
        let area = whole.inner(Margin::new(u16::from(whole.width >= 50), 0));
        let area = area.centered_horizontally(Constraint::Max(WIDEST));
        let notes = self.notes.iter().flat_map(|note| prose::rows(note, area.width, Style::new().yellow()));
        let notes: Vec<_> = notes.take(usize::from(area.height / 3).max(1)).collect();
        let [tabs, _, body, note_area, keys] = area.layout(&Layout::vertical([
            Constraint::Length(u16::from(area.height >= 8)),
            Constraint::Length(u16::from(area.height >= 20)),
            Constraint::Fill(1),
            Constraint::Length(notes.len() as u16),
            Constraint::Length(u16::from(area.height >= 10)),
        ]));
        self.draw_tabs(frame, tabs, &game.title(), words);
        frame.render_widget(Paragraph::new(notes), note_area);
        let hints = match &mut self.page {
            Page::Story => {
                let body = surroundings::draw(frame, body, &text::here(game.reading()), words);
                // A sentence that is about to bind her comes before the story.
                let is_confirming = matches!(game.prompt(), Prompt::Menu { purpose: Purpose::Confirm, .. });
                let most = if is_confirming { body.height } else { body.height / 2 }.max(4);
                let menu = Constraint::Length(self.menu.height(body.width, most));
                let [story, menu] =
                    body.layout(&Layout::vertical([Constraint::Fill(1), menu]).spacing(u16::from(body.height >= 20)));
                self.story.draw(frame, story, game);
                self.menu.draw(frame, menu, most);
                let always = [
                    ("Tab", "screen.hint_pages"),
                    ("F1", "screen.hint_help"),
                    ("^Z", "screen.hint_undo"),
                    ("^C", "screen.hint_quit"),
                    ("PgUp", "screen.hint_reread"),
                ];
                [&self.menu.hints()[..], &always].concat()
            }
            Page::Notebook(page) => {
                page.draw(frame, body, words);
                vec![
                    ("Esc", "screen.hint_story"),
                    ("Tab", "screen.hint_next_page"),
                    ("↑↓", "screen.hint_move"),
                    TYPE_TO_FIND,
                ]
            }
            Page::Options(page) => {
                page.draw(frame, body, words);
                vec![("Enter", "screen.hint_choose"), ("Esc", "screen.hint_story")]
            }
        };
        frame.render_widget(style::hints(&hints, keys.width, words), keys);
    }

    fn draw_tabs(&self, frame: &mut Frame, area: Rect, title: &str, words: &Words) {
        let topics = Topic::ALL.map(|topic| text::line(topic.title(words)));
        let names = [&[label("notebook.story", words)], &topics[..], &[label("screen.game", words)]].concat();
        let current = self.page_number();
        let tab = |(number, name)| match format!(" {name} ") {
            tab if number == current => tab.fg(ACCENT).reversed(),
            tab => tab.dim(),
        };
        let mut tabs: Line = names.iter().enumerate().map(tab).collect();
        if style::columns(&tabs) > area.width {
            tabs = Line::from(vec!["◂".dim(), tab((current, &names[current])), "▸".dim()]);
        }
        let layout = Layout::horizontal([Constraint::Fill(1), Constraint::Length(style::columns(&tabs))]).spacing(1);
        let [left, right] = area.layout(&layout);
        // Part of a title would read as another title.
        if style::columns(&title.into()) <= left.width {
            frame.render_widget(title.bold(), left);
            frame.render_widget(Paragraph::new(tabs), right);
        } else {
            frame.render_widget(Paragraph::new(tabs), area);
        }
    }
}
