//! One rehearsal at a time, on threads of its own.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread,
};

use axum::{
    Json,
    extract::State,
    http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    response::Response,
};
use dramaturg_rehearsal::{Error, Rehearsal, Report, report::Finding};
use serde_json::json;

use super::{Refusal, Shared, Studio, answer, draft::Production};
use crate::respond::{aside, if_found};

const MOST_RUNS: u64 = 1_000_000;
/// A year, in storyminutes.
const MOST_MINUTES: u32 = 525_600;
/// A report's seeds reach the page as numbers, and JavaScript's are exact up to 2⁵³.
const LAST_SEED: u64 = 1_000_000_000_000_000;
/// Of each kind. The full report has the rest.
const MOST_FINDINGS: usize = 100;
const MOST_VERBS: usize = 8;

#[derive(Default)]
pub(super) struct Rehearsals(Mutex<Schedule>);

#[derive(Default)]
struct Schedule {
    /// The number of the rehearsal that is wanted. One that finds another here stops.
    wanted: u64,
    /// Stories done, and stories in all, while it lasts.
    progress: Option<(u64, u64)>,
    failure: Option<String>,
    last: Option<Arc<Finished>>,
}

pub(super) struct Finished {
    number: u64,
    /// The draft that was rehearsed.
    draft: u64,
    pub(super) report: Report,
}

impl Rehearsals {
    fn lock(&self) -> MutexGuard<'_, Schedule> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn last(&self) -> Option<Arc<Finished>> {
        self.lock().last.clone()
    }

    pub(super) fn status(&self) -> serde_json::Value {
        let schedule = self.lock();
        let last = schedule.last.as_ref().map(|last| json!({ "number": last.number, "draft": last.draft }));
        json!({ "progress": schedule.progress, "failure": schedule.failure, "last": last })
    }

    /// Stops the one under way, and gives the number of the next.
    fn supersede(&self, progress: Option<(u64, u64)>) -> u64 {
        let mut schedule = self.lock();
        (schedule.wanted, schedule.progress, schedule.failure) = (schedule.wanted + 1, progress, None);
        schedule.wanted
    }

    fn hold(&self, number: u64, production: &Production, rehearsal: &Rehearsal) {
        let if_wanted = || Some(self.lock()).filter(|schedule| schedule.wanted == number);
        let result = production.book.rehearse_watched(rehearsal, &mut |done, all| match if_wanted() {
            Some(mut schedule) => {
                schedule.progress = Some((done, all));
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        });
        let Some(mut schedule) = if_wanted() else { return };
        schedule.progress = None;
        match result {
            Ok(report) => schedule.last = Some(Arc::new(Finished { number, draft: production.draft, report })),
            Err(Error::Cancelled) => {}
            Err(error) => schedule.failure = Some(error.to_string()),
        }
    }
}

pub(super) fn checked_minutes(minutes: u32) -> Result<u32, Refusal> {
    let too_long = || format!("the studio plays a story for at most {MOST_MINUTES} minutes").into();
    Some(minutes).filter(|&minutes| minutes <= MOST_MINUTES).ok_or_else(too_long)
}

fn begin(studio: Arc<Studio>, rehearsal: Rehearsal) -> Result<(), Refusal> {
    if !(1..=MOST_RUNS).contains(&rehearsal.runs) || rehearsal.seed > LAST_SEED {
        return Err(format!("the studio rehearses 1 to {MOST_RUNS} stories, from a seed of at most {LAST_SEED}").into());
    }
    let rehearsal = Rehearsal { minutes: checked_minutes(rehearsal.minutes)?, jobs: 0, ..rehearsal };
    let production = studio.desk().production()?;
    let number = studio.rehearsals.supersede(Some((0, rehearsal.runs)));
    thread::Builder::new().spawn(move || studio.rehearsals.hold(number, &production, &rehearsal))?;
    Ok(())
}

pub(super) async fn start(State(studio): Shared, Json(rehearsal): Json<Rehearsal>) -> Response {
    answer(move || begin(studio, rehearsal)).await
}

pub(super) async fn cancel(State(studio): Shared) -> Json<()> {
    studio.rehearsals.supersede(None);
    Json(())
}

/// What the page draws of the last report.
pub(super) async fn summary(State(studio): Shared) -> Response {
    answer(move || {
        let last = studio.rehearsals.last().ok_or("there has been no rehearsal yet")?;
        let report = &last.report;
        let group = |findings: &[Finding]| {
            let (kind, first) = (findings[0].kind, &findings[..findings.len().min(MOST_FINDINGS)]);
            json!({ "kind": kind, "title": kind.title(), "count": findings.len(), "findings": first })
        };
        let ending = |(name, count)| json!({ "name": name, "count": count, "seed": report.ending_seeds[name] });
        let verbs = report.ranked_verbs().into_iter().filter(|verb| verb.performed.times > 0).take(MOST_VERBS);
        Ok(json!({
            "headline": report.headline(),
            "runs": report.runs,
            "player": report.player,
            "minutes": report.minutes,
            "coverage": report.coverage(),
            "endings": report.endings.iter().map(ending).collect::<Vec<_>>(),
            "lengths": { "events": report.length_in_events, "minutes": report.length_in_minutes },
            "verbs": verbs.map(|verb| json!({ "name": verb.name, "performed": verb.performed })).collect::<Vec<_>>(),
            "groups": report.findings_by_kind().map(group).collect::<Vec<_>>(),
        }))
    })
    .await
}

/// The page that `rehearse --html` writes. Its style is inline, and it has no script.
pub(super) async fn report(State(studio): Shared) -> Response {
    let policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    let headers = [(CONTENT_TYPE, "text/html; charset=utf-8"), (CONTENT_SECURITY_POLICY, policy)];
    aside(move || if_found(studio.rehearsals.last().map(|last| (headers, last.report.to_html())))).await
}
