//! The rehearsals that the studio allows, and what its page draws of a report.

use dramaturg_rehearsal::{
    Player, Rehearsal, Report,
    report::{Coverage, Finding, FindingKind, Lengths, Moment},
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
    minutes: u32,
    coverage: Vec<Coverage>,
    endings: Vec<EndingCount>,
    length_in_events: Lengths,
    length_in_minutes: Lengths,
    /// The commonest.
    verbs: Vec<VerbCount>,
    groups: Vec<FindingGroup>,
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
        let verbs = report.ranked_verbs().into_iter().filter_map(|verb| {
            Some(VerbCount {
                name: verb.name.clone(),
                count: verb.performed.times,
                first: verb.performed.first.clone()?,
            })
        });
        Self {
            headline: report.headline(),
            runs: report.runs,
            player: report.player,
            minutes: report.minutes,
            coverage: report.coverage(),
            endings: endings.map(|((name, &count), &seed)| EndingCount { name: name.clone(), count, seed }).collect(),
            length_in_events: report.length_in_events.clone(),
            length_in_minutes: report.length_in_minutes.clone(),
            verbs: verbs.take(MOST_VERBS).collect(),
            groups: report.findings_by_kind().map(group).collect(),
        }
    }
}
