//! The kinds of state that a world declares.

use serde::{Deserialize, Serialize};

use crate::compiled::is_default;
use crate::{Constant, Name, Type, WordTypeId};

/// Who has a trait. Moods belong to actors too, but relax over time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TraitSort {
    Actor,
    Prop,
    Stage,
    Mood,
}

/// A trait or a mood. Poles (`Angry`, `Fearful`) are resolved by the compiler.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trait {
    pub name: Name,
    pub about: String,
    pub sort: TraitSort,
    pub ty: Type,
    /// With a key, the trait has a value for each member of that type.
    pub key: Option<WordTypeId>,
    pub hidden: bool,
    /// Hidden, and knowing its owner shows nothing of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// The declared default, else the type's unset value (0, false, "", `[]` or `None`).
    pub default: Constant,
}

impl Trait {
    /// Whether it is a bnumber without a key: one that a `trait` value can name.
    pub fn is_plain(&self) -> bool {
        self.ty == Type::BNumber && self.key.is_none()
    }
}

/// A directed value from an actor to another actor or, for `Unwelcoming_Homey`, to a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Relation {
    pub name: Name,
    pub about: String,
    pub ty: Type,
    pub hidden: bool,
    /// As for [`Trait::secret`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub secret: bool,
    /// As for [`Trait::default`].
    pub default: Constant,
}

/// A `var`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variable {
    pub name: Name,
    pub ty: Type,
    /// As for [`Trait::default`].
    pub initial: Constant,
}

/// A `words` enumeration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WordType {
    pub name: Name,
    pub members: Vec<Name>,
}
