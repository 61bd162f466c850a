//! The players' own words: all that the sitting, the terminal and the page add to a world's.
//!
//! Each has a key. Its text comes from the world's catalogue, else from the files of `words/`, else in English.

mod phrases;
mod shipped;

use std::{collections::BTreeMap, sync::Arc};

use dramaturg_engine::{World, tooling};
use dramaturg_wording::Lexicon;

pub(crate) use self::phrases::excerpt;
pub use self::shipped::{english, ships};

/// The keys that start with one of these are of no use to the page.
const OF_THE_TERMINAL: [&str; 4] = ["terminal.", "screen.", "plain.", "command."];

/// The players' words in one language. The default is English.
#[derive(Clone, Default)]
pub struct Words {
    world: Option<World>,
    /// By key, without those that fall back on English.
    texts: Arc<BTreeMap<&'static str, String>>,
}

/// What fills a placeholder.
#[derive(Clone, Copy, Debug)]
pub enum Filler<'a> {
    Number(usize),
    Text(&'a str),
}

impl From<usize> for Filler<'_> {
    fn from(number: usize) -> Self {
        Self::Number(number)
    }
}

impl From<u32> for Filler<'_> {
    fn from(number: u32) -> Self {
        Self::Number(number as usize)
    }
}

impl<'a> From<&'a str> for Filler<'a> {
    fn from(text: &'a str) -> Self {
        Self::Text(text)
    }
}

impl<'a> From<&'a String> for Filler<'a> {
    fn from(text: &'a String) -> Self {
        Self::Text(text)
    }
}

impl Words {
    /// In the language that this world is being read in.
    pub fn of(world: &World) -> Self {
        let lexicon = tooling::lexicon(world);
        let mut texts: BTreeMap<_, _> =
            shipped::texts(lexicon.tag()).map(|(key, text)| (key, text.to_owned())).collect();
        let supplied = |key| Some((key, lexicon.word(&format!("player.{key}"))?.to_owned()));
        texts.extend(english().filter_map(|(key, ..)| supplied(key)));
        Self { world: Some(world.clone()), texts: Arc::new(texts) }
    }

    /// The words with this key, which have no placeholder.
    pub fn get(&self, key: &str) -> String {
        self.fill(key, &[])
    }

    /// The words with this key, with their placeholders filled.
    ///
    /// # Panics
    /// If `words/en.txt` lacks the key.
    pub fn fill(&self, key: &str, fillers: &[(&str, Filler)]) -> String {
        let (lexicon, text) = match self.texts.get(key) {
            Some(text) => (self.lexicon(), text.as_str()),
            None => (Lexicon::english(), shipped::in_english(key)),
        };
        let argument = |filler| match filler {
            Filler::Number(number) => (number as f64).into(),
            Filler::Text(text) => text.into(),
        };
        lexicon.fill(text, &Vec::from_iter(fillers.iter().map(|&(name, filler)| (name, argument(filler)))))
    }

    /// Those that the page needs, by key, with their placeholders as they are.
    pub fn for_the_page(&self) -> BTreeMap<String, String> {
        let wanted = english().filter(|(key, ..)| !OF_THE_TERMINAL.iter().any(|start| key.starts_with(start)));
        let text = |key, english| self.texts.get(key).map_or(english, String::as_str).to_owned();
        wanted.map(|(key, english, _)| (key.to_owned(), text(key, english))).collect()
    }

    /// Such as `de`.
    pub fn language(&self) -> &str {
        self.lexicon().tag()
    }

    pub fn is_right_to_left(&self) -> bool {
        self.lexicon().is_right_to_left()
    }

    pub(crate) fn lexicon(&self) -> &Lexicon {
        self.world.as_ref().map_or(Lexicon::english(), tooling::lexicon)
    }
}
