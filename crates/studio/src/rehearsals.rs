//! One rehearsal at a time, played whole or in slices, and the report of the last.

use std::{
    ops::ControlFlow,
    sync::{Arc, Mutex},
};

use dramaturg_rehearsal::{Error, Inspector, Rehearsal, Report, SlicedRehearsal};
use serde::Serialize;

use crate::{
    Build, Refusal, lock,
    rehearsal::{RehearsalSummary, check_rehearsal},
};

#[derive(Clone, Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct RehearsalStatus {
    /// Stories done, and stories in all, while one lasts.
    progress: Option<(u64, u64)>,
    failure: Option<String>,
    last: Option<LastRehearsal>,
}

#[derive(Clone, Copy, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct LastRehearsal {
    number: u64,
    /// The number of the draft that was rehearsed.
    draft: u64,
}

#[derive(Default)]
pub(crate) struct Rehearsals(Mutex<Latest>);

#[derive(Default)]
struct Latest {
    /// The number of the rehearsal that is wanted. One that finds another here stops.
    wanted: u64,
    /// That one, unless it is being played at this moment.
    waiting: Option<Job>,
    status: RehearsalStatus,
    report: Option<Arc<Report>>,
}

struct Job {
    id: LastRehearsal,
    inspector: Inspector,
    rehearsal: Rehearsal,
    begun: Option<SlicedRehearsal>,
}

impl Rehearsals {
    pub(crate) fn last(&self) -> Option<Arc<Report>> {
        lock(&self.0).report.clone()
    }

    pub(crate) fn status(&self) -> RehearsalStatus {
        lock(&self.0).status.clone()
    }

    pub(crate) fn summary(&self) -> Result<RehearsalSummary, Refusal> {
        Ok(RehearsalSummary::of(&*self.last().ok_or("there has been no rehearsal yet")?))
    }

    /// It takes the place of any that is under way.
    pub(crate) fn ask_for(&self, build: &Build, rehearsal: Rehearsal) -> Result<(), Refusal> {
        check_rehearsal(&rehearsal)?;
        let mut latest = lock(&self.0);
        latest.supersede();
        let (id, inspector) = (LastRehearsal { number: latest.wanted, draft: build.number }, build.inspector.clone());
        latest.status.progress = Some((0, rehearsal.runs));
        latest.waiting = Some(Job { id, inspector, rehearsal: Rehearsal { jobs: 0, ..rehearsal }, begun: None });
        Ok(())
    }

    pub(crate) fn stop(&self) {
        lock(&self.0).supersede();
    }

    pub(crate) fn play_whole(&self) {
        let Some(Job { id, inspector, rehearsal, .. }) = lock(&self.0).waiting.take() else { return };
        let result = inspector.rehearse_watched(&rehearsal, &mut |done, all| {
            let mut latest = lock(&self.0);
            if latest.wanted != id.number {
                return ControlFlow::Break(());
            }
            latest.status.progress = Some((done, all));
            ControlFlow::Continue(())
        });
        lock(&self.0).conclude(id, result);
    }

    pub(crate) fn play_slice(&self, has_time: &mut dyn FnMut() -> bool) -> bool {
        let Some(mut job) = lock(&self.0).waiting.take() else { return false };
        let mut begun = job.begun.take().map_or_else(|| job.inspector.rehearse_in_slices(&job.rehearsal), Ok);
        let is_over = begun.as_mut().map_or(true, |begun| begun.play(has_time));
        let mut latest = lock(&self.0);
        match begun {
            Ok(begun) if !is_over && latest.wanted == job.id.number => {
                latest.status.progress = Some((begun.done(), job.rehearsal.runs));
                latest.waiting = Some(Job { begun: Some(begun), ..job });
            }
            result if is_over => latest.conclude(job.id, result.map(SlicedRehearsal::finish)),
            _ => {}
        }
        latest.waiting.is_some()
    }
}

impl Latest {
    fn supersede(&mut self) {
        (self.wanted, self.waiting, self.status.progress, self.status.failure) = (self.wanted + 1, None, None, None);
    }

    fn conclude(&mut self, id: LastRehearsal, result: Result<Report, Error>) {
        if self.wanted != id.number {
            return;
        }
        self.status.progress = None;
        match result {
            Ok(report) => (self.report, self.status.last) = (Some(Arc::new(report)), Some(id)),
            Err(error) => self.status.failure = Some(error.to_string()),
        }
    }
}
