//! Spelling a place in the story's state, as an author would.

use dramaturg_engine::tooling::{Probe, Raw};
use dramaturg_world::{Lens, Place, Property, Quality, RelationId, TraitSort, Type};

/// Like [`path_of`], and also for the places that a host has no path to.
pub(crate) fn spelled(probe: &Probe, place: &Place, operands: &[Raw]) -> Option<String> {
    match place {
        Place::Belief => {
            let believer = probe.identifier(&Type::Actor, operands[0])?;
            Some(format!("{believer}.belief({})", probe.plain(&Type::Event, operands[1])))
        }
        Place::Ended => Some("ended".to_owned()),
        Place::LastKnown(property) => {
            let inner = path_of(probe, &Place::Property(*property), &operands[1..])?;
            Some(format!("{}.perceived({inner})", probe.identifier(&Type::Actor, operands[0])?))
        }
        _ => path_of(probe, place, operands),
    }
}

/// A place as [`Story::get`](dramaturg_engine::Story::get) spells it.
pub(crate) fn path_of(probe: &Probe, place: &Place, operands: &[Raw]) -> Option<String> {
    let world = probe.world();
    let id = |ty: Type, at: usize| probe.identifier(&ty, *operands.get(at)?);
    let owner_type = |sort| match sort {
        TraitSort::Actor | TraitSort::Mood => Type::Actor,
        TraitSort::Prop => Type::Prop,
        TraitSort::Stage => Type::Stage,
    };
    Some(match place {
        Place::Variable(variable) => world.variables[variable.index()].name.id.clone(),
        Place::Quality(lens @ (Lens::Perceived | Lens::Confidence | Lens::Nested), quality) => {
            let inner = Place::Quality(if *lens == Lens::Nested { Lens::Perceived } else { Lens::Truth }, *quality);
            let view = if *lens == Lens::Confidence { "confidence" } else { "perceived" };
            format!("{}.{view}({})", id(Type::Actor, 0)?, path_of(probe, &inner, &operands[1..])?)
        }
        Place::Quality(_, Quality::Trait(which)) => {
            let declared = &world.traits[which.index()];
            let key = declared.key.and_then(|words| id(Type::Word(words), 1)).map(|key| format!("({key})"));
            format!("{}.{}{}", id(owner_type(declared.sort), 0)?, declared.name.id, key.unwrap_or_default())
        }
        Place::Quality(_, Quality::AnyTrait(sort)) => {
            format!("{}.{}", id(owner_type(*sort), 0)?, id(Type::Trait(*sort), 1)?)
        }
        Place::Quality(_, Quality::Relation(which)) => {
            let other = if *which == RelationId::UNWELCOMING_HOMEY { Type::Stage } else { Type::Actor };
            format!("{}.{}({})", id(Type::Actor, 0)?, world.relations[which.index()].name.id, id(other, 1)?)
        }
        Place::Property(property) => {
            let (owner, name) = spelling(*property);
            format!("{}.{name}", id(owner, 0)?)
        }
        Place::Knows(ty) => format!("{}.knows({})", id(Type::Actor, 0)?, id(ty.clone(), 1)?),
        Place::Belief | Place::Ended | Place::LastKnown(_) => return None,
    })
}

fn spelling(property: Property) -> (Type, &'static str) {
    match property {
        Property::Male => (Type::Actor, "male"),
        Property::ActorLocation => (Type::Actor, "location"),
        Property::Active => (Type::Actor, "active"),
        Property::Unconscious => (Type::Actor, "unconscious"),
        Property::DontMoveMe => (Type::Actor, "dont_move_me"),
        Property::SpyingOn => (Type::Actor, "spying_on"),
        Property::TargetStage => (Type::Actor, "target_stage"),
        Property::ByHand => (Type::Actor, "by_hand"),
        Property::OccupiedUntil => (Type::Actor, "occupied_until"),
        Property::PropLocation => (Type::Prop, "location"),
        Property::Owner => (Type::Prop, "owner"),
        Property::Carried => (Type::Prop, "carried"),
        Property::Visible => (Type::Prop, "visible"),
        Property::InPlay => (Type::Prop, "in_play"),
        Property::DoorOpen => (Type::Stage, "door_open"),
        Property::Capacity => (Type::Stage, "capacity"),
        Property::X => (Type::Stage, "x"),
        Property::Y => (Type::Stage, "y"),
    }
}
