//! What a story may not exceed. One that does is stopped as a runaway.

/// Script steps in one storyminute, for a cast of this size. A step is about one operator applied once.
#[inline]
pub(crate) fn steps(cast: usize) -> i64 {
    if cast <= 10_000 {
        return 200_000_000;
    }
    std::hint::cold_path();
    20_000 * cast as i64
}

/// Events in one storyminute.
pub(crate) const EVENTS: u32 = 250_000;

/// Bytes, roughly, in all that a story has added to its world: history, storybooks, plans, texts
/// and so on. It also keeps the number of pages far below that of the first invented event.
pub(crate) fn memory(cast: usize) -> usize {
    cast.saturating_mul(20 << 10).max(512 << 20)
}

/// Plans that wait for one actor; likewise alarms, and one actor's promises.
pub(crate) const WAITING: usize = 100_000;

/// Bytes in one text.
pub(crate) const TEXT: usize = 100_000;

/// Steps in one storyminute for what only translations read. Past that, such a placeholder is empty.
pub(crate) const TRANSLATION_STEPS: i64 = 100_000_000;

/// Levels of script under way at once, through all calls. This protects the host's stack.
pub(crate) const DEPTH: u32 = 1_000;

/// Sentences inside sentences. A deeper one is `none`.
pub(crate) const SENTENCE_DEPTH: u32 = 32;

/// The last minute of any story, far from where sums of minutes would overflow.
pub(crate) const LAST_MINUTE: u32 = 2_000_000_000;

/// Nodes that copying routines into their callers may add to one world.
pub(crate) const INLINED: usize = 2_000_000;

/// The limit that a story has run into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Excess {
    Steps,
    Events,
    Memory,
    Waiting,
    Text,
    Depth,
    Minutes,
}

impl Excess {
    /// Completes "the story was stopped because …".
    pub(crate) fn describe(self, cast: usize) -> String {
        match self {
            Self::Steps => format!("its scripts took more than {} steps in one minute", steps(cast)),
            Self::Events => format!("more than {EVENTS} events happened in one minute"),
            Self::Memory => format!("it takes more than {} MB of memory", memory(cast) >> 20),
            Self::Waiting => format!("more than {WAITING} plans, alarms or promises are waiting"),
            Self::Text => format!("a text grew past {TEXT} bytes"),
            Self::Depth => format!("its scripts call one another more than {DEPTH} levels deep"),
            Self::Minutes => format!("it has lasted {LAST_MINUTE} minutes"),
        }
    }
}

/// Threads that can be open at once. Past that, the one that has waited longest is dropped.
pub(crate) const OPEN_THREADS: usize = 10_000;

/// Events that one search for a scheme may imagine, and the script steps that it may take.
pub(crate) const IMAGINED_EVENTS: u32 = 1_000;
pub(crate) const IMAGINED_STEPS: i64 = 5_000_000;

/// Minutes for which an offer stands, and a reply waits for an actor under the host's control.
pub(crate) const OFFER_MINUTES: u32 = 10;
/// Deeds that a host can record or choose without advancing.
pub(crate) const HOST_DEEDS: usize = 10_000;
/// Bytes in the name of what is spawned.
pub(crate) const NAME: usize = 1_000;
