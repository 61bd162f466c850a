//! Walks every way of filling an option, where weighing takes only the most desirable.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Standard;
use crate::cycle::{Drafter, Run};
use crate::program::{FillCode, Filling, OptionCode};
use crate::raw::Raw;
use crate::script::{Selection, State};

/// Whoever is listing an option's sentences.
pub(super) trait Lister {
    /// Whether each word of a `choose` goes on with the same luck, so that its sentences can be found again alone.
    const REPEATS_LUCK: bool;
    /// Scores the acceptable words of a `choose`, and drops those that are not wanted.
    fn score(&self, state: &mut State, fill: &FillCode, selection: &Selection, words: &mut Vec<(Raw, f64)>);
    fn has_room(&self) -> bool;
    /// The option's steps are all done.
    fn take(&mut self, run: &mut Run<Standard, ()>, option: &OptionCode) -> Option<()>;
}

impl Run<'_, Standard, ()> {
    /// Does an option's steps from this one on, in every way, the most desirable words first.
    pub(super) fn fill_all<L: Lister>(&mut self, option: &OptionCode, first: usize, lister: &mut L) -> Option<()> {
        for (at, fill) in option.fills.iter().enumerate().skip(first) {
            let selection = match &fill.how {
                Filling::Choose { words, .. } => words,
                Filling::Word(word) | Filling::Ask { fallback: word, .. } => {
                    let word = word.get(self.state);
                    self.state.put(fill, word).ok()?;
                    continue;
                }
            };
            let mut words = Vec::new();
            self.state.gather(fill, selection, &mut words).ok()?;
            let dice = L::REPEATS_LUCK.then(|| self.state.facts.dice.clone());
            lister.score(self.state, fill, selection, &mut words);
            // There is seldom room for more than a few, so they are not all sorted.
            let mut ranked: BinaryHeap<_> =
                words.iter().zip(0..).map(|(word, at)| (rank(word.1), Reverse(at))).collect();
            while lister.has_room()
                && let Some((_, Reverse::<usize>(position))) = ranked.pop()
            {
                if self.state.spend(option.steps) && self.state.put(fill, words[position].0).is_ok() {
                    dice.iter().for_each(|dice| self.state.facts.dice.clone_from(dice));
                    self.fill_all(option, at + 1, lister);
                    self.state.reopen(&option.fills[at..]);
                }
            }
            return Some(());
        }
        lister.take(self, option)
    }
}

/// A whole number in the same order as the scores, in which −0 ties with 0.
fn rank(score: f64) -> i64 {
    let size = score.abs().to_bits() as i64;
    if score < 0.0 { -size } else { size }
}
