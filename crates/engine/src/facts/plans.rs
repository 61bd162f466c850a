//! What actors mean to do.

use std::collections::VecDeque;

use dramaturg_world::limits::SOCKETS;
use dramaturg_world::{Nature, SystemVerb, Type};

use super::{Facts, Sentence};
use crate::collections::{Store, Table};
use crate::raw::{FATE, NONE, PROP_THING, Raw};
use crate::watch::NO_PLAN;

#[derive(Clone, Copy, Debug, PartialEq)]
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
        Self { subject, verb, words: all, word_count, due, cause, errand: Errand::Ordinary, serial: NO_PLAN }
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

#[derive(Clone, Debug, Default)]
pub(crate) struct Plans {
    /// For each actor, oldest first.
    pub(crate) lists: Table<VecDeque<Plan>>,
    pub(crate) made: u32,
}

impl Store for Plans {
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        self.lists.roll_back_by(&mark.lists, |list, marked| match marked.is_empty() {
            true => list.clear(),
            false => list.clone_from(marked),
        });
        self.made = mark.made;
    }

    fn bytes(&self) -> usize {
        self.lists.iter().map(VecDeque::len).sum::<usize>() * size_of::<Plan>()
    }

    fn changes(&self) -> usize {
        self.lists.changes()
    }
}

impl Plans {
    pub(crate) fn next_serial(&mut self) -> u32 {
        self.made = self.made.wrapping_add(1);
        self.made
    }

    #[inline(always)]
    pub(crate) fn of(&self, actor: Raw) -> &VecDeque<Plan> {
        &self.lists[actor as usize]
    }

    /// Removes one of an actor's plans, which is mostly the first.
    #[inline(always)]
    pub(crate) fn take(&mut self, actor: Raw, at: usize) -> Plan {
        /// Out of line, so that the plan is copied only once.
        #[inline(never)]
        fn first(list: &mut VecDeque<Plan>) -> Plan {
            list.pop_front().expect("the plan has just been seen")
        }
        #[inline(never)]
        fn later(list: &mut VecDeque<Plan>, at: usize) -> Plan {
            list.remove(at).expect("the plan has just been seen")
        }
        if at == 0 { first(self.of_mut(actor)) } else { later(self.of_mut(actor), at) }
    }

    /// For changing or dropping plans. A new one also has to wake its subject.
    #[inline]
    pub(crate) fn of_mut(&mut self, actor: Raw) -> &mut VecDeque<Plan> {
        &mut self.lists[actor as usize]
    }
}

impl Facts {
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

    pub(crate) fn is_cooling_down(&self, sentence: Sentence, cooldown: u32) -> bool {
        let attempt = self.find_sentence(sentence).and_then(|sentence| self.attempts.get(&sentence));
        attempt.is_some_and(|&minute| self.now - minute < cooldown)
    }
}
