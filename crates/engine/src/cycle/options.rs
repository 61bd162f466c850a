//! Weighing options: filling their sockets and adding up their inclinations.

use dramaturg_world::{Spot, bnumber};

use super::Run;
use crate::cycle::Schedule;
use crate::cycle::{Observer, Probe};
use crate::facts::{Plan, Sentence};
use crate::program::{FillCode, Filling, OptionCode, OptionsCode, Program, Target};
use crate::raw::{FATE, NONE, Raw, TRUE, float, wide};
use crate::script::{Selection, TermCode};
use crate::script::{State, register};
use crate::watch::{Note, Withdrawal};

/// An option that was settled on.
#[derive(Clone, Copy)]
pub(crate) struct Taken {
    pub(crate) option: usize,
    /// `None` for `option nothing`. It is not yet due at any time.
    pub(crate) plan: Option<Plan>,
}

/// The option with the highest inclination so far.
pub(crate) struct Best {
    pub(crate) inclination: f32,
    pub(crate) pick: Option<Taken>,
}

impl Default for Best {
    fn default() -> Self {
        Self { inclination: f32::NEG_INFINITY, pick: None }
    }
}

/// The steps of building a sentence that are the same whoever decides.
pub(crate) trait Drafter {
    /// Evaluates an option's `when`.
    fn is_open(&mut self, option: &OptionCode) -> Result<(), Withdrawal>;
    /// Starts an option's sentence, with every socket open.
    fn start_draft(&mut self, option: &OptionCode);
    /// Puts a word in, or says why it cannot go there.
    fn put(&mut self, fill: &FillCode, word: Raw) -> Result<(), Withdrawal>;
    /// Opens the places that these steps fill.
    fn reopen(&mut self, fills: &[FillCode]);
    /// The last checks on a sentence whose steps are done.
    fn finish_draft(&mut self, option: &OptionCode, heeds_cooldown: bool) -> Result<(), Withdrawal>;
    /// The finished sentence.
    fn taken(&self, option: &OptionCode, cause: Raw) -> Taken;
    /// The same. A plan is large, so it is written where it is to lie.
    fn take_into(&self, option: &OptionCode, cause: Raw, pick: &mut Option<Taken>);
    /// Adds the acceptable words of a `choose` to `words`, each with a score of 0.
    fn gather(&mut self, fill: &FillCode, selection: &Selection, words: &mut Vec<(Raw, f64)>)
    -> Result<(), Withdrawal>;
}

impl Drafter for State {
    #[inline(always)]
    fn is_open(&mut self, option: &OptionCode) -> Result<(), Withdrawal> {
        match option.when.get(self) {
            TRUE => Ok(()),
            NONE => Err(Withdrawal::None(option.spot)),
            _ => Err(Withdrawal::Condition),
        }
    }

    #[inline]
    fn start_draft(&mut self, option: &OptionCode) {
        self.machine.registers[register::PLAN_VERB] = if let Target::Verb(verb) = option.target { verb } else { NONE };
        self.machine.registers.range_mut(register::CHOSEN, dramaturg_world::limits::SOCKETS).fill(NONE);
    }

    #[inline(always)]
    fn put(&mut self, fill: &FillCode, word: Raw) -> Result<(), Withdrawal> {
        let word = if fill.takes_any { word } else { self.keep(&fill.ty, word) };
        if word == NONE {
            return Err(Withdrawal::None(fill.spot));
        }
        if !fill.takes_any && !self.facts.may_fill(&fill.ty, word) {
            return Err(Withdrawal::OutOfTheStory(fill.spot));
        }
        fill.registers.into_iter().for_each(|at| self.machine.registers[at] = word);
        Ok(())
    }

    fn reopen(&mut self, fills: &[FillCode]) {
        fills.iter().flat_map(|fill| fill.registers).for_each(|at| self.machine.registers[at] = NONE);
    }

    #[inline(always)]
    fn finish_draft(&mut self, option: &OptionCode, heeds_cooldown: bool) -> Result<(), Withdrawal> {
        if option.is_plain { Ok(()) } else { self.check_draft(option, heeds_cooldown) }
    }

    #[inline(always)]
    fn taken(&self, option: &OptionCode, cause: Raw) -> Taken {
        let mut pick = None;
        self.take_into(option, cause, &mut pick);
        pick.unwrap_or(Taken { option: option.number, plan: None })
    }

    #[inline(always)]
    fn take_into(&self, option: &OptionCode, cause: Raw, pick: &mut Option<Taken>) {
        let taken = pick.insert(Taken { option: option.number, plan: None });
        if let Some(draft) = self.draft() {
            let plan = taken.plan.insert(Plan::new(draft.subject, draft.verb, &[], 0, cause));
            // The open places past the last socket come along, as copying a fixed length is quicker.
            plan.words
                .copy_from_slice(self.machine.registers.range(register::CHOSEN, dramaturg_world::limits::SOCKETS));
            plan.word_count = draft.words.len() as u8;
        }
    }

    #[inline]
    fn gather(
        &mut self,
        fill: &FillCode,
        selection: &Selection,
        words: &mut Vec<(Raw, f64)>,
    ) -> Result<(), Withdrawal> {
        if let Some(members) = selection.fixed_members(self) {
            words.extend(members.iter().map(|&word| (word, 0.0)));
            return Ok(());
        }
        let found = selection.for_each(self, |state, word| {
            if fill.takes_any || state.facts.may_fill(&fill.ty, word) {
                words.push((word, 0.0));
            }
        });
        found.ok_or(Withdrawal::None(fill.spot))
    }
}

impl State {
    fn check_draft(&mut self, option: &OptionCode, heeds_cooldown: bool) -> Result<(), Withdrawal> {
        if let Target::Perform(sentence) = &option.target {
            let sentence = sentence.get(self);
            let deed =
                self.facts.heap.sentence(sentence).map(Sentence::to_owned).ok_or(Withdrawal::None(option.spot))?;
            let deed = deed.borrow();
            if deed.subject != self.machine.registers[register::ME] || !self.facts.may_plan(deed) {
                return Err(Withdrawal::NotPerformable);
            }
            self.machine.registers[register::PLAN_VERB] = deed.verb;
            self.machine.registers.range_mut(register::CHOSEN, deed.words.len()).copy_from_slice(deed.words);
        }
        let verb = self.world().verbs.get(self.machine.registers[register::PLAN_VERB] as usize);
        let cooldown = verb.map_or(0, |verb| verb.cooldown);
        if heeds_cooldown
            && cooldown > 0
            && self.draft().is_some_and(|draft| self.facts.is_cooling_down(draft, cooldown))
        {
            return Err(Withdrawal::Cooldown);
        }
        Ok(())
    }
}

impl<S: Schedule, O: Observer> Run<'_, S, O> {
    /// Weighs the options of a role or initiative for `me`, against the best so far.
    pub(crate) fn weigh(&mut self, body: &OptionsCode, cause: Raw, best: &mut Best) {
        for option in &body.options {
            self.note(Note::Considers { option: option.number });
            // Most are withdrawn here, where an observer's code is specialised for the reason.
            if let Err(reason) = self.state.is_open(option) {
                self.note(Note::Withdrawn { option: option.number, reason });
                continue;
            }
            match self.inclination(option) {
                Ok(inclination) => {
                    self.note(Note::Weighed { option: option.number, inclination });
                    if inclination > best.inclination {
                        best.inclination = inclination;
                        self.state.take_into(option, cause, &mut best.pick);
                    }
                }
                Err(reason) => self.note(Note::Withdrawn { option: option.number, reason }),
            }
        }
    }

    #[inline(always)]
    fn inclination(&mut self, option: &OptionCode) -> Result<f32, Withdrawal> {
        self.state.start_draft(option);
        self.fill(option, 0)?;
        self.add_up(option)
    }

    /// The inclination of an option whose sentence is finished.
    #[inline(always)]
    pub(crate) fn add_up(&mut self, option: &OptionCode) -> Result<f32, Withdrawal> {
        let (program, observer) = (self.program, &mut *self.observer);
        let mut tally = Tally { program, observer, option: option.number, total: None };
        tally.add(self.state, &option.terms, false).map_err(Withdrawal::None)?;
        let planned = program.verbs.get(self.state.machine.registers[register::PLAN_VERB] as usize);
        if let Some(leanings) = planned.and_then(|verb| verb.leanings.as_ref())
            && self.state.machine.registers[register::ME] != FATE
        {
            let added = leanings.run(self.state, &[], |terms, state| tally.add(state, terms, true));
            added.unwrap_or(Ok(())).map_err(Withdrawal::None)?;
        }
        Ok(tally.total.unwrap_or(0.0))
    }

    /// Does an option's steps from this one on, with the most desirable words.
    #[inline(always)]
    fn fill(&mut self, option: &OptionCode, first: usize) -> Result<(), Withdrawal> {
        for (at, fill) in (first..).zip(&option.fills[first..]) {
            match &fill.how {
                Filling::Word(word) | Filling::Ask { fallback: word, .. } => {
                    let word = word.get(self.state);
                    self.state.put(fill, word)?;
                }
                Filling::Choose { words, .. } => {
                    let start = self.flow.candidates.len();
                    let outcome = self.choose(option, at, words, start);
                    self.flow.candidates.truncate(start);
                    return outcome;
                }
            }
        }
        self.state.finish_draft(option, true)
    }

    /// Does a `choose` and the steps after it. Its candidates go from `start` on.
    #[inline(never)]
    fn choose(&mut self, option: &OptionCode, at: usize, words: &Selection, start: usize) -> Result<(), Withdrawal> {
        let at_once = if O::WANTS_EVERY_REACTOR { None } else { words.scores_at_once(self.state) };
        let best = match &at_once {
            Some(scores) => scores.best(),
            None => self.score_words(option, at, words, start)?,
        };
        let first_try = self.try_word(option, at, best);
        if first_try.is_ok() || !S::POLICY.goes_back_on_words {
            return first_try;
        }
        self.flow.candidates.extend(at_once.iter().flat_map(|scores| scores.each()));
        // The sort is stable, so the word that was just tried comes first. Adding 0 makes −0 tie with 0.
        let rank = |score: f64| if score.is_nan() { f64::NEG_INFINITY } else { score + 0.0 };
        self.flow.candidates[start..].sort_by(|a, b| rank(b.1).total_cmp(&rank(a.1)));
        for position in start + 1..self.flow.candidates.len() {
            let (word, score) = self.flow.candidates[position];
            if !score.is_nan() && self.state.spend(option.steps) && self.try_word(option, at, word).is_ok() {
                return Ok(());
            }
        }
        first_try
    }

    /// Puts the acceptable words among the candidates, with their scores, and gives the best.
    #[inline(always)]
    fn score_words(
        &mut self,
        option: &OptionCode,
        at: usize,
        words: &Selection,
        start: usize,
    ) -> Result<Raw, Withdrawal> {
        let fill = &option.fills[at];
        self.state.gather(fill, words, &mut self.flow.candidates)?;
        let (state, candidates) = (&mut *self.state, &mut self.flow.candidates[start..]);
        let mut best = (NONE, f64::NEG_INFINITY);
        for (word, kept) in candidates.iter_mut() {
            let score = words.score_of(state, *word);
            let note = Note::Scored { option: option.number, step: at, word: *word, score };
            self.observer.note(note, &mut Probe::new(self.program, state));
            // `none` is a NaN, and so never the best.
            *kept = wide(score);
            if *kept > best.1 {
                best = (*word, *kept);
            }
        }
        match best.0 {
            NONE if candidates.is_empty() => Err(Withdrawal::NoWord(fill.spot)),
            NONE => Err(Withdrawal::None(fill.spot)),
            word => Ok(word),
        }
    }

    #[inline]
    fn try_word(&mut self, option: &OptionCode, at: usize, word: Raw) -> Result<(), Withdrawal> {
        self.state.put(&option.fills[at], word)?;
        let outcome = self.fill(option, at + 1);
        self.note(Note::Tried { option: option.number, step: at, word, failure: outcome.err() });
        if outcome.is_err() {
            self.state.reopen(&option.fills[at..]);
        }
        outcome
    }
}

/// An option's inclination as it is added up.
struct Tally<'a, O> {
    program: &'a Program,
    observer: &'a mut O,
    option: usize,
    total: Option<f32>,
}

impl<O: Observer> Tally<'_, O> {
    /// The error is the spot of a line that gave `none`.
    #[inline(always)]
    fn add(&mut self, state: &mut State, terms: &[TermCode], from_verb: bool) -> Result<(), Spot> {
        for (line, term) in terms.iter().enumerate() {
            let applies = term.when.get(state);
            let amount = (applies == TRUE).then(|| term.amount.get(state));
            self.observer.note(
                Note::Term { option: self.option, from_verb, line, amount },
                &mut Probe::new(self.program, state),
            );
            match amount {
                None if applies == NONE => state.met_none(term.spot),
                None => {}
                Some(NONE) => return Err(term.spot),
                Some(amount) => {
                    self.total = Some(self.total.map_or(float(amount), |total| bnumber::add(total, float(amount))))
                }
            }
        }
        Ok(())
    }
}
