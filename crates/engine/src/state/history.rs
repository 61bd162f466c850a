//! The history book, and the events that are not in it: the pending one, and the invented ones.

use super::{Key, Plan, Sentence, State, register};
use crate::raw::{INVENTED, Map, NONE, PENDING, Raw};

#[derive(Clone, Debug)]
pub(crate) struct History {
    pub(crate) pages: Vec<Event>,
    /// By inventor and sentence. An invention's minute is `none` until it is first told.
    pub(crate) inventions: Map<(Raw, Raw), Event>,
    /// The action whose first two notices are under way.
    pending: Event,
    /// The words of all these events.
    words: Vec<Raw>,
    /// Sorted runs of actors. Events with the same witnesses tend to share one.
    witnesses: Vec<Raw>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Event {
    pub(crate) subject: Raw,
    pub(crate) verb: Raw,
    /// The direct object, or `none`.
    pub(crate) object: Raw,
    pub(crate) minute: u32,
    pub(crate) stage: Raw,
    /// A page, or `none`.
    pub(crate) cause: Raw,
    pub(crate) witnesses: Span,
    /// Derived: a bit for its verb and for those of all its causes. Verbs 64 apart share one.
    verbs_in_chain: u64,
    first_word: u32,
    word_count: u8,
    pub(crate) hijacked: bool,
    /// Whether `history` and `memories` skip it.
    pub(crate) hidden: bool,
}

/// A run of witnesses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    start: u32,
    pub(crate) length: u32,
}

impl History {
    /// The pending event's words come first, so that they can be written over.
    const PENDING_WORDS: usize = dramaturg_world::limits::SOCKETS;

    pub(crate) fn new() -> Self {
        let pending = Event {
            subject: NONE,
            verb: 0,
            object: NONE,
            minute: 0,
            stage: NONE,
            cause: NONE,
            witnesses: Span::default(),
            verbs_in_chain: 0,
            first_word: 0,
            word_count: 0,
            hijacked: false,
            hidden: false,
        };
        let words = vec![NONE; Self::PENDING_WORDS];
        Self { pages: Vec::new(), inventions: Map::default(), pending, words, witnesses: Vec::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        let inventions = self.inventions.len() * (size_of::<Event>() + super::meter::ENTRY_BYTES);
        size_of_val(&self.pages[..]) + inventions + size_of_val(&self.words[..]) + size_of_val(&self.witnesses[..])
    }

    pub(super) fn restart(&mut self) {
        self.pages.clear();
        self.inventions.clear();
        self.words.truncate(Self::PENDING_WORDS);
        self.witnesses.clear();
    }

    #[inline(always)]
    pub(crate) fn event(&self, event: Raw) -> Option<&Event> {
        self.pages.get(event as usize).or_else(|| self.pageless(event))
    }

    #[inline(never)]
    fn pageless(&self, event: Raw) -> Option<&Event> {
        if event == PENDING { Some(&self.pending) } else { self.invention(event).map(|(_, record)| record) }
    }

    /// False if neither this page nor any of its causes has the verb.
    #[inline(always)]
    pub(crate) fn chain_may_hold(&self, page: Raw, verb: Raw) -> bool {
        self.pages.get(page as usize).is_some_and(|event| event.verbs_in_chain.rotate_right(verb) & 1 != 0)
    }

    /// The first page that a key admits, from this one on up the chain of causes, or `none`.
    /// With it comes the number of pages that were passed over.
    #[inline(always)]
    pub(crate) fn next_cause(&self, mut page: Raw, key: Key) -> (Raw, usize) {
        let mut passed = 0;
        while let Some(event) = self.pages.get(page as usize).filter(|event| !key.admits(event)) {
            (page, passed) = (event.cause, passed + 1);
        }
        (page, passed)
    }

    /// The inventor and the record of an invented event.
    pub(crate) fn invention(&self, event: Raw) -> Option<(Raw, &Event)> {
        let (&(inventor, _), record) = self.inventions.get_index(event.checked_sub(INVENTED)? as usize)?;
        Some((inventor, record))
    }

    #[inline(always)]
    pub(crate) fn words_of(&self, event: &Event) -> &[Raw] {
        &self.words[event.first_word as usize..][..event.word_count as usize]
    }

    #[inline(always)]
    pub(crate) fn sentence_of(&self, event: &Event) -> Sentence<'_> {
        Sentence { verb: event.verb, subject: event.subject, negated: false, words: self.words_of(event) }
    }

    #[inline]
    pub(crate) fn actors_in(&self, span: Span) -> &[Raw] {
        &self.witnesses[span.start as usize..][..span.length as usize]
    }

    #[inline]
    pub(crate) fn witnessed(&self, actor: Raw, event: &Event) -> bool {
        match self.actors_in(event.witnesses) {
            few if few.len() <= 8 => few.iter().find(|&&witness| witness >= actor) == Some(&actor),
            many => many.binary_search(&actor).is_ok(),
        }
    }

    /// A span for these sorted actors: `likely` if it holds just them, else a new one.
    pub(crate) fn span_of(&mut self, actors: &[Raw], likely: Span) -> Span {
        if self.actors_in(likely) == actors {
            return likely;
        }
        let start = self.witnesses.len() as u32;
        self.witnesses.extend_from_slice(actors);
        Span { start, length: actors.len() as u32 }
    }

    /// Adds a witness to the newest page, for a schedule that finds them one by one.
    #[inline(always)]
    fn add_witness(&mut self, actor: Raw) {
        let Some(Event { witnesses: span, .. }) = self.pages.last_mut() else { return };
        if (span.start + span.length) as usize != self.witnesses.len() {
            move_to_end(span, &mut self.witnesses);
        }
        let start = span.start as usize;
        span.length += 1;
        self.witnesses.push(actor);
        // Bystanders come in order, so only the subject and the direct object have to be moved.
        let mut rest = &mut self.witnesses[start..];
        while let [.., earlier, gap] = rest
            && *earlier > actor
        {
            (*gap, *earlier) = (*earlier, actor);
            let shorter = rest.len() - 1;
            rest = &mut rest[..shorter];
        }
    }
}

#[cold]
fn move_to_end(span: &mut Span, witnesses: &mut Vec<Raw>) {
    let start = std::mem::replace(&mut span.start, witnesses.len() as u32) as usize;
    witnesses.extend_from_within(start..start + span.length as usize);
}

impl State {
    #[inline(always)]
    fn event_of(&self, sentence: Sentence, first_word: usize) -> Event {
        let shape = self.layout.shape(sentence.verb);
        Event {
            subject: sentence.subject,
            verb: sentence.verb,
            object: shape.object_in(sentence.words),
            minute: self.now,
            stage: NONE,
            cause: NONE,
            witnesses: Span { start: self.history.witnesses.len() as u32, length: 0 },
            verbs_in_chain: 0,
            first_word: first_word as u32,
            word_count: sentence.words.len() as u8,
            hijacked: false,
            hidden: shape.hidden,
        }
    }

    /// Marks an actor as having witnessed the newest page.
    #[inline(always)]
    pub(crate) fn add_witness(&mut self, page: Raw, actor: Raw) {
        self.history.add_witness(actor);
        if self.indexes.has_read(page) {
            self.indexes.add_witness(page, actor);
        }
    }

    /// Makes a plan the current event, though it has not happened.
    pub(crate) fn enter_plan(&mut self, plan: &Plan, stage: Raw, minute: u32) {
        let sentence = plan.sentence();
        self.history.pending = Event { stage, minute, cause: plan.cause, ..self.event_of(sentence, 0) };
        self.history.words[..sentence.words.len()].copy_from_slice(sentence.words);
        self.registers.bind_plan(&self.layout, plan, PENDING, stage);
        self.registers[register::ME] = plan.subject;
        self.under_way = plan.cause;
    }

    /// Gives a plan's event the next page, so far without witnesses, and makes it the current one.
    #[inline(always)]
    pub(crate) fn record(&mut self, plan: &Plan, stage: Raw) -> Raw {
        let (page, first_word, sentence) = (self.history.pages.len() as Raw, self.history.words.len(), plan.sentence());
        let earlier = self.history.pages.get(plan.cause as usize).map_or(0, |cause| cause.verbs_in_chain);
        let verbs_in_chain = earlier | 1_u64.rotate_left(plan.verb);
        let event = Event { stage, cause: plan.cause, verbs_in_chain, ..self.event_of(sentence, first_word) };
        self.registers.bind_plan(&self.layout, plan, page, stage);
        // Copying a fixed length is quicker than copying a few words.
        self.history.words.extend_from_slice(&plan.words);
        self.history.words.truncate(first_word + sentence.words.len());
        self.history.pages.push(event);
        self.spend(20);
        page
    }

    /// The event that `inventor` makes of a sentence, or `none` if it could not have happened.
    pub(crate) fn invent(&mut self, inventor: Raw, sentence: Raw) -> Raw {
        if let Some(known) = self.history.inventions.get_index_of(&(inventor, sentence)) {
            return known as Raw | INVENTED;
        }
        let Some(said) = self.heap.sentence(sentence).filter(|&said| self.is_deed(said)) else { return NONE };
        let event = Event { minute: NONE, hidden: false, ..self.event_of(said, self.history.words.len()) };
        self.history.words.extend_from_slice(said.words);
        self.history.inventions.insert_full((inventor, sentence), event).0 as Raw | INVENTED
    }
}
