//! Reading whatever a script or a host can name.

use dramaturg_world::{Lens, Place, Property, Quality, TraitId, Type};

use super::{Aspect, Facts, Layout};
use crate::raw::{self, NONE, Raw};

/// A place's operands once they are evaluated; those that it lacks are 0.
pub(crate) type Address = [Raw; 4];

/// The perceivers and the aspect that a quality's operands name.
#[inline(always)]
pub(crate) fn locate(lens: Lens, quality: Quality, address: Address) -> ([Raw; 2], Aspect) {
    let (eyes, [owner, extra]) = match (lens, address) {
        (Lens::Truth, [owner, extra, ..]) => ([NONE, NONE], [owner, extra]),
        (Lens::Perceived | Lens::Confidence, [eye, owner, extra, _]) => ([eye, NONE], [owner, extra]),
        (Lens::Nested, [first, second, owner, extra]) => ([first, second], [owner, extra]),
    };
    let aspect = match quality {
        Quality::Trait(id) => Aspect::Trait { id, owner, key: extra },
        Quality::AnyTrait(_) => Aspect::Trait { id: TraitId(extra as u32), owner, key: 0 },
        Quality::Relation(id) => Aspect::Relation { id, owner, other: extra },
    };
    (eyes, aspect)
}

impl Facts {
    pub(crate) fn read(&self, place: &Place, address: Address) -> Raw {
        let [first, second, ..] = address;
        match place {
            Place::Variable(id) => self.variables[id.index()],
            Place::Quality(lens, quality) => {
                let (eyes, aspect) = locate(*lens, *quality, address);
                self.seen(*lens, eyes, aspect)
            }
            Place::Property(property) => self.property(*property, first),
            Place::Knows(ty) => self.cast.knows(first, raw::entity(ty, second)).into(),
            Place::Belief => self.belief(first, second),
            Place::Ended => self.ended.into(),
            Place::LastKnown(property) => self.last_known_part(*property, first, second),
        }
    }
}

impl Layout {
    /// The type of a place's value.
    pub(crate) fn type_at(&self, place: &Place) -> Type {
        match place {
            Place::Variable(id) => self.world.variables[id.index()].ty.clone(),
            Place::Quality(Lens::Confidence, _) | Place::Quality(_, Quality::AnyTrait(_)) | Place::Belief => {
                Type::BNumber
            }
            Place::Quality(_, Quality::Trait(id)) => self.world.traits[id.index()].ty.clone(),
            Place::Quality(_, Quality::Relation(id)) => self.world.relations[id.index()].ty.clone(),
            Place::Property(Property::ActorLocation | Property::TargetStage | Property::PropLocation) => Type::Stage,
            Place::Property(Property::SpyingOn | Property::Owner) => Type::Actor,
            Place::Property(Property::OccupiedUntil | Property::Capacity | Property::X | Property::Y) => Type::Number,
            Place::LastKnown(property) => self.type_at(&Place::Property(*property)),
            Place::Property(_) | Place::Knows(_) | Place::Ended => Type::Bool,
        }
    }
}
