//! One rehearsal at a time, on threads of its own.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex},
    thread,
};

use axum::{
    Json,
    extract::State,
    http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE},
    response::Response,
};
use dramaturg_rehearsal::{Error, Rehearsal, Report};
use dramaturg_studio::{Build, LastRehearsal, Refusal, RehearsalStatus, RehearsalSummary, check_rehearsal};

use super::{Host, Shared, lock};
use crate::respond::{aside, if_found};

#[derive(Default)]
pub(super) struct Rehearsals(Mutex<Latest>);

#[derive(Default)]
struct Latest {
    /// The number of the rehearsal that is wanted. One that finds another here stops.
    wanted: u64,
    status: RehearsalStatus,
    report: Option<Arc<Report>>,
}

impl Rehearsals {
    pub(super) fn last(&self) -> Option<Arc<Report>> {
        lock(&self.0).report.clone()
    }

    pub(super) fn status(&self) -> RehearsalStatus {
        lock(&self.0).status.clone()
    }

    pub(super) fn summary(&self) -> Result<RehearsalSummary, Refusal> {
        Ok(RehearsalSummary::of(&*self.last().ok_or("there has been no rehearsal yet")?))
    }

    /// Stops the one under way, and gives the number of the next.
    fn supersede(&self, progress: Option<(u64, u64)>) -> u64 {
        let mut latest = lock(&self.0);
        (latest.wanted, latest.status.progress, latest.status.failure) = (latest.wanted + 1, progress, None);
        latest.wanted
    }

    fn hold(&self, number: u64, build: &Build, rehearsal: &Rehearsal) {
        let if_wanted = || Some(lock(&self.0)).filter(|latest| latest.wanted == number);
        let result = build.inspector.rehearse_watched(rehearsal, &mut |done, all| match if_wanted() {
            Some(mut latest) => {
                latest.status.progress = Some((done, all));
                ControlFlow::Continue(())
            }
            None => ControlFlow::Break(()),
        });
        let Some(mut latest) = if_wanted() else { return };
        latest.status.progress = None;
        match result {
            Ok(report) => {
                latest.report = Some(Arc::new(report));
                latest.status.last = Some(LastRehearsal { number, draft: build.number });
            }
            Err(Error::Cancelled) => {}
            Err(error) => latest.status.failure = Some(error.to_string()),
        }
    }
}

pub(super) fn start(host: &Arc<Host>, rehearsal: Rehearsal) -> Result<(), Refusal> {
    check_rehearsal(&rehearsal)?;
    let (host, build) = (Arc::clone(host), host.studio().build()?);
    let number = host.rehearsals.supersede(Some((0, rehearsal.runs)));
    thread::Builder::new().spawn(move || host.rehearsals.hold(number, &build, &Rehearsal { jobs: 0, ..rehearsal }))?;
    Ok(())
}

pub(super) async fn cancel(State(host): Shared) -> Json<()> {
    host.rehearsals.supersede(None);
    Json(())
}

/// The page that `rehearse --html` writes. Its style is inline, and it has no script.
pub(super) async fn report(State(host): Shared) -> Response {
    let policy = "sandbox; default-src 'none'; style-src 'unsafe-inline'";
    let headers = [(CONTENT_TYPE, "text/html; charset=utf-8"), (CONTENT_SECURITY_POLICY, policy)];
    aside(move || if_found(host.rehearsals.last().map(|report| (headers, report.to_html())))).await
}
