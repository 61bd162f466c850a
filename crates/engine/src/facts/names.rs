//! Finds things by the identifiers that a host gives.

use dramaturg_world::{Type, WordTypeId};
use unicode_normalization::UnicodeNormalization;

use super::{Facts, Layout};
use crate::data::Error;
use crate::raw::{PROP_THING, Raw};

/// A name as the compiler keeps it.
pub(crate) fn normalised(name: &str) -> String {
    name.trim().nfc().collect()
}

impl Facts {
    /// Like [`Layout::find`], among those that were spawned too.
    pub(crate) fn find(&self, ty: &Type, name: &str) -> Result<Raw, Error> {
        let spawned = name.contains('@').then(|| self.cast.spawned.position(normalised(name).as_str())).flatten();
        match (spawned.map(|at| self.cast.spawned.entries()[at].1.0), ty) {
            (Some(thing), Type::Thing) => Ok(thing),
            (Some(actor), Type::Actor) if actor & PROP_THING == 0 => Ok(actor),
            (Some(prop), Type::Prop) if prop & PROP_THING != 0 => Ok(prop & !PROP_THING),
            _ => self.layout.find(ty, name),
        }
    }
}

impl Layout {
    /// The value of a type whose values are declared.
    pub(crate) fn find(&self, ty: &Type, name: &str) -> Result<Raw, Error> {
        let id = normalised(name);
        let position = |ty: &Type| self.positions().get(&(ty.clone(), id.clone())).copied();
        let (found, what) = match ty {
            Type::Actor => (position(ty), "actor"),
            Type::Prop => (position(ty), "prop"),
            Type::Stage => (position(ty), "stage"),
            Type::Verb => (position(ty), "verb"),
            Type::Thing => {
                (position(&Type::Actor).or_else(|| Some(position(&Type::Prop)? | PROP_THING)), "actor or prop")
            }
            Type::Trait(_) => (position(ty), "trait"),
            Type::Word(WordTypeId::QUANTIFIER) => (position(ty), "quantifier"),
            _ => (position(ty), "word"),
        };
        found.ok_or(Error::Unknown { what, name: id })
    }

    /// Built when a host first asks, so that a crowd's names cost nothing until then.
    fn positions(&self) -> &crate::collections::Map<(Type, String), Raw> {
        self.names.get_or_init(|| {
            let world = &self.world;
            let words = (0..world.word_types.len() as u32).map(|id| Type::Word(WordTypeId(id)));
            let listed = [Type::Actor, Type::Prop, Type::Stage, Type::Verb].into_iter().chain(words).flat_map(|ty| {
                (0..).map_while(move |at| Some(((ty.clone(), world.name_of(&ty, at as u32)?.id.clone()), at)))
            });
            let traits = world.traits.iter().zip(0..).filter(|(each, _)| each.is_plain());
            listed.chain(traits.map(|(each, at)| ((Type::Trait(each.sort), each.name.id.clone()), at))).collect()
        })
    }
}
