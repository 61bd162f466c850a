//! The languages that a world can be read in.

use serde::{Deserialize, Serialize};

use crate::Pronouns;
use crate::compiled::is_default;

/// All of one language but the translations of templates, which lie beside their originals.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Language {
    /// Such as `de` or `pt-BR`.
    pub tag: String,
    pub right_to_left: bool,
    /// Its minus, its decimal mark and its ten digits. Empty if they are those of English.
    pub numerals: Vec<String>,
    /// The engine's and the players' own words as a catalogue spells them, sorted by key.
    pub words: Vec<(String, String)>,
    /// Names, backgrounds and plain texts, sorted by key.
    pub terms: Vec<(String, Term)>,
}

/// A text without placeholders.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, rename = "LanguageTerm")]
pub struct Term {
    pub text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grammar: Grammar,
}

/// What a sentence needs to know of a name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Grammar {
    pub pronouns: Option<Pronouns>,
    pub plural: Option<bool>,
    /// A later entry wins.
    pub forms: Vec<(String, String)>,
}

impl Language {
    pub fn english() -> Self {
        Self { tag: "en".to_owned(), ..Self::default() }
    }
}

impl Grammar {
    pub fn form(&self, name: &str) -> Option<&str> {
        self.forms.iter().rfind(|(each, _)| each == name).map(|(_, form)| form.as_str())
    }
}

impl Pronouns {
    pub const ALL: [Self; 4] = [Self::He, Self::She, Self::They, Self::It];

    /// As the source spells it.
    pub fn word(self) -> &'static str {
        ["he", "she", "they", "it"][self as usize]
    }

    pub fn of(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|each| each.word() == word)
    }
}

/// What a language has a name or a background under. Catalogues hold these, so they never change.
pub mod term_key {
    use crate::{Storyworld, TraitSort, Type};

    pub const TITLE: &str = "world.title";
    pub const BLURB: &str = "world.about";

    /// `ty` is one whose values are declared, but not `thing`.
    pub fn name(world: &Storyworld, ty: &Type, id: &str) -> String {
        let sort = match ty {
            Type::Prop => "prop",
            Type::Stage => "stage",
            Type::Verb => "verb",
            Type::Trait(TraitSort::Actor | TraitSort::Mood) => "trait",
            Type::Trait(TraitSort::Prop) => "prop_trait",
            Type::Trait(TraitSort::Stage) => "stage_trait",
            Type::Word(words) => return format!("word.{}.{id}", world.word_types[words.index()].name.id),
            _ => "actor",
        };
        format!("{sort}.{id}")
    }

    pub fn relation(id: &str) -> String {
        format!("relation.{id}")
    }

    /// The background of what has this key for its name.
    pub fn about(name: &str) -> String {
        format!("{name}.about")
    }

    /// What a player is asked for by the name of a socket, as in "Which gift?", and its key.
    pub fn socket(name: &str) -> (String, String) {
        let noun = name.trim_end_matches(|letter: char| letter.is_ascii_digit()).trim_matches('_');
        (noun.replace('_', " "), format!("socket.{noun}"))
    }
}
