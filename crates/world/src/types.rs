//! Types, constants, names and source positions.

use serde::{Deserialize, Serialize};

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

impl Type {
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
    Number(f32),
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
pub struct Spot {
    /// An index into `files`.
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// What a declaration is called.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Name {
    /// The identifier, in NFC. Saves and hosts know things by it.
    pub id: String,
    /// What players read.
    pub display: String,
    /// Earlier identifiers, from `was`.
    pub was: Vec<String>,
    /// Where it is declared.
    pub spot: Spot,
}

impl Name {
    /// Whether a save that says `id` means this declaration under an earlier name.
    pub fn was_called(&self, id: &str) -> bool {
        self.was.iter().any(|old| old == id)
    }
}
