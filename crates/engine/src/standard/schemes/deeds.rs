//! Every deed that an option can come to, where weighing takes only the most desirable.

use crate::cycle::{Drafter, Observer, Run, Taken};
use crate::program::{Filling, OptionCode};
use crate::raw::{Raw, wide};
use crate::standard::Standard;

/// The most deeds of one option that are thought of, the most desirable words first.
const DEEDS: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Deed {
    pub(super) taken: Taken,
    pub(super) inclination: f32,
}

impl<O: Observer> Run<'_, Standard, O> {
    /// The `let`s of the option's site have to be in their registers.
    pub(super) fn deeds_of(&mut self, option: &OptionCode, cause: Raw) -> Vec<Deed> {
        let mut deeds = Vec::new();
        let Run { program, state, flow, schedule, .. } = self;
        if state.spend(option.steps) && state.is_open(option).is_ok() {
            state.start_draft(option);
            // Nobody is to watch what she only thinks of.
            Run { program, state, flow, schedule: &mut **schedule, observer: &mut () }
                .list(option, 0, cause, &mut deeds);
        }
        deeds
    }
}

impl Run<'_, Standard, ()> {
    fn list(&mut self, option: &OptionCode, first: usize, cause: Raw, deeds: &mut Vec<Deed>) -> Option<()> {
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
            // Adding 0 makes −0 tie with 0.
            words.iter_mut().for_each(|(word, score)| *score = wide(selection.score_of(self.state, *word)) + 0.0);
            words.retain(|(_, score)| !score.is_nan());
            words.sort_by(|a, b| b.1.total_cmp(&a.1));
            for (word, _) in words {
                if deeds.len() < DEEDS && self.state.spend(option.steps) && self.state.put(fill, word).is_ok() {
                    self.list(option, at + 1, cause, deeds);
                    self.state.reopen(&option.fills[at..]);
                }
            }
            return Some(());
        }
        self.state.finish_draft(option, true).ok()?;
        let inclination = self.add_up(option).ok()?;
        deeds.push(Deed { taken: self.state.taken(option, cause), inclination });
        Some(())
    }
}
