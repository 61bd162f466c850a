//! The text scripts of a verb's sockets, as one template.

use super::values::subject;
use super::{Function, Lowering, Place, Scope, Situation, untranslatable};
use crate::refusal::Result;
use crate::sappho::{Kind, Op, Token, Type};
use crate::source::{Expr, Form};

impl Lowering<'_> {
    /// How an event with this verb reads.
    pub(crate) fn sentence(&mut self, verb: usize) -> Result<Expr> {
        let mut pieces = Vec::new();
        for (index, socket) in self.world.verbs[verb].sockets.iter().filter(|(_, socket)| socket.visible) {
            for (script, place) in [(&socket.text, Place::Text), (&socket.suffix, Place::Suffix)] {
                let scope = Scope::of_verb(verb, place);
                pieces.push(self.value(script, &scope.at(Situation { socket: Some(*index), ..scope.situation }))?);
            }
        }
        Ok(Expr::sentence(pieces))
    }

    pub(super) fn text(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        let by_subject = |second, third| Expr::branch(subject().equals(scope.reactor()), second, third);
        Ok(match (&token.op, token.label()) {
            (Op::WordName, _) => self.exactly(token, scope).map(|[word]| self.label(word))?,
            (Op::GradedText, _) => self.graded(token, scope)?,
            (_, "TheName") => self.own_name(scope),
            (_, "Concat" | "Concat3" | "Concat4") => Expr::template(self.arguments(token, scope)?),
            (_, "PickUpperTextIf") => {
                let test = self.test(&token.args[0], scope)?;
                Expr::branch(test, self.value(&token.args[1], scope)?, self.value(&token.args[2], scope)?)
            }
            (_, "IfSubjectIsReactingActor") => self.exactly(token, scope).map(|[you, other]| by_subject(you, other))?,
            (_, "IfSubjectIsNotProtagonist") => by_subject(self.own_name(scope), self.value(&token.args[0], scope)?),
            (_, "ConjugatedVerb") => {
                let [verb] = self.exactly(token, scope)?;
                match verb.plain_text() {
                    Some(plain) => by_subject(verb.clone(), Expr::prose(&format!("{plain}s"))),
                    None => Expr::template([verb, by_subject(Expr::prose(""), Expr::prose("s"))]),
                }
            }
            (_, "NominativePronoun") => self.pronoun("they", token, scope)?,
            (_, "GenitivePronoun") => self.pronoun("their", token, scope)?,
            (_, "AccusativePronoun") => self.pronoun("them", token, scope)?,
            (_, "ReflexivePronoun") => self.pronoun("themself", token, scope)?,
            _ => return Err(untranslatable(token)),
        })
    }

    /// A word's label, which for an actor is never "you".
    fn label(&self, word: Expr) -> Expr {
        match (word.word(), word.ty) {
            (Some(index), Type::Word(kind)) => Expr::prose(&self.world.labels.of(kind)[index]).noted(word.notes),
            (_, Type::Word(Kind::Prop | Kind::Stage | Kind::Verb)) => Expr::template([word]),
            _ => Expr::template([word.member("name", Type::Text)]),
        }
    }

    /// The word in the script's socket.
    fn own_word(&mut self, scope: &Scope) -> Option<Expr> {
        let (verb, index) = (scope.situation.verb?, scope.situation.socket?);
        Some(match index {
            0 => subject(),
            1 => self.word(Kind::Verb, verb),
            _ => self.this_word(index, self.world.verbs[verb].sockets.get(&index)?.kind, scope),
        })
    }

    fn own_name(&mut self, scope: &Scope) -> Expr {
        self.own_word(scope).map_or_else(|| Expr::prose(""), |word| self.label(word))
    }

    /// Storytron uses a pronoun for the reader and for an actor it has mentioned, and else the socket's own name.
    fn pronoun(&mut self, pronoun: &str, token: &Token, scope: &Scope) -> Result<Expr> {
        let [actor] = self.exactly(token, scope)?;
        let Situation { place, verb, socket, .. } = scope.situation;
        let earlier = |index: usize| place == Place::Suffix || socket.is_some_and(|own| own > index);
        let sockets: Vec<usize> = verb.into_iter().flat_map(|verb| self.world.verbs[verb].actor_sockets()).collect();
        let mut mentioned: Vec<Expr> = earlier(0).then(subject).into_iter().collect();
        for (order, index) in sockets.into_iter().enumerate() {
            if (order == 0 && earlier(2)) || (pronoun == "they" && earlier(index)) {
                mentioned.push(self.this_word(index, Kind::Actor, scope));
            }
        }
        let said = Expr::template([actor.clone().member(pronoun, Type::Text)]);
        if mentioned.iter().any(|other| other.same(&actor)) {
            return Ok(said);
        }
        let is_own = self.own_word(scope).is_some_and(|own| own.same(&actor));
        let named = if is_own && matches!(pronoun, "they" | "them") {
            Expr::template([actor.clone()])
        } else {
            mentioned.insert(0, scope.reactor());
            self.own_name(scope)
        };
        Ok(Expr::branch(Expr::any(mentioned.into_iter().map(|other| actor.clone().equals(other))), said, named))
    }

    /// `CalculatedText`. In a verb's own text its many wordings move to a function, to keep the template short.
    fn graded(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        let mut texts = self.arguments(token, scope)?;
        let mut level = texts.pop().ok_or_else(|| untranslatable(token))?;
        let name = format!("grade{}", texts.len());
        let graded = |level| {
            let args = [level].into_iter().chain(texts.into_iter().map(Expr::into_value));
            Expr::call(&name, Type::Text, args.collect())
        };
        let Some(verb) = scope.situation.verb.filter(|_| !scope.situation.in_function) else {
            return Ok(graded(level));
        };
        let mut parameters = Vec::new();
        let mut args = Vec::new();
        if level.form == Form::Call("bnumber".to_owned()) && level.args[0].ty == Type::Word(Kind::Quantifier) {
            parameters.push(Expr::local(&self.fresh("q", scope), level.args[0].ty));
            args = std::mem::replace(&mut level.args, parameters.clone());
        }
        let name = format!("{}_words", self.names.word(Kind::Verb, verb));
        let index = self.define(Function { home: Some(verb), ..Function::new(name, parameters, graded(level)) });
        Ok(self.functions[index].call(args))
    }
}
