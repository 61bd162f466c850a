//! The Reaction Cycle: each who learned of an event takes a role, feels, and makes a plan.

use dramaturg_world::Nature;

use super::{Best, Decision, Occasion, Offer, Run};
use crate::cycle::Observer;
use crate::cycle::Schedule;
use crate::data::{Control, Narration};
use crate::facts::Telling;
use crate::program::{Concerned, RoleCode, VerbCode};
use crate::raw::{FALSE, FATE, NONE, Raw, TRUE};
use crate::script::register;
use crate::watch::Note;

/// How a reactor came to know of an event.
#[derive(Clone, Copy)]
struct Prompt {
    event: Raw,
    /// The cause of a plan made in reply.
    cause: Raw,
    /// Whether the event is fresh and hijackable.
    hijackable: bool,
}

impl<S: Schedule, O: Observer> Run<'_, S, O> {
    /// Goes on until all have reacted or a player has to decide. Gives false if it has paused at a tick before that.
    #[inline(never)]
    pub(super) fn continue_reactions(&mut self) -> bool {
        let page = self.flow.reacting_to;
        self.state.enter_event(page);
        (self.state.facts.under_way, self.state.machine.registers[register::TELLER]) = (page, NONE);
        let verb = self.state.machine.registers[register::VERB];
        let code = self.program.code(verb);
        let prompt = Prompt { event: page, cause: page, hijackable: code.hijackable };
        let all_react =
            O::WANTS_EVERY_REACTOR || (S::POLICY.narrates_on_reaction && self.flow.narration != Narration::Off);
        let concerned = if all_react { Concerned::ALL } else { code.concerned(self.state) };
        while let Some(actor) = self.flow.reactors.pop() {
            if actor == FATE {
                self.react(FATE, prompt, code, &code.fate_roles);
            } else if S::admits(self, page, actor) && concerned.may_hold(actor) {
                self.react(actor, prompt, code, &code.witness_roles);
            } else if !S::SERVES_GAMES {
                continue;
            }
            if self.flow.decision.is_some() || self.state.machine.steps < 0 {
                return true;
            }
            // Without roles, who is lined up depends on the observer, which the ticks must not.
            if S::SERVES_GAMES && !code.witness_roles.is_empty() && !self.flow.reactors.is_empty() && self.tick() {
                return false;
            }
        }
        if S::POLICY.narrates_on_reaction {
            self.transcribe(page);
        }
        self.flow.reacting_to = NONE;
        true
    }

    /// Has an actor react to what was revealed to him.
    pub(super) fn react_to_telling(&mut self, Telling { event, hearer, teller, cause }: Telling) {
        if teller == NONE && !(S::POLICY.narrates_on_reaction && self.state.facts.cast.actor(hearer).is_able()) {
            self.show(event, hearer, None);
        }
        if self.state.facts.cast.actor(hearer).is_able() {
            self.state.facts.take_in(hearer, event);
            self.state.enter_event(event);
            (self.state.facts.under_way, self.state.machine.registers[register::TELLER]) = (cause, teller);
            let code = self.program.code(self.state.machine.registers[register::VERB]);
            let open = if teller == NONE { &code.witness_roles } else { &code.hearsay_roles };
            self.react(hearer, Prompt { event, cause, hijackable: false }, code, open);
        }
    }

    /// `open` holds the positions of the roles that this reactor may take.
    #[inline(always)]
    fn react(&mut self, actor: Raw, prompt: Prompt, code: &VerbCode, open: &[usize]) {
        self.state.machine.registers[register::ME] = actor;
        self.report_nones();
        self.note(Note::Reacts { event: prompt.event, actor });
        self.state.spend(code.steps);
        for role in open.iter().map(|&at| &code.roles[at]) {
            let verdict = role.test(self.state, actor);
            let Some(verdict) = verdict.or(O::WANTS_EVERY_REACTOR.then_some(FALSE)) else { continue };
            self.note(Note::Tested { site: role.body.number, actor, verdict });
            if verdict == TRUE {
                self.take_role(actor, prompt, role);
                if actor != FATE {
                    return;
                }
            }
        }
        self.show_on_reaction(prompt.event, actor);
    }

    #[inline(never)]
    fn take_role(&mut self, actor: Raw, prompt: Prompt, role: &RoleCode) {
        let body = &role.body;
        self.state.sweep();
        self.state.spend(body.steps);
        body.statements.run(self.state);
        self.note(Note::Ran);
        self.show_on_reaction(prompt.event, actor);
        if body.options.is_empty() || self.flow.closing {
            return;
        }
        if prompt.hijackable && self.state.facts.history.pages[prompt.event as usize].hijacked {
            return self.note(Note::Hijacked { site: body.number, actor });
        }
        let control = self.flow.control(actor);
        let has_open_turns = control != Control::Engine && self.program.world().open_turns;
        let hijacks = prompt.hijackable && (actor != FATE || S::POLICY.fate_hijacks);
        let occasion =
            Occasion::Reaction { hijacks, urgent: role.urgent && actor != FATE && !S::POLICY.plans_are_loose };
        if (has_open_turns && !role.urgent) || (S::SERVES_GAMES && control == Control::Host) {
            let offer = Offer::of(self.state, body, prompt.cause);
            self.flow.add_reply(self.state, actor, offer);
        } else if matches!(control, Control::Engine | Control::Auto) {
            let mut best = Best::default();
            self.weigh(body, prompt.cause, &mut best);
            S::overrule(self, body, prompt.cause, &mut best);
            self.conclude(actor, occasion, best.pick.as_ref());
        } else if control == Control::Human || !S::play_at_random(self, body, occasion, prompt.cause) {
            let offer = Offer::of(self.state, body, prompt.cause);
            self.flow.decision = Some(Decision::among(actor, vec![offer], occasion));
        }
    }

    #[inline(always)]
    fn show_on_reaction(&mut self, event: Raw, actor: Raw) {
        // One who is only told of an event is not shown it.
        let is_hearsay = self.state.machine.registers[register::TELLER] != NONE;
        if S::POLICY.narrates_on_reaction && self.flow.narration != Narration::Off && !is_hearsay {
            self.show(event, actor, None);
        }
    }

    /// Has a scene's first cast member answer it, or follow up her own reply.
    pub(super) fn ask_for_reply(&mut self) {
        let page = std::mem::replace(&mut self.flow.awaiting_reply, NONE);
        self.state.enter_event(page);
        let (verb, actor) =
            (self.state.machine.registers[register::VERB], self.state.machine.registers[register::WORDS]);
        debug_assert!(matches!(self.program.layout.verb(verb).nature, Nature::Scene(_) | Nature::Reply));
        if self.state.facts.cast.actor(actor).is_able() {
            let offer = Offer::of(self.state, &self.program.code(verb).replies, page);
            self.flow.decision = Some(Decision::among(actor, vec![offer], Occasion::Reply));
        }
    }
}
