//! Indexes of the history book.
//!
//! An index is made when a query first asks for it, and catches up with the book whenever one
//! does, so a story pays only for those that it uses.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Event, History};
use crate::raw::{Map, NONE, Raw};

/// Some verbs, sorted: those with a tag, or those that a query lists.
pub(crate) type VerbSet = Arc<[Raw]>;

/// What a search asks of an event. `none` asks nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Key {
    pub(crate) verb: Raw,
    pub(crate) subject: Raw,
    pub(crate) object: Raw,
}

impl Key {
    pub(crate) const ANY: Self = Self { verb: NONE, subject: NONE, object: NONE };

    /// A key with `none` in the same places, and 0 in the others.
    fn mask(self) -> Self {
        let blank = |part| if part == NONE { NONE } else { 0 };
        Self { verb: blank(self.verb), subject: blank(self.subject), object: blank(self.object) }
    }

    fn of(event: &Event, mask: Self) -> Self {
        Self { verb: event.verb | mask.verb, subject: event.subject | mask.subject, object: event.object | mask.object }
    }

    #[inline]
    pub(crate) fn admits(self, event: &Event) -> bool {
        Self::of(event, self.mask()) == self
    }
}

#[derive(Clone, Debug)]
struct Index {
    mask: Key,
    verbs: Option<VerbSet>,
    pages_read: usize,
    buckets: Map<Key, SmallVec<[Raw; 4]>>,
}

/// The pages that share a key.
#[derive(Clone, Copy)]
pub(crate) struct Bucket {
    index: usize,
    slot: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Indexes {
    indexes: Vec<Index>,
    /// For each actor, the pages witnessed.
    witnessed: Vec<Witnessed>,
    /// Pages with so many witnesses that they are listed once, not for each.
    broadcasts: Vec<Raw>,
    pages_read: usize,
}

#[derive(Clone, Debug, Default)]
struct Witnessed {
    pages: Vec<Raw>,
    broadcasts_read: usize,
}

impl Indexes {
    const BROADCAST: u32 = 64;

    pub(super) fn restart(&mut self) {
        for index in &mut self.indexes {
            index.buckets.clear();
            index.pages_read = 0;
        }
        self.witnessed.clear();
        self.broadcasts.clear();
        self.pages_read = 0;
    }

    /// Adds a late witness to the newest page, which the lists have already taken in.
    pub(super) fn add_witness(&mut self, page: Raw, actor: Raw) {
        let own = &mut self.witnessed[actor as usize];
        if self.broadcasts.last() != Some(&page) || own.broadcasts_read == self.broadcasts.len() {
            own.pages.push(page);
        }
    }

    /// Whether the lists of witnessed pages have taken this page in.
    pub(crate) fn has_read(&self, page: Raw) -> bool {
        (page as usize) < self.pages_read
    }

    /// The pages with this key and one of these verbs, if there are any.
    pub(crate) fn find(&mut self, history: &History, key: Key, verbs: Option<&VerbSet>) -> Option<Bucket> {
        let mask = key.mask();
        let known = self.indexes.iter().position(|index| index.mask == mask && index.verbs.as_ref() == verbs);
        let at = known.unwrap_or_else(|| {
            self.indexes.push(Index { mask, verbs: verbs.cloned(), pages_read: 0, buckets: Map::default() });
            self.indexes.len() - 1
        });
        let index = &mut self.indexes[at];
        for (page, event) in history.pages.iter().enumerate().skip(index.pages_read) {
            if !event.hidden && verbs.is_none_or(|verbs| verbs.binary_search(&event.verb).is_ok()) {
                index.buckets.entry(Key::of(event, mask)).or_default().push(page as Raw);
            }
        }
        index.pages_read = history.pages.len();
        index.buckets.get_index_of(&key).map(|slot| Bucket { index: at, slot })
    }

    #[inline]
    pub(crate) fn pages(&self, bucket: Bucket) -> &[Raw] {
        &self.indexes[bucket.index].buckets[bucket.slot]
    }

    /// Brings [`Self::witnessed_by`] up to date for one actor of `cast_size`.
    pub(crate) fn recall(&mut self, history: &History, actor: Raw, cast_size: usize) {
        self.witnessed.resize_with(cast_size, Witnessed::default);
        for (page, event) in history.pages.iter().enumerate().skip(self.pages_read).filter(|(_, event)| !event.hidden) {
            if event.witnesses.length >= Self::BROADCAST {
                self.broadcasts.push(page as Raw);
            } else {
                for &witness in history.actors_in(event.witnesses) {
                    self.witnessed[witness as usize].pages.push(page as Raw);
                }
            }
        }
        self.pages_read = history.pages.len();

        let own = &mut self.witnessed[actor as usize];
        let unread = &self.broadcasts[own.broadcasts_read..];
        if let Some(&first) = unread.first() {
            let sorted = own.pages.partition_point(|&page| page < first);
            own.pages.extend(unread.iter().filter(|&&page| history.witnessed(actor, &history.pages[page as usize])));
            own.pages[sorted..].sort();
            own.broadcasts_read = self.broadcasts.len();
        }
    }

    #[inline]
    pub(crate) fn witnessed_by(&self, actor: Raw) -> &[Raw] {
        &self.witnessed[actor as usize].pages
    }
}
