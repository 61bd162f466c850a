//! Making promises, and settling or releasing them.

use crate::facts::{Facts, Plan, Promise, Sentence, Settlement};
use crate::limits::{self, Excess};
use crate::raw::{NONE, Raw};
use crate::script::State;

impl State {
    pub(crate) fn promise(&mut self, terms: Raw, to: Raw, deadline: Option<u32>) {
        let Some(who) = self.facts.heap.sentence(terms).map(|terms| terms.subject).filter(|&who| who != NONE) else {
            return;
        };
        let order = self.facts.promises.made;
        self.facts.promises.made += 1;
        self.facts.promises.binding.entry(who).or_default().push(Promise { terms, to, deadline, order });
        self.indexes.debtors.insert((to, who));
        if let Some(minute) = deadline {
            self.indexes.deadlines.insert((minute, who));
        }
        if self.facts.promises.of(who).len() > limits::WAITING {
            self.exceed(Excess::Waiting);
        }
    }

    /// The promises by and to an actor that she takes to be open, oldest first, each with who made it.
    pub(crate) fn open_promises(&self, me: Raw) -> Vec<(Raw, Promise)> {
        let (facts, promises) = (&self.facts, &self.facts.promises);
        let debtors = self.indexes.debtors.range((me, 0)..(me, NONE)).map(|&(_, who)| who).filter(|&who| who != me);
        let binding = debtors.chain([me]).flat_map(|who| promises.of(who).iter().map(move |&promise| (who, promise)));
        // One that was settled behind her back must look no different.
        let is_secret = |each: &&Settlement| {
            each.promise.to == me && each.who != me && each.cause != NONE && !facts.remembers(me, each.cause)
        };
        let secret = promises.settled.iter().chain(&promises.untold).chain(promises.kept_from(me)).filter(is_secret);
        let mut mine: Vec<_> = binding.filter(|(who, promise)| *who == me || promise.to == me).collect();
        mine.extend(secret.map(|each| (each.who, each.promise)));
        mine.sort_by_key(|(_, promise)| promise.order);
        mine
    }

    /// Ends the promises that fit a sentence and are negated as it is.
    pub(crate) fn release(&mut self, sentence: Raw) {
        let Some(pattern) = self.facts.heap.sentence(sentence).map(|pattern| pattern.to_owned()) else { return };
        let pattern = pattern.borrow();
        let bound: Vec<Raw> = match pattern.subject {
            NONE => self.facts.promises.binding.keys().copied().collect(),
            who => vec![who],
        };
        for who in bound {
            self.end_promises(who, |facts, _, terms| terms.negated == pattern.negated && facts.fits(terms, pattern));
        }
    }

    /// Settles the promises that the newest page keeps or breaks.
    pub(crate) fn settle_promises_by(&mut self, page: Raw) {
        let event = self.facts.history.pages[page as usize];
        let fits = |facts: &Facts, _: &Promise, terms: Sentence| facts.fits(facts.history.sentence_of(&event), terms);
        let ended = self.end_promises(event.subject, fits);
        self.settle(event.subject, ended, page);
    }

    pub(crate) fn settle_overdue_promises(&mut self) {
        while let Some(&(_, who)) = self.indexes.deadlines.first().filter(|&&(minute, _)| minute <= self.facts.now) {
            self.indexes.deadlines.pop_first();
            let ended = self.end_promises(who, |facts, promise, _| promise.deadline.is_some_and(|at| at <= facts.now));
            self.settle(who, ended, NONE);
        }
    }

    /// Notes the page on which Fate has announced that a promise was kept or broken.
    pub(crate) fn note_announcement(&mut self, announcement: &Plan, page: Raw) {
        let fits = |each: &&mut Settlement| {
            each.page == NONE && [each.who, each.promise.to, each.promise.terms] == announcement.words[..3]
        };
        self.spend(self.facts.promises.untold.len() / 8);
        if let Some(settlement) = self.facts.promises.untold.iter_mut().find(fits) {
            settlement.page = page;
        }
    }

    /// A deed keeps a promise to do it, and a deadline one not to.
    fn settle(&mut self, who: Raw, ended: Vec<Promise>, cause: Raw) {
        for promise in ended {
            let negated = self.facts.heap.sentence(promise.terms).is_some_and(|terms| terms.negated);
            self.facts.promises.settled.push(Settlement {
                who,
                promise,
                kept: negated == (cause == NONE),
                cause,
                page: NONE,
            });
        }
    }

    fn end_promises(&mut self, who: Raw, ends: impl Fn(&Facts, &Promise, Sentence) -> bool) -> Vec<Promise> {
        self.spend(10 * self.facts.promises.of(who).len());
        let facts = &self.facts;
        let is_ended =
            |promise: &Promise| facts.heap.sentence(promise.terms).is_some_and(|terms| ends(facts, promise, terms));
        if !facts.promises.of(who).iter().any(is_ended) {
            return Vec::new();
        }
        let (ended, binding): (Vec<Promise>, Vec<Promise>) =
            facts.promises.of(who).iter().partition(|&each| is_ended(each));
        ended.iter().for_each(|promise| _ = self.indexes.debtors.remove(&(promise.to, who)));
        self.indexes.debtors.extend(binding.iter().map(|promise| (promise.to, who)));
        if binding.is_empty() {
            self.facts.promises.binding.remove(&who);
        } else {
            self.facts.promises.binding.insert(who, binding);
        }
        ended
    }
}
