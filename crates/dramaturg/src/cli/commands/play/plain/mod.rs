//! The game as lines of text and numbered menus, for a screen reader or a pipe.
//!
//! Nothing is ever redrawn, wrapped, coloured or ruled off, so that every character is worth reading aloud.

mod commands;

use std::io::{BufRead, Read, Write};

use anyhow::{Result, ensure};

use super::{
    Frontend,
    game::Game,
    notebook::Card,
    prompt::{Entry, Prompt},
    search,
};
use crate::output::safe;

/// Bytes in a line of input.
const LONGEST_LINE: u64 = 100_000;

/// A longer description of the world, in bytes, is read out only on request.
const BLURB: usize = 600;

pub(super) struct Plain<R, W> {
    input: R,
    out: W,
    /// How many passages have been printed, and of which revision of the story.
    told: (usize, u32),
    place: String,
}

/// What to do after a line of input.
enum Next {
    Show,
    Listen,
    Quit,
}

impl<R: BufRead, W: Write> Frontend for Plain<R, W> {
    fn pick(&mut self, title: &str, question: &str, entries: &[Entry]) -> Result<Option<usize>> {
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
            1..=BLURB => writeln!(self.out, "{}", game.about())?,
            _ => writeln!(self.out, "Type about for the author's description.")?,
        }
        writeln!(self.out, "Type help for the commands.")?;
        let mut next = Next::Show;
        loop {
            match next {
                Next::Show => self.show(game)?,
                Next::Listen => {}
                Next::Quit => return Ok(self.out.flush()?),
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
        Self { input, out, told: (0, 0), place: String::new() }
    }

    fn read(&mut self) -> Result<Option<String>> {
        write!(self.out, "> ")?;
        self.out.flush()?;
        let mut line = Vec::new();
        let more = self.input.by_ref().take(LONGEST_LINE + 1).read_until(b'\n', &mut line)? > 0;
        ensure!(line.len() as u64 <= LONGEST_LINE, "a line of input may have at most {LONGEST_LINE} bytes");
        writeln!(self.out)?;
        Ok(more.then(|| safe(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim())))
    }

    /// Plays on to the next prompt, and prints what happened and then the prompt.
    fn show(&mut self, game: &mut Game) -> Result<()> {
        let minute = game.minute();
        while matches!(game.prompt(), Prompt::Busy) {
            game.advance();
        }
        let moved_on = game.minute() > minute;
        for note in game.take_notes() {
            writeln!(self.out, "{note}")?;
        }
        if self.told.1 != game.revision() {
            (self.told.0, self.place) = (game.fresh(), String::new());
        }
        for passage in &game.passages()[self.told.0..] {
            writeln!(self.out, "\n{}", passage.text)?;
        }
        if let Some(lull) = game.lull().filter(|_| moved_on) {
            writeln!(self.out, "\n{lull}")?;
        }
        self.told = (game.passages().len(), game.revision());
        let here = game.here();
        if here.title != self.place && !matches!(game.prompt(), Prompt::Over(_)) {
            self.card(&here)?;
            self.place = here.title;
        }
        match game.prompt() {
            Prompt::Busy => {}
            Prompt::Menu(question, entries) => {
                writeln!(self.out, "\n{}", question.in_full())?;
                self.list(entries, 0..entries.len())?;
                if question.can_go_back {
                    writeln!(self.out, "0. Go back")?;
                }
            }
            Prompt::Typed(question, otherwise) => {
                writeln!(self.out, "\n{}\nType your words, or just Enter for: {otherwise}", question.in_full())?;
            }
            Prompt::Over(closing) => {
                writeln!(self.out, "\n{closing}\nType undo, load or restart to play on, or press Enter to leave.")?;
            }
        }
        Ok(())
    }

    fn obey(&mut self, game: &mut Game, line: &str) -> Result<Next> {
        let prompt = game.prompt().clone();
        let is_entry = |entries| search::exactly(&Entry::labels(entries), line).is_some();
        let is_reply = matches!(&prompt, Prompt::Typed(..)) || matches!(&prompt, Prompt::Menu(_, all) if is_entry(all));
        if let Some(command) = line.strip_prefix('/').or((!is_reply).then_some(line))
            && let Some(next) = self.command(game, command)?
        {
            return Ok(next);
        }
        match prompt {
            _ if line.starts_with('/') => return self.say("There is no such command. Type /help for the list."),
            Prompt::Busy | Prompt::Over(_) => return Ok(Next::Quit),
            Prompt::Typed(..) => game.answer(line),
            Prompt::Menu(..) if line.is_empty() => {}
            Prompt::Menu(_, entries) => match self.find(&entries, line, "help")? {
                Some(index) => game.choose(index),
                None => return Ok(Next::Listen),
            },
        }
        Ok(Next::Show)
    }

    /// The entry that a line means. If it means none or several, the player is told so.
    fn find(&mut self, entries: &[Entry], line: &str, way_out: &str) -> Result<Option<usize>> {
        let labels = Entry::labels(entries);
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

    fn list(&mut self, entries: &[Entry], shown: impl IntoIterator<Item = usize>) -> Result<()> {
        for index in shown {
            let Entry { label, about, outcome } = &entries[index];
            // A bare grade such as "Large" says little, and the reply that it gives may say "warmly".
            let is_plain = outcome.to_lowercase().contains(&label.to_lowercase());
            let about = if about.is_empty() && !is_plain { outcome } else { about };
            let about = if about.is_empty() { String::new() } else { format!(" ({about})") };
            writeln!(self.out, "{}. {label}{about}", index + 1)?;
        }
        Ok(())
    }

    fn card(&mut self, card: &Card) -> Result<()> {
        writeln!(self.out, "\n{}", card.title)?;
        if !card.about.is_empty() {
            writeln!(self.out, "{}", card.about)?;
        }
        Ok(card.sentences().try_for_each(|sentence| writeln!(self.out, "{sentence}"))?)
    }

    fn say(&mut self, text: &str) -> Result<Next> {
        writeln!(self.out, "{text}")?;
        Ok(Next::Listen)
    }
}
