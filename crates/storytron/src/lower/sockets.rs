//! Reading sentences. Storytron finds a word by its socket's number, and Dramaturg by its name.

use super::values::event;
use super::{Extra, Lowering, Scope};
use crate::refusal::{Fault, Result};
use crate::sappho::{Kind, Op, Sentence, Token, Type};
use crate::source::{Expr, Form, Slot};

impl Lowering<'_> {
    pub(super) fn socket(
        &mut self,
        sentence: Sentence,
        index: usize,
        kind: Kind,
        token: &Token,
        scope: &Scope,
    ) -> Result<Expr> {
        match sentence {
            Sentence::This => Ok(self.this_word(index, kind, scope)),
            Sentence::Chosen => self.chosen_word(index, kind, token, scope),
            Sentence::Past => {
                let [page] = self.exactly(token, scope)?;
                let verbs = match token.args[0].op {
                    Op::Candidate => scope.candidate(Kind::Event, token)?.verbs.as_deref(),
                    _ => None,
                };
                let word = self.word_of(page, verbs, index, kind);
                // `PastDirObject` poisons where the numbered readers give -1.
                Ok(Expr { blank: word.blank && (index, kind) != (2, Kind::Actor), ..word })
            }
        }
    }

    pub(super) fn this_word(&mut self, index: usize, kind: Kind, scope: &Scope) -> Expr {
        let word = match scope.situation.verb {
            Some(verb) if self.world.verbs[verb].has(index, kind) => {
                let owner = scope.situation.in_function.then(event);
                named(Slot { verb: Some(verb), index, kind }, owner)
            }
            Some(_) => self.missing(Type::Word(kind)),
            None => self.word_of(event(), None, index, kind),
        };
        // Only `ThisDirObject` gives -1 where the others poison.
        Expr { blank: word.fallible && (index, kind) == (2, Kind::Actor), ..word }
    }

    fn chosen_word(&mut self, index: usize, kind: Kind, token: &Token, scope: &Scope) -> Result<Expr> {
        let situation = scope.situation;
        let filled =
            |verb: usize| self.world.verbs[verb].has(index, kind) && situation.socket.is_none_or(|now| index < now);
        Ok(match situation.planned {
            Some(verb) if filled(verb) => named(Slot { verb: Some(verb), index, kind }, Some(plan())),
            Some(_) => self.missing(Type::Word(kind)),
            None if situation.verb.is_none() => named(Slot { verb: None, index, kind }, Some(plan())).failing(true),
            None => return Err(no_draft(token)),
        })
    }

    /// A socket of an event whose verb is one of `verbs`, or may be any.
    pub(super) fn word_of(&mut self, page: Expr, verbs: Option<&[usize]>, index: usize, kind: Kind) -> Expr {
        let (world, ty) = (self.world, Type::Word(kind));
        let possible: Vec<usize> = verbs.map_or_else(|| (0..world.verbs.len()).collect(), <[usize]>::to_vec);
        let having: Vec<usize> = possible.iter().copied().filter(|verb| world.verbs[*verb].has(index, kind)).collect();
        let has_later_object = |verb: &usize| world.verbs[*verb].actor_sockets().next().is_some_and(|first| first > 2);
        let word = match having[..] {
            [] => self.missing(ty),
            _ if (index, kind) != (2, Kind::Actor) => {
                named(Slot { verb: (possible.len() == 1).then(|| having[0]), index, kind }, Some(page))
            }
            _ if possible.iter().any(has_later_object) => Expr::call(&self.need(Extra::DirObject), ty, vec![page]),
            _ => page.member("object", ty),
        };
        if having.len() < possible.len() { word.maybe_blank() } else { word }
    }
}

fn named(slot: Slot, owner: Option<Expr>) -> Expr {
    Expr::new(Form::Socket(slot), Type::Word(slot.kind), owner.into_iter().collect())
}

/// The sentence being built. Nothing that is translated tells it from an event by its type.
pub(super) fn plan() -> Expr {
    Expr::name("plan", Type::EVENT)
}

pub(super) fn no_draft(token: &Token) -> Fault {
    Fault::new(token.at, "this reads the sentence being chosen, but none is being chosen here")
}
