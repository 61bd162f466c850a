//! Keeps a story within its limits of time and memory.
//!
//! Whatever takes time or memory spends steps. They are handed out in rations, and the story is
//! weighed between two, so neither limit costs a script more than one subtraction.

use super::{Overrun, State};
use crate::collections::Store;
use crate::facts::Promises;
use crate::limits::{self, Excess};

/// Steps between two weighings. No step adds more than some tens of bytes.
const RATION: i64 = 2_000_000;

impl State {
    /// Takes steps from this minute's budget. Once it is false, every script winds down.
    #[inline(always)]
    pub(crate) fn spend(&mut self, steps: usize) -> bool {
        self.machine.steps -= steps as i64;
        self.machine.steps >= 0 || self.draw_ration()
    }

    #[cold]
    #[inline(never)]
    fn draw_ration(&mut self) -> bool {
        let left = self.steps_left();
        if left < 0 || self.machine.runaway.is_some() {
            return self.exceed(Excess::Steps);
        }
        self.machine.steps = left.min(RATION);
        self.machine.reserve = left - self.machine.steps;
        self.weigh()
    }

    /// Whether the story still fits in its memory. If not, it is stopped.
    pub(crate) fn weigh(&mut self) -> bool {
        self.machine.runaway.is_none()
            && (self.bytes() <= limits::memory(self.facts.cast.actors.len()) || self.exceed(Excess::Memory))
    }

    /// Roughly, and only of what can grow.
    fn bytes(&self) -> usize {
        self.facts.bytes()
            + Promises::bytes(&self.facts.promises)
            + self.indexes.bytes()
            + self.machine.narrated_bytes
            + size_of_val(&self.machine.scratch[..])
            + size_of_val(&self.machine.stack[..])
    }

    /// Counts text that is kept for readers.
    pub(crate) fn note_narration(&mut self, bytes: usize) {
        self.machine.narrated_bytes += bytes;
        self.spend(bytes / 8);
    }

    pub(crate) fn steps_left(&self) -> i64 {
        self.machine.steps + self.machine.reserve
    }

    pub(crate) fn fit_steps_to_cast(&mut self) {
        self.machine.allowance = limits::steps(self.facts.cast.actors.len());
    }

    /// Starts a minute's budget.
    #[inline]
    pub(crate) fn renew_steps(&mut self) {
        self.allow_steps(self.machine.allowance);
    }

    /// Sets the budget, unless the story has run away. The present ration lasts as far as it can.
    #[inline]
    pub(crate) fn allow_steps(&mut self, steps: i64) {
        if self.machine.runaway.is_none() {
            self.machine.steps = self.machine.steps.min(steps);
            self.machine.reserve = steps - self.machine.steps;
        }
    }

    /// Stops the story. Always false, so that it can end a test.
    #[cold]
    pub(crate) fn exceed(&mut self, excess: Excess) -> bool {
        self.machine.runaway.get_or_insert(Overrun { excess, script: None, told: None });
        self.machine.steps = -1;
        false
    }

    /// Runs `script` `levels` deeper, or gives `None` if the story has run away.
    #[inline]
    pub(crate) fn descend<T>(&mut self, levels: u32, script: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.machine.depth += levels;
        let allowed = self.machine.depth <= limits::DEPTH || self.exceed(Excess::Depth);
        let result = (allowed && self.machine.steps >= 0).then(|| script(self));
        self.machine.depth -= levels;
        result
    }

    /// Runs scripts that must leave no mark on the story: whatever they draw or bind is taken back.
    pub(crate) fn quietly<T>(&mut self, scripts: impl FnOnce(&mut Self) -> T) -> T {
        let (dice, registers) = (self.facts.dice.clone(), self.machine.registers);
        let result = scripts(self);
        (self.facts.dice, self.machine.registers) = (dice, registers);
        result
    }

    /// Like [`Self::quietly`], with a budget of their own: for what a host can ask for again and again.
    pub(crate) fn aside<T>(&mut self, scripts: impl FnOnce(&mut Self) -> T) -> T {
        let left = self.steps_left();
        self.renew_steps();
        let result = self.quietly(scripts);
        self.allow_steps(left);
        result
    }
}
