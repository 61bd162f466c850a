//! Performing a plan: its three notices, its page and its consequences.

use super::{Decision, Question, Run};
use crate::cycle::Observer;
use crate::cycle::Schedule;
use crate::data::{Control, Phase};
use crate::facts::Plan;
use crate::limits::{self, Excess};
use crate::program::NoticeCode;
use crate::raw::{FATE, NONE, Raw};
use crate::script::Outcome;
use crate::script::register;
use crate::watch::{Note, Notice, Stay};

#[derive(Clone, Debug)]
pub(crate) struct Action {
    pub(crate) plan: Plan,
    /// Where it will take place.
    pub(crate) stage: Raw,
    pub(crate) notified: Vec<Raw>,
    pub(crate) progress: Progress,
}

/// How far an action has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Progress {
    /// The notified actors from this position on have yet to run their `before` blocks.
    Pending(usize),
    Prevented {
        blocker: Raw,
        reason: Raw,
    },
    /// The host has stopped it, and nobody is to know.
    Cancelled,
    Committed,
}

impl<S: Schedule, O: Observer> Run<'_, S, O> {
    /// Starts an action. Most have no one to stop for, and get their page at once.
    #[inline(always)]
    pub(crate) fn perform(&mut self, plan: &Plan, stage: Raw) {
        self.flow.events_this_minute += 1;
        if self.flow.events_this_minute > limits::EVENTS && !self.state.exceed(Excess::Events) {
            return;
        }
        self.note(Note::Starts);
        let code = self.program.code(plan.verb);
        if !code.has_notices && self.flow.subscriptions.is_empty() {
            self.accomplish(plan, stage, &[]);
        } else {
            self.start_notices(plan, stage, code.has_notices);
        }
    }

    fn start_notices(&mut self, plan: &Plan, stage: Raw, has_blocks: bool) {
        let mut action = Action { plan: *plan, stage, notified: Vec::new(), progress: Progress::Pending(0) };
        if has_blocks {
            action.notified = S::notified(self, &action);
        }
        if S::is_preventable(self.state, plan) {
            self.announce(Phase::Pending, plan, stage, NONE);
        } else {
            self.commit(&mut action);
        }
        self.flow.action = Some(action);
    }

    /// Whether a plan's `abort when` holds, if it is seen as happening at this stage and minute.
    #[inline]
    pub(crate) fn is_aborted(&mut self, plan: &Plan, stage: Raw, minute: u32) -> bool {
        let code = self.program.code(plan.verb);
        if code.abort.is_empty() {
            return false;
        }
        self.state.spend(code.steps);
        self.state.sweep();
        self.state.enter_plan(plan, stage, minute);
        let Some(&(_, spot)) = code.abort.iter().find(|(test, _)| test.holds(self.state)) else { return false };
        self.note(Note::Dropped {
            actor: plan.subject,
            plan: plan.serial,
            verb: plan.verb,
            reason: Stay::Aborted(spot),
        });
        true
    }

    pub(super) fn continue_action(&mut self) {
        let Some(mut action) = self.flow.action.take() else { return };
        self.state.enter_plan(&action.plan, action.stage, self.state.facts.now);
        self.note(Note::Attempts { actor: action.plan.subject, plan: action.plan.serial });
        match action.progress {
            Progress::Pending(next) => {
                self.flow.action = self.give_pending_notice(&mut action, next).then_some(action);
            }
            Progress::Prevented { blocker, reason } => {
                // One who has dropped out of the story since cannot be seen to act.
                let blocker = if self.state.facts.cast.actor(blocker).is_able() { blocker } else { FATE };
                self.note(Note::Prevented { plan: action.plan.serial, verb: action.plan.verb, blocker });
                self.note_attempt(&action.plan);
                self.announce(Phase::Cancelled, &action.plan, action.stage, NONE);
                S::prevented(self, &action, blocker, reason);
            }
            Progress::Cancelled => {
                self.note(Note::Prevented { plan: action.plan.serial, verb: action.plan.verb, blocker: FATE });
                self.note_attempt(&action.plan);
                self.announce(Phase::Cancelled, &action.plan, action.stage, NONE);
                S::prevented(self, &action, NONE, NONE);
            }
            Progress::Committed => {
                self.give_notice(Notice::During, &self.program.code(action.plan.verb).during, &action.notified);
                self.accomplish(&action.plan, action.stage, &action.notified);
            }
        }
    }

    /// Gives false if the action is off, because its subject is no longer able to act.
    fn give_pending_notice(&mut self, action: &mut Action, next: usize) -> bool {
        let before = &self.program.code(action.plan.verb).before;
        for (at, &actor) in action.notified.iter().enumerate().skip(next) {
            let Outcome::Prevent(reason) = self.run_notice(Notice::Before, before, actor) else { continue };
            if self.flow.control(actor) == Control::Host {
                continue;
            }
            self.note(Note::Objects { plan: action.plan.serial, blocker: actor });
            if matches!(self.flow.control(actor), Control::Human | Control::Random) {
                action.progress = Progress::Pending(at + 1);
                self.flow.decision = Some(Decision { actor, question: Question::Prevent { reason } });
            } else {
                action.progress = Progress::Prevented { blocker: actor, reason };
            }
            return true;
        }
        let goes_ahead = self.state.facts.cast.actor(action.plan.subject).is_able();
        if goes_ahead {
            self.commit(action);
        } else {
            self.note(Note::Dropped {
                actor: action.plan.subject,
                plan: action.plan.serial,
                verb: action.plan.verb,
                reason: Stay::Inactive { actor: action.plan.subject },
            });
            self.announce(Phase::Cancelled, &action.plan, action.stage, NONE);
        }
        goes_ahead
    }

    fn commit(&mut self, action: &mut Action) {
        action.progress = Progress::Committed;
        self.announce(Phase::Committed, &action.plan, action.stage, NONE);
    }

    fn give_notice(&mut self, notice: Notice, blocks: &[NoticeCode], notified: &[Raw]) {
        if !blocks.is_empty() {
            for &actor in notified {
                self.run_notice(notice, blocks, actor);
            }
        }
    }

    fn run_notice(&mut self, notice: Notice, blocks: &[NoticeCode], actor: Raw) -> Outcome {
        let state = &mut *self.state;
        if !state.facts.cast.actor(actor).is_able()
            || !state.spend(self.program.code(state.machine.registers[register::VERB]).steps)
        {
            return Outcome::Done;
        }
        state.sweep();
        state.machine.registers[register::ME] = actor;
        for (block, code) in blocks.iter().enumerate() {
            if code.when.holds(self.state) {
                self.note(Note::Notified { notice, actor, verb: self.state.machine.registers[register::VERB], block });
                let outcome = code.body.run(self.state);
                self.note(Note::Ran);
                if outcome != Outcome::Done {
                    return outcome;
                }
            }
        }
        Outcome::Done
    }

    #[inline]
    fn note_attempt(&mut self, plan: &Plan) {
        if self.program.code(plan.verb).has_cooldown {
            self.state.note_attempt(plan.sentence());
        }
    }

    /// The event happens, and its Reaction Cycle is lined up.
    fn accomplish(&mut self, plan: &Plan, stage: Raw, notified: &[Raw]) {
        if !S::hands_over(self, plan, stage) {
            let page = self.happen(plan, stage, notified);
            self.announce(Phase::Done, plan, stage, page);
            self.line_up(plan.verb, page);
        }
    }

    /// A deed that the host has seen done gets its page and its consequences. Reactions wait for their turn.
    pub(crate) fn record(&mut self, plan: &Plan, stage: Raw) -> Raw {
        let (code, under_way) = (self.program.code(plan.verb), self.state.facts.under_way);
        let mut action = Action { plan: *plan, stage, notified: Vec::new(), progress: Progress::Committed };
        self.flow.events_this_minute += 1;
        self.note(Note::Starts);
        if code.has_notices {
            action.notified = S::notified(self, &action);
            self.state.enter_plan(plan, stage, self.state.facts.now);
            self.note(Note::Attempts { actor: plan.subject, plan: plan.serial });
            self.give_notice(Notice::During, &code.during, &action.notified);
        }
        let page = self.happen(plan, stage, &action.notified);
        self.state.facts.under_way = under_way;
        self.flow.recorded.push_back(page);
        page
    }

    pub(super) fn react_to_record(&mut self, page: Raw) {
        let (plan, stage) = self.state.facts.history.as_planned(page);
        self.announce(Phase::Done, &plan, stage, page);
        self.line_up(plan.verb, page);
    }

    #[inline(always)]
    fn happen(&mut self, plan: &Plan, stage: Raw, notified: &[Raw]) -> Raw {
        let (program, code) = (self.program, self.program.code(plan.verb));
        self.report_nones();
        let page = self.state.record(plan, stage);
        self.state.facts.under_way = page;
        self.state.sweep();
        if code.has_cooldown {
            self.state.note_attempt(plan.sentence());
        }
        if !self.state.facts.promises.binding.is_empty() {
            self.state.settle_promises_by(page);
        }
        if code.holds_events {
            self.state.utter_inventions(page);
        }
        S::before_consequences(self, plan, page);
        self.state.enter_event(page);
        self.note(Note::Happened { page, plan: plan.serial });

        self.state.machine.registers[register::ME] = plan.subject;
        program.scripts[plan.verb as usize].run_consequences(self.state, None);
        self.note(Note::Ran);
        S::after_consequences(self, plan);
        if code.has_notices {
            self.give_notice(Notice::After, &code.after, notified);
        }
        page
    }

    #[inline(always)]
    fn line_up(&mut self, verb: Raw, page: Raw) {
        let code = self.program.code(verb);
        S::line_up(self, page);
        if !code.fate_roles.is_empty() {
            self.flow.reactors.push(FATE);
        }
        self.flow.reacting_to = page;
        if !code.replies.options.is_empty() {
            self.flow.awaiting_reply = page;
        }
    }

    /// Tells the host of a notice, if it has subscribed.
    #[inline]
    pub(crate) fn announce(&mut self, phase: Phase, plan: &Plan, stage: Raw, page: Raw) {
        if !self.flow.subscriptions.is_empty() {
            self.flow.outbox.extend(self.flow.subscriptions.notice(self.state, phase, plan, stage, page));
        }
    }
}
