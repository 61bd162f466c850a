//! Sharing a range of seeds among threads.

use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use crate::{Error, Progress};

const TICK: Duration = Duration::from_millis(100);
const MOST_JOBS: usize = 1024;
/// As much as a program's main thread has, so that a story which `run` can tell fits here too.
const STACK: usize = 8 << 20;

/// The seeds that no thread has taken yet.
pub(crate) struct Pool<'a> {
    seeds: &'a RangeInclusive<u64>,
    runs: u64,
    /// Seeds that are taken at a time, so that short stories do not queue for them.
    handful: u64,
    taken: AtomicU64,
    done: AtomicU64,
    cancelled: AtomicBool,
}

impl Pool<'_> {
    /// Calls `play` with seeds in rising order, until there are none left. It is kept out of line, so
    /// that a profiler can tell playing from loading and reporting.
    #[inline(never)]
    pub(crate) fn drain(&self, mut play: impl FnMut(u64)) {
        let take = |taken: u64| (taken < self.runs).then(|| taken.saturating_add(self.handful));
        while let Ok(start) = self.taken.fetch_update(Relaxed, Relaxed, take) {
            let count = self.handful.min(self.runs - start);
            for offset in start..start + count {
                if self.is_cancelled() {
                    return;
                }
                play(self.seeds.start() + offset);
            }
            self.done.fetch_add(count, Relaxed);
        }
    }

    pub(crate) fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// Runs `work` on `jobs` threads, or for 0 on one for each core, and gives what each came to.
pub(crate) fn share<T: Send>(
    seeds: RangeInclusive<u64>,
    jobs: usize,
    progress: Progress,
    work: impl Fn(&Pool) -> T + Sync,
) -> Result<Vec<T>, Error> {
    let runs = seeds.end() - seeds.start() + 1;
    let jobs = if jobs == 0 { thread::available_parallelism().map_or(1, usize::from) } else { jobs };
    let jobs = runs.min(jobs.min(MOST_JOBS) as u64);
    let handful = (runs / jobs / 500).clamp(1, 64);
    let pool = Pool { seeds: &seeds, runs, handful, taken: 0.into(), done: 0.into(), cancelled: false.into() };
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        let start = |_| {
            let (sender, work, pool) = (sender.clone(), &work, &pool);
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || drop(sender.send(work(pool))))
        };
        // Fewer threads than were asked for still play every seed.
        let started = (0..jobs).map(start).take_while(Result::is_ok).count();
        drop(sender);
        let mut results = Vec::new();
        loop {
            if !pool.is_cancelled() && progress(pool.done.load(Relaxed), runs).is_break() {
                pool.cancelled.store(true, Relaxed);
            }
            match receiver.recv_timeout(TICK) {
                Ok(result) => results.push(result),
                Err(mpsc::RecvTimeoutError::Timeout) => {}
                Err(_) if started == 0 => return Err(Error::Invalid("no thread could be started".to_owned())),
                Err(_) if pool.is_cancelled() => return Err(Error::Cancelled),
                Err(_) => return Ok(results),
            }
        }
    })
}

/// The seconds that some work takes.
pub(crate) fn timed(work: impl FnOnce()) -> f64 {
    let started = Instant::now();
    work();
    started.elapsed().as_secs_f64()
}
