//! Playing many stories, and counting what happens in them.

mod census;
mod closing;
mod loops;
mod pacing;
mod ruts;
mod spreads;
mod writing_up;

use std::ops::ControlFlow;
use std::time::Instant;

use dramaturg_engine::{Budget, Step, Story, tooling};
use serde::{Deserialize, Serialize};

use self::census::Census;
use self::closing::Closings;
use crate::playing::{Driver, play_through, silent_story};
use crate::report::SeedRange;
use crate::seeds::{self, Pool};
use crate::{Error, Inspector, MINUTES, Player, Progress, Report};

/// Which stories to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub struct Rehearsal {
    /// The first story's seed.
    pub seed: u64,
    pub runs: u64,
    /// Threads, or 0 for one on each core. It changes nothing but the time taken.
    pub jobs: usize,
    pub player: Player,
    /// The minute after which a story is stopped.
    pub minutes: u32,
}

impl Default for Rehearsal {
    fn default() -> Self {
        Self { seed: 1, runs: 1000, jobs: 0, player: Player::Auto, minutes: MINUTES }
    }
}

impl Inspector {
    /// Plays many stories and reports on them.
    pub fn rehearse(&self, rehearsal: &Rehearsal) -> Result<Report, Error> {
        self.rehearse_watched(rehearsal, &mut |_, _| ControlFlow::Continue(()))
    }

    /// Like [`rehearse`](Self::rehearse), and can be followed and cancelled.
    pub fn rehearse_watched(&self, rehearsal: &Rehearsal, progress: Progress) -> Result<Report, Error> {
        let seeds = seeds::range(rehearsal.seed, rehearsal.runs)?;
        let range = SeedRange { first: *seeds.start(), last: *seeds.end() };
        let parts = seeds::share(seeds, rehearsal.jobs, progress, |pool| self.rehearse_some(rehearsal, pool))?;
        let seconds = parts.iter().map(|part| part.seconds).fold(0.0, f64::max);
        let mut report = parts.into_iter().reduce(Report::plus).ok_or(Error::Cancelled)?;
        (report.seeds, report.seconds, report.world.fingerprint) = (vec![range], seconds, self.fingerprint());
        Ok(report.with_findings())
    }

    /// One thread's share.
    fn rehearse_some(&self, rehearsal: &Rehearsal, pool: &Pool) -> Report {
        let mut story = silent_story(&self.world, rehearsal.seed, rehearsal.player.control());
        let mut counter = Counter { census: Census::new(&self.world, rehearsal.player), pool };
        let mut closings = Closings::new(&self.world);
        let started = Instant::now();
        pool.drain(|seed| {
            story.restart(seed);
            counter.census.begin(seed);
            let close = play_through(&mut story, rehearsal.minutes, &mut counter);
            closings.add(&close, &counter.census, &tooling::probe(&mut story));
        });
        let seconds = started.elapsed().as_secs_f64();
        Report { seconds, ..self.write_up(rehearsal, counter.census, closings, &tooling::probe(&mut story)) }
    }
}

struct Counter<'a> {
    census: Census,
    pool: &'a Pool,
}

impl Driver for Counter<'_> {
    fn advance(&mut self, story: &mut Story, budget: Budget) -> Step {
        tooling::advance(story, budget, &mut self.census)
    }

    fn has_had_enough(&mut self, _: &mut Story) -> bool {
        self.pool.is_cancelled()
    }
}
