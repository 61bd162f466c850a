//! Plays one step of a scheme, and the exchange that follows, in a copy of the story.

use dramaturg_world::{SystemVerb, Type};

use super::EXPECTED_WAIT;
use super::sketch::Sketch;
use crate::cycle::{Best, Flow, Run};
use crate::facts::{Errand, Hearing, Plan};
use crate::program::{OptionsCode, Program, WantCode};
use crate::raw::{FATE, NONE, NOWHERE, Raw, entity};
use crate::script::State;
use crate::standard::Standard;
use crate::standard::readiness::{Among, actor_in};
use crate::watch::Stay;

/// The most deeds that she follows an exchange for, after her own deed and after an arrival.
const LONGEST_EXCHANGE: u32 = 12;
const LONGEST_WELCOME: u32 = 3;
/// The most other replies of her own that she thinks of in one exchange.
const OTHER_ANSWERS: usize = 6;

/// A reply of her own, or `None` for `option nothing`, with its inclination.
pub(super) type Answer = (Option<Sketch>, f32);

/// How the imaginer answers in the exchange under way.
#[derive(Clone, Default)]
pub(crate) struct Answers {
    /// 0 unless she is taking a step.
    real_pages: Raw,
    /// The want, and the step's deed and answers, which serve it.
    want: Raw,
    serving: Vec<Sketch>,
    /// Those that she means to give, each at the first chance.
    meant: Vec<Option<Sketch>>,
    /// The inclinations of those that she has given.
    given: Vec<f32>,
    /// What else she could have said, once those were given.
    others: Vec<Answer>,
}

impl Answers {
    /// The want that an imagined deed serves, if any.
    pub(super) fn served_by(&self, state: &State, plan: &Plan) -> Option<Raw> {
        self.serving.iter().any(|deed| deed.describes(&state.facts, plan.sentence())).then_some(self.want)
    }
}

/// A step to imagine.
#[derive(Clone)]
pub(super) struct Move {
    pub(super) stage: Raw,
    /// `None` if she has only to go there.
    pub(super) deed: Option<Sketch>,
    /// The position of the option that offers it, if that is known.
    pub(super) option: Option<usize>,
    pub(super) answers: Vec<Option<Sketch>>,
}

/// A step as it went.
#[derive(Clone)]
pub(super) struct Imagined {
    pub(super) step: Move,
    pub(super) scruple: f32,
    pub(super) waits: bool,
    pub(super) replies: Vec<Sketch>,
    pub(super) other_answers: Vec<Answer>,
}

/// All that it takes to play a copy of a story, besides its state.
#[derive(Clone)]
pub(super) struct Imagination {
    pub(super) me: Raw,
    pub(super) real_pages: Raw,
    /// The serial number of the last plan that is not imagined.
    real_plans: u32,
    pub(super) events: u32,
    flow: Flow,
    schedule: Standard,
}

impl Imagination {
    pub(super) fn new(real: &State, schedule: &Standard, me: Raw) -> Self {
        let schedule =
            Standard { shunned: schedule.shunned.clone(), atlas: schedule.atlas.clone(), ..Standard::default() };
        let mut flow = Flow::new(0);
        flow.narration = crate::data::Narration::Off;
        let (real_pages, real_plans) = (real.facts.history.pages.len() as Raw, real.facts.plans.made);
        Self { me, real_pages, real_plans, events: 0, flow, schedule }
    }

    pub(super) fn run<R>(
        &mut self,
        program: &Program,
        state: &mut State,
        work: impl FnOnce(&mut Run<Standard, ()>) -> R,
    ) -> R {
        // These refer to one copy's history, which may since have been taken back.
        (self.schedule.last_witnesses, self.schedule.everybody) = Default::default();
        self.flow.events_this_minute = 0;
        let pages = state.facts.history.pages.len();
        let result =
            work(&mut Run { program, state, flow: &mut self.flow, schedule: &mut self.schedule, observer: &mut () });
        self.events += (state.facts.history.pages.len() - pages) as u32;
        result
    }

    /// Has her go to a stage. Gives whether she gets there, and stays.
    pub(super) fn travel(&mut self, program: &Program, state: &mut State, stage: Raw) -> bool {
        let (me, real_plans, shunned) = (self.me, self.real_plans, self.schedule.shunned.clone());
        let arrives = self.run(program, state, |run| {
            let depart_for = program.layout.system(SystemVerb::DepartFor);
            let legs = run
                .schedule
                .atlas
                .route(run.state, run.state.facts.cast.location(me), stage)
                .map_or(0, |route| route.legs);
            for leg in 1..=legs {
                let from = run.state.facts.cast.location(me);
                run.start(&Plan::new(me, depart_for, &[stage], 0, NONE), real_plans);
                // Her arrival is one of those deeds. She does not stop to talk on the way.
                run.play_out(real_plans, 1 + if leg == legs { LONGEST_WELCOME } else { 0 });
                if [from, NOWHERE].contains(&run.state.facts.cast.location(me)) {
                    break;
                }
            }
            run.state.facts.cast.location(me) == stage && run.state.facts.cast.actor(me).is_able()
        });
        self.schedule.shunned = shunned;
        arrives
    }

    /// Has her do a step's deed where she stands. `None` if the want does not offer it, or it does not happen.
    pub(super) fn act(
        &mut self,
        program: &Program,
        state: &mut State,
        want: &WantCode,
        step: &Move,
    ) -> Option<Imagined> {
        let mut done =
            Imagined { step: step.clone(), scruple: 0.0, waits: false, replies: Vec::new(), other_answers: Vec::new() };
        let Some(sketch) = &step.deed else { return Some(done) };
        let (plan, inclination) = self.find(program, state, want, step)?;
        let (me, real_plans, real_pages) = (self.me, self.real_plans, self.real_pages);
        self.run(program, state, |run| {
            done.waits = run.wait_for_the_room(&plan)?;
            run.state.facts.now += program.layout.verb(plan.verb).prepare.saturating_sub(1);
            run.schedule.rehearsed = Answers {
                real_pages,
                want: want.number,
                serving: step.answers.iter().flatten().chain([sketch]).cloned().collect(),
                meant: step.answers.clone(),
                ..Answers::default()
            };
            let page = run.state.facts.history.pages.len();
            run.start(&plan, real_plans);
            run.play_out(real_plans, LONGEST_EXCHANGE);
            let answers = std::mem::take(&mut run.schedule.rehearsed);
            let (facts, history) = (&run.state.facts, &run.state.facts.history);
            let mut events = history.pages.iter_from(page).map(|event| history.sentence_of(event));
            let deed = events
                .next()
                .filter(|&deed| deed.subject == me && sketch.describes(facts, deed) && answers.meant.is_empty())?;
            done.step.deed = Some(Sketch::of(facts, deed, real_pages));
            done.replies = events.map(|reply| Sketch::of(facts, reply, real_pages)).collect();
            done.scruple = answers.given.iter().chain([&inclination]).map(|each| each.min(0.0)).sum();
            done.other_answers = answers.others;
            Some(())
        })?;
        Some(done)
    }

    /// A step's deed with its inclination, if the want offers it where she stands.
    pub(super) fn find(
        &mut self,
        program: &Program,
        state: &mut State,
        want: &WantCode,
        step: &Move,
    ) -> Option<(Plan, f32)> {
        let (me, sketch) = (self.me, step.deed.as_ref()?);
        want.enter(program, state, me);
        let options = want.body(program).options.iter().enumerate();
        let mut options =
            options.filter(|&(at, option)| step.option.map_or(option.may_plan(sketch.verb), |only| only == at));
        self.run(program, state, |run| {
            options.find_map(|(_, option)| {
                let deeds = run
                    .deeds_of(option, NONE)
                    .into_iter()
                    .filter_map(|deed| Some((deed.taken.plan?, deed.inclination)));
                deeds.into_iter().find(|(plan, _)| sketch.describes(&run.state.facts, plan.sentence()))
            })
        })
    }
}

/// Whether an actor knows of every actor, prop and stage in a plan.
pub(super) fn knows_words(state: &State, actor: Raw, plan: &Plan) -> bool {
    let mut words = state.facts.layout.verb(plan.verb).sockets.iter().zip(plan.words);
    words.all(|(socket, word)| {
        !matches!(socket.ty, Type::Actor | Type::Prop | Type::Thing | Type::Stage)
            || state.facts.cast.knows(actor, entity(&socket.ty, word))
    })
}

/// Whether a plan is held up only by who is or is not there besides.
pub(super) fn is_worth_waiting_for(reason: Stay) -> bool {
    matches!(reason, Stay::NotAlone { .. } | Stay::NoWitness | Stay::InTheWay { .. })
}

impl Run<'_, Standard, ()> {
    /// Takes whoever is in the way off the stage. Gives whether she had to wait; `None` if that would not help.
    fn wait_for_the_room(&mut self, plan: &Plan) -> Option<bool> {
        let (verb, stage) = (self.program.layout.verb(plan.verb), self.state.facts.cast.location(plan.subject));
        let mut waits = false;
        loop {
            let intruder = match self.conditions(plan, stage) {
                Ok(()) => break,
                Err(Stay::NoWitness) => NONE,
                Err(Stay::NotAlone { actor }) => actor,
                Err(Stay::InTheWay { socket }) => {
                    actor_in(&verb.sockets[socket as usize].ty, plan.words[socket as usize])?
                }
                Err(_) => return None,
            };
            waits = true;
            if intruder == NONE {
                break;
            } else if intruder == plan.subject {
                return None;
            }
            self.state.place_actor(intruder, NOWHERE);
        }
        self.state.facts.now += if waits { EXPECTED_WAIT } else { 0 };
        Some(waits)
    }

    /// Has the imaginer start on a deed as soon as she is free, whoever is there.
    fn start(&mut self, plan: &Plan, real_plans: u32) {
        let (facts, mut plan) = (&mut self.state.facts, *plan);
        facts.now = facts.now.max(facts.cast.actor(plan.subject).occupied_until);
        plan.due = facts.now;
        self.forget_plans(plan.subject, real_plans, true);
        let stage = self.state.facts.cast.location(plan.subject);
        let is_departure = plan.verb == self.program.layout.system(SystemVerb::DepartFor);
        if (!is_departure || self.way_out(&mut plan).is_ok()) && !self.aborts(&plan, stage) {
            self.perform(&plan, stage);
            self.follow();
        }
    }

    /// Drops an actor's real plans, which she does not know of, and perhaps the imagined ones too.
    fn forget_plans(&mut self, actor: Raw, real_plans: u32, all: bool) {
        let is_kept = |plan: &Plan| !all && plan.serial.wrapping_sub(real_plans).cast_signed() > 0;
        if !self.state.facts.plans.of(actor).iter().all(is_kept) {
            self.state.facts.plans.of_mut(actor).retain(is_kept);
        }
    }

    /// Sees an action through. She knows of all that she imagines, even what happens behind her back.
    fn follow(&mut self) {
        let mut known = self.state.facts.history.pages.len().saturating_sub(1) as Raw;
        let is_begun = self.flow.action.is_some();
        known += Raw::from(is_begun && self.state.facts.history.pages.len() > 0);
        self.see_through(|run| {
            let (facts, me) = (&mut run.state.facts, run.state.machine.imaginer);
            for page in std::mem::replace(&mut known, facts.history.pages.len() as Raw)..known {
                if !facts.knows_event(me, page) {
                    let belief = dramaturg_world::bnumber::MAX;
                    facts.add_hearing(me, page, Hearing { source: NONE, belief, pages_then: Some(known as u32) });
                }
            }
        });
    }

    /// Plays the plans that have been made in reply, in order of time, until there are none or enough have been.
    fn play_out(&mut self, real_plans: u32, mut deeds: u32) {
        loop {
            let mut next = None;
            for actor in [FATE].into_iter().chain(self.state.indexes.awake.iter()).collect::<Vec<_>>() {
                let is_out = actor != FATE && !self.state.facts.cast.actor(actor).is_able();
                self.forget_plans(actor, real_plans, deeds == 0 || is_out || self.state.facts.ended);
                let free = self.state.facts.cast.actor(actor).occupied_until;
                let due = |plan: &Plan| if plan.errand == Errand::Urgent { plan.due } else { plan.due.max(free) };
                match self.state.facts.plans.of(actor).iter().map(due).min() {
                    Some(minute) if next.is_none_or(|(soonest, _)| minute < soonest) => next = Some((minute, actor)),
                    Some(_) => {}
                    None => self.state.indexes.awake.remove(actor),
                }
            }
            let Some((minute, actor)) = next.filter(|_| self.state.machine.runaway.is_none()) else { return };
            self.state.facts.now = self.state.facts.now.max(minute);
            deeds -= 1;
            if !self.take_imagined_turn(actor) {
                self.forget_plans(actor, real_plans, true);
            }
            self.follow();
        }
    }

    /// Gives false if he can do nothing. One who has to find somebody first is put where that is.
    fn take_imagined_turn(&mut self, actor: Raw) -> bool {
        if actor == FATE {
            self.ripen_fates_plans();
            return self.perform_a_ripe_plan();
        }
        if self.perform_next_plan(actor, Among::All).is_some() {
            return true;
        }
        let traveller = *self.state.facts.cast.actor(actor);
        let may_go = !traveller.dont_move_me && traveller.location != NOWHERE && self.bound_to(actor).is_none();
        let Some((stage, ..)) = may_go.then(|| self.someone_to_find(actor)).flatten() else { return false };
        self.state.facts.now += self
            .schedule
            .atlas
            .route(self.state, traveller.location, stage)
            .map_or(0, |route| route.minutes.min(dramaturg_world::DAY));
        self.state.relocate(actor, stage);
        self.perform_next_plan(actor, Among::All).is_some()
    }
}

impl<O: crate::cycle::Observer> Run<'_, Standard, O> {
    /// Has the imaginer give the answer that she means to, or else notes what she could have said.
    pub(super) fn answer_in_imagination(&mut self, role: &OptionsCode, cause: Raw, best: &mut Best) {
        let Answers { real_pages, meant, others, .. } = &self.schedule.rehearsed;
        if *real_pages == 0 || (meant.is_empty() && others.len() >= OTHER_ANSWERS) {
            return;
        }
        let real_pages = *real_pages;
        let deeds: Vec<_> = role.options.iter().flat_map(|option| self.deeds_of(option, cause)).collect();
        let (facts, answers) = (&self.state.facts, &mut self.schedule.rehearsed);
        if let Some(meant) = answers.meant.first() {
            if let Some(deed) =
                deeds.iter().find(|deed| is_answer(self.state, meant.as_ref(), deed.taken.plan.as_ref()))
            {
                best.pick = Some(deed.taken);
                answers.given.push(deed.inclination);
                answers.meant.remove(0);
            }
            return;
        }
        let natural = best.pick.and_then(|taken| taken.plan);
        let others = deeds.iter().filter(|deed| deed.taken.plan != natural).take(OTHER_ANSWERS - answers.others.len());
        let sketch = |plan: Plan| Sketch::of(facts, plan.sentence(), real_pages);
        answers.others.extend(others.map(|deed| (deed.taken.plan.map(sketch), deed.inclination)));
    }
}

/// Whether a plan, or doing nothing, is the answer that was meant.
pub(super) fn is_answer(state: &State, meant: Option<&Sketch>, plan: Option<&Plan>) -> bool {
    match (meant, plan) {
        (Some(meant), Some(plan)) => meant.describes(&state.facts, plan.sentence()),
        (meant, plan) => meant.is_none() && plan.is_none(),
    }
}
