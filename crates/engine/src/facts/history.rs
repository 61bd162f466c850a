//! The history book, and the events that are not in it: the pending one, and the invented ones.

use std::sync::Arc;

use dramaturg_world::limits::SOCKETS;

use super::{Facts, Plan, Sentence, Witnesses};
use crate::collections::{Runs, Shared, SharedMap, Span, Store, Table, store};
use crate::raw::{INVENTED, NONE, PENDING, Raw};

/// The minute of a lie until it is first told.
pub(crate) const UNTOLD: u32 = u32::MAX;

store! {
    #[derive(Default)]
    pub(crate) struct History {
        pub(crate) pages: Table<Event>,
        /// By inventor and sentence.
        pub(crate) inventions: SharedMap<(Raw, Raw), Event>,
        /// By event, if anyone was reading then: the values that its `report` reads, and that may have changed since.
        pub(crate) as_stood: SharedMap<Raw, Arc<[Raw]>>,
        pub(crate) numbering: Shared<Numbering>,
        pending: Pending,
        words: Runs<Raw>,
        witnesses: Runs<Raw>,
    }
}

/// The numbers that hosts and scripts know pages by, which stay as they are when others are forgotten.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Numbering {
    /// Those of the first pages, which have gaps between them.
    pub(crate) kept: Vec<u32>,
    pub(crate) forgotten: u32,
}

/// The action whose first two notices are under way.
#[derive(Clone, Default)]
struct Pending {
    event: Event,
    words: [Raw; SOCKETS],
}

impl Store for Pending {
    /// It is written afresh whenever its scripts are about to run.
    fn roll_back(&mut self, _: &Self) {}
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Event {
    pub(crate) subject: Raw,
    pub(crate) verb: Raw,
    /// The direct object, or `none`.
    pub(crate) object: Raw,
    pub(crate) minute: u32,
    pub(crate) stage: Raw,
    /// A page, or `none`.
    pub(crate) cause: Raw,
    pub(crate) witnesses: Witnesses,
    /// A bit for its verb and for those of all its causes. Verbs 64 apart share one.
    verbs_in_chain: u64,
    words: Span,
    pub(crate) hijacked: bool,
    /// Whether `history` and `memories` skip it.
    pub(crate) hidden: bool,
}

impl Event {
    /// False if neither this page nor any of its causes has the verb.
    #[inline(always)]
    pub(crate) fn chain_may_hold(&self, verb: Raw) -> bool {
        self.verbs_in_chain.rotate_right(verb as u32) & 1 != 0
    }
}

impl History {
    #[inline(always)]
    pub(crate) fn event(&self, event: Raw) -> Option<&Event> {
        self.pages.get(event as usize).or_else(|| self.pageless(event))
    }

    #[inline(never)]
    fn pageless(&self, event: Raw) -> Option<&Event> {
        if event == PENDING { Some(&self.pending.event) } else { self.invention(event).map(|(_, record)| record) }
    }

    /// The number of a page, or of the one that will come next.
    #[inline]
    pub(crate) fn number_of(&self, page: Raw) -> u32 {
        self.numbering.kept.get(page as usize).copied().unwrap_or(page as u32 + self.numbering.forgotten)
    }

    /// `None` if it is forgotten, or yet to come.
    pub(crate) fn page_numbered(&self, number: u32) -> Option<Raw> {
        let Numbering { kept, forgotten } = &*self.numbering;
        let later = number.checked_sub(*forgotten).map(|page| page as usize).filter(|&page| page >= kept.len());
        later
            .or_else(|| kept.binary_search(&number).ok())
            .filter(|&page| page < self.pages.len())
            .map(|page| page as Raw)
    }

    /// The plan that a page came of, and its stage.
    pub(crate) fn as_planned(&self, page: Raw) -> (Plan, Raw) {
        let event = &self.pages[page as usize];
        (Plan::new(event.subject, event.verb, self.words_of(event), event.minute, event.cause), event.stage)
    }

    /// The inventor and the record of an invented event.
    pub(crate) fn invention(&self, event: Raw) -> Option<(Raw, &Event)> {
        let ((inventor, _), record) = self.inventions.entries().get(event.checked_sub(INVENTED)? as usize)?;
        Some((*inventor, record))
    }

    #[inline(always)]
    pub(crate) fn words_of(&self, event: &Event) -> &[Raw] {
        self.words.find(event.words).unwrap_or_else(|| &self.pending.words[..event.words.length as usize])
    }

    #[inline(always)]
    pub(crate) fn sentence_of(&self, event: &Event) -> Sentence<'_> {
        Sentence { verb: event.verb, subject: event.subject, negated: false, words: self.words_of(event) }
    }

    #[inline]
    pub(crate) fn actors_in(&self, witnesses: Witnesses) -> impl DoubleEndedIterator<Item = Raw> {
        witnesses.iter(&self.witnesses)
    }

    #[inline(always)]
    pub(crate) fn witnessed(&self, actor: Raw, event: &Event) -> bool {
        event.witnesses.contains(actor, &self.witnesses)
    }

    /// These sorted actors, kept as `likely` if that holds just them.
    pub(crate) fn witnesses_of(&mut self, actors: &[Raw], likely: Witnesses) -> Witnesses {
        Witnesses::new(actors, likely, &mut self.witnesses)
    }

    /// Whether it holds an earlier book's events. The newest page and the untold lies may have been finished since.
    pub(crate) fn extends(&self, earlier: &Self) -> bool {
        let mut is_same =
            self.pages.len() >= earlier.pages.len() && self.numbering.forgotten == earlier.numbering.forgotten;
        earlier.pages.for_each_difference(&self.pages, |page| is_same &= page + 1 == earlier.pages.len());
        let lies = earlier.inventions.entries();
        lies.for_each_difference(self.inventions.entries(), |at| is_same &= lies[at].1.minute == UNTOLD);
        is_same
            && self.inventions.has_keys_of(&earlier.inventions)
            && self.as_stood.entries().starts_with(earlier.as_stood.entries())
            && self.words.extends(&earlier.words)
            && self.witnesses.extends(&earlier.witnesses)
    }

    /// Adds a witness to the newest page, for a schedule that finds them one by one.
    #[inline(always)]
    pub(crate) fn add_witness(&mut self, actor: Raw) {
        self.pages.last_mut().witnesses.add(actor, &mut self.witnesses);
    }
}

impl Facts {
    #[inline(always)]
    fn event_of(&self, sentence: Sentence, words: Span) -> Event {
        let shape = self.layout.shape(sentence.verb);
        Event {
            subject: sentence.subject,
            verb: sentence.verb,
            object: shape.object_in(sentence.words),
            minute: self.now,
            stage: NONE,
            cause: NONE,
            witnesses: Witnesses::default(),
            verbs_in_chain: 0,
            words,
            hijacked: false,
            hidden: shape.hidden,
        }
    }

    /// Makes a plan the pending event.
    #[inline]
    pub(crate) fn set_pending(&mut self, plan: &Plan, stage: Raw, minute: u32) {
        let event = self.event_of(plan.sentence(), Span::elsewhere(plan.word_count.into()));
        self.history.pending =
            Pending { event: Event { stage, minute, cause: plan.cause, ..event }, words: plan.words };
    }

    /// Gives a plan's event the next page, so far without witnesses.
    #[inline(always)]
    pub(crate) fn add_page(&mut self, plan: &Plan, stage: Raw) -> Raw {
        let earlier = self.history.pages.get(plan.cause as usize).map_or(0, |cause| cause.verbs_in_chain);
        let verbs_in_chain = earlier | 1_u64.rotate_left(plan.verb as u32);
        let words = self.history.words.push_some(&plan.words, plan.word_count.into());
        let event = Event { stage, cause: plan.cause, verbs_in_chain, ..self.event_of(plan.sentence(), words) };
        self.history.pages.push(event);
        self.history.pages.len() as Raw - 1
    }

    /// The event that `inventor` makes of a sentence, or `none` if it could not have happened.
    pub(crate) fn invent(&mut self, inventor: Raw, sentence: Raw) -> Raw {
        if let Some(known) = self.history.inventions.position(&(inventor, sentence)) {
            return known as Raw | INVENTED;
        }
        let Some(said) = self.heap.sentence(sentence).filter(|&said| self.is_deed(said)) else { return NONE };
        let words = self.history.words.push(said.words);
        let event = Event { minute: UNTOLD, hidden: false, ..self.event_of(said, words) };
        self.history.inventions.find_or_add((inventor, sentence), event) as Raw | INVENTED
    }
}
