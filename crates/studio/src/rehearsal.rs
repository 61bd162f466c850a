//! The rehearsals that the studio allows, and what its page draws of a report.

use dramaturg_rehearsal::{
    Player, Rehearsal, Report,
    report::{Count, Coverage, Finding, FindingKind, Lengths, Moment, VerbCounts, WantCounts},
};
use serde::Serialize;

use crate::Refusal;

const MOST_RUNS: u64 = 1_000_000;
/// A year, in storyminutes.
const MOST_MINUTES: u32 = 525_600;
/// A report's seeds reach the page as numbers, and JavaScript's are exact up to 2⁵³.
const LAST_SEED: u64 = 1_000_000_000_000_000;
/// Of each kind. The full report has the rest.
const MOST_FINDINGS: usize = 100;
const MOST_VERBS: usize = 8;
const MOST_ROUTES: usize = 4;

pub(crate) fn check_minutes(minutes: u32) -> Result<u32, Refusal> {
    let too_long = || format!("the studio plays a story for at most {MOST_MINUTES} minutes").into();
    Some(minutes).filter(|&minutes| minutes <= MOST_MINUTES).ok_or_else(too_long)
}

pub(crate) fn check_rehearsal(rehearsal: &Rehearsal) -> Result<(), Refusal> {
    if !(1..=MOST_RUNS).contains(&rehearsal.runs) || rehearsal.seed > LAST_SEED {
        return Err(format!("the studio rehearses 1 to {MOST_RUNS} stories, from a seed of at most {LAST_SEED}").into());
    }
    check_minutes(rehearsal.minutes).map(drop)
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct RehearsalSummary {
    headline: String,
    runs: u64,
    player: Player,
    protagonist: Option<String>,
    minutes: u32,
    coverage: Vec<Coverage>,
    endings: Vec<EndingCount>,
    length_in_events: Lengths,
    length_in_minutes: Lengths,
    /// The commonest.
    verbs: Vec<VerbCount>,
    wants: Vec<WantCount>,
    /// Each with the number of stories in which it finished, or began.
    threads: Vec<VerbCount>,
    acts: Vec<VerbCount>,
    groups: Vec<FindingGroup>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct WantCount {
    name: String,
    arose: u64,
    met: u64,
    searches: u64,
    imagined: u64,
    /// The commonest ways in which it was met.
    routes: Vec<VerbCount>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct EndingCount {
    name: String,
    count: u64,
    seed: u64,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct VerbCount {
    name: String,
    count: u64,
    first: Moment,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct FindingGroup {
    kind: FindingKind,
    title: String,
    count: usize,
    findings: Vec<Finding>,
}

impl RehearsalSummary {
    pub(crate) fn of(report: &Report) -> Self {
        let group = |findings: &[Finding]| {
            let (kind, first) = (findings[0].kind, findings.iter().take(MOST_FINDINGS).cloned().collect());
            FindingGroup { kind, title: kind.title().to_owned(), count: findings.len(), findings: first }
        };
        let endings = report.endings.iter().zip(report.ending_seeds.values());
        let verbs = report.ranked_verbs().into_iter().filter_map(|verb| VerbCount::of(&verb.name, &verb.performed));
        let in_stories =
            |verb: &VerbCounts| Some(VerbCount { count: verb.stories, ..VerbCount::of(&verb.name, &verb.performed)? });
        Self {
            headline: report.headline(),
            runs: report.runs,
            player: report.player,
            protagonist: report.protagonist.clone(),
            minutes: report.minutes,
            coverage: report.coverage(),
            endings: endings.map(|((name, &count), &seed)| EndingCount { name: name.clone(), count, seed }).collect(),
            length_in_events: report.length_in_events.clone(),
            length_in_minutes: report.length_in_minutes.clone(),
            verbs: verbs.take(MOST_VERBS).collect(),
            wants: report.ranked_wants().into_iter().map(WantCount::of).collect(),
            threads: report.ranked_threads().into_iter().filter_map(in_stories).collect(),
            acts: report.acts().into_iter().filter_map(in_stories).collect(),
            groups: report.findings_by_kind().map(group).collect(),
        }
    }
}

impl VerbCount {
    /// Nothing for what never happened.
    fn of(name: &str, count: &Count) -> Option<Self> {
        Some(Self { name: name.to_owned(), count: count.times, first: count.first.clone()? })
    }
}

impl WantCount {
    fn of(want: &WantCounts) -> Self {
        let routes = want.ranked_routes().into_iter().filter_map(|(route, count)| VerbCount::of(route, count));
        Self {
            name: want.name.clone(),
            arose: want.arose.times,
            met: want.met.times,
            searches: want.searches(),
            imagined: want.imagined,
            routes: routes.take(MOST_ROUTES).collect(),
        }
    }
}
