//! Queries over `history`, `memories` and `heard`, answered from indexes.

use std::ops::Range;

use super::Operand;
use crate::raw::{FATE, NONE, Raw, float, some};
use crate::state::{Bucket, Event, Key, State, VerbSet};

/// A run this short is read through without asking whether the actor's own would be shorter.
const SHORT_RUN: usize = 32;

/// Pages that indexes may take in before the story is weighed again.
const UNWEIGHED_WORK: usize = 1_000_000;

#[derive(Default)]
pub(super) struct Search {
    whose: Option<(Operand, Recall)>,
    pub(super) verb: Option<Operand>,
    pub(super) subject: Option<Operand>,
    pub(super) object: Option<Operand>,
    pub(super) verbs: Option<VerbSet>,
    /// A sentence that the events must match.
    pub(super) pattern: Option<Operand>,
    pub(super) earliest: Option<Operand>,
    pub(super) greatest_age: Option<Operand>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Recall {
    /// `memories`
    Believed,
    /// `heard`
    All,
}

/// A list of pages, in order.
#[derive(Clone, Copy)]
enum Run {
    Book,
    Indexed(Bucket),
    WitnessedBy(Raw),
}

/// The events of a search that have not been visited yet.
pub(super) struct Cursor<'a> {
    key: Key,
    verbs: Option<&'a VerbSet>,
    whose: Option<(Raw, Recall)>,
    run: Run,
    pages: Range<usize>,
    /// Which of the knowledge's lists has what the actor was told, and the part of it to visit.
    told: (usize, Range<usize>),
}

impl Search {
    pub(super) fn of(actor: Operand, recall: Recall) -> Box<Self> {
        Box::new(Self { whose: Some((actor, recall)), ..Self::default() })
    }

    /// `None` if the collection is `none`.
    pub(super) fn open(&self, state: &mut State) -> Option<Cursor<'_>> {
        let whose = match &self.whose {
            Some((actor, recall)) => Some((some(actor.get(state))?, *recall)).filter(|&(actor, _)| actor != FATE),
            None => None,
        };
        let mut cursor =
            Cursor { key: Key::ANY, verbs: self.verbs.as_ref(), whose, run: Run::Book, pages: 0..0, told: (0, 0..0) };
        if let Some((key, earliest)) = self.terms(state) {
            cursor.key = key;
            cursor.find_pages(state, earliest);
            cursor.find_told(state, earliest);
        }
        Some(cursor)
    }

    /// `None` if no event can pass.
    #[inline(always)]
    pub(super) fn key(&self, state: &mut State) -> Option<Key> {
        Some(Key {
            verb: term(&self.verb, state)?,
            subject: term(&self.subject, state)?,
            object: term(&self.object, state)?,
        })
    }

    /// The key and the earliest minute; `None` if no event can pass.
    #[inline]
    fn terms(&self, state: &mut State) -> Option<(Key, u32)> {
        let mut key = self.key(state)?;
        if !self.has_bounds() {
            return Some((key, 0));
        }
        let (pattern, earliest) = (term(&self.pattern, state)?, term(&self.earliest, state)?);
        let age = term(&self.greatest_age, state)?;
        if let Some(pattern) = state.heap.sentence(pattern) {
            let object = state.layout.shape(pattern.verb).object_in(pattern.words);
            for (part, wanted) in
                [(&mut key.verb, pattern.verb), (&mut key.subject, pattern.subject), (&mut key.object, object)]
            {
                *part = some(*part).unwrap_or(wanted);
            }
        }
        let by_minute = some(earliest).map_or(0, |minute| float(minute) as u32);
        let by_age = some(age).map_or(0, |age| state.now.saturating_sub(float(age) as u32));
        // The test itself is still made, so this need only not be too late when floats are coarse.
        let earliest = by_minute.max(by_age).saturating_sub(1 + (state.now >> 22));
        Some((key, earliest))
    }

    /// Whether an index has just the events that are asked for, so that it can count them.
    #[inline(always)]
    pub(super) fn is_exact(&self) -> bool {
        let is_keyed = self.verb.is_some() || self.subject.is_some() || self.object.is_some() || self.verbs.is_some();
        is_keyed && self.whose.is_none() && !self.has_bounds()
    }

    #[inline(always)]
    fn has_bounds(&self) -> bool {
        self.pattern.is_some() || self.earliest.is_some() || self.greatest_age.is_some()
    }

    /// The number of events of a search that [`is_exact`](Self::is_exact).
    pub(super) fn count(&self, state: &mut State) -> usize {
        self.key(state).map_or(0, |key| state.indexes.count(&state.history, key, self.verbs.as_ref()))
    }

    /// Whether [`count`](Self::count) would be above zero.
    #[inline]
    pub(super) fn finds_any(&self, state: &mut State) -> bool {
        self.key(state).is_some_and(|key| state.indexes.has_any(&state.history, key, self.verbs.as_ref()))
    }

    /// Whether the whole collection, not narrowed, has this event.
    pub(super) fn holds(&self, state: &mut State, event: Raw) -> Option<bool> {
        let whose = match &self.whose {
            Some((actor, recall)) => (some(actor.get(state))?, *recall),
            None => (FATE, Recall::All),
        };
        Some(match whose {
            (FATE, _) => state.history.pages.get(event as usize).is_some_and(|event| !event.hidden),
            (actor, Recall::Believed) => state.remembers(actor, event),
            (actor, Recall::All) => {
                state.knows_event(actor, event) && state.history.event(event).is_some_and(|event| !event.hidden)
            }
        })
    }
}

/// A term's value, which is `none` if the search has no such term. `None` if the value itself is.
#[inline(always)]
fn term(operand: &Option<Operand>, state: &mut State) -> Option<Raw> {
    operand.as_ref().map_or(Some(NONE), |operand| some(operand.get(state)))
}

impl Run {
    #[inline(always)]
    fn page(self, state: &State, at: usize) -> Raw {
        match self {
            Self::Book => at as Raw,
            Self::Indexed(bucket) => state.indexes.pages(bucket)[at],
            Self::WitnessedBy(actor) => state.indexes.witnessed_by(actor)[at],
        }
    }
}

impl Cursor<'_> {
    fn find_pages(&mut self, state: &mut State, earliest: u32) {
        if state.indexes.work > UNWEIGHED_WORK {
            if !state.weigh() {
                return;
            }
            state.indexes.work = 0;
        }
        let mut length = state.history.pages.len();
        if self.key != Key::ANY || self.verbs.is_some() {
            let Some(bucket) = state.indexes.find(&state.history, self.key, self.verbs) else { return };
            (self.run, length) = (Run::Indexed(bucket), state.indexes.pages(bucket).len());
        }
        if let Some((actor, _)) = self.whose.filter(|_| length > SHORT_RUN) {
            state.indexes.recall(&state.history, actor, state.cast.actors.len());
            let witnessed = state.indexes.witnessed_by(actor).len();
            if witnessed < length {
                (self.run, length) = (Run::WitnessedBy(actor), witnessed);
            }
        }
        let is_early = |page: &Raw| state.history.pages[*page as usize].minute < earliest;
        let first = match self.run {
            _ if earliest == 0 => 0,
            Run::Book => state.history.pages.partition_point(|event| event.minute < earliest),
            Run::Indexed(bucket) => state.indexes.pages(bucket).partition_point(is_early),
            Run::WitnessedBy(actor) => state.indexes.witnessed_by(actor).partition_point(is_early),
        };
        self.pages = first..length;
    }

    fn find_told(&mut self, state: &State, earliest: u32) {
        let Some(list) = self.whose.and_then(|(actor, _)| state.knowledge.learned_by(actor, self.key.verb)) else {
            return;
        };
        let learned = state.knowledge.learned(list);
        // What was learned before an early page is at least as old as that page.
        let first = learned.partition_point(|each| {
            state.history.pages.get(each.pages_then as usize).is_some_and(|next| next.minute < earliest)
        });
        self.told = (list, first..learned.len());
    }

    /// The next event from the start, or from the end, in the order learned.
    #[inline(always)]
    pub(super) fn step(&mut self, state: &mut State, backward: bool) -> Option<Raw> {
        if let Some((actor, recall)) = self.whose {
            return self.recollect(state, backward, actor, recall);
        }
        loop {
            let page = self.run.page(state, take(&mut self.pages, backward)?);
            if !matches!(self.run, Run::Book) || !state.history.pages[page as usize].hidden {
                return Some(page);
            }
            state.spend(1);
        }
    }

    /// Merges what the actor witnessed with what he was told.
    fn recollect(&mut self, state: &mut State, backward: bool, actor: Raw, recall: Recall) -> Option<Raw> {
        while state.spend(3) {
            let page = take(&mut self.pages.clone(), backward).map(|at| self.run.page(state, at));
            let told = take(&mut self.told.1.clone(), backward).map(|at| state.knowledge.learned(self.told.0)[at]);
            let event = match (page, told) {
                (_, Some(told)) if page.is_none_or(|page| (told.pages_then <= page) != backward) => {
                    take(&mut self.told.1, backward);
                    Some(told.event).filter(|&event| state.history.event(event).is_some_and(|event| self.admits(event)))
                }
                _ => {
                    take(&mut self.pages, backward);
                    let event = &state.history.pages[page? as usize];
                    page.filter(|_| self.admits(event) && state.history.witnessed(actor, event))
                }
            };
            if let Some(event) = event.filter(|&event| recall == Recall::All || !state.doubts(actor, event)) {
                return Some(event);
            }
        }
        None
    }

    #[inline]
    fn admits(&self, event: &Event) -> bool {
        !event.hidden
            && self.key.admits(event)
            && self.verbs.is_none_or(|verbs| verbs.binary_search(&event.verb).is_ok())
    }
}

#[inline(always)]
fn take(range: &mut Range<usize>, backward: bool) -> Option<usize> {
    if backward { range.next_back() } else { range.next() }
}
