//! Types, and the constants that have them.

use super::{Checked, Checker, at, require};
use crate::{Constant, Type, bnumber, limits};

/// A type that has been checked, in a form that costs nothing to copy.
#[derive(Clone, PartialEq)]
pub(super) enum Ty {
    /// Of what can only be `none`, and so fits anywhere.
    None,
    /// So many lists around a type that is not one.
    Of(usize, Type),
}

pub(super) const WRONG_TYPE: &str = "a value has the wrong type";

impl From<Type> for Ty {
    /// For a type that is not a list, and has no id to check.
    fn from(ty: Type) -> Self {
        Self::Of(0, ty)
    }
}

impl Ty {
    pub(super) fn list(self) -> Self {
        match self {
            Self::None => Self::None,
            Self::Of(lists, ty) => Self::Of(lists + 1, ty),
        }
    }

    pub(super) fn member(self) -> Checked<Self> {
        match self {
            Self::None => Ok(Self::None),
            Self::Of(lists, ty) => Ok(Self::Of(lists.checked_sub(1).ok_or(WRONG_TYPE)?, ty)),
        }
    }

    pub(super) fn fits(&self, wanted: &Self) -> Checked {
        let fits = match (self, wanted) {
            (Self::Of(lists, Type::Actor), Self::Of(wanted, Type::Thing)) => lists == wanted,
            _ => *self == Self::None || self == wanted,
        };
        require(fits, WRONG_TYPE)
    }

    /// The type that both fit.
    pub(super) fn join(self, other: Self) -> Checked<Self> {
        if self.fits(&other).is_ok() { Ok(other) } else { other.fits(&self).map(|()| self) }
    }

    pub(super) fn numeric(self) -> Checked<Self> {
        require(matches!(self, Self::None | Self::Of(0, Type::Number | Type::BNumber)), WRONG_TYPE).map(|()| self)
    }

    /// For an actor, a prop, a thing or a stage.
    pub(super) fn entity(self) -> Checked<Self> {
        require(matches!(self, Self::Of(0, Type::Actor | Type::Prop | Type::Thing | Type::Stage)), WRONG_TYPE)?;
        Ok(self)
    }
}

pub(super) fn bounded(value: f32) -> Checked {
    require(value.abs() <= bnumber::MAX, "a bnumber is out of range")
}

impl Checker<'_> {
    pub(super) fn ty(&self, mut ty: &Type) -> Checked<Ty> {
        let mut lists = 0;
        while let Type::List(member) = ty {
            (lists, ty) = (lists + 1, member);
            require(lists <= limits::LIST_NESTING, "lists nest too deeply")?;
        }
        if let Type::Word(words) = ty {
            at(&self.world.word_types, words.0)?;
        }
        Ok(Ty::Of(lists, ty.clone()))
    }

    pub(super) fn constant(&self, constant: &Constant) -> Checked<Ty> {
        let world = self.world;
        let ty = match *constant {
            Constant::None => return Ok(Ty::None),
            Constant::Bool(_) => Type::Bool,
            Constant::Number(value) => require(value.is_finite(), "a number is not finite").map(|()| Type::Number)?,
            Constant::BNumber(value) => bounded(value).map(|()| Type::BNumber)?,
            Constant::Text(_) => Type::Text,
            Constant::Actor(id) => at(&world.actors, id.0).map(|_| Type::Actor)?,
            Constant::Prop(id) => at(&world.props, id.0).map(|_| Type::Prop)?,
            Constant::PropThing(id) => at(&world.props, id.0).map(|_| Type::Thing)?,
            Constant::Stage(id) => at(&world.stages, id.0).map(|_| Type::Stage)?,
            Constant::Verb(id) => at(&world.verbs, id.0).map(|_| Type::Verb)?,
            Constant::Trait(id) => {
                let declared = at(&world.traits, id.0)?;
                require(declared.is_plain(), WRONG_TYPE).map(|()| Type::Trait(declared.sort))?
            }
            Constant::Word(words, member) => {
                at(&at(&world.word_types, words.0)?.members, member).map(|_| Type::Word(words))?
            }
            Constant::List(ref ty, ref members) => {
                let ty = self.ty(ty)?;
                for member in members {
                    require(*member != Constant::None, "a list has a gap")?;
                    self.constant(member)?.fits(&ty)?;
                }
                return Ok(ty.list());
            }
        };
        Ok(ty.into())
    }

    pub(super) fn constant_of(&self, constant: &Constant, ty: &Type) -> Checked {
        self.constant(constant)?.fits(&self.ty(ty)?)
    }
}
