//! Threads that have begun and are waiting for their next beat.

use std::collections::BTreeMap;

use dramaturg_world::{Beat, Nature, Pattern, Storyworld, Term, VerbId};

use super::Layout;
use crate::raw::{NONE, Raw};

/// Minutes for which a thread waits for a beat that has no `within`.
const PATIENCE: u32 = 7 * dramaturg_world::DAY;

#[derive(Clone, Debug, Default)]
pub(crate) struct Threads {
    /// By serial number, so the one that has waited longest is first.
    pub(crate) open: BTreeMap<u64, OpenThread>,
    pub(crate) made: u64,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OpenThread {
    pub(crate) verb: Raw,
    /// Its cast and its beats, with `none` for those to come.
    pub(crate) words: Box<[Raw]>,
    /// The position of the beat that it waits for.
    pub(crate) beat: usize,
    /// The minute of the beat before.
    pub(crate) since: u32,
}

/// A beat or an `unless`, which looks at each event of its verbs.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Listener {
    pub(crate) thread: Raw,
    pub(crate) beat: usize,
    pub(crate) unless: Option<usize>,
    /// A bit for each of its terms that names what an earlier beat has settled.
    pub(crate) settled: u32,
}

impl Listener {
    /// All those of a world, by thread and beat.
    pub(super) fn all(world: &Storyworld) -> Vec<Self> {
        let mut all = Vec::new();
        for (id, verb) in (0..).zip(&world.verbs) {
            let Nature::Thread(thread) = &verb.nature else { continue };
            let mut named = 0_u32;
            for (at, beat) in thread.beats.iter().enumerate() {
                let bit = |(position, term): (usize, &Term)| match term {
                    Term::Name(name) => (named >> name & 1) << position,
                    _ => 0,
                };
                let unless = beat.unless.iter().enumerate().map(|(at, pattern)| (Some(at), pattern));
                for (unless, pattern) in unless.chain([(None, &beat.pattern)]) {
                    all.push(Self {
                        thread: id,
                        beat: at,
                        unless,
                        settled: pattern.terms().enumerate().map(bit).sum(),
                    });
                }
                for term in beat.pattern.terms() {
                    named |= if let Term::Name(name) = term { 1 << name } else { 0 };
                }
                named |= 1 << (verb.spoken_sockets().len() + at);
            }
        }
        all
    }

    /// For each verb, the positions of the listeners that look at it. It is empty in a world without threads.
    pub(super) fn by_verb(all: &[Self], world: &Storyworld) -> Vec<Vec<usize>> {
        let of =
            |(id, verb)| (0..all.len()).filter(|&at| all[at].pattern(world).verbs.include(VerbId(id), verb)).collect();
        (0..).zip(&world.verbs).filter(|_| !all.is_empty()).map(of).collect()
    }

    pub(crate) fn pattern(self, world: &Storyworld) -> &Pattern {
        let beat = &beats_of(world, self.thread)[self.beat];
        self.unless.map_or(&beat.pattern, |at| &beat.unless[at])
    }
}

fn beats_of(world: &Storyworld, verb: Raw) -> &[Beat] {
    if let Nature::Thread(thread) = &world.verbs[verb as usize].nature { &thread.beats } else { &[] }
}

impl OpenThread {
    /// One that no event has begun.
    pub(crate) fn blank(layout: &Layout, verb: Raw) -> Self {
        Self { verb, words: vec![NONE; layout.shape(verb).sockets].into(), beat: 0, since: 0 }
    }

    /// The last minute in which its next beat can come.
    pub(crate) fn deadline(&self, world: &Storyworld) -> u32 {
        self.since + beats_of(world, self.verb)[self.beat].within.unwrap_or(PATIENCE)
    }

    pub(crate) fn is_finished(&self, world: &Storyworld) -> bool {
        self.beat == beats_of(world, self.verb).len()
    }

    pub(crate) fn cast(&self, world: &Storyworld) -> &[Raw] {
        &self.words[..world.verbs[self.verb as usize].spoken_sockets().len()]
    }
}
