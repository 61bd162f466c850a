//! Wants, routines, threads and acts.

use serde::{Deserialize, Serialize};

use crate::{Block, Condition, Expr, Inclination, Name, Spot, StageId, TagId, Template, Verb, VerbId};

/// Minutes in a day.
pub const DAY: u32 = 24 * 60;

/// What makes an [`Initiative`](crate::Initiative) a want, whose options are the means. Its scripts see the `let`s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Want {
    pub until: Condition,
    pub inclinations: Vec<Inclination>,
    /// The most deeds in a scheme; at least 1.
    pub steps: u32,
    pub report: Option<Template>,
    /// What runs when it is met.
    pub consequences: Block,
}

/// Where some people are for a part of every day.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Routine {
    pub name: Name,
    /// The first minute of the story in which it starts.
    pub from: u32,
    /// From 1 minute to a day.
    pub lasts: u32,
    pub stage: StageId,
    /// Sees `me` and `here`.
    pub when: Option<Condition>,
}

/// A pattern of events. Its verb's sockets are its cast, and then an event for each beat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Thread {
    /// At least one.
    pub beats: Vec<Beat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Beat {
    pub pattern: Pattern,
    /// Minutes from the beat before.
    pub within: Option<u32>,
    /// What closes the thread while it waits for this beat.
    pub unless: Vec<Pattern>,
}

/// The events that a beat or an `unless` stands for. Its scripts see the thread's sockets as `Word`s, and `here`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pattern {
    pub verbs: Verbs,
    pub subject: Term,
    /// One for each socket of the verb. For a tag: the direct object and the indirect one.
    pub words: Vec<Term>,
    pub when: Option<Expr>,
    pub spot: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verbs {
    One(VerbId),
    Tagged(TagId),
}

/// What a pattern asks of one part of an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Term {
    Any,
    /// A socket of the thread, which takes the word if it is still open.
    Name(u8),
    Value(Expr),
}

/// A part of the story. Its `favour`s are among the `inclinations` of the verbs that they bear on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    /// It sees no event and no `me`.
    pub until: Option<Condition>,
}

impl Verbs {
    pub fn include(self, id: VerbId, verb: &Verb) -> bool {
        match self {
            Self::One(one) => one == id,
            Self::Tagged(tag) => verb.tags.contains(&tag),
        }
    }
}

impl Pattern {
    /// The subject's term, and then the words'.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        std::iter::once(&self.subject).chain(&self.words)
    }
}
