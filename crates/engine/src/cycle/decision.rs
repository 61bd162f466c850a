//! What an actor has to decide, and what comes of it.

use dramaturg_world::{Nature, SystemVerb};

use super::options::Taken;
use super::{Asking, Best, Browser, Choices, Pick, Progress, Run};
use crate::cycle::Observer;
use crate::cycle::Schedule;
use crate::data::{Control, Menu};
use crate::facts::{Errand, Plan};
use crate::limits;
use crate::program::OptionsCode;
use crate::raw::{NONE, Raw};
use crate::script::{State, register};
use crate::watch::{Note, Site, Stay};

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
    /// `hijacks`: a plan hijacks its cause. `urgent`: the role is.
    Reaction {
        hijacks: bool,
        urgent: bool,
    },
    Initiative,
    OpenTurn,
    /// An open turn in which a human has picked something that takes no time.
    FreeAction,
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
    pub(crate) minute: u32,
}

impl Occasion {
    /// Whether doing nothing is always on offer, and is what comes of no inclination above 0.
    pub(crate) fn allows_waiting(self) -> bool {
        matches!(self, Self::Initiative | Self::OpenTurn)
    }
}

impl Decision {
    pub(crate) fn among(actor: Raw, offers: Vec<Offer>, occasion: Occasion) -> Self {
        Self { actor, question: Question::Options(Choices::new(offers, occasion)) }
    }
}

impl Offer {
    /// The offer of a site whose statements have just run.
    pub(crate) fn of(state: &mut State, body: &OptionsCode, cause: Raw) -> Self {
        let lets = (register::LOCALS..)
            .zip(&body.lets)
            .map(|(at, binding)| state.keep(&binding.ty, state.machine.registers[at]));
        let lets = lets.collect();
        Self {
            site: body.site,
            event: state.machine.registers[register::EVENT],
            teller: state.machine.registers[register::TELLER],
            cause,
            lets,
            minute: state.facts.now,
        }
    }

    /// Whether a reply still waits for an actor under the host's control. A scene waits until she walks away.
    pub(crate) fn still_waits(&self, state: &State, actor: Raw) -> bool {
        let facts = &state.facts;
        match self.site {
            Site::Replies { .. } => {
                facts.history.event(self.event).is_some_and(|scene| scene.stage == facts.cast.location(actor))
            }
            _ => facts.now <= self.minute + limits::OFFER_MINUTES,
        }
    }

    /// Puts the registers back as they were when the offer was made.
    pub(crate) fn enter(&self, state: &mut State, actor: Raw) {
        match self.event {
            NONE => state.leave_event(state.facts.cast.location(actor)),
            event => state.enter_event(event),
        }
        (state.machine.registers[register::ME], state.machine.registers[register::TELLER]) = (actor, self.teller);
        state.machine.registers.range_mut(register::LOCALS, self.lets.len()).copy_from_slice(&self.lets);
    }
}

impl<S: Schedule, O: Observer> Run<'_, S, O> {
    /// Settles the pending decision, unless it is for a human: then it gives her menu.
    pub(crate) fn decide(&mut self) -> Option<Menu> {
        let Decision { actor, mut question } = self.flow.decision.take()?;
        self.state.sweep();
        if let Question::Options(choices @ Choices { remembered: Some(_), .. }) = &mut question {
            let steps = self.state.steps_left();
            let can_decide = Browser { program: self.program, state: self.state, actor }.catch_up(choices);
            self.state.allow_steps(steps);
            if !can_decide {
                self.conclude(actor, choices.occasion, None);
                return None;
            }
        }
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
            (Question::Prevent { .. }, Control::Host) => {}
            (Question::Options(choices), Control::Host) => {
                let replies = choices.offers.into_iter().filter(|offer| !matches!(offer.site, Site::Initiative { .. }));
                replies.rev().for_each(|offer| self.flow.add_reply(self.state, actor, offer));
            }
            (Question::Prevent { reason }, control) => {
                let prevents = control != Control::Random || self.flow.players_dice.pick(2) == 0;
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
        let (dice, steps) = (self.state.facts.dice.clone(), self.state.steps_left());
        let mut browser = Browser { program: self.program, state: self.state, actor };
        let taken = loop {
            match browser.follow(&mut choices) {
                Asking::Done(taken) => break taken,
                asking if control == Control::Human => {
                    // Looking at a menu leaves no mark, however often it is done.
                    let menu = browser.menu(&choices, asking);
                    choices.shown = Some(choices.path.len());
                    self.state.facts.dice = dice;
                    self.state.allow_steps(steps);
                    self.flow.decision = Some(Decision { actor, question: Question::Options(choices) });
                    return self.state.machine.runaway.is_none().then_some(menu);
                }
                Asking::Entry { picks, .. } => choices.path.push(picks[self.flow.players_dice.pick(picks.len())]),
                Asking::Text { .. } => choices.path.push(Pick::Fallback),
            }
            browser.state.facts.dice = dice.clone();
        };
        if O::WATCHES {
            self.report_offered(actor, &choices, dice);
        }
        let plan = taken.and_then(|taken| taken.plan);
        if control == Control::Human
            && choices.occasion == Occasion::OpenTurn
            && plan.is_some_and(|plan| self.is_free(&plan))
        {
            self.keep_other_replies(actor, &mut choices);
            choices.occasion = Occasion::FreeAction;
        }
        self.conclude(actor, choices.occasion, taken.as_ref());
        None
    }

    /// Whether a deed takes no time at all, like looking about.
    fn is_free(&self, plan: &Plan) -> bool {
        let verb = self.program.layout.verb(plan.verb);
        verb.nature == Nature::Ordinary
            && verb.prepare <= 1
            && self.program.takes(&self.state.facts, plan.subject, plan.verb) == 0
    }

    /// Leaves the replies that she has not picked for the next menu of her turn.
    fn keep_other_replies(&mut self, actor: Raw, choices: &mut Choices) {
        if let Some(&Pick::Option { offer, .. }) = choices.path.first() {
            choices.offers.remove(offer);
        }
        let replies = choices.offers.drain(..).filter(|offer| matches!(offer.site, Site::Role { .. }));
        self.flow.players.entry(actor).or_default().replies.extend(replies);
    }

    /// Tells the observer what was on a player's first menu, and why the rest was not.
    fn report_offered(&mut self, actor: Raw, choices: &Choices, dice: crate::dice::Dice) {
        let program = self.program;
        let verdicts = self.state.aside(|state| {
            state.facts.dice = dice;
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
    pub(crate) fn note_offer(&mut self, option: usize, verdict: Result<(), crate::watch::Withdrawal>) {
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
            self.state.facts.history.pages[cause as usize].hijacked = true;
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
        let (now, prepare) = (self.state.facts.now, self.program.layout.verb(verb).prepare);
        let soonest = if prepare <= 1 { now } else { now + prepare };
        let serial = match occasion {
            Occasion::Reaction { .. } => {
                // An answer to her own deed waits until that is done.
                let is_own = self.state.facts.history.event(cause).is_some_and(|event| event.subject == actor);
                let free = if is_own { self.state.facts.cast.actor(actor).occupied_until } else { 0 };
                if self.program.world().open_turns && self.flow.is_player(actor) {
                    self.replace_plans(Plan { due: soonest.max(free), errand: Errand::Urgent, ..*plan })
                } else {
                    self.state.add_plan(Plan { due: (now + prepare).max(free), errand: Errand::Urgent, ..*plan })
                }
            }
            Occasion::FreeAction => self.state.add_plan(Plan { due: now, errand: Errand::Urgent, ..*plan }),
            Occasion::Reply => self.state.facts.plans.next_serial(),
            _ => self.replace_plans(Plan { due: soonest, ..*plan }),
        };
        self.note(Note::Decided { actor, option, plan: Some(serial), verb, cause });
        if occasion == Occasion::Reply {
            self.perform(
                &Plan { serial, due: now + prepare, ..*plan },
                self.state.facts.history.pages[cause as usize].stage,
            );
        }
    }

    /// A player's pick under open turns. One that is waiting already keeps its place in time.
    fn replace_plans(&mut self, plan: Plan) -> u32 {
        let arrive_at = self.program.layout.system(SystemVerb::ArriveAt);
        let mut same = None;
        for waiting in std::mem::take(self.state.facts.plans.of_mut(plan.subject)) {
            if same.is_none() && waiting.verb != arrive_at && waiting.sentence() == plan.sentence() {
                same = Some(waiting);
            } else if waiting.verb == arrive_at || (waiting.errand, plan.errand) == (Errand::Urgent, Errand::Urgent) {
                self.state.facts.plans.of_mut(plan.subject).push_back(waiting);
            } else {
                let Plan { subject: actor, serial: plan, verb, .. } = waiting;
                self.note(Note::Dropped { actor, plan, verb, reason: Stay::Replaced });
            }
        }
        let Some(mut same) = same else { return self.state.add_plan(plan) };
        if plan.errand == Errand::Urgent {
            same.errand = Errand::Urgent;
        }
        self.state.facts.plans.of_mut(plan.subject).push_back(same);
        same.serial
    }
}
