//! What actors mean to do.

use std::collections::VecDeque;

use dramaturg_world::limits::SOCKETS;
use dramaturg_world::{Nature, SystemVerb, Type};

use super::{Sentence, State};
use crate::limits::{self, Excess};
use crate::raw::{FATE, NONE, PROP_THING, Raw};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub(crate) subject: Raw,
    pub(crate) verb: Raw,
    pub(crate) words: [Raw; SOCKETS],
    pub(crate) word_count: u8,
    pub(crate) due: u32,
    /// A page, or `none`.
    pub(crate) cause: Raw,
    pub(crate) errand: Errand,
    /// Lets an observer follow a plan. Stories do not depend on it.
    pub(crate) serial: u32,
}

/// What a schedule has to remember about a plan.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Errand {
    Ordinary,
    /// From `have`: it goes before a player's open turn.
    Pressing,
    /// From an urgent role: it goes before all else but an arrival, even while its subject is busy.
    Urgent,
    /// One of Fate's that was due when her turn started.
    Ripe,
    /// A departure that the Travel Cycle planned, and whether it is to find someone.
    Departure {
        seeking: bool,
    },
    /// A departure under way, whose word is only the next stage on the route to this one.
    Toward {
        goal: Raw,
    },
    Arrival {
        from: Raw,
        journey: u32,
    },
    /// An arrival back at the stage left, which takes the traveller in regardless.
    Retreat,
    /// The stage that the plan is expected to happen on.
    Expected {
        stage: Raw,
    },
}

impl Plan {
    #[inline]
    pub(crate) fn new(subject: Raw, verb: Raw, words: &[Raw], due: u32, cause: Raw) -> Self {
        let mut all = [NONE; SOCKETS];
        all[..words.len()].copy_from_slice(words);
        let word_count = words.len() as u8;
        Self { subject, verb, words: all, word_count, due, cause, errand: Errand::Ordinary, serial: NONE }
    }

    #[inline]
    pub(crate) fn sentence(&self) -> Sentence<'_> {
        Sentence {
            verb: self.verb,
            subject: self.subject,
            negated: false,
            words: &self.words[..self.word_count as usize],
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Plans {
    /// For each actor, oldest first.
    lists: Vec<VecDeque<Plan>>,
    pub(crate) made: u32,
}

impl Plans {
    pub(super) fn new(cast_size: usize) -> Self {
        Self { lists: vec![VecDeque::new(); cast_size], made: 0 }
    }

    pub(super) fn restart(&mut self) {
        self.lists.iter_mut().for_each(VecDeque::clear);
        self.made = 0;
    }

    pub(crate) fn next_serial(&mut self) -> u32 {
        self.made = self.made.wrapping_add(1);
        self.made
    }

    #[inline(always)]
    pub(crate) fn of(&self, actor: Raw) -> &VecDeque<Plan> {
        &self.lists[actor as usize]
    }

    /// Each actor's list.
    #[inline(always)]
    pub(crate) fn lists(&self) -> &[VecDeque<Plan>] {
        &self.lists
    }

    /// For changing or dropping plans. New ones go through [`State::add_plan`].
    #[inline]
    pub(crate) fn of_mut(&mut self, actor: Raw) -> &mut VecDeque<Plan> {
        &mut self.lists[actor as usize]
    }
}

impl State {
    /// Adds a plan to its subject's: a pressing one at the front, else at the back.
    /// Gives its serial number.
    #[inline(always)]
    pub(crate) fn add_plan(&mut self, mut plan: Plan) -> u32 {
        plan.serial = self.plans.next_serial();
        let list = self.plans.of_mut(plan.subject);
        if plan.errand == Errand::Pressing {
            list.push_front(plan);
        } else {
            list.push_back(plan);
        }
        if list.len() > limits::WAITING {
            self.exceed(Excess::Waiting);
        }
        self.wake(plan.subject);
        plan.serial
    }

    /// Has the schedule look at an actor, who may have something to do.
    #[inline]
    pub(crate) fn wake(&mut self, actor: Raw) {
        if self.layout.policy.keeps_stages_current && actor != FATE {
            self.awake.insert(actor);
        }
    }

    /// Whether a word of this type may go into a socket.
    #[inline]
    pub(crate) fn may_fill(&self, ty: &Type, word: Raw) -> bool {
        let is_actor = matches!(ty, Type::Actor | Type::Thing) && word & PROP_THING == 0;
        !is_actor || self.layout.policy.anyone_fills_sockets || (word != FATE && self.cast.actor(word).active)
    }

    /// Whether a sentence that a script or the host put together may become a plan.
    pub(crate) fn may_plan(&self, sentence: Sentence) -> bool {
        let verb = &self.world().verbs[sentence.verb as usize];
        matches!(verb.nature, Nature::Ordinary | Nature::System(SystemVerb::DepartFor))
            && self.is_deed(sentence)
            && verb.sockets.iter().zip(sentence.words).all(|(socket, &word)| self.may_fill(&socket.ty, word))
    }

    /// `have`: a plan due at once, ahead of the others. Gives whether it was made.
    pub(crate) fn have(&mut self, sentence: Sentence, cause: Raw) -> bool {
        let allowed = self.may_plan(sentence);
        if allowed {
            let plan = Plan::new(sentence.subject, sentence.verb, sentence.words, self.now, cause);
            self.add_plan(Plan { errand: Errand::Pressing, ..plan });
        }
        allowed
    }

    /// `cancel`: drops all but an arrival, without which a traveller would be lost.
    pub(crate) fn cancel(&mut self, actor: Raw) {
        let arrive_at = self.layout.system(SystemVerb::ArriveAt);
        self.spend(self.plans.of(actor).len());
        self.plans.of_mut(actor).retain(|plan| plan.verb == arrive_at);
    }

    /// Whether neither Fate nor an active actor has a plan.
    pub(crate) fn is_settled(&self) -> bool {
        let is_idle = |actor: Raw| self.plans.of(actor).is_empty() || !self.cast.actor(actor).active;
        if self.layout.policy.keeps_stages_current {
            self.plans.of(FATE).is_empty() && self.awake.iter().all(|&actor| is_idle(actor))
        } else {
            (0..self.cast.actors.len() as Raw).all(is_idle)
        }
    }

    /// Starts a sentence's cooldown.
    pub(crate) fn note_attempt(&mut self, sentence: Sentence) {
        let sentence = self.intern_sentence(&sentence.to_owned());
        self.attempts.insert(sentence, self.now);
    }

    pub(crate) fn is_cooling_down(&self, sentence: Sentence, cooldown: u32) -> bool {
        let attempt = self.find_sentence(sentence).and_then(|sentence| self.attempts.get(&sentence));
        attempt.is_some_and(|&minute| self.now - minute < cooldown)
    }
}
