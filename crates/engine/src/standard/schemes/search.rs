//! The search for a scheme: breadth first, a step at a time, so that it can be paused.

use std::collections::VecDeque;

use super::imagining::{Imagination, Imagined, Move, is_worth_waiting_for, knows_words};
use super::novelty::{Novelty, Seen};
use super::sketch::Sketch;
use super::{EXPECTED_WAIT, MINUTE_COST, STEP_COST};
use crate::facts::Plan;
use crate::limits;
use crate::program::{Program, WantCode};
use crate::raw::{NONE, PROP_THING, Raw, TRUE};
use crate::script::State;
use crate::standard::readiness::actor_in;
use crate::watch::Outcome;

/// Once she has imagined so many events, she stops looking for a better scheme than one that she has.
const ENOUGH_TO_COMPARE: u32 = 40;
/// Likewise, she stops going on from steps that brought nothing new.
const ENOUGH_WITHOUT_NEWS: u32 = 60;
/// What an imagined event costs besides its scripts, in copying and comparing, as steps.
const EVENT_STEPS: i64 = 300;
/// Failures that are kept for an explanation.
const EXPLAINED: usize = 30;

/// A run of steps, and the story after it.
#[derive(Clone)]
struct Node {
    state: State,
    path: Vec<Imagined>,
    cost: f32,
}

/// A step that is yet to be imagined, with the least that the scheme will cost with it.
#[derive(Clone)]
struct Candidate {
    step: Move,
    cost: f32,
}

/// The node whose steps are being tried.
#[derive(Clone)]
struct Expansion {
    node: Node,
    /// Those on one stage stand together.
    candidates: VecDeque<Candidate>,
    /// The story once she has gone to the stage of the present ones, unless she cannot get there.
    arrival: Option<(Raw, Option<State>)>,
    /// A copy of that to try a step in, and to roll back.
    scratch: Option<State>,
}

#[derive(Clone)]
pub(crate) struct Search {
    pub(super) want: Raw,
    pub(super) inclination: f32,
    pub(super) imagination: Imagination,
    /// Those that she might go to, in order.
    stages: Vec<Raw>,
    failures: Vec<Sketch>,
    seen: Seen,
    /// The nodes that brought something new, and the others.
    queues: [VecDeque<Node>; 2],
    expansion: Option<Expansion>,
    steps_left: i64,
    /// What copying the story has cost, as steps.
    copying: i64,
    /// The cheapest scheme so far, with its cost.
    pub(super) best: Option<(Vec<Imagined>, f32)>,
    /// Only if reasons are wanted.
    pub(super) explained: Option<Explained>,
}

/// What was tried in vain, and the deeds that cost too much to try, with their inclinations.
type Explained = (Vec<Vec<Imagined>>, Vec<(Sketch, f32)>);

/// Roughly what it takes to make a copy of a story and drop it, as steps.
pub(super) fn cost_of_a_copy(state: &State) -> i64 {
    (500 + 40 * state.facts.cast.actors.len().min(200) + state.facts.history.pages.len()) as i64
}

/// What a step adds to a scheme's cost, given the minutes that it took.
pub(super) fn cost_of(done: &Imagined, minutes: u32) -> f32 {
    deeds_in(&done.step) as f32 * STEP_COST + minutes as f32 * MINUTE_COST - done.scruple
}

fn deeds_in(step: &Move) -> usize {
    usize::from(step.deed.is_some()) + step.answers.len()
}

impl Search {
    pub(super) fn new(
        real: &State,
        mind: State,
        imagination: Imagination,
        want: Raw,
        inclination: f32,
        stages: Vec<Raw>,
    ) -> Self {
        let failed = real.facts.drama.pursuit(imagination.me, want).into_iter().flat_map(|pursuit| &pursuit.failures);
        Self {
            want,
            inclination,
            stages,
            failures: failed.filter_map(|&(deed, _)| Sketch::of_value(&real.facts, deed)).collect(),
            imagination,
            seen: Seen::default(),
            queues: [VecDeque::from([Node { state: mind, path: Vec::new(), cost: 0.0 }]), VecDeque::new()],
            expansion: None,
            steps_left: limits::IMAGINED_STEPS,
            copying: 0,
            best: None,
            explained: None,
        }
    }

    /// What it has taken so far, in steps.
    pub(super) fn work(&self) -> i64 {
        limits::IMAGINED_STEPS - self.steps_left + EVENT_STEPS * i64::from(self.imagination.events) + self.copying
    }

    /// What a scheme has to cost less than.
    fn bound(&self) -> f32 {
        self.best.as_ref().map_or(self.inclination, |(_, cost)| *cost)
    }

    /// Imagines one more step. Gives the outcome once the search is over.
    pub(super) fn go_on(&mut self, program: &Program) -> Option<Outcome> {
        let (want, events) = (&program.wants[self.want as usize], self.imagination.events);
        let end =
            |otherwise| Some(self.best.as_ref().map_or(otherwise, |(_, cost)| Outcome::Found(self.inclination - cost)));
        if self.steps_left < 0 {
            return end(Outcome::Runaway);
        } else if events >= limits::IMAGINED_EVENTS {
            return end(Outcome::GaveUp);
        }
        if let Some(mut expansion) = self.expansion.take() {
            if let Some(candidate) = expansion.candidates.pop_front() {
                if candidate.cost < self.bound() {
                    self.copying += cost_of_a_copy(&expansion.node.state);
                    self.imagine(program, want, &mut expansion, candidate);
                }
                self.expansion = Some(expansion);
            }
            return None;
        }
        let is_settled = self.best.is_some() && events >= ENOUGH_TO_COMPARE;
        let may_go_on = [!is_settled, self.best.is_none() && events < ENOUGH_WITHOUT_NEWS];
        let Some(queue) = (0..2).find(|&at| may_go_on[at] && !self.queues[at].is_empty()) else {
            return end(Outcome::Nothing);
        };
        let mut node = self.queues[queue].pop_front()?;
        self.copying += 2 * cost_of_a_copy(&node.state);
        if node.cost + STEP_COST < self.bound() || node.path.is_empty() {
            self.lend_steps(&mut node.state);
            if node.path.is_empty() {
                let (is_met, goals) = progress(program, want, &mut node.state, self.imagination.me);
                if is_met {
                    return Some(Outcome::SeemsMet);
                }
                self.seen.start(goals);
            }
            let candidates = self.candidates(program, want, &mut node);
            self.take_back_steps(&node.state);
            self.expansion = Some(Expansion { node, candidates, arrival: None, scratch: None });
        }
        None
    }

    /// All the copies draw on one allowance of script steps.
    fn lend_steps(&self, state: &mut State) {
        state.allow_steps(self.steps_left);
    }

    fn take_back_steps(&mut self, state: &State) {
        self.steps_left = if state.machine.runaway.is_some() { -1 } else { state.steps_left() - 100 };
    }

    /// The steps that she could take next, on any stage.
    fn candidates(&mut self, program: &Program, want: &WantCode, node: &mut Node) -> VecDeque<Candidate> {
        let (me, state) = (self.imagination.me, &mut node.state);
        let (here, varies) = (state.facts.cast.location(me), want.goal_varies || want.option_varies.contains(&true));
        let mut found: Vec<(Candidate, u32, f32)> = Vec::new();
        let elsewhere = self.stages.iter().copied().filter(|&stage| stage != here && varies);
        for stage in [here].into_iter().chain(elsewhere.collect::<Vec<_>>()) {
            let Some(minutes) = self.imagination.run(program, state, |run| run.journey(me, stage)) else { continue };
            stand(state, me, stage);
            let is_met = if want.goal_varies && stage != here {
                want.until(program, state, me) == TRUE
            } else {
                want.enter(program, state, me);
                false
            };
            let mut deeds = Vec::new();
            for (at, option) in
                want.body(program).options.iter().enumerate().filter(|&(at, _)| stage == here || want.option_varies[at])
            {
                let listed = self.imagination.run(program, state, |run| run.deeds_of(option, NONE));
                deeds.extend(listed.into_iter().filter_map(|deed| Some((at, deed.taken.plan?, deed.inclination))));
            }
            stand(state, me, here);
            if is_met {
                let step = Move { stage, deed: None, option: None, answers: Vec::new() };
                found.push((Candidate { step, cost: node.cost + minutes as f32 * MINUTE_COST }, minutes, 0.0));
            }
            for (option, plan, inclination) in deeds {
                let place = if want.option_varies[option] { stage } else { place_for(state, &plan).unwrap_or(stage) };
                let Some((minutes, wait)) = self.time_for(program, state, &plan, place) else { continue };
                let deed = Sketch::of(&state.facts, plan.sentence(), self.imagination.real_pages);
                let cost = node.cost + STEP_COST + (minutes + wait) as f32 * MINUTE_COST - inclination.min(0.0);
                if let Some((_, costly)) =
                    self.explained.as_mut().filter(|_| cost >= self.inclination && node.path.is_empty())
                    && costly.len() < EXPLAINED
                    && !costly.iter().any(|(each, _)| *each == deed)
                {
                    costly.push((deed.clone(), inclination));
                }
                let step = Move { stage: place, deed: Some(deed), option: Some(option), answers: Vec::new() };
                match found.iter_mut().find(|(each, ..)| each.step.deed == step.deed) {
                    Some(same) if cost < same.0.cost => *same = (Candidate { step, cost }, minutes, inclination),
                    Some(_) => {}
                    None => found.push((Candidate { step, cost }, minutes, inclination)),
                }
            }
        }
        found.sort_by(|a, b| (a.1, a.0.step.stage).cmp(&(b.1, b.0.step.stage)).then(b.2.total_cmp(&a.2)));
        found.into_iter().map(|(candidate, ..)| candidate).collect()
    }

    /// The minutes of travel and of waiting before she could do a deed on a stage. `None` if she would not try.
    fn time_for(&mut self, program: &Program, state: &mut State, plan: &Plan, stage: Raw) -> Option<(u32, u32)> {
        let me = self.imagination.me;
        if !knows_words(state, me, plan)
            || self.failures.iter().any(|failed| failed.describes(&state.facts, plan.sentence()))
        {
            return None;
        }
        self.imagination.run(program, state, |run| {
            let wait = match run.conditions(plan, stage) {
                Ok(()) => 0,
                Err(reason) => is_worth_waiting_for(reason).then_some(EXPECTED_WAIT)?,
            };
            Some((run.journey(me, stage)?, wait))
        })
    }

    fn imagine(
        &mut self,
        program: &Program,
        want: &WantCode,
        expansion: &mut Expansion,
        candidate: Candidate,
    ) -> Option<()> {
        let (me, stage, node) = (self.imagination.me, candidate.step.stage, &expansion.node);
        let is_here = stage == node.state.facts.cast.location(me);
        if expansion.arrival.as_ref().is_none_or(|(last, _)| *last != stage) {
            let arrived = (!is_here).then(|| node.state.clone()).and_then(|mut state| {
                self.lend_steps(&mut state);
                let arrives = self.imagination.travel(program, &mut state, stage);
                self.take_back_steps(&state);
                arrives.then_some(state)
            });
            (expansion.arrival, expansion.scratch) = (Some((stage, arrived)), None);
        }
        let base = if is_here { &node.state } else { expansion.arrival.as_ref()?.1.as_ref()? };
        let state = match &mut expansion.scratch {
            Some(state) => {
                state.roll_back(base);
                state
            }
            empty => empty.insert(base.clone()),
        };
        self.lend_steps(state);
        let done = self.imagination.act(program, state, want, &candidate.step);
        let (is_met, goals) = if done.is_some() { progress(program, want, state, me) } else { (false, 0) };
        self.take_back_steps(state);
        let mut done = done.filter(|_| self.steps_left >= 0)?;

        let deeds = node.path.iter().chain([&done]).map(|each| deeds_in(&each.step)).sum::<usize>();
        for (answer, inclination) in
            std::mem::take(&mut done.other_answers).into_iter().rev().filter(|_| deeds < want.steps && !is_met)
        {
            let mut other = candidate.clone();
            other.step.answers.push(answer);
            other.cost += STEP_COST - inclination.min(0.0);
            expansion.candidates.push_front(other);
        }
        let cost = node.cost + cost_of(&done, state.facts.now - node.state.facts.now);
        let path = || node.path.iter().cloned().chain([done.clone()]).collect::<Vec<_>>();
        if is_met && cost < self.bound() {
            self.best = Some((path(), cost));
        } else if let Some((tried, _)) = self.explained.as_mut().filter(|(tried, _)| !is_met && tried.len() < EXPLAINED)
        {
            tried.push(path());
        }
        let can_go_on = deeds < want.steps && !state.facts.ended && state.facts.cast.actor(me).is_able();
        if !is_met && can_go_on && cost + STEP_COST < self.bound() {
            let queue = match self.seen.judge(&base.facts, &state.facts, me, goals, cost) {
                Novelty::New => 0,
                Novelty::Slight if self.best.is_none() && self.imagination.events < ENOUGH_WITHOUT_NEWS => 1,
                _ => return None,
            };
            self.queues[queue].push_back(Node { path: path(), state: expansion.scratch.take()?, cost });
        }
        None
    }
}

/// Whether a want is met, and a bit for each part of its goal that holds.
pub(super) fn progress(program: &Program, want: &WantCode, state: &mut State, me: Raw) -> (bool, u32) {
    let is_met = want.until(program, state, me) == TRUE;
    (is_met, want.goals.iter().fold(0, |goals, goal| goals << 1 | u32::from(goal.holds(state))))
}

/// Puts an actor on a stage, only to see what she could do there.
fn stand(state: &mut State, actor: Raw, stage: Raw) {
    if state.facts.cast.location(actor) != stage {
        state.place_actor(actor, stage);
        state.bring_load(actor);
    }
}

/// The stage of the first thing that has to be present for a plan, besides its subject and what he carries.
fn place_for(state: &State, plan: &Plan) -> Option<Raw> {
    let (verb, cast) = (state.facts.layout.verb(plan.verb), &state.facts.cast);
    verb.present.iter().find_map(|&at| match actor_in(&verb.sockets[at as usize].ty, plan.words[at as usize]) {
        Some(actor) => (actor != plan.subject).then(|| cast.location(actor)),
        None => {
            let prop = cast.props.get((plan.words[at as usize] & !PROP_THING) as usize)?;
            (!prop.carried || prop.owner != plan.subject).then_some(prop.location)
        }
    })
}
