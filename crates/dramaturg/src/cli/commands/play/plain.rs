//! The game as lines of text and numbered menus, for a screen reader or a pipe.
//!
//! Nothing is ever redrawn, wrapped, coloured or ruled off, so that every character is worth reading aloud.

use std::io::{BufRead, Write};

use anyhow::Result;

use super::{
    Frontend,
    game::Game,
    notebook::{Card, Topic},
    prompt::{Entry, Prompt},
    search,
};
use crate::output::safe;

const HELP: &str = "\
Type a number, or some words of an entry, and press Enter. An empty line repeats the menu. You can also type:
back: take back the last word of your reply.
undo: take back your last choice.
here: where you are, and who and what is there.
people, places, things: those you know. Add a name to hear of only one.
rumours: what you have heard, and from whom.
promises: what you have promised and been promised.
story: everything so far.
save NAME, load NAME, saves: keep the story, go back to one you kept, or list them.
restart: begin a new story.
quit: leave. The story is saved after each choice.
While you are asked for your own words, put a slash first, as in /back.";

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
            if let Some(index) = self.find(entries, &line)? {
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    fn play(&mut self, game: &mut Game) -> Result<()> {
        writeln!(self.out, "{}", game.title())?;
        if !game.about().is_empty() {
            writeln!(self.out, "{}", game.about())?;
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
        let more = self.input.read_until(b'\n', &mut line)? > 0;
        writeln!(self.out)?;
        Ok(more.then(|| safe(String::from_utf8_lossy(&line).trim_start_matches('\u{feff}').trim())))
    }

    /// Plays on to the next prompt, and prints what happened and then the prompt.
    fn show(&mut self, game: &mut Game) -> Result<()> {
        while matches!(game.prompt(), Prompt::Busy) {
            game.advance();
        }
        for note in game.take_notes() {
            writeln!(self.out, "{note}")?;
        }
        if self.told.1 != game.revision() {
            (self.told.0, self.place) = (game.fresh(), String::new());
        }
        for passage in &game.passages()[self.told.0..] {
            writeln!(self.out, "\n{}", passage.text)?;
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
            Prompt::Menu(_, entries) => match self.find(&entries, line)? {
                Some(index) => game.choose(index),
                None => return Ok(Next::Listen),
            },
        }
        Ok(Next::Show)
    }

    /// Carries out a line if it is a command.
    fn command(&mut self, game: &mut Game, line: &str) -> Result<Option<Next>> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let word = if word == "rumors" { "rumours" } else { &word };
        if let Some(topic) = Topic::ALL.into_iter().find(|topic| topic.title().eq_ignore_ascii_case(word)) {
            return self.look_up(game, topic, rest).map(Some);
        }
        Ok(Some(match (word, rest) {
            ("help" | "?", "") => self.say(HELP)?,
            ("quit" | "q" | "exit", "") => Next::Quit,
            ("back" | "0", "") if game.back() => Next::Show,
            ("back" | "0", "") => self.say("This is the start of your reply. Type undo to take back a choice.")?,
            ("undo", "") => {
                game.undo();
                Next::Show
            }
            ("restart", "") => {
                game.restart();
                Next::Show
            }
            ("here" | "look", "") => self.card(&game.here()).map(|()| Next::Listen)?,
            ("story", "") => {
                let texts: Vec<_> = game.passages().iter().map(|passage| passage.text.as_str()).collect();
                self.say(&if texts.is_empty() { "Nothing has happened yet.".to_owned() } else { texts.join("\n\n") })?
            }
            ("saves" | "load", "") => {
                let labels: Vec<_> = game.slots().iter().map(|slot| slot.label()).collect();
                let list = format!("Type load and one of these names:\n{}", labels.join("\n"));
                self.say(if labels.is_empty() { "Nothing is saved yet." } else { &list })?
            }
            ("save", "") => self.say("Give it a name, as in: save before the duel")?,
            ("save", name) => {
                game.save(name);
                self.say(&game.take_notes().join("\n"))?
            }
            ("load", name) => {
                game.load(name);
                Next::Show
            }
            _ => return Ok(None),
        }))
    }

    fn look_up(&mut self, game: &Game, topic: Topic, name: &str) -> Result<Next> {
        let cards = game.cards(topic);
        let titles: Vec<_> = cards.iter().map(|card| card.title.clone()).collect();
        let found = search::matching(&titles, name);
        if found.is_empty() {
            return self.say(if cards.is_empty() { topic.when_empty() } else { "You know of none by that name." });
        }
        found.into_iter().try_for_each(|index| self.card(&cards[index]))?;
        Ok(Next::Listen)
    }

    /// The entry that a line means. If it means none or several, the player is told so.
    fn find(&mut self, entries: &[Entry], line: &str) -> Result<Option<usize>> {
        let labels = Entry::labels(entries);
        let found = match line.trim_end_matches('.').parse::<usize>() {
            Ok(number) => Vec::from_iter(number.checked_sub(1).filter(|index| *index < labels.len())),
            Err(_) => search::exactly(&labels, line).map_or_else(|| search::matching(&labels, line), |one| vec![one]),
        };
        match found[..] {
            [index] => return Ok(Some(index)),
            [] => writeln!(self.out, "That is not on the menu. Type a number from 1 to {}, or help.", labels.len())?,
            _ => {
                writeln!(self.out, "Which of these?")?;
                self.list(entries, found)?;
            }
        }
        Ok(None)
    }

    fn list(&mut self, entries: &[Entry], shown: impl IntoIterator<Item = usize>) -> Result<()> {
        for index in shown {
            let Entry { label, about } = &entries[index];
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
        for (heading, items) in &card.lists {
            writeln!(self.out, "{heading}: {}.", items.join("; "))?;
        }
        Ok(())
    }

    fn say(&mut self, text: &str) -> Result<Next> {
        writeln!(self.out, "{text}")?;
        Ok(Next::Listen)
    }
}
