//! Telling actors of events, true and false.

use dramaturg_world::{RelationId, Type, bnumber};

use crate::facts::{Hearing, Telling, UNTOLD};
use crate::raw::{FATE, INVENTED, NONE, PENDING, Raw};
use crate::script::State;

impl State {
    /// `reveal event to hearer [from teller]`, with `none` for no teller.
    pub(crate) fn reveal(&mut self, event: Raw, hearer: Raw, teller: Raw) {
        let Some(record) = self.facts.history.event(event).filter(|record| record.minute != UNTOLD) else { return };
        if event == PENDING
            || self.facts.knows_event(hearer, event)
            || (teller != NONE && !self.facts.knows_event(teller, event))
        {
            return;
        }
        let invented = event & INVENTED != 0;
        let belief = if invented && record.subject == hearer {
            -bnumber::MAX
        } else if teller == NONE {
            bnumber::MAX
        } else {
            self.facts.qualities.relation_or_zero(RelationId::FAMILIARITY, hearer, teller)
        };
        self.learn(hearer, event, teller, belief);
        let cause = if teller == NONE && !invented { event } else { self.facts.under_way };
        self.facts.knowledge.tellings.push_back(Telling { event, hearer, teller, cause });
    }

    fn learn(&mut self, actor: Raw, event: Raw, source: Raw, belief: f32) {
        let pages_then = Some(self.facts.history.pages.len() as u32);
        self.spend(50);
        self.facts.add_hearing(actor, event, Hearing { source, belief, pages_then });
    }

    /// Gives each lie among a page's words its minute and stage, the first time it is told.
    pub(crate) fn utter_inventions(&mut self, page: Raw) {
        let event = self.facts.history.pages[page as usize];
        let layout = self.facts.layout.clone();
        let typed = |verb: Raw, words: &[Raw]| -> Vec<(&Type, Raw)> {
            let sockets = &layout.world.verbs[verb as usize].sockets;
            sockets.iter().map(|socket| &socket.ty).zip(words.iter().copied()).collect()
        };
        let mut words = typed(event.verb, self.facts.history.words_of(&event));
        while let Some((ty, word)) = words.pop().filter(|_| self.spend(10)) {
            match ty {
                Type::Event if self.facts.history.invention(word).is_some_and(|(_, lie)| lie.minute == UNTOLD) => {
                    let at = (word & !INVENTED) as usize;
                    let (inventor, sentence) = self.facts.history.inventions.entries()[at].0;
                    let lie = self.facts.history.inventions.value_mut(at);
                    (lie.minute, lie.stage) = (event.minute, event.stage);
                    if inventor != FATE {
                        self.learn(inventor, word, NONE, -bnumber::MAX);
                    }
                    words.push((&Type::Sentence, sentence));
                }
                Type::Sentence => {
                    words.extend(self.facts.heap.sentence(word).into_iter().flat_map(|s| typed(s.verb, s.words)))
                }
                Type::List(member) => {
                    words.extend(self.list(word).unwrap_or_default().iter().map(|&each| (&**member, each)));
                }
                _ => {}
            }
        }
    }
}
