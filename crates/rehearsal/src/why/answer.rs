//! An explanation, as data. Actors and words go by their display names.

use serde::{Deserialize, Serialize};

use super::Scheming;
use crate::report::RoleKind;
use crate::{Input, Line};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Explanation {
    pub seed: u64,
    pub minute: u32,
    /// The time of day then, in a world with `starts`.
    pub clock: Option<String>,
    /// Whose part was asked about.
    pub actor: Option<String>,
    /// The event that was asked about.
    pub event: Option<Happening>,
    /// Its causes, nearest first. Of a long chain, the nearest and then the very first.
    pub causes: Vec<Happening>,
    /// How many are left out before the very first.
    pub causes_omitted: u32,
    /// The events that are among its words.
    pub tales: Vec<Tale>,
    /// How it came about.
    pub origin: Option<Origin>,
    /// The scheme that the event served. For a minute, how the actor's wants stood, or what anyone thought in it.
    pub schemes: Vec<Scheming>,
    /// For a minute, a sentence each: time being skipped, a routine, or being held by attention.
    pub circumstances: Vec<String>,
    /// All that the event changed, or that events changed in the minute, in order.
    pub consequences: Vec<Consequence>,
    /// For a question about a minute, the first events in it.
    pub events: Vec<Happening>,
    /// The reactions to the event, later ones too, and to the tales that it tells; or the
    /// deliberations in the minute.
    pub deliberations: Vec<Deliberation>,
    pub deliberations_omitted: u64,
    /// Why the actor did not react as it happened, or did not deliberate in the minute.
    pub absence: Option<String>,
    /// Lines outside any role that did nothing because of `none`.
    pub nones: Vec<Line>,
    /// The other plans that were waiting at the time: the actor's, or else everyone's overdue ones.
    pub waiting: Vec<PlanHistory>,
}

/// A page of the history book.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Happening {
    pub page: u32,
    pub minute: u32,
    pub subject: String,
    /// "Tom: insult (Mara)".
    pub sentence: String,
    pub stage: String,
    /// As the protagonist would read it.
    pub text: Option<String>,
    /// The role, initiative, want or scene whose option planned it.
    pub by_way_of: Option<String>,
}

/// An event that someone speaks or hears of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tale {
    pub sentence: String,
    /// Where it happened, unless it is a lie.
    pub page: Option<u32>,
    /// Who made it up, if it is.
    pub inventor: Option<String>,
    /// The one who has it now, whom he had it from, and so on back to the first.
    pub tellers: Vec<String>,
    /// How far the one who has it now believes it.
    pub belief: Option<f32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Origin {
    pub kind: OriginKind,
    /// In a sentence or two.
    pub account: String,
    /// The line that brought it about, and what that read.
    pub line: Option<Line>,
    pub inputs: Vec<Input>,
    /// For a thread, its beats, each `by_way_of` its name.
    pub beats: Vec<Happening>,
    /// The deliberation that made the plan. For a prevention, the plan is the one prevented.
    pub deliberation: Option<Deliberation>,
    pub plan: Option<PlanHistory>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum OriginKind {
    Decision,
    Travel,
    /// A script gave the plan, with `have`; or it came from the game.
    Order,
    Schedule,
    Alarm,
    Scene,
    Prevention,
    Promise,
    Ending,
    /// A step of a scheme, the way to one, or an answer that one needed.
    Scheme,
    Thread,
    Act,
}

/// One actor making up his mind, once.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Deliberation {
    /// Its number in the story, for [`reconsider`](crate::Inspector::reconsider).
    pub id: u64,
    pub actor: String,
    pub minute: u32,
    pub occasion: Occasion,
    pub method: Method,
    /// The page that prompted it, and that page's sentence.
    pub page: Option<u32>,
    pub prompt: Option<String>,
    /// For hearsay, what was heard.
    pub tale: Option<Tale>,
    /// In the order tested.
    pub roles: Vec<RoleTrial>,
    /// Lines that did nothing because of `none`.
    pub nones: Vec<Line>,
    /// Only Fate makes more than one.
    pub plans: Vec<PlanHistory>,
    /// The want whose scheme she followed instead of an initiative.
    pub pursued: Option<String>,
    /// Why it came to nothing, if it did.
    pub idleness: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Occasion {
    Reaction,
    Hearsay,
    /// The actor had no plans.
    Initiative,
    /// A player's one menu of waiting replies and initiatives.
    OpenTurn,
    /// A scene asks for a reply.
    Reply,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Method {
    Inclination,
    /// A player, human or random, picked from a menu.
    Menu,
}

/// A role, an initiative or a scene's replies, as one actor found it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct RoleTrial {
    pub name: String,
    pub kind: RoleKind,
    pub line: Line,
    pub outcome: RoleOutcome,
    /// On an open turn, the page that it answers.
    pub page: Option<u32>,
    /// What its condition read, or why that was `none`.
    pub inputs: Vec<Input>,
    pub none: Option<String>,
    /// All that its statements changed.
    pub changes: Vec<Change>,
    pub options: Vec<OptionTrial>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RoleOutcome {
    Taken,
    /// Taken, but someone else had already answered the event.
    Hijacked,
    /// Taken, but its options wait for the player's next turn.
    Deferred,
    /// Taken, but the story was ending.
    TooLate,
    /// Its condition did not hold.
    PassedOver,
    /// An earlier role was taken.
    NotReached,
}

/// What one script changed, or the rules between two scripts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Consequence {
    pub source: Source,
    /// "Tom's role `insulted`".
    pub title: String,
    /// The event that it is part of. There is none for an action that was given up.
    pub page: Option<u32>,
    pub minute: u32,
    /// Whether it is the reaction of one who learned of the event afterwards.
    pub later: bool,
    /// The `me` of a role or a notice.
    pub actor: Option<String>,
    pub role: Option<String>,
    pub teller: Option<String>,
    pub line: Option<Line>,
    pub changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Source {
    /// Travel, the time that a verb takes, and the settling of promises.
    Rules,
    Before,
    During,
    Do,
    After,
    Role,
    /// In a crowd, the scripts after the first few hundred.
    Others,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Change {
    /// Such as `Tom.Fondness(Mara)`, or "Tom's plan" for what comes from or goes to `none`.
    pub path: String,
    pub before: String,
    pub after: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct OptionTrial {
    /// Its position in a [`Report`](crate::Report)'s `options`.
    pub option: usize,
    /// "insult (Mara)", or its bare verb if its words were not settled.
    pub sentence: String,
    pub line: Line,
    pub taken: bool,
    /// The bounded sum of its terms. A menu's entries have none.
    pub inclination: Option<f32>,
    pub terms: Vec<Term>,
    pub words: Vec<WordContest>,
    pub withdrawn: Option<Setback>,
}

/// One `inclination` line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Term {
    /// Nothing if its `when` did not hold, or if it gave `none`.
    pub amount: Option<f32>,
    pub because: Option<String>,
    pub line: Line,
    /// Whether it comes from an `on` block, and so weighs on every plan of the verb.
    pub from_verb: bool,
    /// The act whose `favour` it is.
    pub act: Option<String>,
    pub inputs: Vec<Input>,
}

/// One `choose`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct WordContest {
    pub socket: String,
    pub line: Line,
    /// The best of the acceptable words, by score.
    pub candidates: Vec<Candidate>,
    pub candidates_omitted: usize,
    /// The first of those that failed its `where`.
    pub unacceptable: Vec<String>,
    pub unacceptable_omitted: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Candidate {
    pub word: String,
    /// Nothing if it was `none`.
    pub score: Option<f64>,
    pub chosen: bool,
    /// Why it was given up after it was tried.
    pub failure: Option<String>,
}

/// Why an option was withdrawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Setback {
    pub reason: String,
    pub line: Line,
    pub inputs: Vec<Input>,
}

/// A plan, from when it was made until it was performed or given up.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct PlanHistory {
    pub actor: String,
    pub sentence: String,
    pub made: u32,
    pub due: u32,
    /// What held it up once it was due. Of many things, the first and the last.
    pub delays: Vec<Delay>,
    pub outcome: Outcome,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Delay {
    pub from: u32,
    pub to: u32,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "PlanOutcome"))]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Outcome {
    Performed {
        page: u32,
        minute: u32,
    },
    Prevented {
        by: String,
        minute: u32,
    },
    Dropped {
        reason: String,
        minute: u32,
    },
    /// As of the last minute that was looked at.
    Waiting {
        reason: String,
        minute: u32,
    },
}
