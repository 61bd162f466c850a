//! The screens, drawn into memory.

use dramaturg_compiler::{Source, compile, render};
use insta::assert_snapshot;
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::KeyCode::{self, BackTab, Char, Down, End, Enter, Esc, PageDown, PageUp, Tab},
    text::Span,
};
use tempfile::TempDir;

use super::{app::App, terminal::Input};
use crate::commands::play::{game::Game, prompt::Prompt, shelf::Shelf};

const MARKET: &str = include_str!("../../../../../tests/worlds/market.drama");

struct Sitting {
    app: App,
    game: Game,
    _saves: TempDir,
}

impl Sitting {
    fn new(source: &str) -> Self {
        let sources = [Source { name: "world.drama".to_owned(), text: source.to_owned() }];
        let compiled = compile(&sources, &|_| true);
        let faults = render(&compiled.diagnostics, &sources, false);
        let world = dramaturg_engine::tooling::load(compiled.world.expect(&faults));
        let saves = TempDir::new().unwrap();
        let mut game = Game::new(&world, 1, Shelf::new(Some(saves.path().to_owned()), world.id()));
        let mut sitting = Self { app: App::new(&mut game), game, _saves: saves };
        sitting.send(Input::Redraw);
        sitting
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.app.handle(&input, &mut self.game);
        while matches!(self.game.prompt(), Prompt::Busy) {
            self.app.handle(&Input::Redraw, &mut self.game);
        }
        self
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |sitting, key| sitting.send(Input::Key(*key)))
    }

    fn enter(&mut self, text: &str) -> &mut Self {
        self.press(&text.chars().map(Char).chain([Enter]).collect::<Vec<_>>())
    }

    fn sized(&mut self, width: u16, height: u16) -> String {
        let mut terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        let frame = terminal.draw(|frame| self.app.draw(frame, &self.game)).unwrap();
        let row = |y| {
            let (mut row, mut x) = (String::new(), 0);
            while x < width {
                let symbol = frame.buffer[(x, y)].symbol();
                row += symbol;
                x += Span::raw(symbol).width().max(1) as u16;
            }
            row.trim_end().to_owned() + "\n"
        };
        (0..height).map(row).collect()
    }

    fn screen(&mut self) -> String {
        self.sized(84, 20)
    }

    #[track_caller]
    fn shows(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(words), "no `{words}` in\n{screen}");
        self
    }

    #[track_caller]
    fn hides(&mut self, words: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(words), "`{words}` in\n{screen}");
        self
    }
}

#[test]
fn the_story_page_suits_each_size() {
    let mut sitting = Sitting::new(MARKET);
    assert_snapshot!([(84, 20), (44, 18), (24, 7)].map(|(width, height)| sitting.sized(width, height)).join("\n\n"));
}

#[test]
fn the_notebook_has_a_page_for_each_topic() {
    let mut sitting = Sitting::new(MARKET);
    let pages = [(); 6].map(|()| sitting.press(&[Tab]).sized(84, 14).trim_end().to_owned());
    assert!(!["Thief", "purse", "Cellar"].iter().any(|secret| pages.concat().contains(secret)));
    assert_snapshot!(pages.join("\n\n"));
}

#[test]
fn a_reply_is_built_word_by_word_with_steps_back() {
    let mut sitting = Sitting::new(MARKET);
    sitting.press(&[Enter]).shows("Who?").shows("Give Oren the …").press(&[Down]).shows("Give 美玲 the …");
    sitting.press(&[Enter]).shows("Which gift?").press(&[Esc]).shows("Who?").press(&[Esc]).shows("Go home");
    sitting.enter("GIVE").enter("oren").enter("2").shows("Is that right?").hides("You give");
    sitting.press(&[Esc]).enter("pear").press(&[Enter]).shows("You give Oren the pear.");
}

#[test]
fn a_search_that_fits_nothing_chooses_nothing() {
    Sitting::new(MARKET).enter("xyzzy").shows("Nothing fits").press(&[Esc]).shows("Go home").hides("You go home");
}

#[test]
fn own_words_are_typed_or_pasted() {
    let mut sitting = Sitting::new(MARKET);
    sitting.enter("shout").shows("Fresh fruit!").enter("Olé 2").shows("You shout: Olé 2");
    sitting.enter("shout").send(Input::Paste("ripe\r\nplums\n".to_owned())).enter("!").shows("You shout: ripe plums!");
    sitting.enter("shout").enter("").shows("You shout: Fresh fruit!");
}

#[test]
fn undo_takes_back_whole_choices_and_even_the_ending() {
    let mut sitting = Sitting::new(MARKET);
    sitting.enter("shout").enter("Hey").enter("home").shows("Your ending: home");
    sitting.enter("undo").hides("You go home").shows("You shout: Hey");
    sitting.send(Input::Control('z')).hides("You shout: Hey").shows("Go home");
    sitting.send(Input::Control('z')).shows("There is no choice to undo.");
}

#[test]
fn a_named_save_brings_the_story_back() {
    let mut sitting = Sitting::new(MARKET);
    sitting.enter("shout").enter("Hey").send(Input::Control('s')).enter("../up").shows("Not saved");
    sitting.send(Input::Control('u')).enter("Noon").shows("Saved as “Noon”.").enter("home").shows("You go home");
    sitting.send(Input::Control('o')).shows("autosave").enter("noon").shows("You shout: Hey").hides("You go home");
}

#[test]
fn a_long_passage_is_read_from_its_start() {
    let lines: Vec<_> = (1..=40).map(|number| format!("Line {number}.")).collect();
    let blurb = "Credits. ".repeat(400);
    let mut sitting = Sitting::new(&MARKET.replace("The stalls open.", &lines.join("\\n")).replace("One pear", &blurb));
    sitting.shows("Line 1.").shows("Space for more").hides("Credits");
    sitting.press(&[Char(' '); 5]).shows("Line 40.").hides("Space for more");
    sitting.press(&[PageUp; 9]).shows("Credits");
}

#[test]
fn a_choice_with_nothing_to_read_is_seen_to_pass() {
    let quiet = r#"world "Quiet" { protagonist Ada; turns open }
        stage Porch { }
        actor Ada { location Porch }
        initiative idling { option yawn }
        verb yawn { }"#;
    Sitting::new(quiet).enter("wait").shows("1 minute goes by.");
}

#[test]
fn no_page_breaks_at_any_size_or_holds_a_control_code() {
    let hostile = "\u{1b}[2J\u{9b}\u{7}宽宽宽👩‍👩‍👧e\u{301}";
    let source = ["Market Day", "美玲", "the square", "Go home", "A docker", "stalls", "It will not", "Fresh"]
        .iter()
        .fold(MARKET.to_owned(), |source, words| source.replace(words, &format!("{words}{hostile}")));
    let mut sitting = Sitting::new(&source);
    let round = [Tab, End, Tab, Tab, Tab, PageDown, Tab, Tab, Tab, Char('3'), Enter, Esc, BackTab, Esc];
    let reply = [Down, Enter, Char('宽'), Enter, Enter, Enter, Enter, Enter, End, Enter];
    for key in round.into_iter().chain(reply) {
        sitting.press(&[key]);
        for (width, height) in [(0, 0), (1, 1), (2, 9), (3, 3), (9, 2), (20, 6), (61, 11), (76, 1), (76, 4), (200, 24)]
        {
            assert!(!sitting.sized(width, height).contains(|c: char| c.is_control() && c != '\n'));
        }
    }
    sitting.shows("Your ending: home");
}
