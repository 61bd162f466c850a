//! A hash map made of tables. It keeps its entries in the order added, and never removes one.

use std::borrow::Borrow;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::{Store, Table};

#[derive(Clone, Debug)]
pub(crate) struct SharedMap<K, V> {
    entries: Table<(K, V)>,
    /// A power of two of them, at most half in use. One that is taken passes an entry on to the next.
    slots: Table<Slot>,
    /// The number of entries from which the next slots are being filled.
    grows_at: usize,
    /// Those slots, and how many entries are in them so far.
    next: Option<Box<(Table<Slot>, usize)>>,
}

#[derive(Clone, Copy, Debug)]
struct Slot {
    hash: u32,
    entry: u32,
}

const FREE: Slot = Slot { hash: 0, entry: u32::MAX };

/// A map with more slots than this grows a few entries at a time, so that no addition takes long.
const FEW_SLOTS: usize = 4096;
const MOVED_AT_A_TIME: usize = 16;

impl<K, V> Default for SharedMap<K, V> {
    fn default() -> Self {
        Self { entries: Table::default(), slots: Table::default(), grows_at: 0, next: None }
    }
}

#[inline(always)]
fn hash_of(key: &(impl Hash + ?Sized)) -> u32 {
    FxBuildHasher.hash_one(key) as u32
}

impl<K: Clone + Hash + Eq, V: Clone> SharedMap<K, V> {
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline(always)]
    pub(crate) fn entries(&self) -> &Table<(K, V)> {
        &self.entries
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (&K, &V)> {
        self.entries.iter().map(|(key, value)| (key, value))
    }

    /// The slot that holds the key, with its entry; else the slot where it would go.
    #[inline(always)]
    fn probe<Q: Hash + Eq + ?Sized>(&self, hash: u32, key: &Q) -> (usize, Option<(usize, &V)>)
    where
        K: Borrow<Q>,
    {
        let mask = self.slots.len().wrapping_sub(1);
        let mut at = hash as usize & mask;
        while let Some(slot) = self.slots.get(at).filter(|slot| slot.entry != FREE.entry) {
            if slot.hash == hash {
                let (known, value) = &self.entries[slot.entry as usize];
                if known.borrow() == key {
                    return (at, Some((slot.entry as usize, value)));
                }
            }
            at = (at + 1) & mask;
        }
        (at, None)
    }

    #[inline]
    pub(crate) fn position<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<usize>
    where
        K: Borrow<Q>,
    {
        self.probe(hash_of(key), key).1.map(|(at, _)| at)
    }

    #[inline]
    pub(crate) fn get(&self, key: &K) -> Option<&V> {
        self.probe(hash_of(key), key).1.map(|(_, value)| value)
    }

    #[inline(always)]
    pub(crate) fn value_mut(&mut self, at: usize) -> &mut V {
        &mut self.entries[at].1
    }

    /// The position of a key's entry, which is made with this value if there is none.
    #[inline]
    pub(crate) fn find_or_add(&mut self, key: K, value: V) -> usize {
        if self.len() >= self.grows_at {
            self.grow();
        }
        let hash = hash_of(&key);
        match self.probe(hash, &key) {
            (_, Some((at, _))) => at,
            (free, None) => {
                self.slots[free] = Slot { hash, entry: self.len() as u32 };
                self.entries.push((key, value));
                self.len() - 1
            }
        }
    }

    pub(crate) fn insert(&mut self, key: K, value: V) {
        let (length, at) = (self.len(), self.find_or_add(key, value.clone()));
        if at < length {
            *self.value_mut(at) = value;
        }
    }

    /// Whether its first keys are those of another map, in order.
    pub(crate) fn has_keys_of(&self, other: &Self) -> bool
    where
        V: PartialEq,
    {
        let mut has_them = true;
        other.entries.for_each_difference(&self.entries, |at| {
            has_them &= self.entries.get(at).is_some_and(|(key, _)| *key == other.entries[at].0);
        });
        has_them
    }

    /// Entries go back in as they were added, so that taking out the newest leaves no hole in a run of slots.
    #[cold]
    fn grow(&mut self) {
        let (length, size) = (self.len(), (2 * self.slots.len()).max(16));
        let (mut slots, moved) = self.next.take().map_or_else(|| (Table::filled(size, FREE), 0), |next| *next);
        let end = if 2 * length >= self.slots.len() { length } else { length.min(moved + MOVED_AT_A_TIME) };
        for entry in moved..end {
            let hash = hash_of(&self.entries[entry].0);
            let mut at = hash as usize & (size - 1);
            while slots[at].entry != FREE.entry {
                at = (at + 1) & (size - 1);
            }
            slots[at] = Slot { hash, entry: entry as u32 };
        }
        if end < length {
            self.next = Some(Box::new((slots, end)));
        } else {
            (self.slots, self.grows_at) = (slots, if size <= FEW_SLOTS { size / 2 } else { size / 16 * 7 });
        }
    }
}

impl<K: Clone + Hash + Eq, V: Clone> Store for SharedMap<K, V> {
    #[inline]
    fn roll_back(&mut self, mark: &Self) {
        if self.entries.is_as_marked(&mark.entries) {
            return;
        }
        for at in (mark.len()..self.len()).rev() {
            let key = &self.entries[at].0;
            let (slot, _) = self.probe(hash_of(key), key);
            self.slots[slot] = FREE;
        }
        self.entries.roll_back(&mark.entries);
        self.next.take_if(|next| next.1 > mark.len());
    }

    fn bytes(&self) -> usize {
        self.entries.bytes() + 3 * self.len() * size_of::<Slot>()
    }

    fn changes(&self) -> usize {
        self.entries.changes()
    }
}

impl<K: Clone + Hash + Eq, V: Clone> Extend<(K, V)> for SharedMap<K, V> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        entries.into_iter().for_each(|(key, value)| self.insert(key, value));
    }
}
