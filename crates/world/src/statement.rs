//! Statements, functions and procedures.

use serde::{Deserialize, Serialize};

use crate::{ActorId, Expr, KindId, Local, Name, Place, ProcedureId, Pronouns, PropId, Spot, Type};

/// Statements in order. A `let` is in scope until the end of its block.
pub type Block = Vec<Statement>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Statement {
    pub effect: Effect,
    pub spot: Spot,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub enum Effect {
    Let(Binding, Expr),
    /// The place, its operands and the value. Through a low pole, the value is negated.
    Set(Place, Vec<Expr>, Expr),
    /// As `Set`, for a number or a bnumber. `feel` is this on a mood of `me`.
    Adjust(Place, Vec<Expr>, Expr),
    If(Expr, Block, Block),
    For {
        local: Local,
        from: Expr,
        filter: Option<Expr>,
        body: Block,
    },
    Call(ProcedureId, Vec<Expr>),
    Move {
        actor: Expr,
        stage: Expr,
    },
    /// `what` has the type `ty`: an event, actor, prop, thing or stage. Only an event has a teller.
    Reveal {
        ty: Type,
        what: Expr,
        to: Expr,
        teller: Option<Expr>,
    },
    TimeAlarm {
        actor: Expr,
        minutes: Expr,
    },
    /// `sought` has the type `ty`: an actor, prop, thing or stage.
    MeetingAlarm {
        actor: Expr,
        ty: Type,
        sought: Expr,
    },
    /// With the reason, a text.
    Prevent(Option<Expr>),
    Proceed,
    /// With the ending's name, a text.
    End(Option<Expr>),
    Promise {
        terms: Expr,
        to: Expr,
        within: Option<Expr>,
    },
    /// Of a sentence.
    Release(Expr),
    /// `have A do V(…)`, as the complete sentence `A does V(…)`.
    Have(Expr),
    /// Of an actor.
    Cancel(Expr),
    /// To a minute.
    Skip(Expr),
    /// `place` is a stage or, if it is `carried`, an actor. The body has the newcomer as `local`.
    Spawn {
        local: Local,
        prototype: Prototype,
        name: Option<Expr>,
        pronouns: Option<Pronouns>,
        place: Expr,
        carried: bool,
        body: Block,
    },
}

/// What a `spawn` makes one of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Prototype {
    Kind(KindId),
    Actor(ActorId),
    Prop(PropId),
}

impl Prototype {
    /// The type of what is made.
    pub fn ty(self) -> Type {
        if matches!(self, Self::Prop(_)) { Type::Prop } else { Type::Actor }
    }
}

/// A local name with its type. A save keeps a waiting role's `let`s by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Binding {
    pub local: Local,
    pub name: String,
    pub ty: Type,
}

/// `fn f(…) = EXPR`. It calls only functions with a lower id, so none is recursive.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Function {
    pub name: Name,
    pub parameters: Vec<Binding>,
    pub result: Type,
    /// It reaches sockets only by name, through `OfEvent` and `OfSentence`.
    pub body: Expr,
}

/// `fn f(…) { … }`. It calls only procedures with a lower id.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Procedure {
    pub name: Name,
    pub parameters: Vec<Binding>,
    pub body: Block,
}

/// A condition, with its place for explanations.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Condition {
    pub test: Expr,
    pub spot: Spot,
}
