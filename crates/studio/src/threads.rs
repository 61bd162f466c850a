//! The shape of the story so far: its acts, and its threads, open and finished.

use dramaturg_engine::tooling::{Probe, Raw, some};
use dramaturg_world::{Nature, Verb, Verbs};
use serde::Serialize;

use crate::shortened;

/// Of each sort, the newest are shown.
const MOST_THREADS: usize = 100;
const LONGEST_WORDS: usize = 200;

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Threads {
    /// All of them, in order.
    acts: Vec<ActStatus>,
    /// Newest first, with how many there are in all.
    open: (Vec<ThreadStatus>, usize),
    finished: (Vec<ThreadStatus>, usize),
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ActStatus {
    name: String,
    /// Nothing until it has begun.
    began: Option<EventLink>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ThreadStatus {
    name: String,
    /// Each name of its heading that has a value, with that value.
    cast: Vec<(String, String)>,
    beats: Vec<BeatStatus>,
    /// While it is open and its next beat has a `within`, the last minute in which that can come.
    deadline: Option<u32>,
    /// Once it is finished, Fate's event.
    page: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BeatStatus {
    name: String,
    /// The verb or tag that it waits for.
    verb: String,
    event: Option<EventLink>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct EventLink {
    page: u32,
    minute: u32,
    sentence: String,
}

impl Threads {
    pub(crate) fn of(probe: &Probe) -> Self {
        let verbs = &probe.world().verbs;
        let (mut began, mut finished) = (vec![None; verbs.len()], Vec::new());
        for (page, (verb, _)) in (0..).map_while(|page| Some((page, probe.verb_and_cause(page)?))) {
            match verbs[verb as usize].nature {
                Nature::Act(_) => began[verb as usize] = Some(page),
                Nature::Thread(_) => finished.push(page),
                _ => {}
            }
        }
        let acts = verbs.iter().zip(began).filter(|(verb, _)| matches!(verb.nature, Nature::Act(_)));
        let acts = acts.map(|(verb, page)| ActStatus {
            name: verb.name.id.clone(),
            began: page.and_then(|page| EventLink::to(page, probe)),
        });
        let open: Vec<_> = probe.open_threads().collect();
        let newest_open = open.iter().rev().take(MOST_THREADS).map(|thread| {
            let verb = &verbs[thread.verb as usize];
            let is_timed =
                matches!(&verb.nature, Nature::Thread(pattern) if pattern.beats[thread.beat].within.is_some());
            ThreadStatus {
                deadline: is_timed.then_some(thread.deadline),
                ..ThreadStatus::of(verb, &thread.words, probe)
            }
        });
        let newest_finished = finished.iter().rev().take(MOST_THREADS).filter_map(|&page| {
            let event = probe.event(page)?;
            Some(ThreadStatus {
                page: probe.page_number(page),
                ..ThreadStatus::of(&verbs[event.verb as usize], event.words, probe)
            })
        });
        Self {
            acts: acts.collect(),
            open: (newest_open.collect(), open.len()),
            finished: (newest_finished.collect(), finished.len()),
        }
    }
}

impl ThreadStatus {
    fn of(verb: &Verb, words: &[Raw], probe: &Probe) -> Self {
        let (world, cast) = (probe.world(), verb.spoken_sockets());
        let patterns = if let Nature::Thread(thread) = &verb.nature { &thread.beats[..] } else { &[] };
        let beats = verb.sockets.iter().zip(words).skip(cast.len()).zip(patterns);
        let beats = beats.map(|((socket, &page), beat)| BeatStatus {
            name: socket.name.id.clone(),
            verb: match beat.pattern.verbs {
                Verbs::One(verb) => world.verbs[verb.index()].name.id.clone(),
                Verbs::Tagged(tag) => world.tags[tag.index()].clone(),
            },
            event: some(page).and_then(|page| EventLink::to(page, probe)),
        });
        let cast = cast.iter().zip(words).filter_map(|(socket, &word)| {
            Some((socket.name.id.clone(), shortened(&probe.plain(&socket.ty, some(word)?), LONGEST_WORDS)))
        });
        Self { name: verb.name.id.clone(), cast: cast.collect(), beats: beats.collect(), deadline: None, page: None }
    }
}

impl EventLink {
    fn to(page: Raw, probe: &Probe) -> Option<Self> {
        let event = probe.event(page)?;
        let sentence = shortened(&probe.plain_deed(event.subject, event.verb, event.words), LONGEST_WORDS);
        Some(Self { page: probe.page_number(page)?, minute: event.minute, sentence })
    }
}
