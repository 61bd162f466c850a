//! What actors know of events that they did not witness, and how far they believe it.

use std::collections::VecDeque;

use dramaturg_world::bnumber;

use super::Facts;
use crate::collections::{SharedMap, store};
use crate::raw::{FATE, NONE, Raw, float, number};

store! {
    #[derive(Default)]
    pub(crate) struct Knowledge {
        /// By actor and event, in the order learned. A witness is here only once his belief is set.
        pub(crate) hearings: SharedMap<(Raw, Raw), Hearing>,
        /// Those who are yet to react to what they have learned.
        pub(crate) tellings: VecDeque<Telling>,
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Hearing {
    /// The teller, or `none`.
    pub(crate) source: Raw,
    pub(crate) belief: f32,
    /// The length of the history book when it was learned; `None` for a witness.
    pub(crate) pages_then: Option<u32>,
}

/// A `reveal` of an event.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Telling {
    pub(crate) event: Raw,
    pub(crate) hearer: Raw,
    /// `none` for a plain `reveal`.
    pub(crate) teller: Raw,
    /// The cause of any plan made in reply.
    pub(crate) cause: Raw,
}

impl Knowledge {
    /// The events that an actor has learned of without witnessing them, in that order. It reads everyone's.
    pub(crate) fn learned_by(&self, actor: Raw) -> impl Iterator<Item = (Raw, Hearing)> {
        let own = self
            .hearings
            .iter()
            .filter(move |&(&(hearer, _), hearing)| hearer == actor && hearing.pages_then.is_some());
        own.map(|(&(_, event), &hearing)| (event, hearing))
    }
}

impl Facts {
    #[inline(always)]
    pub(crate) fn knows_event(&self, actor: Raw, event: Raw) -> bool {
        let Some(record) = self.history.event(event) else { return false };
        actor == FATE || self.history.witnessed(actor, record) || self.knowledge.hearings.get(&(actor, event)).is_some()
    }

    /// A bnumber, or `none` if the actor does not know the event.
    pub(crate) fn belief(&self, actor: Raw, event: Raw) -> Raw {
        match self.knowledge.hearings.get(&(actor, event)) {
            Some(hearing) => number(hearing.belief),
            None if !self.knows_event(actor, event) => NONE,
            None if self.history.invention(event).is_some() => number(-bnumber::MAX),
            None => number(bnumber::MAX),
        }
    }

    pub(crate) fn set_belief(&mut self, actor: Raw, event: Raw, belief: Raw) {
        if belief != NONE && actor != FATE && self.knows_event(actor, event) {
            let witness = Hearing { source: NONE, belief: 0.0, pages_then: None };
            let at = self.knowledge.hearings.find_or_add((actor, event), witness);
            self.knowledge.hearings.value_mut(at).belief = float(belief);
            self.reconsider_promises(actor, event);
        }
    }

    /// Whether an event that the actor knows is one that he does not believe.
    #[inline]
    pub(crate) fn doubts(&self, actor: Raw, event: Raw) -> bool {
        self.knowledge.hearings.get(&(actor, event)).is_some_and(|hearing| hearing.belief < 0.0)
    }

    /// Whether the event is in the actor's `memories`.
    pub(crate) fn remembers(&self, actor: Raw, event: Raw) -> bool {
        self.history.event(event).is_some_and(|record| !record.hidden)
            && self.knows_event(actor, event)
            && !self.doubts(actor, event)
    }

    pub(crate) fn source(&self, actor: Raw, event: Raw) -> Raw {
        self.knowledge.hearings.get(&(actor, event)).map_or(NONE, |hearing| hearing.source)
    }

    /// Records a hearing. One actor's must be added in the order learned.
    pub(crate) fn add_hearing(&mut self, actor: Raw, event: Raw, hearing: Hearing) {
        self.knowledge.hearings.insert((actor, event), hearing);
        self.reconsider_promises(actor, event);
    }
}
