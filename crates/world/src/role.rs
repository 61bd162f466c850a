//! Roles, initiatives and their options.

use serde::{Deserialize, Serialize};

use crate::compiled::is_default;
use crate::{Binding, Block, Condition, Expr, Name, Spot, Template, VerbId};

/// How a witness reacts. With its `extend`s and includes folded in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Role {
    /// Two roles of one verb may share a name.
    pub name: Name,
    pub open_to: Reactors,
    pub urgent: bool,
    pub hearsay: bool,
    pub when: Option<Condition>,
    /// The `let`s at its top level stay in scope for the options.
    pub statements: Block,
    pub options: Vec<VerbOption>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reactors {
    Actors,
    Fate,
    Both,
}

/// What an actor with nothing to do considers: an `initiative`, or a `want`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Initiative {
    pub name: Name,
    /// At least 1.
    pub every: u32,
    pub when: Option<Condition>,
    /// Only `let`s, which stay in scope for the options.
    pub statements: Block,
    pub options: Vec<VerbOption>,
    /// The event that a deed of it answers.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cause: Option<Expr>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub want: Option<Box<crate::Want>>,
}

/// An `option`, or a scene's `reply`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct VerbOption {
    pub aim: Aim,
    pub when: Option<Condition>,
    /// Run in order. For [`Aim::Verb`] they fill every socket once, in socket order.
    pub fills: Vec<Fill>,
    /// Its own lines. Those from `on` blocks are in the planned verb.
    pub inclinations: Vec<Inclination>,
    pub spot: Spot,
}

/// What an option plans.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Nothing,
    Verb(VerbId),
    /// `perform`: a sentence, evaluated after the fills and seeing their locals.
    Perform(Expr),
}

/// One step in filling an option's sockets.
///
/// `give(choose p in props)` is a single `Choose` with a socket. A `choose` or `ask` inside a
/// sentence is a step without a socket, and a later `Word` builds the sentence from its local.
/// A step's local stays in scope for the rest of the option.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Fill {
    Word {
        socket: u8,
        value: Expr,
        spot: Spot,
    },
    Choose(Choose),
    /// `ask "prompt" otherwise FALLBACK`; the binding is a text.
    Ask {
        socket: Option<u8>,
        binding: Binding,
        prompt: Template,
        fallback: Expr,
        spot: Spot,
    },
}

/// `choose x in from [where acceptable] [by desirable] [ask question]`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Choose {
    /// The socket that the word goes into as it is. The binding then has that socket's type,
    /// or is an actor for a `thing`; any other conversion needs a `Word` of its own.
    pub socket: Option<u8>,
    /// What a player is asked for: the name of the socket that the word is meant for.
    pub prompt: String,
    /// What she is asked, if the author says. It does not see `binding`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub question: Option<Template>,
    pub binding: Binding,
    pub from: Expr,
    pub acceptable: Option<Expr>,
    /// A number or a bnumber.
    pub desirable: Option<Expr>,
    pub spot: Spot,
}

/// An `inclination` or `worth` line: a bnumber.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Inclination {
    pub amount: Expr,
    pub when: Option<Expr>,
    /// Rendered only for explanations.
    pub because: Option<Template>,
    pub spot: Spot,
}
