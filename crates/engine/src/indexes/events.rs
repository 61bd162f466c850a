//! Indexes of the history book, and of what each actor has been told.
//!
//! Events are filed in a way only once a query has asked for that way, and the files catch up with
//! the book whenever one does. So a story pays only for the indexes that it uses. Late in a story,
//! queries read the book instead until that has cost as much as filing it would: a rare one, or one
//! in a copy that is thrown away, should not hold up a frame.

use std::sync::Arc;

use super::chains::{Chain, Links, Walk};
use crate::collections::{BitSet, SharedMap, Table, store};
use crate::facts::{Event, Facts, History};
use crate::raw::{FATE, NONE, Raw};

/// Some verbs: those with a tag, or those that a query lists.
#[derive(Clone, Debug)]
pub(crate) struct VerbSet {
    /// The same for equal sets of one world, counting from 1.
    pub(crate) number: usize,
    pub(crate) verbs: Arc<BitSet>,
}

/// What a search asks of an event. `none` asks nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub(crate) verb: Raw,
    pub(crate) subject: Raw,
    pub(crate) object: Raw,
    pub(crate) stage: Raw,
}

/// A search among several verbs, or all. Only which parts its key has counts.
#[derive(Clone, Debug)]
pub(crate) struct Search {
    pub(crate) key: Key,
    pub(crate) verbs: Option<VerbSet>,
}

impl Key {
    pub(crate) const ANY: Self = Self { verb: NONE, subject: NONE, object: NONE, stage: NONE };

    #[inline]
    pub(crate) fn admits(self, event: &Event) -> bool {
        let fits = |wanted, part| wanted == part || wanted == NONE;
        fits(self.verb, event.verb)
            && fits(self.subject, event.subject)
            && fits(self.object, event.object)
            && fits(self.stage, event.stage)
    }

    /// The way of filing that answers it best, and whether that answers it wholly.
    #[inline(always)]
    fn way(self) -> (Ways, bool) {
        let way = match (self.subject, self.object, self.stage) {
            (NONE, NONE, NONE) => return (PLAIN, true),
            (NONE, NONE, _) => return (BY_STAGE, true),
            (_, NONE, _) => BY_SUBJECT,
            (NONE, ..) => BY_OBJECT,
            _ => BY_BOTH,
        };
        (way, self.stage == NONE)
    }
}

/// Ways of filing the events of a class, as bits.
type Ways = u8;
const PLAIN: Ways = 1;
const BY_SUBJECT: Ways = 2;
const BY_OBJECT: Ways = 4;
const BY_BOTH: Ways = 8;
const BY_STAGE: Ways = 16;
const BY_WITNESS: Ways = 32;
/// Not for pages but for hearings.
const BY_HEARER: Ways = 64;

/// One verb, or a set of verbs by its number. Set 0 has them all.
#[derive(Clone, Copy)]
enum Class {
    Verb(Raw),
    Set(usize),
}

/// The name of a file: its class, and one or two actors or stages. Each part has 21 bits.
#[inline(always)]
fn file_name(class: Class, way: Ways, key: Key) -> u64 {
    const BITS: u32 = 21;
    const MARK: Raw = (1 << BITS) - 256;
    let class = match class {
        Class::Verb(verb) => verb,
        Class::Set(number) => 1 << BITS | number as Raw,
    };
    let (first, second) = match way {
        PLAIN => (MARK, 0),
        BY_BOTH => (key.object, key.subject),
        BY_OBJECT => (MARK + Raw::from(way), key.object),
        BY_STAGE => (MARK + Raw::from(way), key.stage),
        _ => (MARK + Raw::from(way), key.subject),
    };
    (class << BITS | first) << BITS | second & ((1 << BITS) - 1)
}

/// A page with so many witnesses is filed once, under no witness, and not for each.
const BROADCAST: usize = 64;
/// A verb with no more events than this is read through, unless it has an index already.
const RARE: u32 = 8;
/// So many pages are filed at the first asking.
const SHORT_BACKLOG: usize = 256;
/// Pages that can be read in the time that it takes to file one.
const FILING_COST: usize = 30;
/// Pages that are read for want of one index, at most. Reading costs steps, and filing does not.
const MOST_READ: usize = 1_000_000;

store! {
    pub(crate) struct EventIndex {
        pub(crate) links: Links,
        /// Each verb's events, and the other ways in which they are filed.
        by_verb: Table<(Chain, Ways)>,
        /// Each actor's deeds, which are asked for too often to be looked up by name. Empty until they are.
        by_subject: Table<Chain>,
        /// By a set's number.
        set_ways: Vec<Ways>,
        /// The sets that are filed in some way.
        sets: Vec<Option<VerbSet>>,
        files: SharedMap<u64, Chain>,
        /// For each class and way that is not filed: the pages that queries may have had to read.
        read_instead: SharedMap<u64, usize>,
        has_witness_files: bool,
        pages_read: usize,
        hearings_read: usize,
        /// Links made since the story was last weighed on their account. They cost no steps, or a
        /// story could run out of them just for having been loaded.
        pub(crate) work: usize,
    }
}

impl EventIndex {
    pub(super) fn new(verbs: usize) -> Self {
        Self {
            links: Links::default(),
            by_verb: std::iter::repeat_n((Chain::EMPTY, 0), verbs).collect(),
            by_subject: Table::default(),
            set_ways: Vec::new(),
            sets: Vec::new(),
            files: SharedMap::default(),
            read_instead: SharedMap::default(),
            has_witness_files: false,
            pages_read: 0,
            hearings_read: 0,
            work: 0,
        }
    }

    /// Pages among which are all those with this key and one of these verbs, and whether they are just those.
    /// `None` if the book is better read, from the `earliest` minute that is wanted. That is never so for one verb.
    #[inline(always)]
    pub(crate) fn find(
        &mut self,
        history: &History,
        key: Key,
        verbs: Option<&VerbSet>,
        earliest: u32,
    ) -> Option<(Chain, bool)> {
        self.catch_up(history);
        let (way, is_exact) = key.way();
        if key.verb == NONE && verbs.is_none() && way == BY_SUBJECT {
            if self.by_subject.len() == 0 {
                self.is_worth_filing(history, Class::Set(0), way, earliest)
                    .then(|| self.start_filing_by_subject(history))?;
            }
            return Some((self.by_subject.get(key.subject as usize).copied().unwrap_or(Chain::EMPTY), is_exact));
        } else if key.verb == NONE {
            let class = Class::Set(verbs.map_or(0, |set| set.number));
            return self.is_filed(history, class, verbs, way, earliest).then(|| (self.file(class, way, key), is_exact));
        } else if verbs.is_some_and(|set| !set.verbs.contains(key.verb)) {
            return Some((Chain::EMPTY, true));
        }
        let class = Class::Verb(key.verb);
        let (all, ways) = self.by_verb[key.verb as usize];
        Some(if way == PLAIN || all.length == 0 {
            (all, true)
        } else if ways & way == 0 && (all.length <= RARE || !self.is_filed(history, class, None, way, earliest)) {
            (all, false)
        } else {
            (self.file(class, way, key), is_exact)
        })
    }

    pub(crate) fn of_verb(&mut self, history: &History, verb: Raw) -> Chain {
        self.catch_up(history);
        self.by_verb[verb as usize].0
    }

    /// The pages of a stage, which are filed however late it is.
    pub(crate) fn of_stage(&mut self, history: &History, stage: Raw) -> Chain {
        let key = Key { stage, ..Key::ANY };
        self.file_for(history, &Search { key, verbs: None });
        self.file(Class::Set(0), BY_STAGE, key)
    }

    /// The pages of this verb, or of these, that an actor witnessed, and those that a crowd did, if they are filed.
    /// The newest page is in neither, since its witnesses may not be final.
    pub(crate) fn witnessed(
        &mut self,
        history: &History,
        actor: Raw,
        verb: Raw,
        verbs: Option<&VerbSet>,
        earliest: u32,
    ) -> Option<[Chain; 2]> {
        self.catch_up(history);
        let class = if verb == NONE { Class::Set(verbs.map_or(0, |set| set.number)) } else { Class::Verb(verb) };
        let is_filed = self.is_filed(history, class, verbs, BY_WITNESS, earliest);
        is_filed.then(|| [actor, NONE].map(|subject| self.file(class, BY_WITNESS, Key { subject, ..Key::ANY })))
    }

    /// Files the book for a search, however late it is.
    pub(crate) fn file_for(&mut self, history: &History, Search { key, verbs }: &Search) {
        self.catch_up(history);
        let (class, (way, _)) = (Class::Set(verbs.as_ref().map_or(0, |set| set.number)), key.way());
        if verbs.is_none() && way == BY_SUBJECT {
            if self.by_subject.len() == 0 {
                self.start_filing_by_subject(history);
            }
        } else if self.ways_of(class) & way == 0 {
            self.start_filing(history, class, verbs.as_ref(), way);
        }
    }

    /// Files a book in all the ways that another index has filed its own, so that no later query has to.
    pub(crate) fn file_like(&mut self, other: &Self, facts: &Facts) {
        self.catch_up(&facts.history);
        let verbs = (0..).zip(other.by_verb.iter()).map(|(verb, &(_, ways))| (Class::Verb(verb), None, ways));
        let sets = other.sets.iter().map(|set| {
            let number = set.as_ref().map_or(0, |set| set.number);
            (Class::Set(number), set.as_ref(), other.set_ways[number])
        });
        for (class, verbs, ways) in verbs.chain(sets) {
            let wanted = (0..Ways::BITS).map(|bit| 1 << bit).filter(|way| ways & way != 0);
            for way in wanted {
                if self.ways_of(class) & way == 0 {
                    self.start_filing(&facts.history, class, verbs, way);
                }
            }
        }
        if other.by_subject.len() > 0 && self.by_subject.len() == 0 {
            self.start_filing_by_subject(&facts.history);
        }
        if other.hearings_read > 0 {
            self.told(facts, FATE, NONE);
        }
    }

    /// The positions of an actor's hearings of one verb or, for `none`, of all. No event is later than its link.
    #[inline]
    pub(crate) fn told(&mut self, facts: &Facts, actor: Raw, verb: Raw) -> Chain {
        let name = |subject, verb| {
            let class = if verb == NONE { Class::Set(0) } else { Class::Verb(verb) };
            file_name(class, BY_HEARER, Key { subject, ..Key::ANY })
        };
        let (history, hearings) = (&facts.history, facts.knowledge.hearings.entries());
        while let Some(&((hearer, event), hearing)) = hearings.get(self.hearings_read) {
            if let (Some(pages_then), Some(event)) = (hearing.pages_then, history.event(event)) {
                // Whatever he learned of, a lie included, is no later than the newest page was then.
                let minute = history.pages.get((pages_then as usize).wrapping_sub(1)).map_or(0, |last| last.minute);
                for verb in [event.verb, NONE] {
                    self.append(name(hearer, verb), self.hearings_read, minute);
                }
            }
            self.hearings_read += 1;
        }
        self.files.get(&name(actor, verb)).copied().unwrap_or(Chain::EMPTY)
    }

    #[inline(always)]
    fn ways_of(&self, class: Class) -> Ways {
        match class {
            Class::Verb(verb) => self.by_verb[verb as usize].1,
            Class::Set(number) => self.set_ways.get(number).copied().unwrap_or(0),
        }
    }

    #[inline(always)]
    fn file(&self, class: Class, way: Ways, key: Key) -> Chain {
        self.files.get(&file_name(class, way, key)).copied().unwrap_or(Chain::EMPTY)
    }

    /// Whether a class is filed in a way, which it now is if that is worth it.
    #[inline(always)]
    fn is_filed(&mut self, history: &History, class: Class, verbs: Option<&VerbSet>, way: Ways, earliest: u32) -> bool {
        self.ways_of(class) & way != 0
            || self
                .is_worth_filing(history, class, way, earliest)
                .then(|| self.start_filing(history, class, verbs, way))
                .is_some()
    }

    #[cold]
    fn is_worth_filing(&mut self, history: &History, class: Class, way: Ways, earliest: u32) -> bool {
        let pages = history.pages.len();
        let backlog = if let Class::Verb(verb) = class { self.by_verb[verb as usize].0.length as usize } else { pages };
        backlog <= SHORT_BACKLOG || {
            let recent = pages - history.pages.partition_point(|event| event.minute < earliest);
            let at = self.read_instead.find_or_add(file_name(class, PLAIN, Key::ANY) | u64::from(way), 0);
            let read = self.read_instead.value_mut(at);
            *read += 1 + backlog.min(recent);
            *read > MOST_READ.min(FILING_COST * backlog)
        }
    }

    /// Files the pages that have been read in one more way.
    #[cold]
    fn start_filing(&mut self, history: &History, class: Class, verbs: Option<&VerbSet>, way: Ways) {
        self.has_witness_files |= way == BY_WITNESS;
        let end = self.pages_read.saturating_sub(usize::from(way == BY_WITNESS));
        match class {
            Class::Verb(verb) => {
                let (all, ways) = &mut self.by_verb[verb as usize];
                *ways |= way;
                let mut walk: Walk = self.links.walk(*all, 0, false, &mut 0);
                while let Some(page) = self.links.next(&mut walk, false).filter(|&page| page < end) {
                    self.file_page(history, class, way, page, &history.pages[page]);
                }
            }
            Class::Set(number) => {
                self.set_ways.resize(self.set_ways.len().max(number + 1), 0);
                if self.set_ways[number] == 0 {
                    self.sets.push(verbs.cloned());
                }
                self.set_ways[number] |= way;
                for (page, event) in history.pages.iter().enumerate().take(end) {
                    if !event.hidden && verbs.is_none_or(|set| set.verbs.contains(event.verb)) {
                        self.file_page(history, class, way, page, event);
                    }
                }
            }
        }
    }

    #[cold]
    fn start_filing_by_subject(&mut self, history: &History) {
        self.by_subject.push(Chain::EMPTY);
        let pages = history.pages.iter().enumerate().filter(|(_, event)| !event.hidden);
        pages.for_each(|(page, event)| self.file_by_subject(page, event));
    }

    #[inline(always)]
    fn file_by_subject(&mut self, page: usize, event: &Event) {
        let subject = event.subject as usize;
        if subject >= self.by_subject.len() {
            self.by_subject.grow(subject + 1, Chain::EMPTY);
        }
        self.links.append(&mut self.by_subject[subject], page as u32, event.minute);
    }

    #[inline(always)]
    fn catch_up(&mut self, history: &History) {
        if self.pages_read < history.pages.len() {
            self.read_on(history);
        }
    }

    #[inline(never)]
    fn read_on(&mut self, history: &History) {
        while let Some(event) = history.pages.get(self.pages_read) {
            let page = self.pages_read;
            self.pages_read += 1;
            if self.has_witness_files && page > 0 {
                self.file_in_classes(history, BY_WITNESS, page - 1, &history.pages[page - 1]);
            }
            if !event.hidden {
                let (all, ways) = &mut self.by_verb[event.verb as usize];
                self.links.append(all, page as u32, event.minute);
                if *ways != 0 || !self.sets.is_empty() {
                    self.file_in_classes(history, !BY_WITNESS, page, event);
                }
                if self.by_subject.len() > 0 {
                    self.file_by_subject(page, event);
                }
            }
        }
    }

    /// Files a page in each class that it belongs to, in those of that class's ways that are `wanted`.
    fn file_in_classes(&mut self, history: &History, wanted: Ways, page: usize, event: &Event) {
        if event.hidden {
            return;
        }
        let ways = self.by_verb[event.verb as usize].1 & wanted;
        if ways != 0 {
            self.file_page(history, Class::Verb(event.verb), ways, page, event);
        }
        for at in 0..self.sets.len() {
            let number = match &self.sets[at] {
                Some(set) if !set.verbs.contains(event.verb) => continue,
                set => set.as_ref().map_or(0, |set| set.number),
            };
            self.file_page(history, Class::Set(number), self.set_ways[number] & wanted, page, event);
        }
    }

    #[inline(always)]
    fn file_page(&mut self, history: &History, class: Class, mut ways: Ways, page: usize, event: &Event) {
        let key = Key { verb: NONE, subject: event.subject, object: event.object, stage: event.stage };
        if event.object == NONE {
            ways &= !(BY_OBJECT | BY_BOTH);
        }
        while ways != 0 {
            let way = ways & ways.wrapping_neg();
            ways ^= way;
            if way != BY_WITNESS {
                self.append(file_name(class, way, key), page, event.minute);
                continue;
            }
            let mut file = |subject| self.append(file_name(class, way, Key { subject, ..key }), page, event.minute);
            if event.witnesses.len() >= BROADCAST {
                file(NONE)
            } else {
                history.actors_in(event.witnesses).for_each(file)
            }
        }
    }

    #[inline(never)]
    fn append(&mut self, name: u64, item: usize, minute: u32) {
        let at = self.files.find_or_add(name, Chain::EMPTY);
        self.links.append(self.files.value_mut(at), item as u32, minute);
        self.work += 1;
    }
}
