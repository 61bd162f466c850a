//! What actors know of events that they did not witness, and how far they believe it.

use std::collections::VecDeque;

use dramaturg_world::{RelationId, Type, bnumber};

use super::State;
use crate::raw::{FATE, INVENTED, Map, NONE, PENDING, Raw, float, number};

#[derive(Clone, Debug, Default)]
pub(crate) struct Knowledge {
    /// By actor and event, in the order learned. A witness is here only once his belief is set.
    pub(crate) hearings: Map<(Raw, Raw), Hearing>,
    /// Derived: what each actor has learned, by actor and verb, and by actor and `none`.
    learned: Map<(Raw, Raw), Vec<Learned>>,
    /// Those who are yet to react to what they have learned.
    pub(crate) tellings: VecDeque<Telling>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hearing {
    /// The teller, or `none`.
    pub(crate) source: Raw,
    pub(crate) belief: f32,
    /// The length of the history book when it was learned; `None` for a witness.
    pub(crate) pages_then: Option<u32>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Learned {
    pub(crate) event: Raw,
    pub(crate) pages_then: u32,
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
    pub(super) fn restart(&mut self) {
        self.hearings.clear();
        self.learned.clear();
        self.tellings.clear();
    }

    /// What `actor` has learned without witnessing it, of one verb or, for `none`, of all.
    pub(crate) fn learned_by(&self, actor: Raw, verb: Raw) -> Option<usize> {
        self.learned.get_index_of(&(actor, verb))
    }

    /// The list that [`Self::learned_by`] found, in the order learned.
    #[inline]
    pub(crate) fn learned(&self, list: usize) -> &[Learned] {
        &self.learned[list]
    }
}

impl State {
    #[inline(always)]
    pub(crate) fn knows_event(&self, actor: Raw, event: Raw) -> bool {
        self.history.event(event).is_some_and(|record| {
            actor == FATE
                || self.history.witnessed(actor, record)
                || self.knowledge.hearings.contains_key(&(actor, event))
        })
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
            self.knowledge.hearings.entry((actor, event)).or_insert(witness).belief = float(belief);
            self.promises.reconsider(actor, event);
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

    /// `reveal event to hearer [from teller]`, with `none` for no teller.
    pub(crate) fn reveal(&mut self, event: Raw, hearer: Raw, teller: Raw) {
        let Some(record) = self.history.event(event).filter(|record| record.minute != NONE) else { return };
        if event == PENDING || self.knows_event(hearer, event) || (teller != NONE && !self.knows_event(teller, event)) {
            return;
        }
        let invented = event & INVENTED != 0;
        let belief = if invented && record.subject == hearer {
            -bnumber::MAX
        } else if teller == NONE {
            bnumber::MAX
        } else {
            self.qualities.relation_or_zero(RelationId::FAMILIARITY, hearer, teller)
        };
        self.learn(hearer, event, teller, belief);
        let cause = if teller == NONE && !invented { event } else { self.under_way };
        self.knowledge.tellings.push_back(Telling { event, hearer, teller, cause });
    }

    fn learn(&mut self, actor: Raw, event: Raw, source: Raw, belief: f32) {
        let pages_then = Some(self.history.pages.len() as u32);
        self.add_hearing(actor, event, Hearing { source, belief, pages_then });
    }

    /// Records a hearing. One actor's must be added in the order learned.
    pub(crate) fn add_hearing(&mut self, actor: Raw, event: Raw, hearing: Hearing) {
        self.spend(50);
        self.knowledge.hearings.insert((actor, event), hearing);
        self.promises.reconsider(actor, event);
        if let (Some(pages_then), Some(record)) = (hearing.pages_then, self.history.event(event)) {
            for verb in [record.verb, NONE] {
                self.knowledge.learned.entry((actor, verb)).or_default().push(Learned { event, pages_then });
            }
        }
    }

    /// Gives each lie among a page's words its minute and stage, the first time it is told.
    pub(crate) fn utter_inventions(&mut self, page: Raw) {
        let event = self.history.pages[page as usize];
        let layout = self.layout.clone();
        let typed = |verb: Raw, words: &[Raw]| -> Vec<(&Type, Raw)> {
            let sockets = &layout.world.verbs[verb as usize].sockets;
            sockets.iter().map(|socket| &socket.ty).zip(words.iter().copied()).collect()
        };
        let mut words = typed(event.verb, self.history.words_of(&event));
        while let Some((ty, word)) = words.pop().filter(|_| self.spend(10)) {
            match ty {
                Type::Event if self.history.invention(word).is_some_and(|(_, lie)| lie.minute == NONE) => {
                    let Some((&(inventor, sentence), lie)) =
                        self.history.inventions.get_index_mut((word & !INVENTED) as usize)
                    else {
                        continue;
                    };
                    (lie.minute, lie.stage) = (event.minute, event.stage);
                    if inventor != FATE {
                        self.learn(inventor, word, NONE, -bnumber::MAX);
                    }
                    words.push((&Type::Sentence, sentence));
                }
                Type::Sentence => {
                    words.extend(self.heap.sentence(word).into_iter().flat_map(|s| typed(s.verb, s.words)))
                }
                Type::List(member) => {
                    words.extend(self.heap.list(word).unwrap_or_default().iter().map(|&each| (&**member, each)));
                }
                _ => {}
            }
        }
    }
}
