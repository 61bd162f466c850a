//! Matches events with the beats of threads, and opens, advances and closes those.

use dramaturg_world::limits::SOCKETS;
use dramaturg_world::{Nature, Pattern, Term, Thread, Verbs};
use smallvec::SmallVec;

use super::{Builder, Operand, State, register};
use crate::facts::{Listener, OpenThread, Plan};
use crate::limits;
use crate::raw::{NONE, PENDING, Raw};

pub(crate) struct BeatCode {
    pattern: PatternCode,
    unless: Vec<PatternCode>,
}

struct PatternCode {
    terms: Vec<TermCode>,
    when: Operand,
    steps: usize,
}

enum TermCode {
    Any,
    Name(u8),
    Value(Operand),
}

/// An event's subject, and then the words that a pattern's terms stand for.
type Parts = SmallVec<[Raw; SOCKETS + 1]>;

impl Builder<'_> {
    pub(super) fn beats(&mut self, thread: &Thread) -> Vec<BeatCode> {
        let beat = |beat: &dramaturg_world::Beat| BeatCode {
            pattern: self.pattern(&beat.pattern),
            unless: beat.unless.iter().map(|pattern| self.pattern(pattern)).collect(),
        };
        thread.beats.iter().map(beat).collect()
    }

    fn pattern(&mut self, pattern: &Pattern) -> PatternCode {
        let before = self.nodes;
        let term = |term: &Term| match term {
            Term::Any => TermCode::Any,
            Term::Name(name) => TermCode::Name(*name),
            Term::Value(value) => TermCode::Value(self.root(value)),
        };
        let terms = pattern.terms().map(term).collect();
        let when = self.on_line(pattern.spot, |builder| builder.condition(pattern.when.as_ref()));
        PatternCode { terms, when, steps: 20 + self.nodes - before }
    }
}

impl State {
    /// Has the threads take note of an event. Gives those that it finishes.
    pub(crate) fn weave(&mut self, page: Raw) -> Vec<OpenThread> {
        let (layout, verb) = (self.facts.layout.clone(), self.facts.history.pages[page as usize].verb);
        // All are matched before any changes, so that one event is never two beats of a thread.
        let (mut closed, mut advanced) = (Vec::new(), Vec::new());
        for &at in &layout.listeners_by_verb[verb as usize] {
            for (serial, next) in self.matches(at, page) {
                if layout.listeners[at].unless.is_none() && serial.is_none_or(|serial| !closed.contains(&serial)) {
                    advanced.push(next);
                }
                closed.extend(serial);
            }
        }
        closed.into_iter().for_each(|serial| self.close_thread(serial));
        let (finished, open): (Vec<_>, _) = advanced.into_iter().partition(|thread| thread.is_finished(&layout.world));
        open.into_iter().for_each(|thread| self.open_thread(thread));
        finished
    }

    /// Whether the sentence being built would be the next beat of an open thread of this kind.
    pub(super) fn would_advance(&mut self, thread: Raw) -> bool {
        let Some(draft) = self.draft().filter(|_| !self.facts.drama.threads.open.is_empty()) else { return false };
        let (plan, layout) = (Plan::new(draft.subject, draft.verb, draft.words, 0, NONE), self.facts.layout.clone());
        self.facts.set_pending(&plan, self.facts.cast.location(plan.subject), self.facts.now);
        let is_later_beat = |each: Listener| each.thread == thread && each.beat > 0 && each.unless.is_none();
        let mut listeners = layout.listeners_by_verb[plan.verb as usize].iter();
        listeners.any(|&at| is_later_beat(layout.listeners[at]) && !self.matches(at, PENDING).is_empty())
    }

    /// The threads that a listener finds an event to fit: the serial number of each that is open, and what it would become.
    fn matches(&mut self, at: usize, event: Raw) -> Vec<(Option<u64>, OpenThread)> {
        let (facts, listener) = (&self.facts, self.facts.layout.listeners[at]);
        let Some(&record) = facts.history.event(event) else { return Vec::new() };
        let (words, shape) = (facts.history.words_of(&record), facts.layout.shape(record.verb));
        let mut parts = Parts::from_slice(&[record.subject]);
        match listener.pattern(facts.world()).verbs {
            Verbs::One(_) => parts.extend_from_slice(words),
            Verbs::Tagged(_) => parts.extend([shape.object_in(words), shape.indirect_in(words)]),
        }
        let mut threads: Vec<_> = match listener.beat {
            0 => vec![(None, OpenThread::blank(&facts.layout, listener.thread))],
            _ => {
                let serials = self.indexes.threads.waiting_for(&facts.layout, at, &parts);
                let open = serials.map(|serial| (Some(serial), &facts.drama.threads.open[&serial]));
                let waiting = open.filter(|(_, each)| (each.verb, each.beat) == (listener.thread, listener.beat));
                waiting.map(|(serial, thread)| (serial, thread.clone())).collect()
            }
        };
        threads.retain_mut(|(_, thread)| self.takes(listener, thread, &parts, (event, record.stage)));
        threads
    }

    /// Whether an event fits a pattern. The thread is left as it would be with that event as its beat.
    fn takes(
        &mut self,
        listener: Listener,
        thread: &mut OpenThread,
        parts: &[Raw],
        (event, stage): (Raw, Raw),
    ) -> bool {
        let scripts = self.machine.verbs.clone();
        let beat = &scripts[listener.thread as usize].beats[listener.beat];
        let pattern = listener.unless.map_or(&beat.pattern, |at| &beat.unless[at]);
        self.spend(pattern.steps);
        for (term, &part) in pattern.terms.iter().zip(parts) {
            if let TermCode::Name(name) = *term {
                let word = &mut thread.words[name as usize];
                if part == NONE || ![NONE, part].contains(&std::mem::replace(word, part)) {
                    return false;
                }
            }
        }
        let cast = thread.cast(self.world()).len();
        (thread.words[cast + listener.beat], thread.beat, thread.since) = (event, listener.beat + 1, self.facts.now);
        let is_value = |term: &TermCode| matches!(term, TermCode::Value(_));
        if matches!(pattern.when, Operand::Constant(_)) && !pattern.terms.iter().any(is_value) {
            return pattern.when.holds(self);
        }
        self.quietly(|state| {
            state.leave_event(stage);
            state.machine.registers.range_mut(register::WORDS, thread.words.len()).copy_from_slice(&thread.words);
            let mut values = pattern.terms.iter().zip(parts);
            values.all(
                |(term, &part)| {
                    if let TermCode::Value(value) = term { value.get(state) == part && part != NONE } else { true }
                },
            ) && pattern.when.holds(state)
        })
    }

    /// It takes the place of one that is like it.
    fn open_thread(&mut self, thread: OpenThread) {
        let (layout, open) = (self.facts.layout.clone(), &self.facts.drama.threads.open);
        let key = |thread: &OpenThread| (thread.verb, thread.beat);
        let is_like = |serial: &u64| {
            key(&open[serial]) == key(&thread) && open[serial].cast(&layout.world) == thread.cast(&layout.world)
        };
        let oldest = open.keys().next().copied().filter(|_| open.len() >= limits::OPEN_THREADS);
        let replaced = self.indexes.threads.like(&layout, &thread).find(is_like).or(oldest);
        replaced.into_iter().for_each(|serial| self.close_thread(serial));
        let threads = &mut *self.facts.drama.threads;
        threads.made += 1;
        self.indexes.threads.add(&layout, threads.made, &thread);
        threads.open.insert(threads.made, thread);
    }

    fn close_thread(&mut self, serial: u64) {
        if let Some(thread) = self.facts.drama.threads.open.remove(&serial) {
            self.indexes.threads.remove(&self.facts.layout, serial, &thread);
        }
    }

    pub(crate) fn close_expired_threads(&mut self) {
        while let Some(serial) = self.indexes.threads.first_expired(self.facts.now) {
            self.close_thread(serial);
        }
    }

    /// Puts `actor.threads` on the stack.
    pub(super) fn push_threads(&mut self, actor: Raw) {
        let (facts, index, start) = (&self.facts, &mut self.indexes.events, self.machine.stack.len());
        let mut steps = 0;
        for first in facts.layout.listeners.iter().filter(|each| each.beat == 0) {
            let chain = index.of_verb(&facts.history, first.thread);
            let mut walk = index.links.walk(chain, 0, false, &mut 0);
            while let Some(page) = index.links.next(&mut walk, false) {
                // A beat may be a thread in its turn.
                let mut unchecked = vec![page as Raw];
                let is_known = loop {
                    let Some(event) = unchecked.pop() else { break true };
                    let Some(record) = facts.history.event(event).filter(|_| steps < limits::WAITING * 100) else {
                        break false;
                    };
                    let verb = facts.layout.verb(record.verb);
                    steps += 10;
                    match verb.nature {
                        Nature::Thread(_) => {
                            unchecked.extend(&facts.history.words_of(record)[verb.spoken_sockets().len()..])
                        }
                        _ if facts.remembers(actor, event) => {}
                        _ => break false,
                    }
                };
                self.machine.stack.extend(is_known.then_some(page as Raw));
            }
        }
        self.machine.stack[start..].sort_unstable();
        self.spend(steps);
    }
}
