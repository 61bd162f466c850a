//! Takes the steps of a scheme for real.

use dramaturg_world::SystemVerb;

use super::beliefs::{guessed, misplace_props, misplaced_props};
use super::imagining::{Imagination, is_answer, is_worth_waiting_for};
use super::search::cost_of_a_copy;
use super::sketch::Sketch;
use super::thinking::{PATIENCE, as_move};
use crate::cycle::{Best, Observer, Run, initiatives};
use crate::facts::{Begun, Errand, Plan};
use crate::program::OptionsCode;
use crate::raw::{FATE, NONE, Raw, some};
use crate::script::register;
use crate::standard::Standard;
use crate::standard::readiness::Among;
use crate::watch::{Note, StepFailure};

impl<O: Observer> Run<'_, Standard, O> {
    /// Takes the next step of an actor's best scheme, unless `best`, her best initiative, is better. Gives whether she did.
    pub(in crate::standard) fn pursue(&mut self, actor: Raw, best: &mut Best) -> bool {
        if !self.is_free_to_scheme(actor) {
            return false;
        }
        let mut worths = self.urges(actor);
        worths.retain(|&(at, _)| self.pursuit(actor, at).is_afoot());
        worths.iter_mut().for_each(|(at, worth)| *worth -= self.pursuit(actor, *at).cost);
        worths.sort_by(|a, b| b.1.total_cmp(&a.1));
        let (here, depart_for) =
            (self.state.facts.cast.location(actor), self.program.layout.system(SystemVerb::DepartFor));
        let mut stays = false;
        for (at, _) in worths.into_iter().take_while(|&(_, worth)| worth > best.inclination.max(0.0)) {
            let pursuit = self.pursuit(actor, at);
            let Some(stage) = pursuit.scheme.first().filter(|_| pursuit.begun.is_none()).map(|step| step.stage) else {
                stays = true;
                continue;
            };
            if stage == here {
                if self.take_step(actor, at) {
                    return true;
                }
                stays |= self.pursuit(actor, at).is_afoot();
            } else if !stays {
                let departure = Plan::new(actor, depart_for, &[stage], 0, self.cause_for(actor, at));
                return self.start_at_once(at, &departure);
            }
        }
        // While a step waits she can talk, but not leave.
        if stays && best.pick.and_then(|taken| taken.plan).is_some_and(|plan| plan.verb == depart_for) {
            *best = Best::default();
        }
        false
    }

    /// Whether nothing that she can see speaks against the next step of a scheme.
    pub(super) fn is_feasible(&mut self, actor: Raw, at: usize) -> bool {
        let step = &self.pursuit(actor, at).scheme[0];
        let (stage, deed) = (step.stage, self.state.facts.heap.sentence(step.deed));
        let is_there = stage == self.state.facts.cast.location(actor);
        let Some(deed) = deed else { return !is_there && self.journey(actor, stage).is_some() };
        let verb = self.program.layout.verb(deed.verb);
        let sought = verb.present.iter().filter_map(|&at| {
            crate::standard::readiness::actor_in(&verb.sockets[at as usize].ty, deed.words[at as usize])
        });
        let are_there =
            sought.filter(|&other| other != actor).all(|other| self.state.facts.cast.location(other) == stage);
        are_there && self.journey(actor, stage).is_some()
    }

    /// Does the next deed of a scheme where she stands. Gives false if it has to wait, or has failed her.
    fn take_step(&mut self, actor: Raw, at: usize) -> bool {
        let (now, step) = (self.state.facts.now, self.pursuit(actor, at).scheme[0].clone());
        let Some(deed) = self.state.facts.heap.sentence(step.deed) else { return false };
        let hoped = Plan::new(actor, deed.verb, deed.words, now, NONE);
        let since = self.pursuit(actor, at).waiting_since.unwrap_or(now);
        let is_held_up = deed.is_complete() && self.conditions(&hoped, step.stage).is_err_and(is_worth_waiting_for);
        if is_held_up && now >= since + PATIENCE {
            self.give_up_step(actor, at, step.deed, StepFailure::WaitedInVain);
            return false;
        } else if is_held_up || now + 1 < since + self.program.layout.verb(hoped.verb).prepare {
            if self.pursuit(actor, at).waiting_since.is_none() {
                self.pursuit_mut(actor, at).waiting_since = Some(now);
            }
            return false;
        }
        let Some(plan) = self.as_offered(actor, at) else { return false };
        let plan = Plan { cause: self.cause_for(actor, at), ..plan };
        let step = crate::facts::Step { deed: self.state.intern_sentence(&plan.sentence().to_owned()), ..step };
        let pursuit = self.pursuit_mut(actor, at);
        pursuit.scheme.remove(0);
        (pursuit.begun, pursuit.waiting_since) = (Some(Begun { step, minute: now, page: NONE }), None);
        self.start_at_once(at, &plan)
    }

    /// The next deed, if the want offers it to her as she sees things, and with the props where they really are.
    fn as_offered(&mut self, actor: Raw, at: usize) -> Option<Plan> {
        let (program, pursuit) = (self.program, self.pursuit(actor, at));
        let (want, hoped) = (&program.wants[pursuit.want as usize], pursuit.scheme[0].deed);
        let step = as_move(self.state, &pursuit.scheme[0]);
        let mut imagination = Imagination::new(self.state, self.schedule, actor);
        let mut mind = guessed(self.state, actor, &[step.stage]);
        self.flow.pace.charge(3 * cost_of_a_copy(&mind));
        let found = imagination.find(program, &mut mind, want, &step);
        if let Some((plan, _)) = found.filter(|(plan, _)| self.conditions(plan, step.stage).is_ok()) {
            let deed = Sketch::of(&mind.facts, plan.sentence(), imagination.real_pages).value_in(self.state);
            let deed = self.state.facts.heap.sentence(deed).filter(|&deed| self.state.facts.may_plan(deed));
            if let Some(deed) = deed {
                return Some(Plan::new(actor, deed.verb, deed.words, 0, NONE));
            }
        }
        misplace_props(&mut mind);
        if imagination.find(program, &mut mind, want, &step).is_none() {
            // Things have changed since she thought of it, which is no fault of the step's.
            self.pursuit_mut(actor, at).scheme.clear();
            return None;
        }
        let facts = &mut self.state.facts;
        for (prop, known) in misplaced_props(facts, actor) {
            if facts.stage_of(known) == step.stage {
                facts.note_sighting(actor, prop, known.lost(facts.history.pages.len() as u32));
            }
        }
        self.give_up_step(actor, at, hoped, StepFailure::Mistaken);
        None
    }

    fn cause_for(&mut self, actor: Raw, at: usize) -> Raw {
        let (pursuit, program) = (self.pursuit(actor, at), self.program);
        let want = &program.wants[pursuit.want as usize];
        some(pursuit.latest).unwrap_or_else(|| {
            want.enter(program, self.state, actor);
            initiatives::cause_of(self.state, want.body(program), actor)
        })
    }

    /// It is done in the turn in which it was checked, or two could take the same thing.
    fn start_at_once(&mut self, at: usize, plan: &Plan) -> bool {
        let (actor, want) = (plan.subject, self.pursuit(plan.subject, at).want);
        let serial = self.state.add_plan(Plan { due: self.state.facts.now, errand: Errand::Ordinary, ..*plan });
        self.note(Note::Pursues { actor, want, plan: serial });
        let has_started = self.perform_next_plan(actor, Among::All).is_some();
        if !has_started {
            self.state.cancel(actor);
            self.pursuit_mut(actor, at).is_in_doubt = true;
        }
        has_started
    }

    /// Notes the want that a deed serves: as a step of a scheme, as the way to one, or as an answer that it needs.
    pub(in crate::standard) fn credit_want(&mut self, plan: &Plan, page: Raw) {
        if self.state.machine.imaginer != FATE {
            let want = self.schedule.rehearsed.served_by(self.state, plan);
            return want.into_iter().for_each(|want| self.state.facts.drama.served.push((page, want)));
        }
        let (facts, actor) = (&self.state.facts, plan.subject);
        let is_deed =
            |&sentence: &Raw| facts.heap.sentence(sentence).is_some_and(|deed| facts.fits(plan.sentence(), deed));
        let goal = if let Errand::Toward { goal } = plan.errand { goal } else { NONE };
        let served = facts.drama.pursuits_of(actor).iter().position(|pursuit| match &pursuit.begun {
            Some(begun) if begun.page == NONE => is_deed(&begun.step.deed),
            Some(begun) => begun.step.answers.iter().any(is_deed),
            None => pursuit.scheme.first().is_some_and(|step| step.stage == goal),
        });
        let Some(at) = served else { return };
        let pursuit = self.pursuit_mut(actor, at);
        if let Some(begun) = &mut pursuit.begun {
            (begun.page, pursuit.latest) = (begun.page.min(page), page);
        }
        let want = pursuit.want;
        self.state.facts.drama.served.push((page, want));
    }

    /// Has a reactor give the answer that her scheme needs, if a role offers it.
    pub(in crate::standard) fn answer_as_schemed(&mut self, role: &OptionsCode, cause: Raw, best: &mut Best) {
        let (actor, imaginer) = (self.state.machine.registers[register::ME], self.state.machine.imaginer);
        if imaginer != FATE {
            return if actor == imaginer {
                self.answer_in_imagination(role, cause, best)
            };
        }
        let (facts, pages) = (&self.state.facts, &self.state.facts.history.pages);
        let mut begun = facts.drama.pursuits_of(actor).iter().filter_map(|pursuit| pursuit.begun.as_ref());
        let Some(begun) = begun.find(|begun| begun.page != NONE && !begun.step.answers.is_empty()) else { return };
        let is_given = |meant: &Sketch| {
            pages
                .iter_from(begun.page as usize + 1)
                .any(|event| meant.describes(facts, facts.history.sentence_of(event)))
        };
        let answers = as_move(self.state, &begun.step).answers;
        let meant: Vec<_> = answers.into_iter().filter(|meant| !meant.as_ref().is_some_and(is_given)).collect();
        let deeds: Vec<_> = role.options.iter().flat_map(|option| self.deeds_of(option, cause)).collect();
        let offered = |meant: &Option<Sketch>| {
            deeds.iter().find(|deed| is_answer(self.state, meant.as_ref(), deed.taken.plan.as_ref()))
        };
        if let Some(deed) = meant.iter().find_map(offered) {
            best.pick = Some(deed.taken);
        }
    }
}
