//! Promises, from when they are made until they are kept, broken or released.

use std::collections::{BTreeMap, BTreeSet};

use super::State;
use crate::limits::{self, Excess};
use crate::raw::{NONE, Raw};

#[derive(Clone, Debug, Default)]
pub(crate) struct Promises {
    /// By the actor bound, oldest first.
    pub(crate) binding: BTreeMap<Raw, Vec<Promise>>,
    /// Derived: minutes at which to look at an actor's promises.
    deadlines: BTreeSet<(u32, Raw)>,
    /// Those that Fate has yet to announce.
    pub(crate) settled: Vec<Settlement>,
    /// Those that she has announced to the promiser, but the other party has yet to learn of.
    pub(crate) untold: Vec<Settlement>,
    /// Untold ones that are set aside, by the other party and the deed, until he hears of that.
    secret: BTreeMap<(Raw, Raw), Vec<Settlement>>,
    /// How many have been made.
    pub(crate) made: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Promise {
    /// A sentence, whose subject is the one bound.
    pub(crate) terms: Raw,
    pub(crate) to: Raw,
    pub(crate) deadline: Option<u32>,
    /// Lower for an older promise.
    pub(crate) order: u64,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Settlement {
    pub(crate) who: Raw,
    pub(crate) promise: Promise,
    pub(crate) kept: bool,
    /// The page that settled it, or `none` for a deadline.
    pub(crate) cause: Raw,
    /// The page on which Fate announced it, or `none` until she has.
    pub(crate) page: Raw,
}

impl Promises {
    pub(super) fn restart(&mut self) {
        if self.made > 0 {
            *self = Self::default();
        }
    }

    pub(crate) fn of(&self, actor: Raw) -> &[Promise] {
        self.binding.get(&actor).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn bind(&mut self, who: Raw, promise: Promise) {
        self.binding.entry(who).or_default().push(promise);
        self.deadlines.extend(promise.deadline.map(|minute| (minute, who)));
    }

    /// All that the other party has yet to learn of, in the order announced.
    pub(crate) fn all_untold(&self) -> Vec<Settlement> {
        let mut all: Vec<Settlement> = self.untold.iter().chain(self.secret.values().flatten()).copied().collect();
        all.sort_by_key(|each| each.page);
        all
    }

    pub(crate) fn keep_secret(&mut self, settlement: Settlement) {
        self.secret.entry((settlement.promise.to, settlement.cause)).or_default().push(settlement);
    }

    /// Takes up again what was waiting for this actor to remember this event.
    pub(super) fn reconsider(&mut self, actor: Raw, event: Raw) {
        self.untold.extend(self.secret.remove(&(actor, event)).unwrap_or_default());
    }

    pub(crate) fn any_deadline(&self) -> bool {
        self.binding.values().flatten().any(|promise| promise.deadline.is_some())
    }
}

impl State {
    pub(crate) fn promise(&mut self, terms: Raw, to: Raw, deadline: Option<u32>) {
        let Some(who) = self.heap.sentence(terms).map(|terms| terms.subject).filter(|&who| who != NONE) else { return };
        let order = self.promises.made;
        self.promises.made += 1;
        self.promises.bind(who, Promise { terms, to, deadline, order });
        if self.promises.of(who).len() > limits::WAITING {
            self.exceed(Excess::Waiting);
        }
    }

    /// Ends the promises that fit a sentence and are negated as it is.
    pub(crate) fn release(&mut self, sentence: Raw) {
        let Some(pattern) = self.heap.sentence(sentence).map(|pattern| pattern.to_owned()) else { return };
        let pattern = pattern.borrow();
        let bound: Vec<Raw> = match pattern.subject {
            NONE => self.promises.binding.keys().copied().collect(),
            who => vec![who],
        };
        for who in bound {
            self.end_promises(who, |state, _, terms| terms.negated == pattern.negated && state.fits(terms, pattern));
        }
    }

    /// Settles the promises that the newest page keeps or breaks.
    pub(crate) fn settle_promises_by(&mut self, page: Raw) {
        let event = self.history.pages[page as usize];
        let fits =
            |state: &Self, _: &Promise, terms: super::Sentence| state.fits(state.history.sentence_of(&event), terms);
        let ended = self.end_promises(event.subject, fits);
        self.settle(event.subject, ended, page);
    }

    pub(crate) fn settle_overdue_promises(&mut self) {
        while let Some(&(_, who)) = self.promises.deadlines.first().filter(|&&(minute, _)| minute <= self.now) {
            self.promises.deadlines.pop_first();
            let ended = self.end_promises(who, |state, promise, _| promise.deadline.is_some_and(|at| at <= state.now));
            self.settle(who, ended, NONE);
        }
    }

    /// Notes the page on which Fate has announced that a promise was kept or broken.
    pub(crate) fn note_announcement(&mut self, announcement: &super::Plan, page: Raw) {
        let fits = |each: &&mut Settlement| {
            each.page == NONE && [each.who, each.promise.to, each.promise.terms] == announcement.words[..3]
        };
        self.spend(self.promises.untold.len() / 8);
        if let Some(settlement) = self.promises.untold.iter_mut().find(fits) {
            settlement.page = page;
        }
    }

    /// A deed keeps a promise to do it, and a deadline one not to.
    fn settle(&mut self, who: Raw, ended: Vec<Promise>, cause: Raw) {
        for promise in ended {
            let negated = self.heap.sentence(promise.terms).is_some_and(|terms| terms.negated);
            self.promises.settled.push(Settlement {
                who,
                promise,
                kept: negated == (cause == NONE),
                cause,
                page: NONE,
            });
        }
    }

    fn end_promises(&mut self, who: Raw, ends: impl Fn(&Self, &Promise, super::Sentence) -> bool) -> Vec<Promise> {
        let Some(mut binding) = self.promises.binding.get_mut(&who).map(std::mem::take) else { return Vec::new() };
        self.spend(10 * binding.len());
        let is_ended =
            |promise: &mut Promise| self.heap.sentence(promise.terms).is_some_and(|t| ends(self, promise, t));
        let ended = binding.extract_if(.., is_ended).collect();
        if binding.is_empty() {
            self.promises.binding.remove(&who);
        } else {
            self.promises.binding.insert(who, binding);
        }
        ended
    }
}

impl State {
    /// The promises by and to an actor that she takes to be open, oldest first, each with who made it.
    pub(crate) fn open_promises(&self, me: Raw) -> Vec<(Raw, Promise)> {
        let binding = self
            .promises
            .binding
            .iter()
            .flat_map(|(&who, promises)| promises.iter().map(move |promise| (who, *promise)));
        // One that was settled behind her back must look no different.
        let is_secret = |each: &&Settlement| each.who != me && each.cause != NONE && !self.remembers(me, each.cause);
        let untold = self.promises.all_untold();
        let secret = self.promises.settled.iter().chain(&untold).filter(is_secret).map(|each| (each.who, each.promise));
        let mut mine: Vec<_> = binding.chain(secret).filter(|(who, promise)| *who == me || promise.to == me).collect();
        mine.sort_by_key(|(_, promise)| promise.order);
        mine
    }
}
