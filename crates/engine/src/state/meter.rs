//! Keeps a story within its limits of time and memory.
//!
//! Whatever takes time or memory spends steps. They are handed out in rations, and the story is
//! weighed between two, so neither limit costs a script more than one subtraction.

use super::{Overrun, Plan, State};
use crate::limits::{self, Excess};

/// Steps between two weighings. No step adds more than some tens of bytes.
const RATION: i64 = 2_000_000;

/// Roughly what an entry takes in any of the story's hash tables.
pub(super) const ENTRY_BYTES: usize = 48;

impl State {
    /// Takes steps from this minute's budget. Once it is false, every script winds down.
    #[inline(always)]
    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        self.steps -= steps as i64;
        self.steps >= 0 || self.draw_ration()
    }

    #[cold]
    #[inline(never)]
    fn draw_ration(&mut self) -> bool {
        let left = self.steps_left();
        if left < 0 || self.runaway.is_some() {
            return self.exceed(Excess::Steps);
        }
        self.steps = left.min(RATION);
        self.reserve = left - self.steps;
        self.weigh()
    }

    /// Whether the story still fits in its memory. If not, it is stopped.
    pub(crate) fn weigh(&mut self) -> bool {
        self.runaway.is_none() && (self.bytes() <= limits::MEMORY || self.exceed(Excess::Memory))
    }

    /// Roughly, and only of what can grow.
    fn bytes(&self) -> usize {
        let plans: usize = self.plans.lists().iter().map(|plans| plans.len()).sum();
        let promises = self.promises.binding.values().map(Vec::len).sum::<usize>() + self.promises.untold.len();
        let grids = [&self.qualities.relations, &self.qualities.perceptions, &self.qualities.confidences];
        let cells: usize =
            grids.into_iter().flatten().chain(&self.cast.acquaintance).map(|grid| grid.sparse_cells()).sum();
        let entries = cells
            + self.qualities.views.len()
            + self.cast.strangers.len()
            + 2 * self.knowledge.hearings.len()
            + self.attempts.len()
            + promises
            + self.promises.settled.len();
        self.heap.bytes()
            + self.history.bytes()
            + self.indexes.bytes()
            + self.narrated_bytes
            + plans * size_of::<Plan>()
            + entries * ENTRY_BYTES
            + size_of_val(&self.stack[..])
    }

    /// Counts text that is kept for readers.
    pub(crate) fn note_narration(&mut self, bytes: usize) {
        self.narrated_bytes += bytes;
        self.spend(bytes / 8);
    }

    pub(crate) fn steps_left(&self) -> i64 {
        self.steps + self.reserve
    }

    /// Sets the budget, unless the story has run away. The present ration lasts as far as it can.
    #[inline]
    pub(crate) fn allow_steps(&mut self, steps: i64) {
        if self.runaway.is_none() {
            self.steps = self.steps.min(steps);
            self.reserve = steps - self.steps;
        }
    }

    /// Stops the story. Always false, so that it can end a test.
    #[cold]
    pub(crate) fn exceed(&mut self, excess: Excess) -> bool {
        self.runaway.get_or_insert(Overrun { excess, script: None, told: None });
        self.steps = -1;
        false
    }

    /// Runs `script` `levels` deeper, or gives `None` if the story has run away.
    #[inline]
    pub(crate) fn descend<T>(&mut self, levels: u32, script: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth += levels;
        let allowed = self.depth <= limits::DEPTH || self.exceed(Excess::Depth);
        let result = (allowed && self.steps >= 0).then(|| script(self));
        self.depth -= levels;
        result
    }

    /// Runs scripts that must leave no mark on the story: whatever they draw or bind is taken back.
    pub(crate) fn quietly<T>(&mut self, scripts: impl FnOnce(&mut Self) -> T) -> T {
        let (dice, registers) = (self.dice.clone(), self.registers);
        let result = scripts(self);
        (self.dice, self.registers) = (dice, registers);
        result
    }

    /// Like [`Self::quietly`], with a budget of their own: for what a host can ask for again and again.
    pub(crate) fn aside<T>(&mut self, scripts: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.steps_left();
        self.allow_steps(limits::STEPS);
        let result = self.quietly(scripts);
        self.allow_steps(left);
        result
    }
}
