//! What a player can type besides her reply.

use std::io::{BufRead, Write};

use anyhow::Result;
use dramaturg_sitting::{NotebookPage, Topic};

use super::{Next, Plain};
use crate::commands::play::{
    game::{Command, Game},
    search, text,
};

const HELP: &str = "\
Type a number, or some words of an entry, and press Enter. An empty line repeats the menu. You can also type:
back: take back the last word of your reply.
undo: take back your last choice.
here: where you are, and who and what is there.
people, places, things: those you know. Add a name to hear of only one.
events: what you have seen, newest first. Add words to look for.
rumours: what you have heard, and from whom.
promises: what you have promised and been promised.
story: everything so far.
about: what the author says of this world.
save NAME, load NAME, saves: keep the story, go back to one you kept, or list them.
delete NAME: delete a save.
restart: begin a new story.
quit: leave. The story is saved after each choice.
While you are asked for your own words, put a slash first, as in /back.";

fn topic(command: &str) -> Option<Topic> {
    Some(match command {
        "people" => Topic::People,
        "places" => Topic::Places,
        "things" => Topic::Things,
        "events" => Topic::Events,
        "rumours" | "rumors" => Topic::Rumours,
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
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let (word, rest) = (word.to_lowercase(), rest.trim());
        let word = word.as_str();
        if let Some(topic) = topic(word) {
            return self.look_up(game, topic, rest).map(Some);
        }
        Ok(Some(match (word, rest) {
            ("help" | "?", "") => self.say(HELP)?,
            ("quit" | "q" | "exit", "") => carry_out(game, Command::Quit),
            ("back" | "0", "") if game.back() => Next::Show,
            ("back" | "0", "") => self.say("This is the start of your reply. Type undo to take back a choice.")?,
            ("undo", "") => {
                game.undo();
                Next::Show
            }
            ("restart", "") => carry_out(game, Command::Restart),
            ("here" | "look", "") => self.card(&text::here(&game.reading().here)).map(|()| Next::Listen)?,
            ("about", "") => self.say(format!("{}\n{}", game.title(), game.about()).trim_end())?,
            ("story", "") => {
                let passages = game.passages(0);
                let texts: Vec<_> = passages.iter().map(|passage| passage.text.as_str()).collect();
                self.say(&if texts.is_empty() { "Nothing has happened yet.".to_owned() } else { texts.join("\n\n") })?
            }
            ("saves" | "load", "") => self.list_saves(game)?,
            ("save", "") => self.say("Give it a name, as in: save before the duel")?,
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
            return self.say("Nothing is saved yet.");
        }
        self.say("Type load and one of these names:")?;
        for save in &listing.saves {
            self.say(format!("{} {}", text::save_label(save), text::line(&save.excerpt)).trim_end())?;
        }
        self.say(&listing.rule)
    }

    fn look_up(&mut self, game: &Game, topic: Topic, name: &str) -> Result<Next> {
        let NotebookPage { cards, when_empty, .. } = game.sitting().notebook(topic, 0, usize::MAX);
        let titles: Vec<_> = cards.iter().map(|card| format!("{} {}", card.title, card.aside)).collect();
        let found = search::matching(&titles, name);
        if found.is_empty() {
            return self.say(if cards.is_empty() { &when_empty } else { "None has those words." });
        }
        found.into_iter().try_for_each(|index| self.card(&cards[index]))?;
        Ok(Next::Listen)
    }
}
