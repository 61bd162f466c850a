//! What a player can type besides her reply.

use std::io::{BufRead, Write};

use anyhow::Result;
use dramaturg_sitting::{NotebookPage, Topic};

use super::{Next, Plain, marked};
use crate::commands::play::{
    game::{Command, Game},
    search, text,
};

const HELP: [&str; 15] = [
    "plain.help_start",
    "plain.help_back",
    "plain.help_undo",
    "plain.help_here",
    "plain.help_known",
    "plain.help_events",
    "plain.help_rumours",
    "plain.help_promises",
    "plain.help_story",
    "plain.help_about",
    "plain.help_saves",
    "plain.help_delete",
    "plain.help_restart",
    "plain.help_quit",
    "plain.help_slash",
];

fn topic(command: &str) -> Option<Topic> {
    Some(match command {
        "people" => Topic::People,
        "places" => Topic::Places,
        "things" => Topic::Things,
        "events" => Topic::Events,
        "rumours" => Topic::Rumours,
        "promises" => Topic::Promises,
        _ => return None,
    })
}

fn carry_out(game: &mut Game, command: Command) -> Next {
    game.command(command);
    Next::Show
}

impl<R: BufRead, W: Write> Plain<R, W> {
    /// Carries out a line if it is a command.
    pub(super) fn command(&mut self, game: &mut Game, line: &str) -> Result<Option<Next>> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let Some(command) = self.vocabulary.command(word) else { return Ok(None) };
        let rest = rest.trim();
        if let Some(topic) = topic(command) {
            return self.look_up(game, topic, rest).map(Some);
        }
        Ok(Some(match (command, rest) {
            ("help", "") => self.say(&HELP.map(|key| self.vocabulary.line(key, &[])).join("\n"))?,
            ("quit", "") => carry_out(game, Command::Quit),
            ("back", "") if game.back() => Next::Show,
            ("back", "") => self.tell("plain.start_of_reply")?,
            ("undo", "") => {
                game.undo();
                Next::Show
            }
            ("restart", "") => carry_out(game, Command::Restart),
            ("here", "") => self.card(&text::here(game.reading())).map(|()| Next::Listen)?,
            ("about", "") => self.say(format!("{}\n{}", game.title(), game.about()).trim_end())?,
            ("story", "") => match Vec::from_iter(game.passages(0).iter().map(marked)) {
                texts if texts.is_empty() => self.tell("note.nothing_yet")?,
                texts => self.say(&texts.join("\n\n"))?,
            },
            ("saves" | "load", "") => self.list_saves(game)?,
            ("save", "") => self.tell("plain.needs_name")?,
            ("save", name) => self.change_shelf(game, Command::Save(name.to_owned()))?,
            ("load", name) => carry_out(game, Command::Load(name.to_owned())),
            // Else the words may be those of an entry.
            ("delete", name) if game.has_save(name) => self.change_shelf(game, Command::Delete(name.to_owned()))?,
            _ => return Ok(None),
        }))
    }

    /// The menu is not read out again, unless a question has taken its place.
    fn change_shelf(&mut self, game: &mut Game, command: Command) -> Result<Next> {
        let before = game.prompt().clone();
        game.command(command);
        if *game.prompt() == before { self.say(&game.take_notes().join("\n")) } else { Ok(Next::Show) }
    }

    fn list_saves(&mut self, game: &Game) -> Result<Next> {
        let listing = game.saves();
        if listing.saves.is_empty() {
            return self.tell("terminal.no_saves");
        }
        self.tell("plain.saves")?;
        for save in &listing.saves {
            self.say(format!("{} {}", text::save_label(save, game.words()), text::line(&save.excerpt)).trim_end())?;
        }
        self.say(&listing.rule)
    }

    fn look_up(&mut self, game: &Game, topic: Topic, name: &str) -> Result<Next> {
        let NotebookPage { cards, when_empty, .. } = game.sitting().notebook(topic, 0, usize::MAX);
        let titles: Vec<_> = cards.iter().map(|card| format!("{} {}", card.title, card.aside)).collect();
        let found = search::matching(&titles, name);
        if found.is_empty() {
            return if cards.is_empty() { self.say(&when_empty) } else { self.tell("plain.none_found") };
        }
        found.into_iter().try_for_each(|index| self.card(&cards[index]))?;
        Ok(Next::Listen)
    }
}
