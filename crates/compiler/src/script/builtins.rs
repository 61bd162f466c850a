//! The names, members and functions of the language, each with what it means.

use dramaturg_world::{Collection, Detail, Given, Op, Part, Place, Property, TraitSort, Type, WordTypeId};

use super::Givens;
use crate::{index::SymbolKind, report::Candidate};

/// How a built-in is lowered. Its types are those of what it is lowered to.
pub(crate) enum How {
    Given(Given, Givens),
    /// An operation on the owner, if there is one, and then on the arguments.
    Op(Op),
    Property(Property),
    /// By code of its own, with this type unless that follows from the operands.
    Special(Option<Type>),
}

pub(crate) struct BuiltIn {
    pub(crate) name: &'static str,
    pub(crate) how: How,
    /// Whether it keeps its meaning when a world declares the same name. A new built-in must not.
    pub(crate) is_reserved: bool,
    pub(crate) meaning: &'static str,
}

impl BuiltIn {
    pub(crate) fn candidate(&self, kind: SymbolKind) -> Candidate {
        Candidate::built_in(self.name, kind, self.meaning)
    }

    /// The type of its value, unless that follows from the operands.
    pub(crate) fn ty(&self) -> Option<Type> {
        match &self.how {
            How::Given(given, _) => Some(given.ty()),
            How::Op(op) => Some(op.signature()?.result),
            How::Property(property) => Some(Place::Property(*property).signature()?.result),
            How::Special(ty) => ty.clone(),
        }
    }
}

const fn reserved(name: &'static str, how: How, meaning: &'static str) -> BuiltIn {
    BuiltIn { name, how, is_reserved: true, meaning }
}

const fn hideable(name: &'static str, how: How, meaning: &'static str) -> BuiltIn {
    BuiltIn { name, how, is_reserved: false, meaning }
}

const fn all(collection: Collection) -> How {
    How::Op(Op::Collection(collection))
}

use How::Special;
use Type::{Actor, BNumber, Bool, Event, Number, Prop, Sentence, Stage, Text, Verb};

#[rustfmt::skip]
pub(crate) static NAMES: &[BuiltIn] = &[
    reserved("me", How::Given(Given::Me, Givens::ME), "The actor who is reacting or deciding."),
    reserved("subject", How::Given(Given::Subject, Givens::EVENT), "Who did the event."),
    reserved("object", How::Given(Given::Object, Givens::EVENT), "The event's first actor socket."),
    reserved("indirect", How::Given(Given::Indirect, Givens::EVENT), "The event's second actor socket."),
    reserved("event", How::Given(Given::Event, Givens::EVENT), "The event under way."),
    reserved("here", How::Given(Given::Here, Givens::HERE), "The event's stage, or in an initiative the actor's."),
    reserved("now", How::Given(Given::Now, Givens::NONE), "The storyminute, from 0."),
    reserved("protagonist", Special(Some(Actor)), "The actor whom the player plays."),
    hideable("clock", How::Op(Op::Clock), "The time of day, as text: 18:05."),
    hideable("time_limit", Special(Some(Number)), "The world's `time_limit`; `none` without one."),
    hideable("viewer", How::Given(Given::Viewer, Givens::VIEWER), "The actor to whom this text is shown."),
    hideable("teller", How::Given(Given::Teller, Givens::TELLER), "Who told `me` of the event."),
    hideable("plan", How::Given(Given::Plan, Givens::PLAN), "The sentence being built or weighed."),
    hideable("settled", How::Given(Given::Settled, Givens::NONE), "Whether nobody has a plan."),
    hideable("ended", How::Given(Given::Ended, Givens::NONE), "Whether `end` has run."),
    hideable("ending", How::Given(Given::Ending, Givens::NONE), "Why the story ended, once that is known."),
    hideable("actors", all(Collection::Actors), "The active actors, without Fate."),
    hideable("cast", all(Collection::Cast), "Every actor but Fate, active or not."),
    hideable("props", all(Collection::Props), "The props in play."),
    hideable("stages", all(Collection::Stages), "The stages, without Nowhere."),
    hideable("verbs", all(Collection::Verbs), "The verbs, without the system's."),
    hideable("traits", all(Collection::Traits(TraitSort::Actor)), "The actors' bnumber traits."),
    hideable("prop_traits", all(Collection::Traits(TraitSort::Prop)), "The props' bnumber traits."),
    hideable("stage_traits", all(Collection::Traits(TraitSort::Stage)), "The stages' bnumber traits."),
    hideable("moods", all(Collection::Traits(TraitSort::Mood)), "The moods."),
    hideable("quantifiers", all(Collection::Words(WordTypeId::QUANTIFIER)), "The eleven grades."),
    hideable("history", all(Collection::History), "The history book, in page order."),
];

#[rustfmt::skip]
pub(crate) static FUNCTIONS: &[BuiltIn] = &[
    hideable("blend", Special(None), "`blend(from, to, weight)` goes from one toward the other as the weight goes from −1 to 1."),
    hideable("abs", Special(None), "`abs(x)` is x without its sign."),
    hideable("min", Special(None), "`min(a, b)` is the lower."),
    hideable("max", Special(None), "`max(a, b)` is the higher."),
    hideable("number", Special(Some(Number)), "`number(b)` is a bnumber's value as a number, or a quantifier's grade from 0 to 10."),
    hideable("bnumber", Special(Some(BNumber)), "`bnumber(n)` is a number cut to fit between −1 and 1, or a quantifier's value."),
    hideable("quantifier", How::Op(Op::Quantify), "`quantifier(b)` is the grade that a bnumber falls in."),
    hideable("bound", How::Op(Op::Bound), "`bound(n)` squeezes any number between −1 and 1."),
    hideable("unbound", How::Op(Op::Unbound), "`unbound(b)` undoes `bound`."),
    hideable("unsigned", How::Op(Op::Unsigned), "`unsigned(b)` maps a bnumber onto 0 to 1."),
    hideable("floor", How::Op(Op::Floor), "`floor(n)` rounds down."),
    hideable("power", How::Op(Op::Power), "`power(base, exponent)` raises a number."),
    hideable("random", How::Op(Op::Random), "`random()` is any bnumber, evenly."),
    hideable("chance", How::Op(Op::Chance), "`chance(p)` is true with probability p, from 0 to 1."),
    hideable("distance", How::Op(Op::Distance), "`distance(s, t)` is how far apart two stages are."),
    hideable("played", How::Op(Op::Played), "`played(x)` is whether that scene has played, that thread has been finished, or that act has begun."),
];

const NAME: BuiltIn = hideable("name", Special(Some(Text)), "The display name, never \"you\".");
const ABOUT: BuiltIn =
    hideable("about", Special(Some(Text)), "The background that its `about` item gives; empty without one.");
const ANY_TRAIT: BuiltIn = reserved("trait", Special(Some(BNumber)), "`x.trait(t)` is the trait or mood that t holds.");

#[rustfmt::skip]
static OF_ACTOR: &[BuiltIn] = &[
    reserved("location", How::Property(Property::ActorLocation), "The stage that the actor is on."),
    reserved("male", How::Property(Property::Male), "Whether the actor is male."),
    reserved("active", How::Property(Property::Active), "Whether the actor is in the story."),
    reserved("unconscious", How::Property(Property::Unconscious), "Whether the actor can neither act nor witness."),
    reserved("dont_move_me", How::Property(Property::DontMoveMe), "Whether the actor never leaves the stage."),
    reserved("spying_on", How::Property(Property::SpyingOn), "Whom the actor follows unseen; Fate for nobody."),
    reserved("target_stage", How::Property(Property::TargetStage), "Where the actor wants to go; Nowhere for no wish."),
    hideable("by_hand", How::Property(Property::ByHand), "Whether the actor is given menus: a human or a random player."),
    reserved("occupied_until", How::Property(Property::OccupiedUntil), "The minute from which the actor is free."),
    reserved("weight", How::Op(Op::Weight), "`a.weight(TRAIT)` is what a hopes to find in others."),
    reserved("accordance", How::Op(Op::Accordance), "`a.accordance(TRAIT)` is a's bias in judging it."),
    reserved("perceived", Special(None), "`a.perceived(x.TRAIT)` is what a takes it to be."),
    reserved("confidence", Special(Some(BNumber)), "`a.confidence(x.TRAIT)` is how sure a is of it."),
    reserved("esteem", How::Op(Op::Esteem), "`a.esteem(b)` is how near b seems to what a hopes for."),
    reserved("knows", Special(Some(Bool)), "`a.knows(x)` is whether a knows of an actor, a prop, a stage or an event."),
    reserved("memories", all(Collection::Memories), "The events that the actor knows of and believes."),
    hideable("heard", all(Collection::Heard), "The events that the actor knows of, believed or not."),
    hideable("promises", all(Collection::Promises), "The promises that still bind the actor."),
    hideable("owed", all(Collection::Owed), "The promises made to the actor that are open, as far as the actor knows."),
    hideable("acquaintances", all(Collection::Acquaintances), "The other active actors whom the actor knows, and toward whom some relation differs from its default."),
    hideable("props", all(Collection::PropsOf), "The props in play that the actor owns."),
    hideable("wants", Special(Some(Bool)), "`a.wants(WANT)` is whether that want applies to a."),
    hideable("threads", all(Collection::Threads), "The finished threads all of whose beats the actor remembers."),
    hideable("appointment", How::Op(Op::Appointment), "The stage where a routine has the actor, or has her set out for."),
    hideable("belief", Special(Some(BNumber)), "`a.belief(e)` is how far a believes the event."),
    hideable("source", How::Op(Op::Source), "`a.source(e)` is who told a of it."),
    hideable("worth", How::Op(Op::Worth), "`a.worth(s)` is what the deed would be worth to a."),
    ANY_TRAIT,
    NAME,
    ABOUT,
];

#[rustfmt::skip]
static OF_PROP: &[BuiltIn] = &[
    reserved("location", How::Property(Property::PropLocation), "The stage that the prop is on."),
    reserved("owner", How::Property(Property::Owner), "Who owns the prop; Fate for nobody."),
    reserved("carried", How::Property(Property::Carried), "Whether the prop goes wherever its owner does."),
    reserved("visible", How::Property(Property::Visible), "Whether those on its stage can see the prop."),
    reserved("in_play", How::Property(Property::InPlay), "Whether the prop is in the story."),
    ANY_TRAIT,
    NAME,
    ABOUT,
];

#[rustfmt::skip]
static OF_STAGE: &[BuiltIn] = &[
    reserved("door_open", How::Property(Property::DoorOpen), "Whether anyone can come or go."),
    reserved("capacity", How::Property(Property::Capacity), "How many actors fit; `none` for any number."),
    reserved("actors", all(Collection::ActorsOn), "The active actors on the stage, without spies."),
    reserved("props", all(Collection::PropsOn), "The props in play on the stage."),
    reserved("exit", How::Op(Op::Exit), "`s.exit(direction)` is where that exit leads."),
    hideable("neighbours", all(Collection::Neighbours), "The stages one exit away or, in a world without exits, the eight nearest."),
    hideable("x", How::Property(Property::X), "The first of the stage's coordinates."),
    hideable("y", How::Property(Property::Y), "The second of the stage's coordinates."),
    ANY_TRAIT,
    NAME,
    ABOUT,
];

#[rustfmt::skip]
static OF_EVENT: &[BuiltIn] = &[
    reserved("subject", How::Op(Op::OfEvent(Part::Subject)), "Who did it."),
    reserved("verb", How::Op(Op::OfEvent(Part::Verb)), "What was done."),
    reserved("object", How::Op(Op::OfEvent(Part::Object)), "Its first actor socket."),
    reserved("indirect", How::Op(Op::OfEvent(Part::Indirect)), "Its second actor socket."),
    reserved("minute", How::Op(Op::Detail(Detail::Minute)), "When it happened."),
    reserved("stage", How::Op(Op::Detail(Detail::Stage)), "Where it happened."),
    reserved("page", How::Op(Op::Detail(Detail::Page)), "Its page in the history book."),
    reserved("cause", How::Op(Op::Detail(Detail::Cause)), "The event that it answers."),
    reserved("causes", all(Collection::Causes), "The events that led to it, nearest first."),
    reserved("importance", Special(Some(BNumber)), "The importance of its verb."),
    hideable("hijacked", How::Op(Op::Detail(Detail::Hijacked)), "Whether someone has already taken the reply."),
    hideable("happened", How::Op(Op::Detail(Detail::Happened)), "False for a lie."),
    hideable("want", Special(None), "The want that it served, if it was a step of a scheme."),
    hideable("inventor", How::Op(Op::Detail(Detail::Inventor)), "Who made it up, if it is a lie."),
];

#[rustfmt::skip]
static OF_SENTENCE: &[BuiltIn] = &[
    reserved("subject", How::Op(Op::OfSentence(Part::Subject)), "Who would do it."),
    reserved("verb", How::Op(Op::OfSentence(Part::Verb)), "What would be done."),
    reserved("object", How::Op(Op::OfSentence(Part::Object)), "Its first actor socket."),
    reserved("indirect", How::Op(Op::OfSentence(Part::Indirect)), "Its second actor socket."),
    reserved("negated", How::Op(Op::Negated), "Whether it says `does not`."),
];

#[rustfmt::skip]
static OF_VERB: &[BuiltIn] = &[
    reserved("prepare", How::Op(Op::Prepare), "Minutes until a plan for it is due."),
    reserved("takes", How::Op(Op::Takes), "Minutes for which it occupies its subject."),
    reserved("importance", How::Op(Op::Importance), "How momentous it is."),
    NAME,
];

static OF_TRAIT: &[BuiltIn] = &[reserved("hidden", Special(Some(Bool)), "Whether others have to guess it."), NAME];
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
    find(NAMES, name).is_some_and(|found| found.is_reserved)
}

/// Whether `name` is one that no trait of this owner may take.
pub(crate) fn is_reserved_member(owner: &Type, name: &str) -> bool {
    find(members(owner), name).is_some_and(|found| found.is_reserved)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_member_is_lowered_to_an_operation_on_its_owner() {
        for owner in [Actor, Prop, Stage, Event, Sentence, Verb] {
            for member in members(&owner) {
                let signature = match &member.how {
                    How::Op(op) => op.signature(),
                    How::Property(property) => Place::Property(*property).signature(),
                    _ => continue,
                };
                assert_eq!(signature.unwrap().operands[0], owner, "{}", member.name);
            }
        }
    }
}
