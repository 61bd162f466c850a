//! Finds the open threads that an event could bear on, without looking at the others.

use std::collections::BTreeSet;
use std::hash::Hasher;

use dramaturg_world::Term;
use rustc_hash::FxHasher;

use crate::facts::{Facts, Layout, OpenThread};
use crate::raw::{NONE, Raw};

#[derive(Clone, Debug, Default)]
pub(crate) struct ThreadIndex {
    /// A hash of what a thread waits for, and its serial number. Unlike threads may share a hash.
    waiting: BTreeSet<(u64, u64)>,
    deadlines: BTreeSet<(u32, u64)>,
}

fn hash(parts: impl Iterator<Item = Raw>) -> u64 {
    let mut hasher = FxHasher::default();
    parts.for_each(|part| hasher.write_u64(part));
    hasher.finish()
}

/// For a listener, and the parts of an event: its subject and then its words.
fn listening(layout: &Layout, listener: usize, parts: impl Iterator<Item = Raw>) -> u64 {
    let settled = parts.enumerate().filter(|&(at, _)| layout.listeners[listener].settled >> at & 1 != 0);
    hash([listener as Raw].into_iter().chain(settled.map(|(_, part)| part)))
}

fn identity(layout: &Layout, thread: &OpenThread) -> u64 {
    hash([NONE, thread.verb, thread.beat as Raw].into_iter().chain(thread.cast(&layout.world).iter().copied()))
}

fn keys<'a>(layout: &'a Layout, thread: &'a OpenThread) -> impl Iterator<Item = u64> + 'a {
    let place = move |at: &usize| layout.listeners.get(*at).map(|each| (each.thread, each.beat));
    let first = layout.listeners.partition_point(|each| (each.thread, each.beat) < (thread.verb, thread.beat));
    let listeners = (first..).take_while(move |at| place(at) == Some((thread.verb, thread.beat)));
    let word = |term: &Term| if let Term::Name(name) = term { thread.words[*name as usize] } else { NONE };
    let key = move |at: usize| listening(layout, at, layout.listeners[at].pattern(&layout.world).terms().map(word));
    listeners.map(key).chain([identity(layout, thread)])
}

impl ThreadIndex {
    pub(super) fn of(facts: &Facts) -> Self {
        let mut index = Self::default();
        facts.drama.threads.open.iter().for_each(|(&serial, thread)| index.add(&facts.layout, serial, thread));
        index
    }

    pub(crate) fn add(&mut self, layout: &Layout, serial: u64, thread: &OpenThread) {
        self.waiting.extend(keys(layout, thread).map(|key| (key, serial)));
        self.deadlines.insert((thread.deadline(&layout.world), serial));
    }

    pub(crate) fn remove(&mut self, layout: &Layout, serial: u64, thread: &OpenThread) {
        keys(layout, thread).for_each(|key| _ = self.waiting.remove(&(key, serial)));
        self.deadlines.remove(&(thread.deadline(&layout.world), serial));
    }

    fn under(&self, key: u64) -> impl Iterator<Item = u64> {
        self.waiting.range((key, 0)..).take_while(move |&&(each, _)| each == key).map(|&(_, serial)| serial)
    }

    /// At least the threads for which a listener would take an event with these parts, oldest first.
    pub(crate) fn waiting_for(&self, layout: &Layout, listener: usize, parts: &[Raw]) -> impl Iterator<Item = u64> {
        self.under(listening(layout, listener, parts.iter().copied()))
    }

    /// At least those of the same kind, at the same beat and with the same cast.
    pub(crate) fn like(&self, layout: &Layout, thread: &OpenThread) -> impl Iterator<Item = u64> {
        self.under(identity(layout, thread))
    }

    pub(crate) fn first_expired(&self, now: u32) -> Option<u64> {
        self.deadlines.first().filter(|&&(deadline, _)| deadline < now).map(|&(_, serial)| serial)
    }
}
