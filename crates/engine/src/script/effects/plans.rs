//! Making and dropping plans, and setting alarms.

use dramaturg_world::{Entity, SystemVerb};

use crate::facts::{Errand, Meeting, Plan, Sentence};
use crate::limits::{self, Excess};
use crate::raw::{FATE, Raw};
use crate::script::State;

impl State {
    /// Adds a plan to its subject's: a pressing one at the front, else at the back.
    /// Gives its serial number.
    #[inline(always)]
    pub(crate) fn add_plan(&mut self, plan: Plan) -> u32 {
        self.add_plan_as(&plan, plan.due, plan.errand)
    }

    /// Like [`Self::add_plan`]. A plan is large, so it is copied once and then changed where it lies.
    #[inline(always)]
    pub(crate) fn add_plan_as(&mut self, plan: &Plan, due: u32, errand: Errand) -> u32 {
        let serial = self.facts.plans.next_serial();
        let list = self.facts.plans.of_mut(plan.subject);
        // Most actors have one plan at a time, and a town's lists should be no larger than that.
        if list.capacity() == 0 {
            list.reserve_exact(1);
        }
        let added =
            if matches!(errand, Errand::Pressing) { list.push_front_mut(*plan) } else { list.push_back_mut(*plan) };
        (added.due, added.errand, added.serial) = (due, errand, serial);
        if list.len() > limits::WAITING {
            self.exceed(Excess::Waiting);
        }
        self.wake(plan.subject);
        serial
    }

    /// Has the schedule look at an actor, who may have something to do.
    #[inline]
    pub(crate) fn wake(&mut self, actor: Raw) {
        if self.facts.layout.policy.keeps_stages_current && actor != FATE {
            self.indexes.awake.insert(actor);
        }
    }

    /// `have`: a plan due at once, ahead of the others. Gives whether it was made.
    pub(crate) fn have(&mut self, sentence: Sentence, cause: Raw) -> bool {
        let allowed = self.facts.may_plan(sentence);
        if allowed {
            let plan = Plan::new(sentence.subject, sentence.verb, sentence.words, self.facts.now, cause);
            self.add_plan(Plan { errand: Errand::Pressing, ..plan });
        }
        allowed
    }

    /// `cancel`: drops all but an arrival, without which a traveller would be lost.
    pub(crate) fn cancel(&mut self, actor: Raw) {
        let arrive_at = self.facts.layout.system(SystemVerb::ArriveAt);
        self.spend(self.facts.plans.of(actor).len());
        if self.facts.plans.of(actor).iter().any(|plan| plan.verb != arrive_at) {
            self.facts.plans.of_mut(actor).retain(|plan| plan.verb == arrive_at);
        }
    }

    /// Whether neither Fate nor an active actor has a plan.
    pub(crate) fn is_settled(&self) -> bool {
        let is_idle = |actor: Raw| self.facts.plans.of(actor).is_empty() || !self.facts.cast.actor(actor).active;
        if self.facts.layout.policy.keeps_stages_current {
            self.facts.plans.of(FATE).is_empty() && self.indexes.awake.iter().all(is_idle)
        } else {
            (0..self.facts.cast.actors.len() as Raw).all(is_idle)
        }
    }

    /// Starts a sentence's cooldown.
    pub(crate) fn note_attempt(&mut self, sentence: Sentence) {
        let sentence = self.intern_sentence(&sentence.to_owned());
        self.facts.attempts.insert(sentence, self.facts.now);
    }

    pub(crate) fn set_time_alarm(&mut self, owner: Raw, minute: u32) {
        self.facts.alarms.set_time(owner, minute);
        self.check_alarm_count();
    }

    pub(crate) fn set_meeting_alarm(&mut self, owner: Raw, sought: Entity) {
        self.facts.alarms.meetings.push(Meeting { owner, sought });
        self.indexes.whereabouts.changed = true;
        self.check_alarm_count();
    }

    fn check_alarm_count(&mut self) {
        if self.facts.alarms.len() > limits::WAITING {
            self.exceed(Excess::Waiting);
        }
    }
}
