//! Counting script steps by source line. Only a program that is translated for it has the counters.
//!
//! A line is charged the steps that were spent while it ran, less those charged to the lines that it called.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

use dramaturg_world::Spot;

use super::statements::StatementCode;
use super::{Builder, Code, Operand, State};

/// The counters of a program, which all of its stories add to.
#[derive(Default)]
pub(crate) struct Profile(Mutex<Vec<Arc<Counter>>>);

#[derive(Default)]
pub(super) struct Counter {
    spot: Spot,
    steps: AtomicU64,
    runs: AtomicU64,
}

impl Profile {
    /// For each counted part of a line: where it is, its steps, and how often it ran.
    pub(crate) fn counts(&self) -> Vec<(Spot, u64, u64)> {
        let counters = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        counters.iter().map(|each| (each.spot, each.steps.load(Relaxed), each.runs.load(Relaxed))).collect()
    }
}

impl Counter {
    pub(super) fn count_run(&self) {
        self.runs.fetch_add(1, Relaxed);
    }

    /// `prepaid` is what the script's caller spends on its behalf.
    fn charge<T>(&self, state: &mut State, prepaid: usize, script: impl FnOnce(&mut State) -> T) -> T {
        let uncharged = |state: &State| state.steps_left() + state.machine.charged;
        let before = uncharged(state);
        let result = script(state);
        let own = (before - uncharged(state) + prepaid as i64).max(0);
        state.machine.charged += own;
        self.steps.fetch_add(own as u64, Relaxed);
        result
    }

    /// Has code charged to this counter, without counting as a run.
    pub(super) fn charging(self: &Arc<Self>, prepaid: usize, code: Code) -> Code {
        let counter = Arc::clone(self);
        Box::new(move |state| counter.charge(state, prepaid, &code))
    }
}

impl Builder<'_> {
    /// Nothing unless lines are being counted.
    pub(super) fn counter(&self, spot: Spot) -> Option<Arc<Counter>> {
        let mut counters = self.routines.profile.as_ref()?.0.lock().unwrap_or_else(PoisonError::into_inner);
        counters.push(Arc::new(Counter { spot, ..Counter::default() }));
        counters.last().cloned()
    }

    /// Translates an expression that stands on a line.
    pub(crate) fn on_line(&mut self, spot: Spot, build: impl FnOnce(&mut Self) -> Operand) -> Operand {
        let before = self.nodes;
        match (build(self), self.counter(spot)) {
            (Operand::Code(code), Some(counter)) => {
                let prepaid = self.nodes - before;
                Operand::Code(Box::new(move |state| {
                    counter.count_run();
                    counter.charge(state, prepaid, &code)
                }))
            }
            (operand, _) => operand,
        }
    }

    pub(super) fn statement_on_line(
        &mut self,
        spot: Spot,
        build: impl FnOnce(&mut Self) -> StatementCode,
    ) -> StatementCode {
        let before = self.nodes;
        let (code, prepaid) = (build(self), self.nodes - before);
        let Some(counter) = self.counter(spot) else { return code };
        Box::new(move |state| {
            counter.count_run();
            counter.charge(state, prepaid, &code)
        })
    }
}
