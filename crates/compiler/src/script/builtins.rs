//! The names, members and functions of the language, each with what it means.

use dramaturg_world::{Collection, Detail, Given, Op, Part, Property, TraitSort, Type, WordTypeId};

use super::Givens;
use crate::{index::SymbolKind, report::Candidate};

/// A type that a table can hold.
#[derive(Clone)]
pub(crate) enum Shape {
    One(Type),
    Many(Type),
    /// It follows from the operands.
    Varies,
}

impl Shape {
    pub(crate) fn ty(&self) -> Option<Type> {
        match self {
            Self::One(ty) => Some(ty.clone()),
            Self::Many(ty) => Some(ty.clone().list()),
            Self::Varies => None,
        }
    }
}

/// How a built-in is lowered.
pub(crate) enum How {
    Given(Given, Givens),
    /// An operation on the owner, if there is one, and on arguments of these types.
    Op(Op, &'static [Type]),
    Property(Property),
    /// By code of its own.
    Special,
}

pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) shape: Shape,
    pub(crate) how: How,
    /// Whether it keeps its meaning when a world declares the same name.
    pub(crate) firm: bool,
    pub(crate) meaning: &'static str,
}

impl BuiltIn {
    pub(crate) fn candidate(&self, kind: SymbolKind) -> Candidate {
        Candidate::built_in(self.name, kind, self.meaning)
    }
}

const fn firm(name: &'static str, shape: Shape, how: How, meaning: &'static str) -> BuiltIn {
    BuiltIn { name, shape, how, firm: true, meaning }
}

const fn soft(name: &'static str, shape: Shape, how: How, meaning: &'static str) -> BuiltIn {
    BuiltIn { name, shape, how, firm: false, meaning }
}

const fn op(op: Op) -> How {
    How::Op(op, &[])
}

const fn all(collection: Collection) -> How {
    op(Op::Collection(collection))
}

use How::{Property as Held, Special};
use Shape::{Many, One, Varies};
use Type::{Actor, BNumber, Bool, Event, Number, Prop, Sentence, Stage, Text, Verb};

const TRAIT: Type = Type::Trait(TraitSort::Actor);

#[rustfmt::skip]
pub(crate) static NAMES: &[BuiltIn] = &[
    firm("me", One(Actor), How::Given(Given::Me, Givens::ME), "The actor who is reacting or deciding."),
    firm("subject", One(Actor), How::Given(Given::Subject, Givens::EVENT), "Who did the event."),
    firm("object", One(Actor), How::Given(Given::Object, Givens::EVENT), "The event's first actor socket."),
    firm("indirect", One(Actor), How::Given(Given::Indirect, Givens::EVENT), "The event's second actor socket."),
    firm("event", One(Event), How::Given(Given::Event, Givens::EVENT), "The event under way."),
    firm("here", One(Stage), How::Given(Given::Here, Givens::HERE), "The event's stage, or in an initiative the actor's."),
    firm("now", One(Number), How::Given(Given::Now, Givens::NONE), "The storyminute, from 0."),
    firm("protagonist", One(Actor), Special, "The actor that the world names as its protagonist."),
    soft("viewer", One(Actor), How::Given(Given::Viewer, Givens::VIEWER), "The actor to whom this text is shown."),
    soft("teller", One(Actor), How::Given(Given::Teller, Givens::TELLER), "Who told `me` of the event."),
    soft("plan", One(Sentence), How::Given(Given::Plan, Givens::PLAN), "The sentence being built or weighed."),
    soft("settled", One(Bool), How::Given(Given::Settled, Givens::NONE), "Whether nobody has a plan."),
    soft("ended", One(Bool), How::Given(Given::Ended, Givens::NONE), "Whether `end` has run."),
    soft("ending", One(Text), How::Given(Given::Ending, Givens::NONE), "Why the story ended, once that is known."),
    soft("actors", Many(Actor), all(Collection::Actors), "The active actors, without Fate."),
    soft("cast", Many(Actor), all(Collection::Cast), "Every actor but Fate, active or not."),
    soft("props", Many(Prop), all(Collection::Props), "The props in play."),
    soft("stages", Many(Stage), all(Collection::Stages), "The stages, without Nowhere."),
    soft("verbs", Many(Verb), all(Collection::Verbs), "The verbs, without the system's."),
    soft("traits", Many(TRAIT), all(Collection::Traits(TraitSort::Actor)), "The actors' bnumber traits."),
    soft("prop_traits", Many(Type::Trait(TraitSort::Prop)), all(Collection::Traits(TraitSort::Prop)), "The props' bnumber traits."),
    soft("stage_traits", Many(Type::Trait(TraitSort::Stage)), all(Collection::Traits(TraitSort::Stage)), "The stages' bnumber traits."),
    soft("moods", Many(Type::Trait(TraitSort::Mood)), all(Collection::Traits(TraitSort::Mood)), "The moods."),
    soft("quantifiers", Many(Type::QUANTIFIER), all(Collection::Words(WordTypeId::QUANTIFIER)), "The eleven grades."),
    soft("history", Many(Event), all(Collection::History), "The history book, in page order."),
];

#[rustfmt::skip]
pub(crate) static FUNCTIONS: &[BuiltIn] = &[
    soft("blend", Varies, Special, "`blend(from, to, weight)` goes from one toward the other as the weight goes from −1 to 1."),
    soft("abs", Varies, Special, "`abs(x)` is x without its sign."),
    soft("min", Varies, Special, "`min(a, b)` is the lower."),
    soft("max", Varies, Special, "`max(a, b)` is the higher."),
    soft("number", One(Number), Special, "`number(b)` is a bnumber's value as a number, or a quantifier's grade from 0 to 10."),
    soft("bnumber", One(BNumber), Special, "`bnumber(n)` is a number cut to fit between −1 and 1, or a quantifier's value."),
    soft("quantifier", One(Type::QUANTIFIER), How::Op(Op::Quantify, &[BNumber]), "`quantifier(b)` is the grade that a bnumber falls in."),
    soft("bound", One(BNumber), How::Op(Op::Bound, &[Number]), "`bound(n)` squeezes any number between −1 and 1."),
    soft("unbound", One(Number), How::Op(Op::Unbound, &[BNumber]), "`unbound(b)` undoes `bound`."),
    soft("unsigned", One(Number), How::Op(Op::Unsigned, &[BNumber]), "`unsigned(b)` maps a bnumber onto 0 to 1."),
    soft("floor", One(Number), How::Op(Op::Floor, &[Number]), "`floor(n)` rounds down."),
    soft("power", One(Number), How::Op(Op::Power, &[Number, Number]), "`power(base, exponent)` raises a number."),
    soft("random", One(BNumber), op(Op::Random), "`random()` is any bnumber, evenly."),
    soft("chance", One(Bool), How::Op(Op::Chance, &[Number]), "`chance(p)` is true with probability p, from 0 to 1."),
    soft("distance", One(Number), How::Op(Op::Distance, &[Stage, Stage]), "`distance(s, t)` is how far apart two stages are."),
    soft("played", One(Bool), How::Op(Op::Played, &[Verb]), "`played(scene)` is whether that scene has played."),
];

const NAME: BuiltIn = soft("name", One(Text), Special, "The display name, never \"you\".");
const ABOUT: BuiltIn =
    soft("about", One(Text), Special, "The background that its `about` item gives; empty without one.");
const ANY_TRAIT: BuiltIn = firm("trait", One(BNumber), Special, "`x.trait(t)` is the trait or mood that t holds.");

#[rustfmt::skip]
static OF_ACTOR: &[BuiltIn] = &[
    firm("location", One(Stage), Held(Property::ActorLocation), "The stage that the actor is on."),
    firm("male", One(Bool), Held(Property::Male), "Whether the actor is male."),
    firm("active", One(Bool), Held(Property::Active), "Whether the actor is in the story."),
    firm("unconscious", One(Bool), Held(Property::Unconscious), "Whether the actor can neither act nor witness."),
    firm("dont_move_me", One(Bool), Held(Property::DontMoveMe), "Whether the actor never leaves the stage."),
    firm("spying_on", One(Actor), Held(Property::SpyingOn), "Whom the actor follows unseen; Fate for nobody."),
    firm("target_stage", One(Stage), Held(Property::TargetStage), "Where the actor wants to go; Nowhere for no wish."),
    firm("occupied_until", One(Number), Held(Property::OccupiedUntil), "The minute from which the actor is free."),
    firm("weight", One(BNumber), How::Op(Op::Weight, &[TRAIT]), "`a.weight(TRAIT)` is what a hopes to find in others."),
    firm("accordance", One(BNumber), How::Op(Op::Accordance, &[TRAIT]), "`a.accordance(TRAIT)` is a's bias in judging it."),
    firm("perceived", Varies, Special, "`a.perceived(x.TRAIT)` is what a takes it to be."),
    firm("confidence", One(BNumber), Special, "`a.confidence(x.TRAIT)` is how sure a is of it."),
    firm("esteem", One(BNumber), How::Op(Op::Esteem, &[Actor]), "`a.esteem(b)` is how near b seems to what a hopes for."),
    firm("knows", One(Bool), Special, "`a.knows(x)` is whether a knows of an actor, a prop, a stage or an event."),
    firm("memories", Many(Event), all(Collection::Memories), "The events that the actor knows of and believes."),
    soft("heard", Many(Event), all(Collection::Heard), "The events that the actor knows of, believed or not."),
    soft("promises", Many(Sentence), all(Collection::Promises), "The promises that still bind the actor."),
    soft("owed", Many(Sentence), all(Collection::Owed), "The promises made to the actor that are open, as far as the actor knows."),
    soft("acquaintances", Many(Actor), all(Collection::Acquaintances), "The other active actors whom the actor knows, and toward whom some relation differs from its default."),
    soft("props", Many(Prop), all(Collection::PropsOf), "The props in play that the actor owns."),
    soft("belief", One(BNumber), Special, "`a.belief(e)` is how far a believes the event."),
    soft("source", One(Actor), How::Op(Op::Source, &[Event]), "`a.source(e)` is who told a of it."),
    soft("worth", One(BNumber), How::Op(Op::Worth, &[Sentence]), "`a.worth(s)` is what the deed would be worth to a."),
    ANY_TRAIT,
    NAME,
    ABOUT,
];

#[rustfmt::skip]
static OF_PROP: &[BuiltIn] = &[
    firm("location", One(Stage), Held(Property::PropLocation), "The stage that the prop is on."),
    firm("owner", One(Actor), Held(Property::Owner), "Who owns the prop; Fate for nobody."),
    firm("carried", One(Bool), Held(Property::Carried), "Whether the prop goes wherever its owner does."),
    firm("visible", One(Bool), Held(Property::Visible), "Whether those on its stage can see the prop."),
    firm("in_play", One(Bool), Held(Property::InPlay), "Whether the prop is in the story."),
    ANY_TRAIT,
    NAME,
    ABOUT,
];

#[rustfmt::skip]
static OF_STAGE: &[BuiltIn] = &[
    firm("door_open", One(Bool), Held(Property::DoorOpen), "Whether anyone can come or go."),
    firm("capacity", One(Number), Held(Property::Capacity), "How many actors fit; `none` for any number."),
    firm("actors", Many(Actor), all(Collection::ActorsOn), "The active actors on the stage, without spies."),
    firm("props", Many(Prop), all(Collection::PropsOn), "The props in play on the stage."),
    firm("exit", One(Stage), How::Op(Op::Exit, &[Type::DIRECTION]), "`s.exit(direction)` is where that exit leads."),
    soft("neighbours", Many(Stage), all(Collection::Neighbours), "The stages one exit away or, in a world without exits, the eight nearest."),
    soft("x", One(Number), Held(Property::X), "The first of the stage's coordinates."),
    soft("y", One(Number), Held(Property::Y), "The second of the stage's coordinates."),
    ANY_TRAIT,
    NAME,
    ABOUT,
];

#[rustfmt::skip]
static OF_EVENT: &[BuiltIn] = &[
    firm("subject", One(Actor), op(Op::OfEvent(Part::Subject)), "Who did it."),
    firm("verb", One(Verb), op(Op::OfEvent(Part::Verb)), "What was done."),
    firm("object", One(Actor), op(Op::OfEvent(Part::Object)), "Its first actor socket."),
    firm("indirect", One(Actor), op(Op::OfEvent(Part::Indirect)), "Its second actor socket."),
    firm("minute", One(Number), op(Op::Detail(Detail::Minute)), "When it happened."),
    firm("stage", One(Stage), op(Op::Detail(Detail::Stage)), "Where it happened."),
    firm("page", One(Number), op(Op::Detail(Detail::Page)), "Its page in the history book."),
    firm("cause", One(Event), op(Op::Detail(Detail::Cause)), "The event that it answers."),
    firm("causes", Many(Event), all(Collection::Causes), "The events that led to it, nearest first."),
    firm("importance", One(BNumber), Special, "The importance of its verb."),
    soft("hijacked", One(Bool), op(Op::Detail(Detail::Hijacked)), "Whether someone has already taken the reply."),
    soft("happened", One(Bool), op(Op::Detail(Detail::Happened)), "False for a lie."),
    soft("inventor", One(Actor), op(Op::Detail(Detail::Inventor)), "Who made it up, if it is a lie."),
];

#[rustfmt::skip]
static OF_SENTENCE: &[BuiltIn] = &[
    firm("subject", One(Actor), op(Op::OfSentence(Part::Subject)), "Who would do it."),
    firm("verb", One(Verb), op(Op::OfSentence(Part::Verb)), "What would be done."),
    firm("object", One(Actor), op(Op::OfSentence(Part::Object)), "Its first actor socket."),
    firm("indirect", One(Actor), op(Op::OfSentence(Part::Indirect)), "Its second actor socket."),
    firm("negated", One(Bool), op(Op::Negated), "Whether it says `does not`."),
];

#[rustfmt::skip]
static OF_VERB: &[BuiltIn] = &[
    firm("prepare", One(Number), op(Op::Prepare), "Minutes until a plan for it is due."),
    firm("takes", One(Number), op(Op::Takes), "Minutes for which it occupies its subject."),
    firm("importance", One(BNumber), op(Op::Importance), "How momentous it is."),
    NAME,
];

static OF_TRAIT: &[BuiltIn] = &[firm("hidden", One(Bool), op(Op::Hidden), "Whether others have to guess it."), NAME];
static OF_WORD: &[BuiltIn] = &[NAME];

/// What can follow a dot after a value of this type.
pub(crate) fn members(ty: &Type) -> &'static [BuiltIn] {
    match ty {
        Actor => OF_ACTOR,
        Prop => OF_PROP,
        Stage => OF_STAGE,
        Event => OF_EVENT,
        Sentence => OF_SENTENCE,
        Verb => OF_VERB,
        Type::Trait(_) => OF_TRAIT,
        Type::Word(_) => OF_WORD,
        _ => &[],
    }
}

pub(crate) fn find(table: &'static [BuiltIn], name: &str) -> Option<&'static BuiltIn> {
    table.iter().find(|each| each.name == name)
}

/// Whether `name` is one that no variable may take.
pub(crate) fn is_given(name: &str) -> bool {
    find(NAMES, name).is_some_and(|found| found.firm)
}

/// Whether `name` is one that no trait of this owner may take.
pub(crate) fn is_reserved_member(owner: &Type, name: &str) -> bool {
    find(members(owner), name).is_some_and(|found| found.firm)
}
