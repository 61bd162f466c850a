//! Queries over `history`, `memories` and `heard`, answered from indexes.

use std::ops::Range;

use super::{Operand, State};
use crate::facts::Event;
use crate::indexes::{Key, Search, VerbSet, Walk};
use crate::raw::{FATE, NONE, Raw, some, wide};

/// A run this short is read through without asking whether the actor's own would be shorter.
const SHORT_RUN: usize = 32;

/// Links that indexes may make before the story is weighed again.
const UNWEIGHED_WORK: usize = 1_000_000;

#[derive(Default)]
pub(super) struct EventQuery {
    whose: Option<(Operand, Recall)>,
    pub(super) verb: Option<Operand>,
    pub(super) subject: Option<Operand>,
    pub(super) object: Option<Operand>,
    pub(super) stage: Option<Operand>,
    pub(super) verbs: Option<VerbSet>,
    /// A sentence that the events must match.
    pub(super) pattern: Option<Operand>,
    /// A number that their minute must be above, and one that it must reach.
    pub(super) after: Option<Operand>,
    pub(super) since: Option<Operand>,
    pub(super) greatest_age: Option<Operand>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Recall {
    /// `memories`
    Believed,
    /// `heard`
    All,
}

/// The events of a query that have not been visited yet.
pub(super) struct Cursor<'a> {
    key: Key,
    verbs: Option<&'a VerbSet>,
    earliest: u32,
    whose: Option<(Raw, Recall)>,
    backward: bool,
    /// Whether every page of `filed` passes.
    is_exact: bool,
    filed: Walk,
    /// Pages that a crowd witnessed, to be merged with those.
    broadcasts: Walk,
    /// Pages that are later than both.
    unfiled: Range<usize>,
    /// The actor's hearings.
    told: Walk,
}

impl EventQuery {
    pub(super) fn of(actor: Operand, recall: Recall) -> Box<Self> {
        Box::new(Self { whose: Some((actor, recall)), ..Self::default() })
    }

    /// `None` if the collection is `none`.
    #[inline]
    pub(super) fn open(&self, state: &mut State, backward: bool) -> Option<Cursor<'_>> {
        let whose = match &self.whose {
            Some((actor, recall)) => Some((some(actor.get(state))?, *recall)).filter(|&(actor, _)| actor != FATE),
            None => None,
        };
        let terms = self.terms(state);
        let mut cursor = self.cursor(terms.unwrap_or((Key::ANY, 0)), whose, backward);
        if terms.is_some() {
            cursor.start(state);
        }
        Some(cursor)
    }

    #[inline(always)]
    fn cursor(&self, (key, earliest): (Key, u32), whose: Option<(Raw, Recall)>, backward: bool) -> Cursor<'_> {
        let (verbs, done) = (self.verbs.as_ref(), Walk::DONE);
        Cursor {
            key,
            verbs,
            earliest,
            whose,
            backward,
            is_exact: false,
            filed: done,
            broadcasts: done,
            unfiled: 0..0,
            told: done,
        }
    }

    /// `None` if no event can pass.
    #[inline(always)]
    pub(super) fn key(&self, state: &mut State) -> Option<Key> {
        Some(Key {
            verb: term(&self.verb, state)?,
            subject: term(&self.subject, state)?,
            object: term(&self.object, state)?,
            stage: term(&self.stage, state)?,
        })
    }

    /// The key and the earliest minute; `None` if no event can pass.
    #[inline(always)]
    fn terms(&self, state: &mut State) -> Option<(Key, u32)> {
        let (mut key, mut earliest) = (self.key(state)?, 0);
        if let Some(after) = &self.after {
            let after = wide(some(after.get(state))?);
            earliest = if after < 0.0 { 0 } else { (after as u32).saturating_add(1) };
        }
        if let Some(since) = &self.since {
            let since = wide(some(since.get(state))?);
            earliest = earliest.max((since as u32).saturating_add(u32::from(f64::from(since as u32) < since)));
        }
        if self.pattern.is_some() || self.greatest_age.is_some() {
            self.loose_terms(state, &mut key, &mut earliest)?;
        }
        Some((key, earliest))
    }

    /// The terms whose tests are still made, so that they need only not leave too much out.
    #[inline(never)]
    fn loose_terms(&self, state: &mut State, key: &mut Key, earliest: &mut u32) -> Option<()> {
        let (pattern, age) = (term(&self.pattern, state)?, term(&self.greatest_age, state)?);
        if let Some(pattern) = state.facts.heap.sentence(pattern) {
            let object = state.facts.layout.shape(pattern.verb).object_in(pattern.words);
            for (part, wanted) in
                [(&mut key.verb, pattern.verb), (&mut key.subject, pattern.subject), (&mut key.object, object)]
            {
                *part = some(*part).unwrap_or(wanted);
            }
        }
        let by_age = some(age).map_or(0, |age| state.facts.now.saturating_sub(wide(age) as u32));
        *earliest = (*earliest).max(by_age.saturating_sub(1 + (state.facts.now >> 22)));
        Some(())
    }

    /// What it needs an index for. Each verb's events always have one.
    pub(super) fn search(&self) -> Option<Search> {
        let [subject, object, stage] =
            [&self.subject, &self.object, &self.stage].map(|term| term.as_ref().map_or(NONE, |_| 0));
        let search = Search { key: Key { verb: NONE, subject, object, stage }, verbs: self.verbs.clone() };
        let is_narrow = search.key != Key::ANY || search.verbs.is_some();
        (is_narrow && self.verb.is_none() && self.pattern.is_none()).then_some(search)
    }

    /// Whether it is of the history book, and names a verb, an actor or a stage.
    pub(super) fn is_keyed_history(&self) -> bool {
        let terms = [&self.verb, &self.subject, &self.object, &self.stage];
        self.whose.is_none() && (self.verbs.is_some() || terms.iter().any(|term| term.is_some()))
    }

    /// How many events a query that [`is_keyed_history`](Self::is_keyed_history) has, up to `most`.
    #[inline(always)]
    pub(super) fn count(&self, state: &mut State, most: u32) -> u32 {
        let Some((key, earliest)) = self.terms(state) else { return 0 };
        let Some((chain, is_exact)) =
            state.indexes.events.find(&state.facts.history, key, self.verbs.as_ref(), earliest)
        else {
            return self.count_by_reading(state, (key, earliest), most);
        };
        let (links, mut count) = (&state.indexes.events.links, 0);
        if is_exact && earliest == 0 {
            return chain.length.min(most);
        }
        let (mut walk, mut steps) = (links.walk(chain, earliest, true, &mut 0), 0);
        while count < most
            && let Some(page) = links.next(&mut walk, true)
        {
            count += u32::from(is_exact || key.admits(&state.facts.history.pages[page]));
            steps += 1;
        }
        state.spend(steps);
        count
    }

    #[cold]
    fn count_by_reading(&self, state: &mut State, terms: (Key, u32), most: u32) -> u32 {
        let mut cursor = self.cursor(terms, None, true);
        cursor.start(state);
        std::iter::from_fn(|| cursor.step(state)).take(most as usize).count() as u32
    }

    /// Whether the whole collection, not narrowed, has this event.
    pub(super) fn holds(&self, state: &mut State, event: Raw) -> Option<bool> {
        let whose = match &self.whose {
            Some((actor, recall)) => (some(actor.get(state))?, *recall),
            None => (FATE, Recall::All),
        };
        Some(match whose {
            (FATE, _) => state.facts.history.pages.get(event as usize).is_some_and(|event| !event.hidden),
            (actor, Recall::Believed) => state.facts.remembers(actor, event),
            (actor, Recall::All) => {
                state.facts.knows_event(actor, event)
                    && state.facts.history.event(event).is_some_and(|event| !event.hidden)
            }
        })
    }
}

/// A term's value, which is `none` if the search has no such term. `None` if the value itself is.
#[inline(always)]
fn term(operand: &Option<Operand>, state: &mut State) -> Option<Raw> {
    operand.as_ref().map_or(Some(NONE), |operand| some(operand.get(state)))
}

impl Cursor<'_> {
    fn start(&mut self, state: &mut State) {
        if state.indexes.events.work > UNWEIGHED_WORK {
            if !state.weigh() {
                return;
            }
            state.indexes.events.work = 0;
        }
        let (facts, index, mut work) = (&state.facts, &mut state.indexes.events, 0);
        let (history, &mut Self { key, verbs, earliest, backward, .. }) = (&facts.history, &mut *self);
        let keyed = (key != Key::ANY || verbs.is_some()).then(|| index.find(history, key, verbs, earliest)).flatten();
        let length = keyed.map_or(history.pages.len(), |(chain, _)| chain.length as usize);
        let witnessed = self
            .whose
            .filter(|_| length > SHORT_RUN)
            .and_then(|(actor, _)| index.witnessed(history, actor, key.verb, verbs, earliest));
        match (keyed, witnessed) {
            (_, Some([own, crowds])) if ((own.length + crowds.length) as usize) < length => {
                [self.filed, self.broadcasts] =
                    [own, crowds].map(|chain| index.links.walk(chain, earliest, backward, &mut work));
                self.unfiled = history.pages.len() - 1..history.pages.len();
            }
            (Some((chain, is_exact)), _) => {
                (self.filed, self.is_exact) = (index.links.walk(chain, earliest, backward, &mut work), is_exact);
            }
            (None, _) if earliest == 0 => self.unfiled = 0..length,
            (None, _) => self.unfiled = history.pages.partition_point(|event| event.minute < earliest)..length,
        }
        if let Some((actor, _)) = self.whose {
            let told = index.told(facts, actor, key.verb);
            self.told = index.links.walk(told, earliest, backward, &mut work);
        }
        state.spend(work / 4);
    }

    /// The next event, in the order learned or against it.
    #[inline(always)]
    pub(super) fn step(&mut self, state: &mut State) -> Option<Raw> {
        if let Some((actor, recall)) = self.whose {
            return self.recollect(state, actor, recall);
        }
        loop {
            let filed = state.indexes.events.links.next(&mut self.filed, self.backward);
            let page = filed.or_else(|| take(&mut self.unfiled, self.backward))?;
            if self.is_exact || self.admits(&state.facts.history.pages[page]) {
                return Some(page as Raw);
            }
            state.spend(1);
        }
    }

    /// Merges what the actor witnessed with what he was told.
    fn recollect(&mut self, state: &mut State, actor: Raw, recall: Recall) -> Option<Raw> {
        let backward = self.backward;
        while state.spend(3) {
            let (facts, links) = (&state.facts, &state.indexes.events.links);
            let pages =
                [links.peek(self.filed), links.peek(self.broadcasts), take(&mut self.unfiled.clone(), backward)];
            let page = if backward { pages.into_iter().flatten().max() } else { pages.into_iter().flatten().min() };
            let told = links.peek(self.told).map(|at| &facts.knowledge.hearings.entries()[at]);
            let comes_first = |pages_then: u32| page.is_none_or(|page| (pages_then as usize <= page) != backward);
            if let Some(&((_, event), hearing)) =
                told.filter(|(_, hearing)| hearing.pages_then.is_some_and(comes_first))
            {
                links.next(&mut self.told, backward);
                let passes = facts.history.event(event).is_some_and(|event| self.admits(event));
                if passes && (recall == Recall::All || hearing.belief >= 0.0) {
                    return Some(event);
                }
                continue;
            }
            let page = match pages.map(|each| each == page) {
                [true, ..] => links.next(&mut self.filed, backward),
                [_, true, _] => links.next(&mut self.broadcasts, backward),
                _ => take(&mut self.unfiled, backward),
            }?;
            let event = &facts.history.pages[page];
            let is_his = self.admits(event) && facts.history.witnessed(actor, event);
            if is_his && (recall == Recall::All || !facts.doubts(actor, page as Raw)) {
                return Some(page as Raw);
            }
        }
        None
    }

    #[inline]
    fn admits(&self, event: &Event) -> bool {
        !event.hidden
            && event.minute >= self.earliest
            && self.key.admits(event)
            && self.verbs.is_none_or(|set| set.verbs.contains(event.verb))
    }
}

#[inline(always)]
fn take(range: &mut Range<usize>, backward: bool) -> Option<usize> {
    if backward { range.next_back() } else { range.next() }
}
