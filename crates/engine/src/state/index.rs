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
        let fits = |wanted, part| wanted == part || wanted == NONE;
        fits(self.verb, event.verb) && fits(self.subject, event.subject) && fits(self.object, event.object)
    }
}

/// The pages of one verb, of a set of verbs or of the whole book, by subject, direct object or both.
#[derive(Clone, Debug)]
struct Index {
    mask: Key,
    verbs: Option<VerbSet>,
    /// How much of the book it has read, or of its one verb's pages.
    read: usize,
    filed: usize,
    buckets: Map<Key, SmallVec<[Raw; 4]>>,
}

/// The pages that share a key.
#[derive(Clone, Copy)]
pub(crate) enum Bucket {
    Verb(Raw),
    Keyed { index: u32, slot: u32 },
}

#[derive(Clone, Debug, Default)]
struct VerbPages {
    pages: Vec<Raw>,
    /// Its own indexes: by subject, by direct object, and by both.
    indexes: [Option<u32>; 3],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Indexes {
    by_verb: Vec<VerbPages>,
    /// How much of the book `by_verb` has read.
    sorted: usize,
    indexes: Vec<Index>,
    /// The positions of those indexes that read the whole book.
    general: Vec<u32>,
    /// For each actor, the pages witnessed.
    witnessed: Vec<Witnessed>,
    /// Pages with so many witnesses that they are listed once, not for each.
    broadcasts: Vec<Raw>,
    pages_read: usize,
    /// Pages looked at since the story was last weighed on their account. They cost no steps, or a
    /// story could run out of them just for having been loaded.
    pub(crate) work: usize,
}

#[derive(Clone, Debug, Default)]
struct Witnessed {
    pages: Vec<Raw>,
    broadcasts_read: usize,
}

impl Index {
    /// Adds an empty index for keys like this one, and gives its position.
    fn add_to(indexes: &mut Vec<Self>, key: Key, verbs: Option<VerbSet>) -> u32 {
        indexes.push(Self { mask: key.mask(), verbs, read: 0, filed: 0, buckets: Map::default() });
        indexes.len() as u32 - 1
    }

    #[inline(always)]
    fn file(&mut self, page: Raw, event: &Event) {
        self.filed += 1;
        let key = Key::of(event, self.mask);
        match self.buckets.get_mut(&key) {
            Some(pages) => pages.push(page),
            None => drop(self.buckets.insert(key, SmallVec::from_slice(&[page]))),
        }
    }

    fn bucket(&self, index: u32, key: Key) -> Option<Bucket> {
        self.buckets.get_index_of(&key).map(|slot| Bucket::Keyed { index, slot: slot as u32 })
    }
}

impl Indexes {
    const BROADCAST: u32 = 64;
    const RARE: usize = 8;
    const KEPT_BUCKETS: usize = 16;

    /// `history` is the book that they have read.
    pub(super) fn restart(&mut self, history: &History) {
        for index in self.indexes.iter_mut().filter(|index| index.read > 0) {
            // The next story is likely to need the same few buckets.
            if index.buckets.len() > Self::KEPT_BUCKETS {
                index.buckets.clear();
            }
            index.buckets.values_mut().for_each(SmallVec::clear);
            (index.read, index.filed) = (0, 0);
        }
        for event in history.pages[..self.sorted].iter().filter(|event| !event.hidden) {
            self.by_verb[event.verb as usize].pages.clear();
        }
        self.sorted = 0;
        self.witnessed.clear();
        self.broadcasts.clear();
        self.pages_read = 0;
    }

    pub(super) fn bytes(&self) -> usize {
        let filed =
            self.indexes.iter().map(|index| index.filed).chain(self.witnessed.iter().map(|own| own.pages.len()));
        let buckets: usize = self.indexes.iter().map(|index| index.buckets.len()).sum();
        (self.sorted + filed.sum::<usize>()) * size_of::<Raw>() + buckets * super::meter::ENTRY_BYTES
    }

    /// Adds a late witness to the newest page, which the lists have already taken in.
    #[cold]
    pub(super) fn add_witness(&mut self, page: Raw, actor: Raw) {
        let own = &mut self.witnessed[actor as usize];
        if self.broadcasts.last() != Some(&page) || own.broadcasts_read == self.broadcasts.len() {
            own.pages.push(page);
        }
    }

    /// Whether the lists of witnessed pages have taken this page in.
    #[inline(always)]
    pub(crate) fn has_read(&self, page: Raw) -> bool {
        (page as usize) < self.pages_read
    }

    /// The pages with this key and one of these verbs, if there are any.
    pub(crate) fn find(&mut self, history: &History, key: Key, verbs: Option<&VerbSet>) -> Option<Bucket> {
        if key.verb == NONE {
            return self.find_in_book(history, key, verbs);
        } else if verbs.is_some_and(|verbs| verbs.binary_search(&key.verb).is_err()) {
            return None;
        }
        self.sort_by_verb(history);
        let own = self.by_verb.get_mut(key.verb as usize).filter(|own| !own.pages.is_empty())?;
        let Some(which) = (usize::from(key.subject != NONE) + 2 * usize::from(key.object != NONE)).checked_sub(1)
        else {
            return Some(Bucket::Verb(key.verb));
        };
        let at = *own.indexes[which].get_or_insert_with(|| Index::add_to(&mut self.indexes, key, None));
        let index = &mut self.indexes[at as usize];
        own.pages[index.read..].iter().for_each(|&page| index.file(page, &history.pages[page as usize]));
        self.work += own.pages.len() - index.read;
        index.read = own.pages.len();
        index.bucket(at, key)
    }

    /// How many pages [`Self::find`] would give. A verb that is rare needs no index for that.
    #[inline]
    pub(crate) fn count(&mut self, history: &History, key: Key, verbs: Option<&VerbSet>) -> usize {
        if key.verb != NONE && verbs.is_none() {
            self.sort_by_verb(history);
            let pages = self.by_verb.get(key.verb as usize).map_or(&[][..], |own| &own.pages);
            if key.subject == NONE && key.object == NONE {
                return pages.len();
            } else if pages.len() <= Self::RARE {
                return pages.iter().filter(|&&page| key.admits(&history.pages[page as usize])).count();
            }
        }
        self.find(history, key, verbs).map_or(0, |bucket| self.pages(bucket).len())
    }

    /// Whether [`Self::find`] would give a page. An index that already has one need not read on.
    #[inline]
    pub(crate) fn has_any(&mut self, history: &History, key: Key, verbs: Option<&VerbSet>) -> bool {
        let has_one = |at: u32| self.indexes[at as usize].buckets.get(&key).is_some_and(|pages| !pages.is_empty());
        key.verb == NONE && self.index_of_book(key, verbs).is_some_and(has_one) || self.count(history, key, verbs) > 0
    }

    #[inline]
    fn index_of_book(&self, key: Key, verbs: Option<&VerbSet>) -> Option<u32> {
        let fits = |index: &Index| index.mask == key.mask() && index.verbs.as_ref() == verbs;
        self.general.iter().copied().find(|&at| fits(&self.indexes[at as usize]))
    }

    #[inline]
    fn sort_by_verb(&mut self, history: &History) {
        for (page, event) in
            (self.sorted as Raw..).zip(&history.pages[self.sorted..]).filter(|(_, event)| !event.hidden)
        {
            if self.by_verb.len() <= event.verb as usize {
                self.by_verb.resize_with(event.verb as usize + 1, VerbPages::default);
            }
            self.by_verb[event.verb as usize].pages.push(page);
        }
        self.sorted = history.pages.len();
    }

    fn find_in_book(&mut self, history: &History, key: Key, verbs: Option<&VerbSet>) -> Option<Bucket> {
        let at = self.index_of_book(key, verbs).unwrap_or_else(|| {
            let at = Index::add_to(&mut self.indexes, key, verbs.cloned());
            self.general.push(at);
            at
        });
        let index = &mut self.indexes[at as usize];
        for (page, event) in (index.read as Raw..).zip(&history.pages[index.read..]) {
            if !event.hidden && verbs.is_none_or(|verbs| verbs.binary_search(&event.verb).is_ok()) {
                index.file(page, event);
            }
        }
        self.work += history.pages.len() - index.read;
        index.read = history.pages.len();
        index.bucket(at, key)
    }

    #[inline]
    pub(crate) fn pages(&self, bucket: Bucket) -> &[Raw] {
        match bucket {
            Bucket::Verb(verb) => &self.by_verb[verb as usize].pages,
            Bucket::Keyed { index, slot } => &self.indexes[index as usize].buckets[slot as usize],
        }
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
            self.work += unread.len();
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
