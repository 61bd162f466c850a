//! The commands' names, in her language and in English.

use dramaturg_sitting::{
    Words,
    words::{self, Filler},
};

use crate::commands::play::search::{folded, number};

#[derive(Default)]
pub(super) struct Vocabulary {
    pub(super) words: Words,
    /// Each command, with its names. She is told the first.
    commands: Vec<(&'static str, Vec<String>)>,
}

impl Vocabulary {
    pub(super) fn new(words: &Words) -> Self {
        let command = |(key, english, _): (&'static str, &str, _)| {
            let command = key.strip_prefix("command.")?;
            let names = format!("{},{english}", words.get(key));
            let names = names.split([',', '،', '、']).map(str::trim).filter(|name| !name.is_empty());
            Some((command, names.map(str::to_owned).collect()))
        };
        Self { words: words.clone(), commands: words::english().filter_map(command).collect() }
    }

    /// The command that a word names.
    pub(super) fn command(&self, word: &str) -> Option<&'static str> {
        match folded(word).as_str() {
            "?" | "？" | "؟" => Some("help"),
            word if number(word) == Some(0) => Some("back"),
            word => Some(self.commands.iter().find(|(_, names)| names.iter().any(|name| folded(name) == word))?.0),
        }
    }

    pub(super) fn name(&self, command: &str) -> &str {
        self.commands.iter().find(|(each, _)| *each == command).map_or("", |(_, names)| &names[0])
    }

    /// The words with this key, in which each command is a placeholder too.
    pub(super) fn line(&self, key: &str, fillers: &[(&str, Filler)]) -> String {
        let names = self.commands.iter().map(|(command, names)| (*command, Filler::from(&names[0])));
        self.words.fill(key, &Vec::from_iter(fillers.iter().copied().chain(names)))
    }
}
