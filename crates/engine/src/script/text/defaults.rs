//! What is said of a verb whose author has written nothing. Each speaks of the current event.

use std::sync::Arc;

use dramaturg_wording::{Phrase, Word};
use dramaturg_world::{Nature, SystemVerb, Type};

use super::Reader;
use crate::raw::{FATE, NONE};
use crate::script::{State, register};

impl State {
    /// `None` if the verb has no default text.
    pub(crate) fn default_text(&mut self, reader: Reader) -> Option<Phrase> {
        let (subject, verb) = (self.machine.registers[register::SUBJECT], self.machine.registers[register::VERB]);
        let [first, attempt, reason] = [0, 1, 2].map(|at| self.machine.registers[register::WORDS + at]);
        let about = |state: &mut Self, word: Word, ty| {
            word.with([state.phrase(reader, &Type::Actor, subject), state.phrase(reader, ty, first)])
        };
        let clause = match self.facts.layout.verb(verb).nature {
            Nature::System(SystemVerb::DepartFor) => about(self, Word::Departure, &Type::Stage),
            Nature::System(SystemVerb::ArriveAt) => about(self, Word::Arrival, &Type::Stage),
            Nature::System(SystemVerb::Prevent) => {
                let is_leaving = attempt == self.facts.layout.system(SystemVerb::DepartFor);
                let what =
                    about(self, if is_leaving { Word::PreventedLeaving } else { Word::Prevention }, &Type::Actor);
                match self.facts.heap.text(reason) {
                    None | Some("") => what,
                    Some(_) => Word::Reason.with([what, self.kept_text(reason)]),
                }
            }
            Nature::Ordinary if subject != FATE => self.clause_from_words(reader),
            _ => return None,
        };
        Some(Phrase::Sentence {
            clause: Arc::new(clause),
            trails_off: verb == self.facts.layout.system(SystemVerb::Prevent),
        })
    }

    /// "Tom greets you".
    pub(super) fn clause_from_words(&mut self, reader: Reader) -> Phrase {
        let subject = self.phrase(reader, &Type::Actor, self.machine.registers[register::SUBJECT]);
        let verb = self.phrase(reader, &Type::Verb, self.machine.registers[register::VERB]);
        Word::Clause.with([subject, verb, self.words(reader)])
    }

    /// "Greet Tom".
    pub(super) fn command_from_words(&mut self, reader: Reader) -> Phrase {
        let verb = self.phrase(reader, &Type::Verb, self.machine.registers[register::VERB]);
        Word::Command.with([verb, self.words(reader)])
    }

    fn words(&mut self, reader: Reader) -> Phrase {
        let layout = self.facts.layout.clone();
        let verb = layout.verb(self.machine.registers[register::VERB]);
        let mut rest = (register::WORDS..).zip(verb.spoken_sockets()).peekable();
        let (mut words, mut after_gap) = (Vec::new(), false);
        while let Some((at, socket)) = rest.next() {
            let word = self.machine.registers[at];
            if word == NONE && after_gap {
                continue;
            }
            after_gap = word == NONE;
            let is_grade = socket.ty == Type::QUANTIFIER && !after_gap;
            words.push(match rest.next_if(|(_, next)| is_grade && matches!(next.ty, Type::Trait(_))) {
                Some((of, _)) => self.graded(reader, word, self.machine.registers[of]),
                None => self.phrase(reader, &socket.ty, word),
            });
        }
        Phrase::Words(words.into())
    }
}
