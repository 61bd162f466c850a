//! Typed expressions.

use serde::{Deserialize, Serialize};

use crate::{
    Constant, FunctionId, KindId, Local, RelationId, SocketNameId, TagId, Template, TraitId, TraitSort, Type,
    VariableId, VerbId, WordTypeId,
};

/// An expression. It has no effect, except that it may draw random numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self")]
pub enum Expr {
    Constant(Constant),
    Local(Local),
    /// A name that the engine binds.
    Given(Given),
    /// A socket of the current event, by position. Only where its verb is known.
    Word(u8),
    /// `plan.SOCKET` by position, where the planned verb is known. `none` until it is filled.
    Chosen(u8),
    /// Evaluates the operands in order. The first that is `none` makes the result `none`.
    Apply(Op, Vec<Expr>),
    /// Two or more conditions; stops at the first that is false or `none`, and gives that.
    And(Vec<Expr>),
    /// Two or more conditions; stops at the first that is true or `none`, and gives that.
    Or(Vec<Expr>),
    /// Condition, then, else.
    If(Box<[Expr; 3]>),
    /// The first unless it is `none`, else the second.
    Otherwise(Box<[Expr; 2]>),
    Exists(Box<Expr>),
    /// Binds the first expression while the second is evaluated. The language has no syntax
    /// for it; it lets a lowering use a value twice, as for a member of a `thing`.
    Let(Local, Box<[Expr; 2]>),
    /// A call with its defaults filled in. An argument may be `none`.
    Call(FunctionId, Vec<Expr>),
    Query(Box<Query>),
    /// Text with placeholders, used as a value.
    Text(Template),
    /// `SUBJECT does [not] VERB(…)`. A filled place that is `none` makes it `none`.
    Sentence(Box<Does>),
}

/// The names that the engine binds. The compiler allows each only where it exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Given {
    /// Also the one who picked a reply, in that reply's `text` and `do`.
    Me,
    Viewer,
    Teller,
    Event,
    Subject,
    Object,
    Indirect,
    Here,
    /// The sentence being built or weighed, with its unfilled sockets open.
    Plan,
    Now,
    Settled,
    Ended,
    Ending,
}

/// An operation. Each comment lists the operands and, after `→`, the result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    /// Two numbers → number.
    Plain(Arithmetic),
    /// Two bnumbers → bnumber.
    Bounded(Arithmetic),
    /// Two numbers → number, with the sign of the divisor.
    Remainder,
    /// Two numbers → number.
    Power,
    /// A number or a bnumber → the same.
    Negate,
    /// A number or a bnumber → the same.
    Abs,
    /// Two numbers or two bnumbers → the same.
    Min,
    /// Two numbers or two bnumbers → the same.
    Max,
    /// Number → number.
    Floor,
    /// Two numbers or two bnumbers, then a bnumber weight → that type.
    Blend(Type),
    /// Number → bnumber.
    Bound,
    /// BNumber → number.
    Unbound,
    /// BNumber → number.
    Unsigned,
    /// `number(b)`: bnumber → number.
    AsNumber,
    /// `bnumber(n)`: number → bnumber.
    AsBNumber,
    /// `bnumber(q)`: quantifier → bnumber.
    QuantifierValue,
    /// `number(q)`: quantifier → number.
    QuantifierGrade,
    /// `quantifier(b)`: bnumber → quantifier.
    Quantify,
    /// Nothing → bnumber.
    Random,
    /// Number → bool.
    Chance,
    /// Bool → bool.
    Not,
    /// Two values of this type → bool. `!=` is `Not` of it.
    Equal(Type),
    /// Two numbers, two bnumbers or two quantifiers, as the type says → bool.
    Compare(Order, Type),
    /// A value of this type and a list of them → bool.
    In(Type),
    /// Any number of values of this type → list.
    List(Type),
    /// Two lists → list.
    Join,
    /// The operands that the collection names → list.
    Collection(Collection),
    /// Prop → thing.
    PropAsThing,
    /// A list of props → a list of things.
    PropsAsThings,
    /// Thing → actor, or `none` for a prop.
    ThingAsActor,
    /// Thing → prop, or `none` for an actor.
    ThingAsProp,
    /// Thing → bool. `is prop` is `Not` of it.
    IsActor,
    /// Actor or thing → bool.
    IsKind(KindId),
    /// Verb → bool.
    HasTag(TagId),
    /// The operands that the place names → its value.
    Read(Place),
    /// A value of this type → its display name, as text.
    Name(Type),
    /// An actor, prop, thing or stage, as the type says → its `about`, as text.
    About(Type),
    /// Actor, actor trait → bnumber.
    Weight,
    /// Actor, actor trait → bnumber.
    Accordance,
    /// Two actors → bnumber.
    Esteem,
    /// A trait of any sort → bool.
    Hidden,
    /// Two stages → number.
    Distance,
    /// Stage, direction → stage.
    Exit,
    /// Verb → number.
    Prepare,
    /// Verb → number.
    Takes,
    /// Verb → bnumber. `e.importance` is this of `e.verb`.
    Importance,
    /// The verb of a scene, a thread or an act → bool.
    Played,
    /// Event → the part's type.
    OfEvent(Part),
    /// Sentence → the part's type.
    OfSentence(Part),
    /// Event → the detail's type.
    Detail(Detail),
    /// Sentence → bool.
    Negated,
    /// Actor, event → bool.
    KnowsEvent,
    /// Actor, event → actor.
    Source,
    /// Actor, sentence → bnumber.
    Worth,
    /// Event → the sentence that it says. So `e matches s` is `Matches` of this and `s`.
    SentenceOf,
    /// Two sentences → bool: whether the first fits the second.
    Matches,
    /// Two sentences → bool: the first fits the second, which is not negated.
    Keeps,
    /// Two sentences → bool: the first fits the second, which is negated.
    Breaks,
    /// Sentence → event: a `does` given for an `event` socket of another `does`.
    Pattern,
    /// Sentence → event, with `me` as its inventor.
    Invent,
    /// Actor, want → bool. This `words` type names the wants.
    Wants(WordTypeId),
    /// Event → the want that it served.
    Served(WordTypeId),
    /// Nothing → the time of day, as text.
    Clock,
    /// Nothing → actor, in a world with several to pick from.
    Protagonist,
    /// Actor → the stage where a routine has her, or has her set out for.
    Appointment,
    /// Nothing → whether `plan` would be the next beat of an open thread of this kind.
    Advances(VerbId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    Less,
    AtMost,
    Greater,
    AtLeast,
}

/// A part that both events and sentences have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Part {
    Subject,
    Verb,
    Object,
    Indirect,
    /// The socket of that name, of whichever verb; `none` if the verb has none.
    Socket(SocketNameId),
}

/// What only an event has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Detail {
    /// A number.
    Minute,
    Stage,
    /// A number.
    Page,
    /// An event.
    Cause,
    /// A bool.
    Hijacked,
    /// A bool.
    Happened,
    /// An actor.
    Inventor,
}

/// The built-in collections. They take no operand unless a comment names one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Collection {
    Actors,
    Cast,
    Props,
    Stages,
    Verbs,
    Traits(TraitSort),
    /// For quantifiers, the eleven grades.
    Words(WordTypeId),
    History,
    /// Of a stage.
    ActorsOn,
    /// Of a stage.
    PropsOn,
    /// Of an actor.
    Memories,
    /// Of an actor.
    Heard,
    /// Of an actor; the members are sentences.
    Promises,
    /// Of an event.
    Causes,
    /// Of an actor: the other active actors whom she knows, and toward whom any relation of hers
    /// differs from its default.
    Acquaintances,
    /// Of a stage: those one exit away or, in a world without exits, the [`NEAREST_STAGES`] nearest.
    Neighbours,
    /// Of an actor: the props in play that she owns.
    PropsOf,
    /// Of an actor: the sentences promised to her that she takes to be open, oldest first.
    Owed,
    /// Of an actor: the finished threads all of whose beats she remembers, oldest first.
    Threads,
}

/// How many neighbours a stage has in a world without exits.
pub const NEAREST_STAGES: usize = 8;

/// Story state that can be read and, unless the compiler forbids it, set.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// No operands.
    Variable(VariableId),
    /// Operands: the lens's perceivers, the owner, then the quality's own operand if it has one.
    Quality(Lens, Quality),
    /// One operand, the owner.
    Property(Property),
    /// An actor, then a value of this type (actor, prop, thing or stage) → bool.
    Knows(Type),
    /// Actor, event → bnumber.
    Belief,
    /// No operands. Only for `set ended`; it is read through [`Given::Ended`].
    Ended,
    /// An actor, then a prop: its `location`, `owner` or `carried` as she last knew it.
    LastKnown(Property),
}

/// Through whose eyes a quality is seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Lens {
    /// No perceiver.
    Truth,
    /// One perceiver.
    Perceived,
    /// One perceiver. The value is a bnumber.
    Confidence,
    /// Two perceivers: what the first thinks that the second thinks.
    Nested,
}

/// A trait, mood or relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Quality {
    /// Its operand is the key, if the trait has one.
    Trait(TraitId),
    /// `x.trait(t)`. Its operand is a trait of this sort.
    AnyTrait(TraitSort),
    /// Its operand is the other actor, or the stage.
    Relation(RelationId),
}

/// The state that every actor, prop or stage has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Property {
    /// Read only.
    Male,
    /// Read only.
    ActorLocation,
    Active,
    Unconscious,
    DontMoveMe,
    SpyingOn,
    TargetStage,
    /// A number; read only.
    OccupiedUntil,
    /// Read only.
    ByHand,
    PropLocation,
    Owner,
    Carried,
    Visible,
    InPlay,
    DoorOpen,
    /// A number, `none` without a limit.
    Capacity,
    X,
    Y,
}

/// `KIND local in from [where filter] [by score]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Query {
    pub kind: QueryKind,
    pub local: Local,
    /// Any expression of a list type.
    pub from: Expr,
    pub filter: Option<Expr>,
    /// A number or a bnumber; present just for the sums, `Best` and `Top`.
    pub score: Option<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum QueryKind {
    Any,
    All,
    Count,
    /// Of numbers.
    Sum,
    /// Of bnumbers.
    BoundedSum,
    Best,
    First,
    Last,
    Each,
    /// `best N`: a list, with the highest score first.
    Top(u32),
}

/// A sentence as an expression.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Does {
    /// `None` for `anyone`.
    pub subject: Option<Expr>,
    pub negated: bool,
    pub verb: VerbId,
    /// One for each socket of the verb; `None` leaves it open.
    pub words: Vec<Option<Expr>>,
}

impl Expr {
    /// Calls `visit` on each expression directly inside this one, in the order of evaluation.
    pub fn for_each_child<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        match self {
            Self::Constant(_) | Self::Local(_) | Self::Given(_) | Self::Word(_) | Self::Chosen(_) => {}
            Self::Apply(_, parts) | Self::And(parts) | Self::Or(parts) | Self::Call(_, parts) => {
                parts.iter().for_each(visit);
            }
            Self::If(parts) => parts.iter().for_each(visit),
            Self::Otherwise(parts) | Self::Let(_, parts) => parts.iter().for_each(visit),
            Self::Exists(inner) => visit(inner),
            Self::Query(query) => [&query.from].into_iter().chain(&query.filter).chain(&query.score).for_each(visit),
            Self::Text(template) => template.for_each_expr(visit),
            Self::Sentence(does) => does.subject.iter().chain(does.words.iter().flatten()).for_each(visit),
        }
    }

    /// Like [`Self::for_each_child`], for changing them.
    pub fn for_each_child_mut(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        match self {
            Self::Constant(_) | Self::Local(_) | Self::Given(_) | Self::Word(_) | Self::Chosen(_) => {}
            Self::Apply(_, parts) | Self::And(parts) | Self::Or(parts) | Self::Call(_, parts) => {
                parts.iter_mut().for_each(visit);
            }
            Self::If(parts) => parts.iter_mut().for_each(visit),
            Self::Otherwise(parts) | Self::Let(_, parts) => parts.iter_mut().for_each(visit),
            Self::Exists(inner) => visit(inner),
            Self::Query(query) => {
                let Query { from, filter, score, .. } = &mut **query;
                [from].into_iter().chain(filter).chain(score).for_each(visit);
            }
            Self::Text(template) => template.for_each_expr_mut(visit),
            Self::Sentence(does) => does.subject.iter_mut().chain(does.words.iter_mut().flatten()).for_each(visit),
        }
    }
}
