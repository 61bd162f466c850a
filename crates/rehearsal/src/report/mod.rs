//! What a rehearsal found. Every count is a whole number, so reports merge exactly.

mod counts;
mod drama;
mod findings;
mod histogram;
mod html;
mod merge;
mod summary;
mod text;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use self::counts::*;
pub use self::findings::{Finding, FindingKind};
pub use self::histogram::{Histogram, Lengths, Record};
pub(crate) use self::merge::keep_first;
pub use self::summary::Coverage;
pub use self::text::Detail;
pub use crate::names::VerbKind;
use crate::replay::Replayer;
use crate::{Error, Line, Player};

/// The version of the JSON form.
pub const VERSION: u32 = 1;

/// Many stories of one world. Apart from `seconds`, it depends only on the world, the seeds, the
/// protagonist, the player and the minutes. Read a saved one with [`from_json`](Self::from_json), which checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    pub world: Subject,
    pub player: Player,
    /// Who was played, by identifier, in a world that offers a choice.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub protagonist: Option<String>,
    /// The minute after which a story was stopped.
    pub minutes: u32,
    /// In order, and apart.
    pub seeds: Vec<SeedRange>,
    pub runs: u64,
    pub events: u64,
    /// Playing time, without loading. Merging adds it up.
    pub seconds: f64,
    /// Stories by the reason that `run` gives, or `runaway`.
    pub endings: BTreeMap<String, u64>,
    /// The first story with each ending.
    pub ending_seeds: BTreeMap<String, u64>,
    pub length_in_events: Lengths,
    pub length_in_minutes: Lengths,
    /// Most serious first. They follow from the rest.
    pub findings: Vec<Finding>,
    /// The endings that the source names, reached or not.
    pub written_endings: Vec<WrittenEnding>,
    /// Every verb, role and option, in the world's order.
    pub verbs: Vec<VerbCounts>,
    pub roles: Vec<RoleCounts>,
    pub options: Vec<OptionCounts>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wants: Vec<WantCounts>,
    pub nones: Vec<NoneMet>,
    pub loops: Vec<Loop>,
    /// Stories that stalled before any actor did anything.
    pub stalled_at_once: Count,
    /// Stories that exceeded a limit, by what they did.
    pub runaways: BTreeMap<String, Count>,
    /// Stories in which an actor walked one round again and again, by its stages.
    #[serde(default)]
    pub pacing: BTreeMap<String, Count>,
    pub society: Society,
    pub spreads: Vec<Spread>,
}

/// The world that was rehearsed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub title: String,
    /// The WORLD argument of the commands that replay its stories.
    pub name: String,
    /// Tells one version of the world from another.
    pub fingerprint: String,
}

impl Subject {
    /// Whether its fingerprint is of the first release, and so matches none that is worked out now.
    pub(crate) fn is_from_first_release(&self) -> bool {
        !self.fingerprint.contains('-')
    }
}

/// Seeds from `first` up to and including `last`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct SeedRange {
    pub first: u64,
    pub last: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WrittenEnding {
    pub name: String,
    pub line: Line,
}

impl Report {
    /// Reads what `rehearse --format json` wrote.
    pub fn from_json(json: &str) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        let unreadable = |error| Error::Unreadable(format!("this is not a rehearsal's report: {error}"));
        let Versioned { version } = serde_json::from_str(json).map_err(unreadable)?;
        if version > VERSION {
            return Err(Error::Unreadable(format!("the report has version {version}, and needs a newer Dramaturg")));
        }
        let report: Self = serde_json::from_str(json).map_err(unreadable)?;
        match report.is_sound() {
            true => Ok(report.with_findings()),
            false => Err(Error::Unreadable("the report is damaged: its parts do not agree".to_owned())),
        }
    }

    /// Whether its seeds make its runs, and every position in it points at something.
    fn is_sound(&self) -> bool {
        let size = |range: &SeedRange| range.last.checked_sub(range.first)?.checked_add(1);
        let runs = self.seeds.iter().try_fold(0_u64, |sum, range| sum.checked_add(size(range)?));
        let verbs = self.roles.iter().filter_map(|role| role.verb);
        let mut verbs = verbs
            .chain(self.options.iter().filter_map(|option| option.verb))
            .chain(self.verbs.iter().flat_map(|verb| verb.ordered_by.iter().copied()))
            .chain(self.loops.iter().flat_map(|each| each.verbs.iter().copied()));
        runs == Some(self.runs)
            && self.runs > 0
            && self.seeds.is_sorted_by(|one, next| one.last < next.first)
            && self.endings.keys().eq(self.ending_seeds.keys())
            && verbs.all(|verb| verb < self.verbs.len())
            && self.options.iter().all(|option| option.role < self.roles.len())
    }

    /// How many stories had not ended when their last minute was through.
    pub fn cut_off(&self) -> u64 {
        self.endings.get("stopped").copied().unwrap_or(0)
    }

    /// The command that prints the story with this seed.
    pub fn replay(&self, seed: u64) -> String {
        self.replayer().run(seed)
    }

    fn replayer(&self) -> Replayer {
        Replayer::new(&self.world.name, self.protagonist.as_deref(), self.player, self.minutes)
    }

    /// "role `target` of `insult`".
    fn role_title(&self, role: &RoleCounts) -> String {
        match (role.kind, role.verb.map(|verb| &self.verbs[verb].name)) {
            (RoleKind::Replies, Some(verb)) => format!("scene `{verb}`"),
            (_, Some(verb)) => ["role `", &role.name, "` of `", verb, "`"].concat(),
            (kind, None) => kind.title(&role.name),
        }
    }

    /// Endings with their stories, the most common first.
    fn ranked_endings(&self) -> Vec<(&str, u64)> {
        let mut endings: Vec<_> = self.endings.iter().map(|(name, &count)| (name.as_str(), count)).collect();
        endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        endings
    }

    /// "1 to 500 and 701 to 900".
    fn seed_ranges(&self) -> String {
        let range =
            |&SeedRange { first, last }| if first == last { first.to_string() } else { format!("{first} to {last}") };
        crate::prose::listed(&self.seeds.iter().map(range).collect::<Vec<_>>(), 4)
    }
}
