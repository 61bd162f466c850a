//! All that a script runs against.

use std::sync::Arc;

use dramaturg_world::{Name, Spot, Storyworld};

use super::memo::Memo;
use super::{Narrator, Registers, Texts, VerbScripts};
use crate::collections::Store;
use crate::dice::Dice;
use crate::facts::{Facts, Heap};
use crate::indexes::Indexes;
use crate::limits::{self, Excess};
use crate::raw::{FATE, NONE, Raw};

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) facts: Facts,
    /// The methods in `effects` keep them in step with the facts.
    pub(crate) indexes: Indexes,
    pub(crate) machine: Machine,
}

/// The evaluator's own working memory.
#[derive(Clone)]
pub(crate) struct Machine {
    /// For each verb, the scripts that others can call on.
    pub(crate) verbs: Arc<[VerbScripts]>,
    pub(crate) registers: Registers,
    /// Members of the collections being walked, and the registers of the calls under way.
    pub(crate) stack: Vec<Raw>,
    /// The lists that scripts have made and not kept. Each is its length, then its members.
    pub(super) scratch: Vec<Raw>,
    /// What is left of the present ration of script steps; below 0 once the story has run away.
    pub(crate) steps: i64,
    /// The rest of this minute's steps.
    pub(super) reserve: i64,
    /// The steps of a whole minute, for a cast of this size.
    pub(super) allowance: i64,
    /// What the storybooks and the transcript take.
    pub(crate) narrated_bytes: usize,
    pub(crate) narrator: Narrator,
    pub(crate) memo: Memo,
    /// The actor in whose imagination this story is, or Fate for the real one.
    pub(crate) imaginer: Raw,
    /// The props that the consequences under way have moved.
    pub(crate) moved_props: Vec<Raw>,
    pub(super) depth: u32,
    /// The steps that a profile has put down to lines so far.
    pub(super) charged: i64,
    pub(crate) runaway: Option<Overrun>,
    /// Statements that met `none`, gathered only while an observer wants them.
    pub(crate) nones: Vec<Spot>,
    pub(crate) gathers_nones: bool,
}

/// A limit that was exceeded, and the innermost function or procedure that was running.
#[derive(Clone, Debug)]
pub(crate) struct Overrun {
    pub(crate) excess: Excess,
    pub(crate) script: Option<Name>,
    /// For a story that was saved after it was stopped: what the host was told then.
    pub(crate) told: Option<String>,
}

/// Marks a list as scratch; the other bits are its position.
pub(super) const SCRATCH: Raw = 1 << 31;

impl Machine {
    /// The members of a list, whether it is kept or scratch.
    #[inline]
    pub(super) fn members<'a>(scratch: &'a [Raw], heap: &'a Heap, list: Raw) -> Option<&'a [Raw]> {
        if list & SCRATCH == 0 {
            return heap.list(list);
        }
        let (&length, rest) = scratch.get((list & !SCRATCH) as usize..)?.split_first()?;
        rest.get(..length as usize)
    }
}

impl State {
    pub(crate) fn new(facts: Facts, verbs: Arc<[VerbScripts]>, texts: Texts) -> Self {
        let machine = Machine {
            verbs,
            registers: Registers::BLANK,
            stack: Vec::new(),
            scratch: Vec::new(),
            steps: 0,
            reserve: limits::steps(facts.cast.actors.len()),
            allowance: limits::steps(facts.cast.actors.len()),
            narrated_bytes: 0,
            narrator: Narrator::new(Arc::new(texts)),
            memo: Memo::default(),
            imaginer: FATE,
            moved_props: Vec::new(),
            depth: 0,
            charged: 0,
            runaway: None,
            nones: Vec::new(),
            gathers_nones: false,
        };
        let mut state = Self { indexes: Indexes::of(&facts), facts, machine };
        state.reindex();
        state
    }

    /// Brings carried props to their carriers, and works the indexes out afresh.
    pub(crate) fn reindex(&mut self) {
        let cast = &mut self.facts.cast;
        for at in (0..cast.props.len()).filter(|_| self.facts.layout.policy.keeps_stages_current) {
            if cast.props[at].carried {
                cast.props[at].location = cast.location(cast.props[at].owner);
            }
        }
        self.indexes = Indexes::of(&self.facts);
        self.fit_steps_to_cast();
    }

    /// Goes back to an earlier copy of itself, but for what is left of its steps.
    #[inline]
    pub(crate) fn roll_back(&mut self, mark: &Self) {
        self.facts.roll_back(&mark.facts);
        self.indexes.roll_back(&mark.indexes);
        self.leave_event(NONE);
    }

    /// Goes back to the state that its story started in, with another seed.
    pub(crate) fn restart(&mut self, start: &Self, seed: u64) {
        let protagonist = self.facts.drama.protagonist;
        self.roll_back(start);
        (self.facts.seed, self.facts.dice, self.facts.drama.protagonist) = (seed, Dice::new(seed), protagonist);
        let machine = &mut self.machine;
        machine.allowance = start.machine.allowance;
        (machine.steps, machine.runaway, machine.narrated_bytes) = (machine.steps.max(0), None, 0);
        self.renew_steps();
    }

    #[inline]
    pub(crate) fn world(&self) -> &Storyworld {
        self.facts.world()
    }

    /// Notes that a statement or its condition met `none`.
    #[cold]
    pub(crate) fn met_none(&mut self, spot: Spot) {
        if self.machine.gathers_nones && self.machine.nones.len() < limits::WAITING {
            self.machine.nones.push(spot);
        }
    }
}
