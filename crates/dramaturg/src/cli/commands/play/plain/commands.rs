//! What a player can type besides her reply.

use std::io::{BufRead, Write};

use anyhow::Result;

use super::{Next, Plain};
use crate::commands::play::{game::Game, notebook::Topic, search};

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
restart: begin a new story.
quit: leave. The story is saved after each choice.
While you are asked for your own words, put a slash first, as in /back.";

impl<R: BufRead, W: Write> Plain<R, W> {
    /// Carries out a line if it is a command.
    pub(super) fn command(&mut self, game: &mut Game, line: &str) -> Result<Option<Next>> {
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
            ("about", "") => self.say(format!("{}\n{}", game.title(), game.about()).trim_end())?,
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
            return self.say(if cards.is_empty() { topic.when_empty() } else { "None has those words." });
        }
        found.into_iter().try_for_each(|index| self.card(&cards[index]))?;
        Ok(Next::Listen)
    }
}
