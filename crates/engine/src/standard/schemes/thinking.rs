//! Before a free actor's turn: she judges how her last step went, and finds a scheme where she has none.

use std::sync::Arc;

use super::beliefs::{false_beliefs, guessed, misplace_props};
use super::imagining::{Imagination, Imagined, Move};
use super::search::{Search, cost_of, cost_of_a_copy, progress};
use super::sketch::Sketch;
use crate::collections::Set;
use crate::cycle::{Observer, Probe, Run};
use crate::data::Control;
use crate::facts::{Begun, Pursuit, Step};
use crate::raw::{FALSE, NONE, NOWHERE, Raw};
use crate::script::State;
use crate::standard::Standard;
use crate::watch::{ExpectedStep, Note, Outcome, Reasoning, StepFailure};

/// Minutes for which a want rests when no scheme is found.
const REST: u32 = 30;
/// Minutes before she will try a step that failed her again, or one that she only tired of waiting for.
const SHUNNED_FOR: u32 = 60;
pub(super) const PATIENCE: u32 = 15;
/// The stages that she thinks of going to for what she might find there, nearest first.
const STAGES: usize = 24;

impl<O: Observer> Run<'_, Standard, O> {
    /// Whether an actor would look at her wants in a turn that started now.
    pub(in crate::standard) fn is_free_to_scheme(&self, actor: Raw) -> bool {
        let (facts, control) = (&self.state.facts, self.flow.control(actor));
        // In company a stand-in always has replies waiting, so she passes them over every other minute.
        let is_unasked = || self.flow.players.get(&actor).is_none_or(|player| player.replies.is_empty());
        let cast = facts.cast.actor(actor);
        !facts.drama.pursuits_of(actor).is_empty()
            && (control == Control::Engine
                || (control == Control::Auto && (is_unasked() || facts.now.is_multiple_of(2))))
            && facts.plans.of(actor).is_empty()
            && cast.is_able()
            && cast.occupied_until <= facts.now
            && cast.location != NOWHERE
    }

    /// Gives false if the host's budget has interrupted her. She then goes on with the wants that she has not considered.
    pub(in crate::standard) fn think(&mut self, actor: Raw) -> bool {
        if !self.is_free_to_scheme(actor) {
            return true;
        }
        let mut best = 0.0;
        for (at, inclination) in self.urges(actor) {
            if inclination <= best {
                break;
            }
            let want = self.pursuit(actor, at).want;
            if !self.schedule.considered.contains(&(actor, want)) {
                self.schedule.considered.push((actor, want));
                self.schedule.search = self.reconsider(actor, at, inclination);
                if self.tick() || !self.go_on_searching() {
                    return false;
                }
            }
            let pursuit = self.pursuit(actor, at);
            if pursuit.begun.is_none() && !pursuit.scheme.is_empty() && pursuit.waiting_since.is_none() {
                best = f32::max(best, inclination - pursuit.cost);
            }
        }
        true
    }

    /// The positions of an actor's pursuits that are not met, each with how much it matters, the most first.
    pub(super) fn urges(&mut self, actor: Raw) -> Vec<(usize, f32)> {
        let (program, dice, mut urges) = (self.program, self.state.facts.dice.clone(), Vec::new());
        for at in 0..self.state.facts.drama.pursuits_of(actor).len() {
            let pursuit = self.pursuit(actor, at);
            let (want, is_resting) = (
                &program.wants[pursuit.want as usize],
                pursuit.rest.is_some_and(|(_, until)| self.state.facts.now < until),
            );
            if !is_resting && want.until(program, self.state, actor) == FALSE {
                urges.extend(want.inclination(self.state).map(|inclination| (at, inclination)));
            }
        }
        // This may be done several times in a turn, so it must not use up her luck.
        self.state.facts.dice = dice;
        urges.sort_by(|a, b| b.1.total_cmp(&a.1));
        urges
    }

    pub(super) fn pursuit(&self, actor: Raw, at: usize) -> &Pursuit {
        &self.state.facts.drama.pursuits_of(actor)[at]
    }

    pub(super) fn pursuit_mut(&mut self, actor: Raw, at: usize) -> &mut Pursuit {
        &mut self.state.facts.drama.pursuits_mut(actor)[at]
    }

    /// Brings a pursuit up to date. Gives a search, if she needs a new scheme.
    fn reconsider(&mut self, actor: Raw, at: usize, inclination: f32) -> Option<Arc<Search>> {
        let (now, mut last_deed) = (self.state.facts.now, NONE);
        if let Some(begun) = self.pursuit(actor, at).begun.clone() {
            if now < begun.minute + PATIENCE && self.is_still_talked_over(actor, &begun) {
                return None;
            }
            let went_well = self.went_as_expected(&begun);
            let pursuit = self.pursuit_mut(actor, at);
            pursuit.begun = None;
            pursuit.is_in_doubt |= !went_well;
            if begun.page == NONE {
                self.give_up_step(actor, at, begun.step.deed, StepFailure::Stopped);
            } else if pursuit.scheme.is_empty() {
                self.give_up_step(actor, at, begun.step.deed, StepFailure::InVain);
            } else if !went_well {
                last_deed = begun.step.deed;
            }
        }
        if !self.pursuit(actor, at).scheme.is_empty()
            && !self.pursuit(actor, at).is_in_doubt
            && self.is_feasible(actor, at)
        {
            return None;
        }
        let stages = self.stages_in_mind(actor);
        let mut mind = guessed(self.state, actor, &stages);
        misplace_props(&mut mind);
        self.flow.pace.charge(3 * cost_of_a_copy(&mind));
        if !self.pursuit(actor, at).scheme.is_empty() && self.go_over(at, mind.clone(), inclination) {
            return None;
        }
        let pursuit = self.pursuit_mut(actor, at);
        (pursuit.is_in_doubt, pursuit.waiting_since, pursuit.rest) = (false, None, None);
        pursuit.scheme.clear();
        pursuit.failures.retain(|&(_, until)| now < until);
        let want = pursuit.want;
        if last_deed != NONE {
            self.give_up_step(actor, at, last_deed, StepFailure::InVain);
        }
        let imagination = Imagination::new(self.state, self.schedule, actor);
        let mut search = Search::new(self.state, mind, imagination, want, inclination, stages);
        search.explained = O::WANTS_REASONS.then(Default::default);
        // Where she meant to go is open again.
        if self.wish_of(actor).is_some() {
            self.schedule.wishes.remove(&actor);
        }
        Some(Arc::new(search))
    }

    /// Drops her scheme, and has her leave a deed alone for a while.
    pub(super) fn give_up_step(&mut self, actor: Raw, at: usize, deed: Raw, reason: StepFailure) {
        let until = self.state.facts.now + if reason == StepFailure::WaitedInVain { PATIENCE } else { SHUNNED_FOR };
        let pursuit = self.pursuit_mut(actor, at);
        pursuit.scheme.clear();
        pursuit.waiting_since = None;
        pursuit.failures.push((deed, until));
        let want = pursuit.want;
        self.note(Note::StepFails { actor, want, deed, reason });
    }

    /// Whether anyone whom she expects to answer a deed, or who is with her, has yet to.
    fn is_still_talked_over(&self, actor: Raw, begun: &Begun) -> bool {
        let facts = &self.state.facts;
        let follows = |cause: Raw| {
            let causes =
                std::iter::successors(Some(cause), |&page| Some(facts.history.pages.get(page as usize)?.cause));
            causes.take_while(|&page| page != NONE && page >= begun.page).last() == Some(begun.page)
        };
        let expected = begun.step.replies.iter().filter_map(|&reply| Some(facts.heap.sentence(reply)?.subject));
        let addressed =
            facts.history.pages.get(begun.page as usize).map(|deed| deed.object).filter(|&object| object != NONE);
        expected.chain(addressed).filter(|&other| other != actor).any(|other| {
            let offers = self.flow.players.get(&other).into_iter().flat_map(|player| &player.replies);
            facts.plans.of(other).iter().map(|plan| plan.cause).chain(offers.map(|offer| offer.cause)).any(follows)
        })
    }

    fn went_as_expected(&self, begun: &Begun) -> bool {
        let (facts, history) = (&self.state.facts, &self.state.facts.history);
        let since = history.pages.iter_from((begun.page as usize).min(history.pages.len()));
        let mut replies = begun.step.replies.iter().filter_map(|&reply| facts.heap.sentence(reply));
        replies.all(|reply| since.clone().any(|event| facts.fits(history.sentence_of(event), reply)))
    }

    /// Where she stands, and then the nearest stages that she would go to.
    pub(super) fn stages_in_mind(&mut self, actor: Raw) -> Vec<Raw> {
        let here = self.state.facts.cast.location(actor);
        let haunts = if self.state.facts.cast.actor(actor).dont_move_me { Vec::new() } else { self.haunts(actor) };
        let timed = haunts
            .into_iter()
            .filter(|&stage| stage != here)
            .filter_map(|stage| Some((self.journey(actor, stage)?, stage)));
        let mut timed: Vec<_> = timed.collect();
        timed.sort_unstable();
        [here].into_iter().chain(timed.into_iter().take(STAGES).map(|(_, stage)| stage)).collect()
    }

    /// The minutes that it would take an actor to get to a stage, if he can and would go there.
    pub(super) fn journey(&mut self, actor: Raw, stage: Raw) -> Option<u32> {
        let traveller = *self.state.facts.cast.actor(actor);
        if stage == traveller.location {
            return self.bound_to(actor).is_none_or(|place| place == stage).then_some(0);
        }
        let is_open = |stage: Raw| self.state.facts.cast.stages[stage as usize].door_open;
        let may_go = !traveller.dont_move_me
            && is_open(traveller.location)
            && is_open(stage)
            && self.bound_to(actor).is_none_or(|place| place == stage);
        (may_go && self.would_go(actor, stage)).then_some(())?;
        self.schedule
            .atlas
            .route(self.state, traveller.location, stage)
            .map(|route| route.minutes.saturating_add(route.legs))
    }

    /// Imagines the scheme in hand again. Gives whether it still works.
    fn go_over(&mut self, at: usize, mut mind: State, inclination: f32) -> bool {
        let (program, actor) = (self.program, mind.machine.imaginer);
        let mut imagination = Imagination::new(self.state, self.schedule, actor);
        let Pursuit { want, ref scheme, .. } = *self.pursuit(actor, at);
        let (code, mut path, mut cost) = (&program.wants[want as usize], Vec::new(), 0.0);
        for step in scheme.iter().map(|step| as_move(self.state, step)) {
            let (start, is_there) = (mind.facts.now, mind.facts.cast.location(actor) == step.stage);
            let would_go = imagination.run(program, &mut mind, |run| run.journey(actor, step.stage)).is_some();
            let arrives = would_go && (is_there || imagination.travel(program, &mut mind, step.stage));
            let Some(done) = arrives.then(|| imagination.act(program, &mut mind, code, &step)).flatten() else { break };
            cost += cost_of(&done, mind.facts.now - start);
            path.push(done);
            if progress(program, code, &mut mind, actor).0 && cost < inclination && mind.machine.runaway.is_none() {
                let reasoning =
                    blank(actor, want, inclination, Outcome::Confirmed(inclination - cost), imagination.events);
                self.pursuit_mut(actor, at).is_in_doubt = false;
                self.adopt(at, &path, cost, reasoning, None);
                return true;
            }
        }
        false
    }

    /// Goes on with the search, if there is one, and takes its scheme. Gives false if the host's budget interrupts it.
    ///
    /// It works on the story as it was when it began. What the host does meanwhile can only put the
    /// scheme in doubt, just as it would afterwards, so a search takes no tick.
    pub(in crate::standard) fn go_on_searching(&mut self) -> bool {
        let Some(mut shared) = self.schedule.search.take() else { return true };
        let search = Arc::make_mut(&mut shared);
        let outcome = loop {
            let before = search.work();
            let outcome = search.go_on(self.program);
            self.flow.pace.charge(search.work() - before);
            if let Some(outcome) = outcome {
                break outcome;
            } else if self.must_pause() {
                self.schedule.search = Some(shared);
                return false;
            }
        };
        let (actor, now) = (search.imagination.me, self.state.facts.now);
        let pursuits = self.state.facts.drama.pursuits_of(actor);
        let at = pursuits.partition_point(|pursuit| pursuit.want < search.want);
        let (path, cost) = search.best.take().unwrap_or_default();
        if path.is_empty() {
            self.pursuit_mut(actor, at).rest(now, REST);
        }
        let reasoning = blank(actor, search.want, search.inclination, outcome, search.imagination.events);
        self.adopt(at, &path, cost, reasoning, Some(search));
        true
    }

    fn adopt(&mut self, at: usize, path: &[Imagined], cost: f32, mut reasoning: Reasoning, search: Option<&Search>) {
        let (actor, state) = (reasoning.actor, &mut *self.state);
        let mut value = |sketch: Option<&Sketch>| sketch.map_or(NONE, |sketch| sketch.value_in(state));
        let step = |Imagined { step, replies, .. }: &Imagined| Step {
            stage: step.stage,
            deed: value(step.deed.as_ref()),
            answers: step.answers.iter().map(|answer| value(answer.as_ref())).collect(),
            replies: replies.iter().map(|reply| value(Some(reply))).filter(|&reply| reply != NONE).collect(),
        };
        let scheme = path.iter().map(step).collect();
        let pursuit = self.pursuit_mut(actor, at);
        (pursuit.scheme, pursuit.cost) = (scheme, cost);
        if O::WANTS_REASONS {
            explain(self.state, path, search, &mut reasoning);
        }
        self.observer.reasoned(&reasoning, &mut Probe::new(self.program, self.state));
    }
}

pub(super) fn as_move(state: &State, step: &Step) -> Move {
    let sketch = |&sentence: &Raw| Sketch::of_value(&state.facts, sentence);
    Move {
        stage: step.stage,
        deed: sketch(&step.deed),
        option: None,
        answers: step.answers.iter().map(sketch).collect(),
    }
}

fn blank(actor: Raw, want: Raw, inclination: f32, outcome: Outcome, imagined: u32) -> Reasoning {
    let (steps, false_beliefs, tried, too_costly) = Default::default();
    Reasoning { actor, want, inclination, outcome, imagined, steps, false_beliefs, tried, too_costly }
}

/// Puts a scheme, and what was tried for it, into words.
fn explain(real: &State, path: &[Imagined], search: Option<&Search>, reasoning: &mut Reasoning) {
    let state = &mut real.clone();
    let mut plain = |sketches: &mut dyn Iterator<Item = &Sketch>| -> Vec<String> {
        sketches.map(|each| each.plain(state)).collect()
    };
    for Imagined { step, scruple, waits, replies, .. } in path {
        let (deed, replies) = (plain(&mut step.deed.iter()).pop(), plain(&mut replies.iter()));
        reasoning.steps.push(ExpectedStep { stage: step.stage, deed, scruple: *scruple, waits: *waits, replies });
    }
    let (tried, too_costly) = search.and_then(|search| search.explained.clone()).unwrap_or_default();
    for run in &tried {
        let deeds = plain(&mut run.iter().filter_map(|done| done.step.deed.as_ref()));
        reasoning.tried.push((deeds, plain(&mut run.last().into_iter().flat_map(|done| &done.replies))));
    }
    let costs = too_costly.iter().map(|(_, inclination)| *inclination);
    reasoning.too_costly = plain(&mut too_costly.iter().map(|(deed, _)| deed)).into_iter().zip(costs).collect();
    let repliers = path.iter().chain(tried.iter().flatten()).flat_map(|done| &done.replies).map(|reply| reply.subject);
    let people: Set<Raw> = repliers.filter(|&actor| actor != crate::raw::FATE).collect();
    reasoning.false_beliefs = false_beliefs(real, reasoning.actor, &Vec::from_iter(people));
}
