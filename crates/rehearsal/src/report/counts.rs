//! The rows of a report.

use std::collections::BTreeMap;
use std::sync::Arc;

use dramaturg_engine::tooling::Site;
use dramaturg_world::Storyworld;
use serde::{Deserialize, Serialize, Serializer};

use super::{Histogram, VerbKind};
use crate::Line;

/// A point in one story.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Moment {
    pub seed: u64,
    pub minute: u32,
    /// The event that it is about, if there is one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub page: Option<u32>,
    /// Who was deciding, by identifier.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor: Option<Arc<str>>,
}

/// How often something happened, and where it first did in the story with the lowest seed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Count {
    pub times: u64,
    #[serde(default, skip_serializing_if = "Option::is_none", serialize_with = "as_row")]
    pub first: Option<Moment>,
}

/// `[seed, minute, page, actor]`, as a report has thousands of them.
fn as_row<S: Serializer>(moment: &Option<Moment>, serializer: S) -> Result<S::Ok, S::Error> {
    moment.as_ref().map(|Moment { seed, minute, page, actor }| (seed, minute, page, actor)).serialize(serializer)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct VerbCounts {
    pub name: String,
    pub kind: VerbKind,
    /// Whether the world declares it, rather than a library or the rules.
    pub own: bool,
    /// Whether its scripts can end the story.
    pub can_end: bool,
    pub line: Line,
    /// The positions of the verbs whose scripts plan it with `have`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ordered_by: Vec<usize>,
    /// Whether it exists only to be named in sentences, such as lies.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub only_named: bool,
    /// Times that an option for it came up.
    pub considered: u64,
    /// Times that such an option was taken. `have` and the rules make plans without one.
    pub planned: Count,
    pub performed: Count,
    /// Stories in which it was performed.
    pub stories: u64,
    pub prevented: Count,
    /// Plans that expired, were aborted, or could never be performed.
    pub dropped: Count,
    /// Plans that were long overdue when their story ended.
    pub stuck: Count,
    /// Events that led to no other, and that nobody made a plan in reply to.
    pub unanswered: Count,
    /// Those of them that nobody even took a role for.
    pub ignored: Count,
    /// Stories that stalled with this as the last thing that an actor did.
    pub stalled_after: Count,
    /// Stories that were cut off in a long chain of causes that kept coming back to it.
    pub ruts: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum RoleKind {
    Role,
    HearsayRole,
    Initiative,
    /// Its options are its means. It is taken when it arises, and whenever it is on a player's menu.
    Want,
    /// The built-in initiative that offers a player the journey to a routine.
    Routine,
    /// A scene's replies, which have no condition and so no counts of their own.
    Replies,
}

impl RoleKind {
    pub(crate) fn of(world: &Storyworld, site: Site) -> Self {
        match site {
            Site::Role { verb, index } if world.verbs[verb.index()].roles[index].hearsay => Self::HearsayRole,
            Site::Role { .. } => Self::Role,
            Site::Initiative { index } if world.initiatives[index].want.is_some() => Self::Want,
            Site::Initiative { index } if index + 1 == world.initiatives.len() && !world.routines.is_empty() => {
                Self::Routine
            }
            Site::Initiative { .. } => Self::Initiative,
            Site::Replies { .. } => Self::Replies,
        }
    }

    /// "want `revenge`".
    pub(crate) fn title(self, name: &str) -> String {
        match self {
            Self::Role | Self::HearsayRole => format!("role `{name}`"),
            Self::Initiative => format!("initiative `{name}`"),
            Self::Want => format!("want `{name}`"),
            Self::Routine => "the way to a routine".to_owned(),
            Self::Replies => "the scene's replies".to_owned(),
        }
    }
}

/// A role, or anything else that holds options.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RoleCounts {
    pub name: String,
    pub kind: RoleKind,
    /// A position in `verbs`. An initiative has none.
    pub verb: Option<usize>,
    pub line: Line,
    /// Times that its condition was tested.
    pub considered: Count,
    pub taken: Count,
    /// Times that it was taken, but someone else had already answered the event.
    pub hijacked: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OptionCounts {
    /// Its verb, a reply's label in quotes, `nothing` or `perform`.
    pub name: String,
    /// A position in `roles`.
    pub role: usize,
    /// The position in `verbs` of what it plans.
    pub verb: Option<usize>,
    pub line: Line,
    pub considered: Count,
    pub taken: Count,
    pub withdrawn: Withdrawals,
}

/// How often an option was withdrawn, by cause.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Withdrawals {
    pub condition: u64,
    pub none: u64,
    pub no_word: u64,
    pub cooldown: u64,
    /// A word was out of the story, or the sentence of a `perform` could not be performed.
    pub other: u64,
}

impl Withdrawals {
    /// Each count, with words that complete "it was withdrawn because …".
    pub(super) fn by_cause(self) -> [(u64, &'static str); 5] {
        [
            (self.condition, "its `when` did not hold"),
            (self.none, "it met `none`"),
            (self.no_word, "a `choose` found no word"),
            (self.cooldown, "of its cooldown"),
            (self.other, "its sentence could not be performed"),
        ]
    }

    pub fn total(self) -> u64 {
        self.by_cause().iter().fold(0, |sum, &(times, _)| sum.saturating_add(times))
    }
}

/// One want, over everyone who had it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WantCounts {
    pub name: String,
    pub line: Line,
    /// Times that it came to apply to someone, and the stories in which it did.
    pub arose: Count,
    pub stories: u64,
    pub met: Count,
    /// Times that it ceased to apply without being met.
    pub lapsed: Count,
    /// How it was met: the verbs of her steps, without travel and without those that failed her.
    pub routes: BTreeMap<String, Count>,
    pub failed_steps: Count,
    /// Searches that found a scheme, that ran out of things to try, that were cut off at the limit on imagined
    /// events, and whose scripts ran away.
    pub found: Count,
    pub fruitless: Count,
    pub cut_off: Count,
    pub runaway: Count,
    /// Events imagined in all, going over a scheme included, and in the costliest search.
    pub imagined: u64,
    pub most_imagined: u64,
}

impl WantCounts {
    pub fn searches(&self) -> u64 {
        let all = [&self.found, &self.fruitless, &self.cut_off, &self.runaway];
        all.iter().fold(0, |sum, count| sum.saturating_add(count.times))
    }

    /// The most common first.
    pub fn ranked_routes(&self) -> Vec<(&String, &Count)> {
        let mut routes = Vec::from_iter(&self.routes);
        routes.sort_by_key(|(_, count)| std::cmp::Reverse(count.times));
        routes
    }
}

/// A place where `none` put a stop to something.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoneMet {
    /// The number of the file, the line and the column, which are the same on every machine.
    pub spot: [u32; 3],
    pub line: Line,
    /// What it did the first time: "withdrew option …".
    pub effect: String,
    pub count: Count,
}

/// A chain of causes that went round the same verbs for at least 12 events and three rounds.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loop {
    /// Positions in `verbs`, each leading to the next and the last to the first.
    pub verbs: Vec<usize>,
    pub stories: Count,
    /// The events spent in it.
    pub events: u64,
}

/// Tales and promises, as they stood when each story ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Society {
    /// Times that someone learned of an event from a teller.
    pub hearsay: Count,
    /// Invented events that were told.
    pub lies: Count,
    /// Hearers who ended up believing a lie.
    pub lies_believed: Count,
    /// Hearers who ended up doubting what had happened.
    pub truths_doubted: Count,
    pub promises_made: Count,
    /// Those that were never settled or released.
    pub promises_open: Count,
    /// Broken promises that the other party never learned of.
    pub breaches_untold: Count,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SpreadKind {
    Trait,
    Mood,
    Relation,
    /// How actors see one another's trait, under the classic rules.
    Perception,
    PropTrait,
    StageTrait,
    Variable,
}

impl SpreadKind {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Trait => "trait",
            Self::Mood => "mood",
            Self::Relation => "relation",
            Self::Perception => "perceived trait",
            Self::PropTrait => "prop trait",
            Self::StageTrait => "stage trait",
            Self::Variable => "variable",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scale {
    Bnumber,
    Number,
    /// False is 0 and true is 1.
    Bool,
}

/// The values of one trait, mood, relation or variable, over all its owners and all stories.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Spread {
    pub name: String,
    pub kind: SpreadKind,
    pub scale: Scale,
    pub line: Line,
    /// In hundredths.
    pub start: Histogram,
    pub end: Histogram,
    /// Values that did not end as they started.
    pub changed: Count,
    /// Bnumbers that were driven to 0.95 or beyond, on either side.
    pub extreme: Count,
}
