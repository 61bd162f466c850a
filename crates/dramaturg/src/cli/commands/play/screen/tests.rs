//! The screens, drawn into memory.

use dramaturg_compiler::{Source, compile, render};
use insta::assert_snapshot;
use ratatui::{
    Terminal,
    backend::TestBackend,
    crossterm::event::KeyCode::{self, BackTab, Char, Down, End, Enter, Esc, PageDown, PageUp, Tab},
    style::{Color, Modifier},
    text::Span,
};
use tempfile::TempDir;

use super::{app::App, terminal::Input};
use crate::commands::play::{game::Game, shelf::Shelf};

const MARKET: &str = include_str!("../../../../../tests/worlds/market.drama");

struct Player {
    app: App,
    game: Game,
    _saves: TempDir,
}

impl Player {
    fn new(source: &str) -> Self {
        let sources = [Source { name: "world.drama".to_owned(), text: source.to_owned() }];
        let compiled = compile(&sources, &|_| true);
        let faults = render(&compiled.diagnostics, &sources, false);
        let world = dramaturg_engine::tooling::load(compiled.world.expect(&faults));
        let saves = TempDir::new().unwrap();
        let mut game = Game::new(&world, 1, None, Shelf::new(Some(saves.path().to_owned()), &world)).unwrap();
        let mut player = Self { app: App::new(&mut game), game, _saves: saves };
        player.send(Input::Redraw);
        player
    }

    fn send(&mut self, input: Input) -> &mut Self {
        self.app.handle(&input, &mut self.game);
        while self.game.prompt().is_busy() {
            self.app.handle(&Input::Redraw, &mut self.game);
        }
        self
    }

    fn press(&mut self, keys: &[KeyCode]) -> &mut Self {
        keys.iter().fold(self, |player, key| player.send(Input::Key(*key)))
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
    let mut player = Player::new(MARKET);
    assert_snapshot!([(84, 20), (44, 18), (24, 7)].map(|(width, height)| player.sized(width, height)).join("\n\n"));
}

#[test]
fn the_notebook_has_a_page_for_each_topic() {
    let mut player = Player::new(MARKET);
    let pages = [(); 6].map(|()| player.press(&[Tab]).sized(84, 14).trim_end().to_owned());
    assert!(!["Thief", "purse", "Cellar"].iter().any(|secret| pages.concat().contains(secret)));
    assert_snapshot!(pages.join("\n\n"));
}

#[test]
fn a_reply_is_built_word_by_word_with_steps_back() {
    let mut player = Player::new(MARKET);
    player.press(&[Enter]).shows("Who?").shows("Give Oren the …").press(&[Down]).shows("Give 美玲 the …");
    player.press(&[Enter]).shows("Which gift?").press(&[Esc]).shows("Who?").press(&[Esc]).shows("Go home");
    player.enter("GIVE").enter("oren").enter("2").shows("Is that right?").hides("You give");
    player.press(&[Esc]).enter("pear").press(&[Enter]).shows("You give Oren the pear.");
}

#[test]
fn a_search_that_fits_nothing_chooses_nothing() {
    Player::new(MARKET).enter("xyzzy").shows("Nothing fits").press(&[Esc]).shows("Go home").hides("You go home");
}

#[test]
fn own_words_are_typed_or_pasted() {
    let mut player = Player::new(MARKET);
    player.enter("shout").shows("Fresh fruit!").enter("Olé 2").shows("You shout: Olé 2");
    player.enter("shout").send(Input::Paste("ripe\r\nplums\n".to_owned())).enter("!").shows("You shout: ripe plums!");
    player.enter("shout").enter("").shows("You shout: Fresh fruit!");
}

#[test]
fn undo_takes_back_whole_choices_and_even_the_ending() {
    let mut player = Player::new(MARKET);
    player.enter("shout").enter("Hey").enter("home").shows("Your ending: home");
    player.enter("undo").hides("You go home").shows("You shout: Hey");
    player.send(Input::Control('z')).hides("You shout: Hey").shows("Go home");
    player.send(Input::Control('z')).shows("There is no choice to undo.");
}

#[test]
fn a_named_save_brings_the_story_back() {
    let mut player = Player::new(MARKET);
    player.enter("shout").enter("Hey").send(Input::Control('s')).enter("../up").shows("Not saved");
    player.send(Input::Control('u')).enter("Noon").shows("Saved as “Noon”.").enter("home").shows("You go home");
    player.send(Input::Control('o')).shows("autosave").enter("noon").shows("You shout: Hey").hides("You go home");
}

#[test]
fn a_second_enter_does_not_replace_a_save() {
    let mut player = Player::new(MARKET);
    player.send(Input::Control('s')).enter("noon").enter("shout").enter("Hey");
    player.send(Input::Control('s')).enter("noon").shows("Replace it?").enter("").shows("Go home");
    player.send(Input::Control('o')).enter("noon").hides("You shout: Hey");
}

#[test]
fn a_long_story_can_be_scrolled_back_to_its_start() {
    let endless = r#"world "Drip" { about "A wet cave."; protagonist Ilse }
        stage Cave { }
        actor Ilse { location Cave }
        plotpoint drip every 1 { audience everybody; text "Drip." }"#;
    let mut player = Player::new(endless);
    player.press(&[Enter; 5]).hides("A wet cave");
    for _ in 0..30 {
        player.press(&[PageUp; 30]).screen();
    }
    player.shows("A wet cave");
}

#[test]
fn a_long_passage_is_read_from_its_start() {
    let lines: Vec<_> = (1..=40).map(|number| format!("Line {number}.")).collect();
    let blurb = "Credits. ".repeat(400);
    let mut player = Player::new(&MARKET.replace("The stalls open.", &lines.join("\\n")).replace("One pear", &blurb));
    player.shows("Line 1.").shows("Space for more").hides("Credits");
    player.press(&[Char(' '); 5]).shows("Line 40.").hides("Space for more");
    player.press(&[PageUp; 9]).shows("Credits");
}

#[test]
fn speech_and_emphasis_keep_their_styles_across_rows() {
    let speech = format!("Oren nods. {{say Oren}}{} *x* **z**{{end}}", "q ".repeat(40));
    let mut player = Player::new(&MARKET.replace("The stalls open.", &speech));
    let mut terminal = Terminal::new(TestBackend::new(60, 30)).unwrap();
    let frame = terminal.draw(|frame| player.app.draw(frame, &player.game)).unwrap();
    let speech = frame.buffer.content().iter().filter(|cell| cell.fg == Color::Green && cell.symbol() != " ");
    let expected = [vec![("q", Modifier::empty()); 40], vec![("x", Modifier::ITALIC), ("z", Modifier::BOLD)]];
    assert_eq!(Vec::from_iter(speech.map(|cell| (cell.symbol(), cell.modifier))), expected.concat());
}

#[test]
fn an_arabic_ligature_does_not_swallow_what_follows_it() {
    Player::new(&MARKET.replacen("protagonist", "language \"ar\"; protagonist", 1)).shows("الأشخاص  الأماكن  الأشياء");
}

#[test]
fn a_choice_with_nothing_to_read_is_seen_to_pass() {
    let quiet = r#"world "Quiet" { protagonist Ada; turns open }
        stage Porch { }
        actor Ada { location Porch }
        initiative idling { option yawn }
        verb yawn { }"#;
    Player::new(quiet).enter("wait").shows("1 minute goes by.");
}

#[test]
fn no_page_breaks_at_any_size_or_holds_a_control_code() {
    let hostile = "\u{1b}[2J\u{9b}\u{7}宽宽宽👩‍👩‍👧e\u{301}";
    let source = ["Market Day", "美玲", "the square", "Go home", "A docker", "stalls", "It will not", "Fresh"]
        .iter()
        .fold(MARKET.to_owned(), |source, words| source.replace(words, &format!("{words}{hostile}")));
    let mut player = Player::new(&source);
    let round = [Tab, End, Tab, Tab, Tab, PageDown, Tab, Tab, Tab, Char('3'), Enter, Esc, BackTab, Esc];
    let reply = [Down, Enter, Char('宽'), Enter, Enter, Enter, Enter, Enter, End, Enter];
    for key in round.into_iter().chain(reply) {
        player.press(&[key]);
        for (width, height) in [(0, 0), (1, 1), (2, 9), (3, 3), (9, 2), (20, 6), (61, 11), (76, 1), (76, 4), (200, 24)]
        {
            assert!(!player.sized(width, height).contains(|c: char| c.is_control() && c != '\n'));
        }
    }
    player.shows("Your ending: home");
}
