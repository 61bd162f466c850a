//! Promises, from when they are made until they are kept, broken or released.

use std::collections::BTreeMap;

use super::Facts;
use crate::raw::Raw;

#[derive(Clone, Debug, Default)]
pub(crate) struct Promises {
    /// By the actor bound, oldest first.
    pub(crate) binding: BTreeMap<Raw, Vec<Promise>>,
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
    /// Roughly what they take.
    pub(crate) fn bytes(&self) -> usize {
        let open = self.binding.values().map(Vec::len).sum::<usize>() + self.settled.len() + self.untold.len();
        (open + self.secret.len()) * size_of::<Settlement>()
    }

    pub(crate) fn of(&self, actor: Raw) -> &[Promise] {
        self.binding.get(&actor).map_or(&[], Vec::as_slice)
    }

    /// All that the other party has yet to learn of.
    pub(crate) fn all_untold(&self) -> impl Iterator<Item = &Settlement> {
        self.untold.iter().chain(self.secret.values().flatten())
    }

    /// Those that are set aside until this actor hears of the deed.
    pub(crate) fn kept_from(&self, actor: Raw) -> impl Iterator<Item = &Settlement> {
        self.secret.range((actor, 0)..=(actor, Raw::MAX)).flat_map(|(_, settlements)| settlements)
    }

    pub(crate) fn keep_secret(&mut self, settlement: Settlement) {
        self.secret.entry((settlement.promise.to, settlement.cause)).or_default().push(settlement);
    }

    pub(crate) fn any_deadline(&self) -> bool {
        self.binding.values().flatten().any(|promise| promise.deadline.is_some())
    }
}

impl Facts {
    /// Takes up again what was waiting for this actor to remember this event.
    pub(super) fn reconsider_promises(&mut self, actor: Raw, event: Raw) {
        if self.promises.secret.contains_key(&(actor, event)) {
            let promises = &mut *self.promises;
            promises.untold.extend(promises.secret.remove(&(actor, event)).unwrap_or_default());
        }
    }
}
