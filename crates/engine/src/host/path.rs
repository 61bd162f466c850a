//! Reading and writing story state by paths, spelled as in the language.

use dramaturg_world::{
    LIBRARY_MARK, Lens, Name, Place, Property, Quality, RelationId, TraitId, TraitSort, Type, VariableId,
};

use crate::data::{Call, Error, Value};
use crate::facts::{Facts, normalised};
use crate::raw::{FATE, NONE, NOWHERE, Raw, finite, wide};
use crate::story::Story;

/// A place, with its operands.
pub(crate) struct Located {
    pub(crate) place: Place,
    operands: Vec<Raw>,
    /// Whether it was named by its low pole.
    negated: bool,
}

impl Story {
    /// Reads story state. A path is spelled as in the language, with names for its arguments:
    /// `score`, `Tom.Angry`, `Tom.location`, `Tom.Fondness(Mara)`, `Tom.knows(key)`, `key.owner`,
    /// `Yard.door_open`, `Mara.perceived(Tom.Honest)`, `Mara.confidence(Tom.Honest)`.
    pub fn get(&self, path: &str) -> Result<Value, Error> {
        let located = locate(&self.state.facts, &normalised(path))?;
        let value = self.state.facts.read(&located.place, located.address());
        Ok(self.state.value_of(&self.state.facts.layout.type_at(&located.place), located.oriented(value)))
    }

    /// Writes story state, as `set` does. Writing an actor's `location` is a `move`. It is an error
    /// if the story would not take the value, as with the location of an actor who is pinned.
    pub fn set(&mut self, path: &str, value: impl Into<Value>) -> Result<(), Error> {
        let (located, given) = (locate(&self.state.facts, &normalised(path))?, value.into());
        let value = self.state.raw_from(&self.state.facts.layout.type_at(&located.place), &given)?;
        let (value, old) = (located.oriented(value), self.state.facts.read(&located.place, located.address()));
        match located.place {
            Place::Property(Property::Male | Property::OccupiedUntil | Property::ByHand) => {
                return Err(Error::Invalid(format!("`{path}` cannot be set")));
            }
            Place::Property(Property::ActorLocation) if value == NONE => {
                return Err(Error::Invalid("a location must be a stage".to_owned()));
            }
            _ => {}
        }
        if let Some(why) = self.state.facts.why_fixed(&located).filter(|_| value != old) {
            return Err(Error::Invalid(format!("`{path}` cannot be set: {why}")));
        }
        self.before_change();
        match located.place {
            Place::Property(Property::ActorLocation) => self.state.move_actor(located.operands[0], value),
            _ => self.state.write(&located.place, located.address(), value),
        }
        self.log(|| Call::Set { path: path.to_owned(), value: given });
        Ok(())
    }
}

impl Located {
    pub(crate) fn address(&self) -> [Raw; 4] {
        std::array::from_fn(|at| self.operands.get(at).copied().unwrap_or(0))
    }

    pub(crate) fn oriented(&self, value: Raw) -> Raw {
        if self.negated && value != NONE { finite(0.0 - wide(value)) } else { value }
    }
}

fn malformed(path: &str) -> Error {
    Error::Invalid(format!("`{path}` is not a path such as `score`, `Tom.Angry` or `Tom.Fondness(Mara)`"))
}

pub(crate) fn locate(facts: &Facts, path: &str) -> Result<Located, Error> {
    facts.locate(path)
}

impl Facts {
    fn locate(&self, path: &str) -> Result<Located, Error> {
        let Some((owner, rest)) = path.split_once('.') else {
            let variable = self.world().variables.iter().position(|variable| variable.name.id == path);
            let id = variable.ok_or(Error::Unknown { what: "variable", name: path.to_owned() })?;
            return Ok(Located { place: Place::Variable(VariableId(id as u32)), operands: Vec::new(), negated: false });
        };
        let (ty, owner) = self.entity(owner)?;
        let (member, argument) = match rest.split_once('(') {
            Some((member, inside)) => {
                (member.trim(), Some(inside.strip_suffix(')').ok_or_else(|| malformed(path))?.trim()))
            }
            None => (rest.trim(), None),
        };
        let plain = |place, operands| Ok(Located { place, operands, negated: false });
        match (&ty, member, argument) {
            (Type::Actor, "perceived" | "confidence", Some(inner)) if inner.matches('(').count() <= 2 => {
                let mut seen = self.locate(inner)?;
                seen.place = match (member, seen.place) {
                    ("perceived", Place::Quality(Lens::Truth, quality)) => Place::Quality(Lens::Perceived, quality),
                    ("perceived", Place::Quality(Lens::Perceived, quality)) => Place::Quality(Lens::Nested, quality),
                    ("confidence", Place::Quality(Lens::Truth, quality)) => Place::Quality(Lens::Confidence, quality),
                    _ => return Err(malformed(path)),
                };
                seen.operands.insert(0, owner);
                Ok(Located { negated: seen.negated && member == "perceived", ..seen })
            }
            (Type::Actor, "knows", Some(other)) => {
                let (ty, other) = self.entity(other)?;
                plain(Place::Knows(ty), vec![owner, other])
            }
            _ => match (self.quality(&ty, owner, member, argument), property(&ty, member)) {
                (None, Some(property)) if argument.is_none() => plain(Place::Property(property), vec![owner]),
                (found, _) => {
                    found.unwrap_or(Err(Error::Unknown { what: "trait, relation or state", name: member.to_owned() }))
                }
            },
        }
    }

    /// Why writing a place would leave it as it is.
    fn why_fixed(&self, Located { place, operands, .. }: &Located) -> Option<&'static str> {
        let (policy, first) = (&self.layout.policy, operands.first().copied().unwrap_or(NONE));
        let is_personal = match place {
            Place::Property(property) => {
                use Property::*;
                matches!(property, Active | Unconscious | DontMoveMe | SpyingOn | TargetStage)
            }
            Place::Quality(Lens::Truth, Quality::Trait(id)) => self.layout.traits[id.index()].is_personal(),
            Place::Quality(..) => true,
            _ => false,
        };
        match place {
            Place::Property(Property::ActorLocation) if first == FATE => Some("Fate is on no stage"),
            _ if is_personal && first == FATE && !policy.fate_has_personality => Some("Fate has no such thing"),
            Place::Property(Property::ActorLocation) => {
                let actor = self.cast.actor(first);
                (actor.dont_move_me && actor.location != NOWHERE).then_some("the actor is pinned by `dont_move_me`")
            }
            Place::Property(Property::PropLocation) => (self.cast.props[first as usize].carried
                && policy.keeps_stages_current)
                .then_some("what is carried is on its carrier's stage"),
            Place::Quality(lens, quality) if *lens != Lens::Truth => {
                let (eyes, aspect) = crate::facts::locate(
                    *lens,
                    *quality,
                    std::array::from_fn(|at| operands.get(at).copied().unwrap_or(0)),
                );
                (!self.keeps_view(*lens, eyes, aspect)).then_some("it is always seen as it is")
            }
            _ => None,
        }
    }

    fn entity(&self, name: &str) -> Result<(Type, Raw), Error> {
        let mut found =
            [Type::Actor, Type::Prop, Type::Stage].into_iter().filter_map(|ty| Some((self.find(&ty, name).ok()?, ty)));
        found
            .next()
            .map(|(raw, ty)| (ty, raw))
            .ok_or(Error::Unknown { what: "actor, prop or stage", name: name.trim().to_owned() })
    }

    /// `None` if the owner has no trait, mood or relation of that name.
    fn quality(&self, ty: &Type, owner: Raw, member: &str, argument: Option<&str>) -> Option<Result<Located, Error>> {
        let owns = |sort| {
            matches!(
                (ty, sort),
                (Type::Actor, TraitSort::Actor | TraitSort::Mood)
                    | (Type::Prop, TraitSort::Prop)
                    | (Type::Stage, TraitSort::Stage)
            )
        };
        let traits = (0..).zip(&self.world().traits).filter(|(_, each)| owns(each.sort));
        let traits =
            traits.map(|(id, each)| (&each.name, &each.ty, Quality::Trait(TraitId(id)), each.key.map(Type::Word)));
        let relations =
            (0..).map(RelationId).zip(&self.world().relations).filter(|_| *ty == Type::Actor).map(|(id, each)| {
                let other = if id == RelationId::UNWELCOMING_HOMEY { Type::Stage } else { Type::Actor };
                (&each.name, &each.ty, Quality::Relation(id), Some(other))
            });
        let mut all: Vec<_> = traits.chain(relations).collect();
        // As in a script, the world's own hides a library's, unless that is asked for.
        let (member, of_library) = member.strip_suffix(LIBRARY_MARK).map_or((member, false), |member| (member, true));
        let is_named = |name: &Name| name.unmarked_id() == member;
        let pole = |name: &Name, ty: &Type| {
            let (low, high) = name.unmarked_id().split_once('_').filter(|_| *ty == Type::BNumber)?;
            (low == member || high == member).then_some(low == member)
        };
        let is_own = |name: &Name| !name.from_library && name.spot.line > 0;
        let is_hidden = all.iter().any(|(name, ty, _, key)| {
            is_own(name) && (is_named(name) || pole(name, ty).is_some() && key.is_some() == argument.is_some())
        });
        all.retain(|(name, ..)| if of_library { name.from_library } else { !(is_hidden && name.from_library) });
        let poles = all.iter().filter_map(|each| Some((each, pole(each.0, each.1)?)));
        let ((_, _, quality, key), negated) =
            match (all.iter().find(|each| is_named(each.0)), &poles.collect::<Vec<_>>()[..]) {
                (Some(exact), _) => (exact, false),
                (None, []) => return None,
                (None, [only]) => *only,
                (None, _) => {
                    return Some(Err(Error::Invalid(format!(
                        "more than one trait has the pole `{member}`; spell it out"
                    ))));
                }
            };
        let operands = match (key, argument) {
            (None, None) => Ok(vec![owner]),
            (Some(key), Some(argument)) => self.find(key, argument).map(|key| vec![owner, key]),
            (None, Some(_)) => Err(Error::Invalid(format!("`{member}` takes nothing in parentheses"))),
            (Some(_), None) => Err(Error::Invalid(format!("`{member}` needs a name in parentheses"))),
        };
        Some(operands.map(|operands| Located { place: Place::Quality(Lens::Truth, *quality), operands, negated }))
    }
}

fn property(owner: &Type, name: &str) -> Option<Property> {
    Some(match (owner, name) {
        (Type::Actor, "male") => Property::Male,
        (Type::Actor, "location") => Property::ActorLocation,
        (Type::Actor, "active") => Property::Active,
        (Type::Actor, "unconscious") => Property::Unconscious,
        (Type::Actor, "dont_move_me") => Property::DontMoveMe,
        (Type::Actor, "spying_on") => Property::SpyingOn,
        (Type::Actor, "target_stage") => Property::TargetStage,
        (Type::Actor, "occupied_until") => Property::OccupiedUntil,
        (Type::Actor, "by_hand") => Property::ByHand,
        (Type::Prop, "location") => Property::PropLocation,
        (Type::Prop, "owner") => Property::Owner,
        (Type::Prop, "carried") => Property::Carried,
        (Type::Prop, "visible") => Property::Visible,
        (Type::Prop, "in_play") => Property::InPlay,
        (Type::Stage, "door_open") => Property::DoorOpen,
        (Type::Stage, "capacity") => Property::Capacity,
        (Type::Stage, "x") => Property::X,
        (Type::Stage, "y") => Property::Y,
        _ => return None,
    })
}
