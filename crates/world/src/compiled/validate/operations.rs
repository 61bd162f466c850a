//! What each operation, collection and place takes and gives.

use super::types::{Ty, WRONG_TYPE};
use super::{Checked, Checker, at, require};
use crate::Type::{Actor, BNumber, Bool, Event, Number, Prop, Sentence, Stage, Text, Thing, Verb};
use crate::{Collection, Detail, Expr, Lens, Op, Part, Place, Property, Quality, RelationId, TraitSort, Type};

/// The operands' types, and the result's.
pub(super) type Signature = (Vec<Ty>, Ty);

fn takes<const N: usize>(operands: [Type; N], result: impl Into<Ty>) -> Signature {
    (operands.map(Ty::from).into(), result.into())
}

fn list_of(member: Type) -> Ty {
    Ty::from(member).list()
}

fn owner_of(sort: TraitSort) -> Type {
    match sort {
        TraitSort::Actor | TraitSort::Mood => Actor,
        TraitSort::Prop => Prop,
        TraitSort::Stage => Stage,
    }
}

impl Checker<'_> {
    pub(super) fn operation(&mut self, op: &Op, of: &[Expr]) -> Checked<Ty> {
        // These take their types from their operands.
        match (op, of) {
            (Op::Negate | Op::Abs, [a]) => self.expr(a)?.numeric(),
            (Op::Min | Op::Max, [a, b]) => self.expr(a)?.join(self.expr(b)?)?.numeric(),
            (Op::Join, [a, b]) => Ok(self.expr(a)?.join(self.expr(b)?)?.member()?.list()),
            (Op::Hidden, [a]) => {
                require(matches!(self.expr(a)?, Ty::None | Ty::Of(0, Type::Trait(_))), WRONG_TYPE).map(|()| Bool.into())
            }
            _ => {
                let (operands, result) = self.signature_of(op, of.len())?;
                self.operands(of, &operands).map(|()| result)
            }
        }
    }

    /// Kept out of line, since its frame is large and scripts nest.
    #[inline(never)]
    fn signature_of(&mut self, op: &Op, operands: usize) -> Checked<Signature> {
        let world = self.world;
        Ok(match op {
            Op::Plain(_) | Op::Remainder | Op::Power => takes([Number, Number], Number),
            Op::Bounded(_) => takes([BNumber, BNumber], BNumber),
            Op::Floor => takes([Number], Number),
            Op::Blend(ty) => self.ty(ty)?.numeric().map(|ty| (vec![ty.clone(), ty.clone(), BNumber.into()], ty))?,
            Op::Bound | Op::AsBNumber => takes([Number], BNumber),
            Op::Unbound | Op::Unsigned | Op::AsNumber => takes([BNumber], Number),
            Op::QuantifierValue => takes([Type::QUANTIFIER], BNumber),
            Op::QuantifierGrade => takes([Type::QUANTIFIER], Number),
            Op::Quantify => takes([BNumber], Type::QUANTIFIER),
            Op::Random => takes([], BNumber),
            Op::Chance => takes([Number], Bool),
            Op::Not => takes([Bool], Bool),
            Op::Equal(ty) | Op::Compare(_, ty @ (Number | BNumber | Type::Word(_))) => {
                (vec![self.ty(ty)?; 2], Bool.into())
            }
            Op::In(ty) => (vec![self.ty(ty)?, self.ty(ty)?.list()], Bool.into()),
            Op::List(ty) => (vec![self.ty(ty)?; operands], self.ty(ty)?.list()),
            Op::Collection(collection) => self.collection(*collection)?,
            Op::PropAsThing => takes([Prop], Thing),
            Op::PropsAsThings => (vec![list_of(Prop)], list_of(Thing)),
            Op::ThingAsActor => takes([Thing], Actor),
            Op::ThingAsProp => takes([Thing], Prop),
            Op::IsActor => takes([Thing], Bool),
            Op::IsKind(kind) => at(&world.kinds, kind.0).map(|_| takes([Thing], Bool))?,
            Op::HasTag(tag) => at(&world.tags, tag.0).map(|_| takes([Verb], Bool))?,
            Op::Read(place) => self.place(place)?,
            Op::Name(ty) => (vec![self.ty(ty)?], Text.into()),
            Op::About(ty) => (vec![self.ty(ty)?.entity()?], Text.into()),
            Op::Weight | Op::Accordance => takes([Actor, Type::Trait(TraitSort::Actor)], BNumber),
            Op::Esteem => takes([Actor, Actor], BNumber),
            Op::Distance => takes([Stage, Stage], Number),
            Op::Exit => takes([Stage, Type::DIRECTION], Stage),
            Op::Prepare | Op::Takes => takes([Verb], Number),
            Op::Importance => takes([Verb], BNumber),
            Op::Played => takes([Verb], Bool),
            Op::OfEvent(part) => takes([Event], self.part(*part)?),
            Op::OfSentence(part) => takes([Sentence], self.part(*part)?),
            Op::Detail(Detail::Minute | Detail::Page) => takes([Event], Number),
            Op::Detail(Detail::Stage) => takes([Event], Stage),
            Op::Detail(Detail::Cause) => takes([Event], Event),
            Op::Detail(Detail::Hijacked | Detail::Happened) => takes([Event], Bool),
            Op::Detail(Detail::Inventor) => takes([Event], Actor),
            Op::Negated => takes([Sentence], Bool),
            Op::KnowsEvent => takes([Actor, Event], Bool),
            Op::Source => takes([Actor, Event], Actor),
            Op::Worth => takes([Actor, Sentence], BNumber),
            Op::SentenceOf => takes([Event], Sentence),
            Op::Matches | Op::Keeps | Op::Breaks => takes([Sentence, Sentence], Bool),
            Op::Invent => self.need_plan().map(|()| takes([Sentence], Event))?,
            Op::Negate | Op::Abs | Op::Min | Op::Max | Op::Join | Op::Hidden | Op::Compare(..) | Op::Pattern => {
                return Err("an operation is misused");
            }
        })
    }

    fn part(&self, part: Part) -> Checked<Ty> {
        match part {
            Part::Subject | Part::Object | Part::Indirect => Ok(Actor.into()),
            Part::Verb => Ok(Verb.into()),
            Part::Socket(name) => self.ty(&at(&self.world.socket_names, name.0)?.1),
        }
    }

    fn collection(&self, collection: Collection) -> Checked<Signature> {
        Ok(match collection {
            Collection::Actors | Collection::Cast => takes([], list_of(Actor)),
            Collection::Props => takes([], list_of(Prop)),
            Collection::Stages => takes([], list_of(Stage)),
            Collection::Verbs => takes([], list_of(Verb)),
            Collection::Traits(sort) => takes([], list_of(Type::Trait(sort))),
            Collection::Words(words) => takes([], self.ty(&Type::Word(words))?.list()),
            Collection::History => takes([], list_of(Event)),
            Collection::ActorsOn => takes([Stage], list_of(Actor)),
            Collection::PropsOn => takes([Stage], list_of(Prop)),
            Collection::Memories | Collection::Heard => takes([Actor], list_of(Event)),
            Collection::Promises | Collection::Owed => takes([Actor], list_of(Sentence)),
            Collection::Acquaintances => takes([Actor], list_of(Actor)),
            Collection::Neighbours => takes([Stage], list_of(Stage)),
            Collection::PropsOf => takes([Actor], list_of(Prop)),
            Collection::Causes => takes([Event], list_of(Event)),
        })
    }

    pub(super) fn place(&self, place: &Place) -> Checked<Signature> {
        use Property::*;
        Ok(match place {
            Place::Variable(id) => takes([], self.ty(&at(&self.world.variables, id.0)?.ty)?),
            Place::Quality(lens, quality) => self.quality(*lens, *quality)?,
            Place::Property(Male | Active | Unconscious | DontMoveMe) => takes([Actor], Bool),
            Place::Property(ActorLocation | TargetStage) => takes([Actor], Stage),
            Place::Property(SpyingOn) => takes([Actor], Actor),
            Place::Property(OccupiedUntil) => takes([Actor], Number),
            Place::Property(PropLocation) => takes([Prop], Stage),
            Place::Property(Owner) => takes([Prop], Actor),
            Place::Property(Carried | Visible | InPlay) => takes([Prop], Bool),
            Place::Property(DoorOpen) => takes([Stage], Bool),
            Place::Property(Capacity | X | Y) => takes([Stage], Number),
            Place::Knows(ty) => (vec![Actor.into(), self.ty(ty)?.entity()?], Bool.into()),
            Place::Belief => takes([Actor, Event], BNumber),
            Place::Ended => takes([], Bool),
        })
    }

    fn quality(&self, lens: Lens, quality: Quality) -> Checked<Signature> {
        let (owner, extra, ty) = match quality {
            Quality::Trait(id) => {
                let declared = at(&self.world.traits, id.0)?;
                (owner_of(declared.sort), declared.key.map(Type::Word), &declared.ty)
            }
            Quality::AnyTrait(sort) => (owner_of(sort), Some(Type::Trait(sort)), &BNumber),
            Quality::Relation(id) => {
                let other = if id == RelationId::UNWELCOMING_HOMEY { Stage } else { Actor };
                (Actor, Some(other), &at(&self.world.relations, id.0)?.ty)
            }
        };
        let (perceivers, ty) = match lens {
            Lens::Truth => (0, ty),
            Lens::Perceived => (1, ty),
            Lens::Confidence => (1, &BNumber),
            Lens::Nested => (2, ty),
        };
        let operands = std::iter::repeat_n(Actor, perceivers).chain([owner]).chain(extra);
        Ok((operands.map(Ty::from).collect(), self.ty(ty)?))
    }
}
