//! The game as lines of text and numbered menus, for a screen reader or a pipe.
//!
//! Nothing is ever redrawn, wrapped, coloured or ruled off, so that every character is worth reading aloud.

mod commands;
mod lines;

use std::io::{BufRead, Write};

use anyhow::Result;
use dramaturg_sitting::{Card, Entry, Pieces, Prompt};

use self::lines::Lines;
use super::{
    Frontend, Item,
    game::Game,
    search,
    text::{self, line},
};
use crate::output::safe;

/// A longer description of the world, in bytes, is read out only on request.
const BLURB: usize = 600;

pub(super) struct Plain<R, W> {
    input: Lines<R>,
    out: W,
    /// How many passages have been printed, and of which revision of the story.
    told: (usize, u32),
    place: String,
    /// The minute of the last prompt.
    minute: u32,
}

/// What to do after a line of input.
enum Next {
    Show,
    Listen,
    Quit,
}

fn items(entries: &[Entry]) -> Vec<Item> {
    let item = |Entry { label, about, outcome, .. }: &Entry| {
        // A bare grade such as "Large" says little, and the reply that it gives may say "warmly".
        let is_plain = line(outcome).to_lowercase().contains(&line(label).to_lowercase());
        if about.is_empty() && !is_plain { Item::new(label, outcome) } else { Item::new(label, about) }
    };
    entries.iter().map(item).collect()
}

impl<R: BufRead, W: Write> Frontend for Plain<R, W> {
    fn pick(&mut self, title: &str, question: &str, entries: &[Item]) -> Result<Option<usize>> {
        writeln!(self.out, "{title}\n\n{question}")?;
        self.list(entries, 0..entries.len())?;
        while let Some(line) = self.read()?.filter(|line| !line.eq_ignore_ascii_case("quit")) {
            if let Some(index) = self.find(entries, &line, "quit")? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn play(&mut self, game: &mut Game) -> Result<()> {
        writeln!(self.out, "{}", game.title())?;
        match game.about().len() {
            0 => {}
            1..=BLURB => writeln!(self.out, "{}", safe(game.about()))?,
            _ => writeln!(self.out, "Type about for the author's description.")?,
        }
        writeln!(self.out, "Type help for the commands.")?;
        let mut next = Next::Show;
        loop {
            match next {
                Next::Show if !game.has_quit() => self.show(game)?,
                Next::Listen => {}
                Next::Show | Next::Quit => return Ok(self.out.flush()?),
            }
            next = match self.read()? {
                Some(line) => self.obey(game, &line)?,
                None => Next::Quit,
            };
        }
    }
}

impl<R: BufRead, W: Write> Plain<R, W> {
    pub(super) fn new(input: R, out: W) -> Self {
        Self { input: Lines::new(input), out, told: (0, 0), place: String::new(), minute: 0 }
    }

    fn read(&mut self) -> Result<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let line = self.input.read()?;
        writeln!(self.out)?;
        Ok(line)
    }

    /// Plays on to the next prompt, and prints what happened and then the prompt.
    fn show(&mut self, game: &mut Game) -> Result<()> {
        game.advance();
        while game.prompt().is_busy() {
            game.advance();
        }
        for note in game.take_notes() {
            writeln!(self.out, "{note}")?;
        }
        let reading = game.reading();
        if self.told.1 != reading.revision {
            (self.told.0, self.place) = (reading.fresh, String::new());
        }
        for passage in game.passages(self.told.0).iter() {
            writeln!(self.out, "\n{}", safe(&passage.text))?;
        }
        if let Some(lull) = reading.lull.as_ref().filter(|_| reading.minute > self.minute) {
            writeln!(self.out, "\n{lull}")?;
        }
        (self.told, self.minute) = ((reading.fresh + reading.passages.len(), reading.revision), reading.minute);
        if reading.here.title != self.place && !matches!(game.prompt(), Prompt::Over { .. }) {
            self.card(&text::here(&reading.here))?;
            self.place.clone_from(&reading.here.title);
        }
        match game.prompt() {
            Prompt::Busy => {}
            Prompt::Menu { question, sentence, entries, can_go_back, .. } => {
                self.ask(sentence, question)?;
                self.list(&items(entries), 0..entries.len())?;
                if *can_go_back {
                    writeln!(self.out, "0. Go back")?;
                }
            }
            Prompt::Text { question, sentence, suggestion, .. } => {
                self.ask(sentence, question)?;
                writeln!(self.out, "Type your words, or just Enter for: {}", line(suggestion))?;
            }
            Prompt::Over { failed, heading, detail } => {
                let closing = line(if *failed { format!("{heading}: {detail}") } else { detail.clone() });
                writeln!(self.out, "\n{closing}\nType undo, load or restart to play on, or press Enter to leave.")?;
            }
        }
        Ok(())
    }

    fn ask(&mut self, sentence: &Pieces, question: &str) -> Result<()> {
        Ok(writeln!(self.out, "\n{}", format!("{}\n{}", line(sentence), line(question)).trim_start())?)
    }

    fn obey(&mut self, game: &mut Game, line: &str) -> Result<Next> {
        let entries = items(game.prompt().entries());
        let is_reply =
            matches!(game.prompt(), Prompt::Text { .. }) || search::exactly(&Item::labels(&entries), line).is_some();
        if let Some(command) = line.strip_prefix('/').or((!is_reply).then_some(line))
            && let Some(next) = self.command(game, command)?
        {
            return Ok(next);
        }
        match game.prompt() {
            _ if line.starts_with('/') => return self.say("There is no such command. Type /help for the list."),
            Prompt::Busy | Prompt::Over { .. } => return Ok(Next::Quit),
            Prompt::Text { .. } => game.answer(line),
            Prompt::Menu { .. } if line.is_empty() => {}
            Prompt::Menu { .. } => match self.find(&entries, line, "help")? {
                Some(index) => game.choose(index),
                None => return Ok(Next::Listen),
            },
        }
        Ok(Next::Show)
    }

    /// The entry that a line means. If it means none or several, the player is told so.
    fn find(&mut self, entries: &[Item], line: &str, way_out: &str) -> Result<Option<usize>> {
        let labels = Item::labels(entries);
        let found = match line.trim_end_matches('.').parse::<usize>() {
            Ok(number) => Vec::from_iter(number.checked_sub(1).filter(|index| *index < labels.len())),
            Err(_) => search::exactly(&labels, line).map_or_else(|| search::closest(&labels, line), |one| vec![one]),
        };
        match found[..] {
            [index] => return Ok(Some(index)),
            [] => {
                let last = labels.len();
                let numbers = if last == 1 { "1".to_owned() } else { format!("a number from 1 to {last}") };
                writeln!(self.out, "That is not on the menu. Type {numbers}, or {way_out}.")?
            }
            _ => {
                writeln!(self.out, "Which of these?")?;
                self.list(entries, found)?;
            }
        }
        Ok(None)
    }

    fn list(&mut self, entries: &[Item], shown: impl IntoIterator<Item = usize>) -> Result<()> {
        for index in shown {
            let Item { label, about } = &entries[index];
            let about = if about.is_empty() { String::new() } else { format!(" ({about})") };
            writeln!(self.out, "{}. {label}{about}", index + 1)?;
        }
        Ok(())
    }

    fn card(&mut self, card: &Card) -> Result<()> {
        writeln!(self.out, "\n{}", safe(&card.title))?;
        for text in [&card.aside, &card.about].into_iter().filter(|text| !text.is_empty()) {
            writeln!(self.out, "{}", safe(text))?;
        }
        Ok(text::sentences(card).try_for_each(|sentence| writeln!(self.out, "{sentence}"))?)
    }

    fn say(&mut self, text: &str) -> Result<Next> {
        writeln!(self.out, "{}", safe(text))?;
        Ok(Next::Listen)
    }
}
