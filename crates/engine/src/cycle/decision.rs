//! What an actor has to decide, and what comes of it.

use dramaturg_world::SystemVerb;

use super::options::Taken;
use super::{Asking, Best, Browser, Choices, Pick, Progress, Run};
use crate::host::{Control, Menu};
use crate::program::OptionsCode;
use crate::raw::{NONE, Raw};
use crate::schedule::Schedule;
use crate::state::{Errand, Plan, State, register};
use crate::tooling::{Note, Observer, Site, Stay};

#[derive(Clone, Debug)]
pub(crate) struct Decision {
    pub(crate) actor: Raw,
    pub(crate) question: Question,
}

#[derive(Clone, Debug)]
pub(crate) enum Question {
    Options(Choices),
    /// Whether to go through with preventing the pending action.
    Prevent {
        reason: Raw,
    },
    /// The player has answered that.
    Answered {
        reason: Raw,
        prevents: bool,
    },
}

/// Why options are being considered.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Occasion {
    /// `hijacks`: a plan hijacks its cause. `urgent`: the plan goes before her open turn.
    Reaction {
        hijacks: bool,
        urgent: bool,
    },
    Initiative,
    OpenTurn,
    Reply,
}

/// A role that was taken, an initiative or a scene's replies, with all that its options can see.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(crate) site: Site,
    /// `none` for an initiative.
    pub(crate) event: Raw,
    pub(crate) teller: Raw,
    pub(crate) cause: Raw,
    /// The values of the site's `let`s.
    pub(crate) lets: Vec<Raw>,
}

impl Occasion {
    /// Whether doing nothing is always on offer, and is what comes of no inclination above 0.
    pub(crate) fn allows_waiting(self) -> bool {
        matches!(self, Self::Initiative | Self::OpenTurn)
    }
}

impl Decision {
    pub(crate) fn among(actor: Raw, offers: Vec<Offer>, occasion: Occasion) -> Self {
        Self { actor, question: Question::Options(Choices { offers, occasion, path: Vec::new() }) }
    }
}

impl Offer {
    /// The offer of a site whose statements have just run.
    pub(crate) fn of(state: &mut State, body: &OptionsCode, cause: Raw) -> Self {
        let lets =
            (register::LOCALS..).zip(&body.lets).map(|(at, binding)| state.keep(&binding.ty, state.registers[at]));
        let lets = lets.collect();
        Self {
            site: body.site,
            event: state.registers[register::EVENT],
            teller: state.registers[register::TELLER],
            cause,
            lets,
        }
    }

    /// Puts the registers back as they were when the offer was made.
    pub(crate) fn enter(&self, state: &mut State, actor: Raw) {
        match self.event {
            NONE => state.leave_event(state.cast.location(actor)),
            event => state.enter_event(event),
        }
        (state.registers[register::ME], state.registers[register::TELLER]) = (actor, self.teller);
        state.registers.range_mut(register::LOCALS, self.lets.len()).copy_from_slice(&self.lets);
    }
}

impl<S: Schedule, O: Observer> Run<'_, S, O> {
    /// Settles the pending decision, unless it is for a human: then it gives her menu.
    pub(super) fn decide(&mut self) -> Option<Menu> {
        let Decision { actor, question } = self.flow.decision.take()?;
        self.state.heap.sweep();
        match (question, self.flow.control(actor)) {
            (Question::Answered { reason, prevents }, _) => self.answer_prevention(actor, reason, prevents),
            (question @ Question::Prevent { .. }, Control::Human) => {
                self.flow.decision = Some(Decision { actor, question });
                return self
                    .flow
                    .action
                    .as_ref()
                    .map(|action| self.state.aside(|state| state.prevention_menu(actor, action)));
            }
            (Question::Prevent { reason }, control) => {
                let prevents = control != Control::Random || self.flow.whim.pick(2) == 0;
                self.answer_prevention(actor, reason, prevents);
            }
            (Question::Options(choices), Control::Engine | Control::Auto) => {
                self.decide_by_inclination(actor, &choices)
            }
            (Question::Options(choices), control) => return self.decide_by_menus(actor, choices, control),
        }
        None
    }

    fn answer_prevention(&mut self, blocker: Raw, reason: Raw, prevents: bool) {
        if let Some(action) = self.flow.action.as_mut().filter(|_| prevents) {
            action.progress = Progress::Prevented { blocker, reason };
        }
    }

    fn decide_by_inclination(&mut self, actor: Raw, choices: &Choices) {
        let mut best = Best::default();
        for offer in &choices.offers {
            offer.enter(self.state, actor);
            let body = self.program.options_at(offer.site);
            self.note(Note::Resumes { site: body.number, actor, event: offer.event });
            self.state.spend(body.steps);
            self.weigh(body, offer.cause, &mut best);
        }
        let is_keen = best.inclination > 0.0 || !choices.occasion.allows_waiting();
        self.conclude(actor, choices.occasion, best.pick.as_ref().filter(|_| is_keen));
    }

    fn decide_by_menus(&mut self, actor: Raw, mut choices: Choices, control: Control) -> Option<Menu> {
        let (dice, steps) = (self.state.dice.clone(), self.state.steps_left());
        let mut browser = Browser { program: self.program, state: self.state, actor };
        let taken = loop {
            match browser.follow(&mut choices) {
                Asking::Done(taken) => break taken,
                asking if control == Control::Human => {
                    // Looking at a menu leaves no mark, however often it is done.
                    let menu = browser.menu(&choices, &asking);
                    self.state.dice = dice;
                    self.state.allow_steps(steps);
                    self.flow.decision = Some(Decision { actor, question: Question::Options(choices) });
                    return self.state.runaway.is_none().then_some(menu);
                }
                Asking::Entry { picks, .. } => choices.path.push(picks[self.flow.whim.pick(picks.len())]),
                Asking::Text { .. } => choices.path.push(Pick::Fallback),
            }
            browser.state.dice = dice.clone();
        };
        if O::WATCHES {
            self.report_offered(actor, &choices, dice);
        }
        self.conclude(actor, choices.occasion, taken.as_ref());
        None
    }

    /// Tells the observer what was on a player's first menu, and why the rest was not.
    fn report_offered(&mut self, actor: Raw, choices: &Choices, dice: crate::dice::Dice) {
        let program = self.program;
        let verdicts = self.state.aside(|state| {
            state.dice = dice;
            Browser { program, state, actor }.survey(&choices.offers)
        });
        let mut last_offer = None;
        for (at, index, verdict) in verdicts {
            let offer = &choices.offers[at];
            let body = program.options_at(offer.site);
            if last_offer.replace(at) != Some(at) {
                offer.enter(self.state, actor);
                self.note(Note::Resumes { site: body.number, actor, event: offer.event });
            }
            self.note_offer(body.options[index].number, verdict);
        }
    }

    #[inline(always)]
    pub(crate) fn note_offer(&mut self, option: usize, verdict: Result<(), crate::tooling::Withdrawal>) {
        self.note(Note::Considers { option });
        self.note(match verdict {
            Ok(()) => Note::Offered { option },
            Err(reason) => Note::Withdrawn { option, reason },
        });
    }

    /// Carries out what an actor has decided, if anything.
    #[inline(always)]
    pub(crate) fn conclude(&mut self, actor: Raw, occasion: Occasion, taken: Option<&Taken>) {
        let option = taken.map(|taken| taken.option);
        match taken.and_then(|taken| taken.plan.as_ref()) {
            Some(plan) => self.take_up(plan, occasion, option),
            None => self.note(Note::Decided { actor, option, plan: None, verb: NONE, cause: NONE }),
        }
    }

    #[inline(always)]
    fn take_up(&mut self, plan: &Plan, occasion: Occasion, option: Option<usize>) {
        let Plan { subject: actor, verb, cause, .. } = *plan;
        if let Occasion::Reaction { hijacks: true, .. } = occasion {
            self.state.history.pages[cause as usize].hijacked = true;
        }
        if let Occasion::Reaction { urgent: false, .. } | Occasion::Initiative = occasion {
            let serial = S::adopt(self, plan);
            self.note(Note::Decided { actor, option, plan: Some(serial), verb, cause });
        } else {
            self.take_up_at_once(plan, occasion, option);
        }
    }

    /// An urgent reaction, an open turn or a scene's reply.
    #[inline(never)]
    fn take_up_at_once(&mut self, plan: &Plan, occasion: Occasion, option: Option<usize>) {
        let Plan { subject: actor, verb, cause, .. } = *plan;
        let (now, prepare) = (self.state.now, self.program.layout.verb(verb).prepare);
        let soonest = if prepare <= 1 { now } else { now + prepare };
        let serial = match occasion {
            Occasion::Reaction { .. } => self.replace_plans(Plan { due: soonest, errand: Errand::Pressing, ..*plan }),
            Occasion::Reply => self.state.plans.next_serial(),
            _ => self.replace_plans(Plan { due: soonest, ..*plan }),
        };
        self.note(Note::Decided { actor, option, plan: Some(serial), verb, cause });
        if occasion == Occasion::Reply {
            self.perform(&Plan { serial, due: now + prepare, ..*plan }, self.state.history.pages[cause as usize].stage);
        }
    }

    /// A player's pick under open turns. One that is waiting already keeps its place in time.
    fn replace_plans(&mut self, plan: Plan) -> u32 {
        let arrive_at = self.program.layout.system(SystemVerb::ArriveAt);
        let mut same = None;
        for waiting in std::mem::take(self.state.plans.of_mut(plan.subject)) {
            if waiting.verb == arrive_at {
                self.state.plans.of_mut(plan.subject).push_back(waiting);
            } else if same.is_none() && waiting.sentence() == plan.sentence() {
                same = Some(waiting);
            } else {
                let Plan { subject: actor, serial: plan, verb, .. } = waiting;
                self.note(Note::Dropped { actor, plan, verb, reason: Stay::Replaced });
            }
        }
        let Some(mut same) = same else { return self.state.add_plan(plan) };
        if plan.errand == Errand::Pressing {
            same.errand = Errand::Pressing;
        }
        self.state.plans.of_mut(plan.subject).push_back(same);
        same.serial
    }
}
