//! Playing many stories, and counting what happens in them.

mod census;
mod closing;
mod loops;
mod pacing;
mod ruts;
mod spreads;
mod wants;
mod writing_up;

use std::ops::ControlFlow;

use dramaturg_engine::tooling::{self, NONE, Raw};
use dramaturg_engine::{Budget, Step, Story};
use serde::{Deserialize, Serialize};

use self::census::Census;
use self::closing::Closings;
use crate::playing::{Close, Driver, play_through};
use crate::report::SeedRange;
use crate::seeds;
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
        let parts = seeds::share(seeds, rehearsal.jobs, progress, |pool| {
            let mut run = Run::new(self, rehearsal);
            let seconds = seeds::timed(|| pool.drain(|seed| _ = run.play(seed, &mut || !pool.is_cancelled())));
            Report { seconds, ..run.write_up(self) }
        })?;
        let seconds = parts.iter().map(|part| part.seconds).fold(0.0, f64::max);
        let report = parts.into_iter().reduce(Report::plus).ok_or(Error::Cancelled)?;
        Ok(self.complete(rehearsal, Report { seconds, ..report }))
    }

    /// A rehearsal for the caller to play a slice at a time, on its own thread.
    pub fn rehearse_in_slices(&self, rehearsal: &Rehearsal) -> Result<SlicedRehearsal, Error> {
        seeds::range(rehearsal.seed, rehearsal.runs)?;
        Ok(SlicedRehearsal { inspector: self.clone(), run: Run::new(self, rehearsal) })
    }

    fn complete(&self, &Rehearsal { seed, runs, .. }: &Rehearsal, mut report: Report) -> Report {
        report.seeds = vec![SeedRange { first: seed, last: seed + (runs - 1) }];
        report.world.fingerprint = self.fingerprint();
        report.with_findings()
    }
}

/// A rehearsal under way, for a host that has other things to do on the same thread.
pub struct SlicedRehearsal {
    inspector: Inspector,
    run: Run,
}

impl SlicedRehearsal {
    /// Plays on, a story or a thousand events at a time, while `has_time` says so. Gives whether every story is done.
    pub fn play(&mut self, has_time: &mut dyn FnMut() -> bool) -> bool {
        let Rehearsal { seed, runs, .. } = self.run.rehearsal;
        while self.done() < runs && self.run.play(seed + self.done(), has_time) && has_time() {}
        self.done() == runs
    }

    /// How many stories are done.
    pub fn done(&self) -> u64 {
        self.run.closings.runs
    }

    /// Plays whatever is left. The report's `seconds` are 0.
    pub fn finish(mut self) -> Report {
        self.play(&mut || true);
        let rehearsal = self.run.rehearsal;
        self.inspector.complete(&rehearsal, self.run.write_up(&self.inspector))
    }
}

/// The stories that one thread plays, and their counts.
struct Run {
    rehearsal: Rehearsal,
    story: Story,
    census: Census,
    closings: Closings,
    is_interrupted: bool,
}

impl Run {
    fn new(inspector: &Inspector, rehearsal: &Rehearsal) -> Self {
        let wanderer = if rehearsal.player == Player::Random { inspector.protagonist as Raw } else { NONE };
        Self {
            rehearsal: *rehearsal,
            story: inspector.silent_story(rehearsal.seed, rehearsal.player.control()),
            census: Census::new(&inspector.world, wanderer),
            closings: Closings::new(&inspector.world),
            is_interrupted: false,
        }
    }

    /// Plays a story, or the rest of one that was interrupted. Gives whether it is done.
    fn play(&mut self, seed: u64, may_go_on: &mut dyn FnMut() -> bool) -> bool {
        if !self.is_interrupted {
            self.story.restart(seed);
            self.census.begin(seed);
        }
        let mut counter = Counter { census: &mut self.census, may_go_on };
        let close = play_through(&mut self.story, self.rehearsal.minutes, &mut counter);
        self.is_interrupted = matches!(close, Close::Interrupted);
        if !self.is_interrupted {
            self.closings.add(&close, &self.census, &tooling::probe(&mut self.story));
        }
        !self.is_interrupted
    }

    fn write_up(mut self, inspector: &Inspector) -> Report {
        inspector.write_up(&self.rehearsal, self.census, self.closings, &tooling::probe(&mut self.story))
    }
}

struct Counter<'a> {
    census: &'a mut Census,
    may_go_on: &'a mut dyn FnMut() -> bool,
}

impl Driver for Counter<'_> {
    fn advance(&mut self, story: &mut Story, budget: Budget) -> Step {
        tooling::advance(story, budget, self.census)
    }

    fn has_had_enough(&mut self, _: &mut Story) -> bool {
        !(self.may_go_on)()
    }
}
