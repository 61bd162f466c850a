//! Types, constants, names and source positions.

use serde::{Deserialize, Serialize};

use crate::compiled::is_default;
use crate::{ActorId, PropId, StageId, TraitId, TraitSort, VerbId, WordTypeId};

/// The type of a value. Any value may also be `none`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Type {
    BNumber,
    Number,
    Bool,
    Text,
    Actor,
    Prop,
    Stage,
    /// An actor or a prop. An actor may stand for a thing as it is; a prop needs
    /// [`Op::PropAsThing`](crate::Op::PropAsThing).
    Thing,
    Verb,
    /// A bnumber trait without a key, or a mood.
    Trait(TraitSort),
    Event,
    Sentence,
    /// A member of a `words` type. Quantifiers and directions are such types.
    Word(WordTypeId),
    List(Box<Type>),
}

/// The built-in types, each with its name in the language and what it holds.
pub static TYPES: [(&str, Type, &str); 15] = [
    ("bnumber", Type::BNumber, "A number between −1 and 1, whose arithmetic stays inside that range."),
    ("number", Type::Number, "An ordinary number."),
    ("bool", Type::Bool, "`true` or `false`."),
    ("text", Type::Text, "Words in quotes."),
    ("actor", Type::Actor, "A character."),
    ("prop", Type::Prop, "An object."),
    ("stage", Type::Stage, "A place."),
    ("thing", Type::Thing, "An actor or a prop."),
    ("verb", Type::Verb, "A verb."),
    ("trait", Type::Trait(TraitSort::Actor), "One of the actors' bnumber traits."),
    ("prop_trait", Type::Trait(TraitSort::Prop), "One of the props' bnumber traits."),
    ("stage_trait", Type::Trait(TraitSort::Stage), "One of the stages' bnumber traits."),
    ("mood", Type::Trait(TraitSort::Mood), "One of the moods."),
    ("event", Type::Event, "Something that happened, or is said to have."),
    ("sentence", Type::Sentence, "A deed that is described but not done."),
];

impl Type {
    /// As source, given the identifier of each `words` type.
    pub fn spell<'a>(&self, words: &impl Fn(WordTypeId) -> &'a str) -> String {
        match self {
            Self::Word(id) => words(*id).to_owned(),
            Self::List(member) => format!("[{}]", member.spell(words)),
            _ => TYPES.iter().find(|(_, known, _)| known == self).map_or("", |found| found.0).to_owned(),
        }
    }

    pub const QUANTIFIER: Self = Self::Word(WordTypeId::QUANTIFIER);
    pub const DIRECTION: Self = Self::Word(WordTypeId::DIRECTION);

    /// A list of this type.
    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }
}

/// A value known before the story starts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Constant {
    None,
    Bool(bool),
    /// Under the classic rules, one that 32 bits hold exactly.
    Number(f64),
    /// Already inside the bnumber range.
    BNumber(f32),
    Text(String),
    Actor(ActorId),
    Prop(PropId),
    /// A prop in a place of type `thing`.
    PropThing(PropId),
    Stage(StageId),
    Verb(VerbId),
    Trait(TraitId),
    /// A member of a `words` type, by position.
    Word(WordTypeId, u32),
    /// The members' type, and the members, none of which is `None`.
    List(Type, Vec<Constant>),
}

/// A place in the source. Lines and columns start at 1; line 0 marks what is built in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spot {
    /// An index into `files`.
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// What follows the identifier of a library's declaration that one of the world's own hides.
pub const LIBRARY_MARK: &str = "@library";

/// What a declaration is called.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Name {
    /// The identifier, in NFC. Saves and hosts know things by it.
    pub id: String,
    /// What players read.
    pub display: String,
    /// Earlier identifiers, from `was`. A reply has earlier labels here.
    pub was: Vec<String>,
    /// Where it is declared.
    pub spot: Spot,
    /// Whether a library declares it. If the world has the same name, `id` ends in [`LIBRARY_MARK`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_library: bool,
}

impl Name {
    /// The identifier as its source spells it.
    pub fn unmarked_id(&self) -> &str {
        self.id.strip_suffix(LIBRARY_MARK).filter(|_| self.from_library).unwrap_or(&self.id)
    }

    /// Whether a save that says `id` means this declaration under an earlier name.
    pub fn was_called(&self, id: &str) -> bool {
        self.was.iter().any(|old| old == id)
    }
}
