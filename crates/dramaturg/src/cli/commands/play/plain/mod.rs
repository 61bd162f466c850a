//! The game as lines of text and numbered menus, for a screen reader or a pipe.
//!
//! Nothing is ever redrawn, wrapped, coloured or ruled off, so that every character is worth reading aloud.

mod commands;
mod lines;
mod vocabulary;

use std::{
    io::{BufRead, Write},
    mem,
};

use anyhow::Result;
use dramaturg_sitting::{Card, Entry, Passage, Pieces, Prompt, Purpose, Words};

use self::{lines::Lines, vocabulary::Vocabulary};
use super::{
    Frontend, Item,
    game::Game,
    search,
    text::{self, line},
};
use crate::output::safe;

/// A longer description of the world, in characters, is read out only on request.
const BLURB: usize = 600;

/// A Japanese keyboard types the second.
const SLASHES: [char; 2] = ['/', '／'];

pub(super) struct Plain<R, W> {
    input: Lines<R>,
    out: W,
    vocabulary: Vocabulary,
    /// How many passages have been printed, and of which revision of the story.
    told: (usize, u32),
    /// The stage that was last described, if any was. Between stages there is none.
    stage: Option<Option<String>>,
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

/// A passage with its emphasis between underscores, which a screen reader passes over.
fn marked(passage: &Passage) -> String {
    let (mut text, mut is_stressed) = (String::new(), false);
    for span in &passage.spans {
        let is_change = mem::replace(&mut is_stressed, span.italic || span.bold) != is_stressed;
        text.extend([if is_change { "_" } else { "" }, &span.text]);
    }
    text + if is_stressed { "_" } else { "" }
}

impl<R: BufRead, W: Write> Frontend for Plain<R, W> {
    fn pick(&mut self, title: &str, question: &str, entries: &[Item], words: &Words) -> Result<Option<usize>> {
        self.vocabulary = Vocabulary::new(words);
        writeln!(self.out, "{title}\n\n{question}")?;
        self.list(entries, 0..entries.len())?;
        while let Some(line) = self.read()?.filter(|line| self.vocabulary.command(line) != Some("quit")) {
            if let Some(index) = self.find(entries, &line, "quit")? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn play(&mut self, game: &mut Game) -> Result<()> {
        self.vocabulary = Vocabulary::new(game.words());
        writeln!(self.out, "{}", game.title())?;
        match game.about().chars().count() {
            0 => {}
            1..=BLURB => writeln!(self.out, "{}", safe(game.about()))?,
            _ => _ = self.tell("plain.see_about")?,
        }
        self.tell("plain.see_help")?;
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
        Self { input: Lines::new(input), out, vocabulary: Vocabulary::default(), told: (0, 0), stage: None, minute: 0 }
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
            (self.told.0, self.stage) = (reading.fresh, None);
        }
        for passage in game.passages(self.told.0).iter() {
            writeln!(self.out, "\n{}", safe(&marked(passage)))?;
        }
        if let Some(lull) = reading.lull.as_ref().filter(|_| reading.minute > self.minute) {
            writeln!(self.out, "\n{}", safe(lull))?;
        }
        let has_time_passed = reading.minute != self.minute;
        (self.told, self.minute) = ((reading.fresh + reading.passages.len(), reading.revision), reading.minute);
        match game.prompt() {
            Prompt::Over { .. } | Prompt::Menu { purpose: Purpose::Protagonist, .. } => {}
            _ if self.stage.as_ref() != Some(&reading.here.stage) => {
                self.card(&text::here(reading))?;
                self.stage = Some(reading.here.stage.clone());
            }
            _ => reading
                .clock
                .iter()
                .filter(|_| has_time_passed)
                .try_for_each(|clock| writeln!(self.out, "\n{clock}"))?,
        }
        match game.prompt() {
            Prompt::Busy => {}
            Prompt::Menu { question, sentence, entries, can_go_back, .. } => {
                self.ask(sentence, question)?;
                self.list(&items(entries), 0..entries.len())?;
                if *can_go_back {
                    self.say(&format!("0. {}", game.words().get("plain.go_back")))?;
                }
            }
            Prompt::Text { question, sentence, suggestion, .. } => {
                self.ask(sentence, question)?;
                self.say(&game.words().fill("plain.own_words", &[("suggestion", (&line(suggestion)).into())]))?;
            }
            Prompt::Over { failed, heading, detail } => {
                let closing = line(if *failed { game.words().labelled(heading, detail) } else { detail.clone() });
                writeln!(self.out, "\n{closing}")?;
                self.tell("plain.after_the_end")?;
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
        if let Some(command) = line.strip_prefix(SLASHES).or((!is_reply).then_some(line))
            && let Some(next) = self.command(game, command)?
        {
            return Ok(next);
        }
        match game.prompt() {
            _ if line.starts_with(SLASHES) => return self.tell("plain.no_such_command"),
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
        let found = match search::number(line.trim_end_matches('.')) {
            Some(number) => Vec::from_iter(number.checked_sub(1).filter(|index| *index < labels.len())),
            None => search::exactly(&labels, line).map_or_else(|| search::closest(&labels, line), |one| vec![one]),
        };
        match found[..] {
            [index] => return Ok(Some(index)),
            [] => {
                let fillers = [("last", labels.len().into()), ("command", self.vocabulary.name(way_out).into())];
                self.say(&self.vocabulary.line("plain.not_on_menu", &fillers))?;
            }
            _ => {
                self.tell("plain.which")?;
                self.list(entries, found)?;
            }
        }
        Ok(None)
    }

    fn list(&mut self, entries: &[Item], shown: impl IntoIterator<Item = usize>) -> Result<()> {
        for index in shown {
            let Item { label, about } = &entries[index];
            let entry = self.vocabulary.words.with_aside(label, Some(about).filter(|about| !about.is_empty()));
            self.say(&format!("{}. {entry}", index + 1))?;
        }
        Ok(())
    }

    fn card(&mut self, card: &Card) -> Result<()> {
        writeln!(self.out, "\n{}", safe(&card.title))?;
        for text in [&card.aside, &card.about].into_iter().filter(|text| !text.is_empty()) {
            writeln!(self.out, "{}", safe(text))?;
        }
        Ok(text::sentences(card, &self.vocabulary.words)
            .iter()
            .try_for_each(|sentence| writeln!(self.out, "{sentence}"))?)
    }

    /// Says the words with this key.
    fn tell(&mut self, key: &str) -> Result<Next> {
        self.say(&self.vocabulary.line(key, &[]))
    }

    fn say(&mut self, text: &str) -> Result<Next> {
        writeln!(self.out, "{}", safe(text))?;
        Ok(Next::Listen)
    }
}
