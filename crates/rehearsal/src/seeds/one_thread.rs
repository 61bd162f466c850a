//! Playing a range of seeds where there are no threads and no clock.

use std::cell::{Cell, RefCell};
use std::ops::RangeInclusive;

use crate::{Error, Progress};

pub(crate) struct Pool<'a> {
    seeds: RangeInclusive<u64>,
    progress: RefCell<Progress<'a>>,
    done: Cell<u64>,
    cancelled: Cell<bool>,
}

impl Pool<'_> {
    /// Calls `play` with each seed, in rising order.
    pub(crate) fn drain(&self, mut play: impl FnMut(u64)) {
        for seed in self.seeds.clone().take_while(|_| !self.is_cancelled()) {
            play(seed);
            self.done.set(self.done.get() + 1);
        }
    }

    /// Reports progress too, as no other thread can.
    pub(crate) fn is_cancelled(&self) -> bool {
        let runs = self.seeds.end() - self.seeds.start() + 1;
        self.cancelled.set(self.cancelled.get() || self.progress.borrow_mut()(self.done.get(), runs).is_break());
        self.cancelled.get()
    }
}

/// Runs `work` once, however many jobs were asked for.
pub(crate) fn share<T>(
    seeds: RangeInclusive<u64>,
    _jobs: usize,
    progress: Progress,
    work: impl Fn(&Pool) -> T,
) -> Result<Vec<T>, Error> {
    let pool = Pool { seeds, progress: RefCell::new(progress), done: Cell::new(0), cancelled: Cell::new(false) };
    let result = work(&pool);
    if pool.cancelled.get() { Err(Error::Cancelled) } else { Ok(vec![result]) }
}

/// Does the work, and gives 0 for its seconds.
pub(crate) fn timed(work: impl FnOnce()) -> f64 {
    work();
    0.0
}
