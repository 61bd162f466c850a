//! What each operation, collection, place and given name takes and gives.

use crate::Type::{Actor, BNumber, Bool, Event, Number, Prop, Sentence, Stage, Text, Thing, Verb};
use crate::{
    Collection, Detail, Given, Lens, Op, Part, Place, Property, Quality, RelationId, Storyworld, TraitSort, Type,
};

/// The types of an operation's operands, and of its result.
#[derive(Clone, Debug, PartialEq)]
pub struct Signature {
    pub operands: Vec<Type>,
    pub result: Type,
}

fn takes<const N: usize>(operands: [Type; N], result: Type) -> Signature {
    Signature { operands: operands.into(), result }
}

impl Op {
    /// `None` if its types follow from its operands or from [what a world declares](Storyworld::signature),
    /// or if it holds a type that it cannot take.
    pub fn signature(&self) -> Option<Signature> {
        Some(match self {
            Self::Plain(_) | Self::Remainder | Self::Power => takes([Number, Number], Number),
            Self::Bounded(_) => takes([BNumber, BNumber], BNumber),
            Self::Floor => takes([Number], Number),
            Self::Blend(ty @ (Number | BNumber)) => takes([ty.clone(), ty.clone(), BNumber], ty.clone()),
            Self::Bound | Self::AsBNumber => takes([Number], BNumber),
            Self::Unbound | Self::Unsigned | Self::AsNumber => takes([BNumber], Number),
            Self::QuantifierValue => takes([Type::QUANTIFIER], BNumber),
            Self::QuantifierGrade => takes([Type::QUANTIFIER], Number),
            Self::Quantify => takes([BNumber], Type::QUANTIFIER),
            Self::Random => takes([], BNumber),
            Self::Chance => takes([Number], Bool),
            Self::Not => takes([Bool], Bool),
            Self::Equal(ty) | Self::Compare(_, ty @ (Number | BNumber | Type::Word(_))) => {
                takes([ty.clone(), ty.clone()], Bool)
            }
            Self::In(ty) => takes([ty.clone(), ty.clone().list()], Bool),
            Self::Collection(collection) => collection.signature(),
            Self::PropAsThing => takes([Prop], Thing),
            Self::PropsAsThings => takes([Prop.list()], Thing.list()),
            Self::ThingAsActor => takes([Thing], Actor),
            Self::ThingAsProp => takes([Thing], Prop),
            Self::IsActor | Self::IsKind(_) => takes([Thing], Bool),
            Self::HasTag(_) | Self::Played => takes([Verb], Bool),
            Self::Read(place) => return place.signature(),
            Self::Name(ty) | Self::About(ty @ (Actor | Prop | Thing | Stage)) => takes([ty.clone()], Text),
            Self::Weight | Self::Accordance => takes([Actor, Type::Trait(TraitSort::Actor)], BNumber),
            Self::Esteem => takes([Actor, Actor], BNumber),
            Self::Distance => takes([Stage, Stage], Number),
            Self::Exit => takes([Stage, Type::DIRECTION], Stage),
            Self::Prepare | Self::Takes => takes([Verb], Number),
            Self::Importance => takes([Verb], BNumber),
            Self::OfEvent(part) => takes([Event], part.ty()?),
            Self::OfSentence(part) => takes([Sentence], part.ty()?),
            Self::Detail(Detail::Minute | Detail::Page) => takes([Event], Number),
            Self::Detail(Detail::Stage) => takes([Event], Stage),
            Self::Detail(Detail::Cause) => takes([Event], Event),
            Self::Detail(Detail::Hijacked | Detail::Happened) => takes([Event], Bool),
            Self::Detail(Detail::Inventor) => takes([Event], Actor),
            Self::Negated => takes([Sentence], Bool),
            Self::KnowsEvent => takes([Actor, Event], Bool),
            Self::Source => takes([Actor, Event], Actor),
            Self::Worth => takes([Actor, Sentence], BNumber),
            Self::SentenceOf => takes([Event], Sentence),
            Self::Matches | Self::Keeps | Self::Breaks => takes([Sentence, Sentence], Bool),
            Self::Pattern | Self::Invent => takes([Sentence], Event),
            Self::Wants(wants) => takes([Actor, Type::Word(*wants)], Bool),
            Self::Served(wants) => takes([Event], Type::Word(*wants)),
            Self::Clock => takes([], Text),
            Self::Protagonist => takes([], Actor),
            Self::Appointment => takes([Actor], Stage),
            Self::Advances(_) => takes([], Bool),
            Self::Negate | Self::Abs | Self::Min | Self::Max | Self::List(_) | Self::Join | Self::Hidden => {
                return None;
            }
            Self::Blend(_) | Self::Compare(..) | Self::About(_) => return None,
        })
    }
}

impl Part {
    fn ty(self) -> Option<Type> {
        match self {
            Self::Subject | Self::Object | Self::Indirect => Some(Actor),
            Self::Verb => Some(Verb),
            Self::Socket(_) => None,
        }
    }
}

impl Collection {
    fn signature(self) -> Signature {
        match self {
            Self::Actors | Self::Cast => takes([], Actor.list()),
            Self::Props => takes([], Prop.list()),
            Self::Stages => takes([], Stage.list()),
            Self::Verbs => takes([], Verb.list()),
            Self::Traits(sort) => takes([], Type::Trait(sort).list()),
            Self::Words(words) => takes([], Type::Word(words).list()),
            Self::History => takes([], Event.list()),
            Self::ActorsOn => takes([Stage], Actor.list()),
            Self::PropsOn => takes([Stage], Prop.list()),
            Self::Memories | Self::Heard | Self::Threads => takes([Actor], Event.list()),
            Self::Promises | Self::Owed => takes([Actor], Sentence.list()),
            Self::Acquaintances => takes([Actor], Actor.list()),
            Self::Neighbours => takes([Stage], Stage.list()),
            Self::PropsOf => takes([Actor], Prop.list()),
            Self::Causes => takes([Event], Event.list()),
        }
    }
}

impl Place {
    /// As for [`Op::signature`].
    pub fn signature(&self) -> Option<Signature> {
        use Property::*;
        Some(match self {
            Self::Property(Male | Active | Unconscious | DontMoveMe | ByHand) => takes([Actor], Bool),
            Self::Property(ActorLocation | TargetStage) => takes([Actor], Stage),
            Self::Property(SpyingOn) => takes([Actor], Actor),
            Self::Property(OccupiedUntil) => takes([Actor], Number),
            Self::Property(PropLocation) => takes([Prop], Stage),
            Self::Property(Owner) => takes([Prop], Actor),
            Self::Property(Carried | Visible | InPlay) => takes([Prop], Bool),
            Self::Property(DoorOpen) => takes([Stage], Bool),
            Self::Property(Capacity | X | Y) => takes([Stage], Number),
            Self::Knows(ty @ (Actor | Prop | Thing | Stage)) => takes([Actor, ty.clone()], Bool),
            Self::Belief => takes([Actor, Event], BNumber),
            Self::Ended => takes([], Bool),
            Self::LastKnown(PropLocation) => takes([Actor, Prop], Stage),
            Self::LastKnown(Owner) => takes([Actor, Prop], Actor),
            Self::LastKnown(Carried) => takes([Actor, Prop], Bool),
            Self::Variable(_) | Self::Quality(..) | Self::Knows(_) | Self::LastKnown(_) => return None,
        })
    }
}

impl Given {
    pub fn ty(self) -> Type {
        match self {
            Self::Me | Self::Viewer | Self::Teller | Self::Subject | Self::Object | Self::Indirect => Actor,
            Self::Event => Event,
            Self::Here => Stage,
            Self::Plan => Sentence,
            Self::Now => Number,
            Self::Settled | Self::Ended => Bool,
            Self::Ending => Text,
        }
    }
}

impl TraitSort {
    /// The type of those who have such traits.
    pub fn owner(self) -> Type {
        match self {
            Self::Actor | Self::Mood => Actor,
            Self::Prop => Prop,
            Self::Stage => Stage,
        }
    }
}

impl RelationId {
    /// The type of those toward whom it is held.
    pub fn toward(self) -> Type {
        if self == Self::UNWELCOMING_HOMEY { Stage } else { Actor }
    }
}

impl Storyworld {
    /// [`Op::signature`], for those too that name a declaration. `None` if it is not declared.
    pub fn signature(&self, op: &Op) -> Option<Signature> {
        let socket = |name: &crate::SocketNameId| Some(self.socket_names.get(name.index())?.1.clone());
        match op {
            Op::Read(place) => self.place_signature(place),
            Op::OfEvent(Part::Socket(name)) => Some(takes([Event], socket(name)?)),
            Op::OfSentence(Part::Socket(name)) => Some(takes([Sentence], socket(name)?)),
            Op::IsKind(kind) => self.kinds.get(kind.index()).and(op.signature()),
            Op::Wants(wants) | Op::Served(wants) => {
                let has_them_all = |names: &&crate::WordType| names.members.len() == self.wants().count();
                self.word_types.get(wants.index()).filter(has_them_all).and(op.signature())
            }
            Op::Advances(thread) => self.verbs.get(thread.index()).and(op.signature()),
            Op::HasTag(tag) => self.tags.get(tag.index()).and(op.signature()),
            _ => op.signature(),
        }
    }

    /// [`Self::signature`], for reading or setting a place.
    pub fn place_signature(&self, place: &Place) -> Option<Signature> {
        let (lens, quality) = match place {
            Place::Variable(id) => return Some(takes([], self.variables.get(id.index())?.ty.clone())),
            Place::Quality(lens, quality) => (*lens, *quality),
            _ => return place.signature(),
        };
        let (owner, extra, ty) = match quality {
            Quality::Trait(id) => {
                let declared = self.traits.get(id.index())?;
                (declared.sort.owner(), declared.key.map(Type::Word), &declared.ty)
            }
            Quality::AnyTrait(sort) => (sort.owner(), Some(Type::Trait(sort)), &BNumber),
            Quality::Relation(id) => (Actor, Some(id.toward()), &self.relations.get(id.index())?.ty),
        };
        let (perceivers, ty) = match lens {
            Lens::Truth => (0, ty),
            Lens::Perceived => (1, ty),
            Lens::Confidence => (1, &BNumber),
            Lens::Nested => (2, ty),
        };
        let operands = std::iter::repeat_n(Actor, perceivers).chain([owner]).chain(extra).collect();
        Some(Signature { operands, result: ty.clone() })
    }
}
