//! Every deed that an option can come to, as a schemer thinks of them.

use crate::cycle::{Drafter, Observer, Run, Taken};
use crate::program::{FillCode, OptionCode};
use crate::raw::{Raw, wide};
use crate::script::{Selection, State};
use crate::standard::Standard;
use crate::standard::ways::Lister;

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
        let mut deeds = Deeds { cause, all: Vec::new() };
        let Run { program, state, flow, schedule, .. } = self;
        if state.spend(option.steps) && state.is_open(option).is_ok() {
            state.start_draft(option);
            // Nobody is to watch what she only thinks of.
            Run { program, state, flow, schedule: &mut **schedule, observer: &mut () }.fill_all(option, 0, &mut deeds);
        }
        deeds.all
    }
}

struct Deeds {
    cause: Raw,
    all: Vec<Deed>,
}

impl Lister for Deeds {
    const REPEATS_LUCK: bool = false;

    fn score(&self, state: &mut State, _: &FillCode, selection: &Selection, words: &mut Vec<(Raw, f64)>) {
        words.iter_mut().for_each(|(word, score)| *score = wide(selection.score_of(state, *word)));
        words.retain(|(_, score)| !score.is_nan());
    }

    fn has_room(&self) -> bool {
        self.all.len() < DEEDS
    }

    fn take(&mut self, run: &mut Run<Standard, ()>, option: &OptionCode) -> Option<()> {
        run.state.finish_draft(option, true).ok()?;
        let inclination = run.add_up(option).ok()?;
        self.all.push(Deed { taken: run.state.taken(option, self.cause), inclination });
        Some(())
    }
}
