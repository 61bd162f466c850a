//! Operators that give true or false.

use super::sockets::{no_draft, plan};
use super::values::{subject, truncated};
use super::{Lowering, Scope, untranslatable};
use crate::refusal::{Fault, Result};
use crate::sappho::{Kind, Op, Rule, Token, Type};
use crate::source::{Expr, Form};
use crate::stw::INTERROGATIVE;

impl Lowering<'_> {
    /// `as_test` says that `none` will count as false, so that the two need not be told apart.
    pub(super) fn condition(&mut self, token: &Token, scope: &Scope, as_test: bool) -> Result<Expr> {
        let last = token.args.len().saturating_sub(1);
        let mut operands = |as_test: &dyn Fn(usize) -> bool| {
            token.args.iter().enumerate().map(|(i, arg)| self.lower(arg, scope, as_test(i))).collect::<Result<Vec<_>>>()
        };
        match token.op {
            Op::Fixed(_, Rule::And) => Ok(Expr::all(operands(&|_| as_test)?)),
            Op::Fixed(_, Rule::Or) => Ok(Expr::any(operands(&|index| as_test && index == last)?)),
            Op::Same => self.exactly(token, scope).map(|[left, right]| same(left, right, as_test)),
            _ => self.named_condition(token, scope, as_test),
        }
    }

    fn named_condition(&mut self, token: &Token, scope: &Scope, as_test: bool) -> Result<Expr> {
        Ok(match token.label() {
            "NOT" => self.value(&token.args[0], scope)?.negated(),
            "FatesRole" => scope.reactor().equals(self.word(Kind::Actor, 0)),
            "ReactingActorIsAWitness" => scope.reactor().differs(self.word(Kind::Actor, 0)),
            "ReactingActorIsInvolved" => {
                let sockets = scope.situation.verb.into_iter().flat_map(|verb| self.world.verbs[verb].actor_sockets());
                let sockets: Vec<usize> = sockets.collect();
                let involved =
                    [subject()].into_iter().chain(sockets.iter().map(|i| self.this_word(*i, Kind::Actor, scope)));
                match Expr::list(Kind::Actor, involved.collect()) {
                    everyone if everyone.args.len() > 2 => scope.reactor().compare("in", everyone),
                    few => Expr::any(few.args.into_iter().map(|actor| scope.reactor().equals(actor))),
                }
            }
            "QuantifierIsInterrogative" => match self.value(&token.args[0], scope)? {
                // A loop never reaches it. A socket's own candidate can, if some script names it.
                grade if !self.listing.asks_how_much && !grade.fallible && !grade.draws => Expr::boolean(false),
                grade => grade.equals(self.word(Kind::Quantifier, INTERROGATIVE)),
            },
            "MainClauseIs" => self.main_clause(token, scope, as_test)?,
            "SameAsThisOne" => self.same_as_this_one(token, scope, as_test)?,
            "IHaventDoneThisBefore" | "IHaventDoneThisSince" => self.repeats(token, scope)?.negated(),
            _ => return Err(untranslatable(token)),
        })
    }

    fn main_clause(&mut self, token: &Token, scope: &Scope, as_test: bool) -> Result<Expr> {
        let [who, verb, whom] = self.exactly(token, scope)?;
        let page = scope.candidate(Kind::Event, token)?.local.clone();
        let only = verb.word().map(|verb| [verb]);
        let object = self.word_of(page.clone(), only.as_ref().map(|only| &only[..]), 2, Kind::Actor);
        let draws = who.draws || verb.draws || whom.draws;
        let mut tests = vec![
            same(page.clone().member("verb", verb.ty), verb, as_test),
            same(page.member("subject", who.ty), who, as_test),
            same(object, whom, as_test),
        ];
        if !draws {
            return Ok(Expr::all(tests));
        }
        // Every argument must be evaluated, in its order, which `and` would not do.
        tests.swap(0, 1);
        let counted = tests.into_iter().map(|test| Expr::call("one_if", Type::Number, vec![test]));
        let holding = counted.reduce(|all, more| all.arithmetic("+", more)).ok_or_else(|| untranslatable(token))?;
        Ok(holding.equals(Expr::number(3.0, Type::Number)))
    }

    fn same_as_this_one(&mut self, token: &Token, scope: &Scope, as_test: bool) -> Result<Expr> {
        let (Some(candidate), Some(index)) = (scope.candidates.last(), scope.situation.socket) else {
            return Err(Fault::new(token.at, "`SameAsThisOne` needs a candidate for a socket, and there is none here"));
        };
        let Type::Word(kind) = candidate.local.ty else { return Err(untranslatable(token)) };
        let word = self.this_word(index, kind, scope);
        if word.fallible {
            return Ok(Expr::boolean(false));
        }
        let available = self.listing.flag(kind).map(|flag| {
            let holds = word.clone().member(flag, Type::Boolean);
            if as_test { holds } else { required(holds) }
        });
        Ok(Expr::all(available.into_iter().chain([candidate.local.clone().equals(word)])))
    }

    /// Whether the history already holds the sentence being chosen, as far as the script's socket.
    fn repeats(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        let verb = scope.situation.planned.ok_or_else(|| no_draft(token))?;
        let (page, _) = self.enter(Kind::Event, token, scope)?;
        let mut tests = vec![page.clone().compare("matches", plan())];
        if let Some(index) = scope.situation.socket {
            let kind = self.world.verbs[verb].sockets[&index].kind;
            let word = self.word_of(page.clone(), Some(&[verb]), index, kind);
            tests.push(word.equals(scope.candidate(kind, token)?.local.clone()));
        }
        let mut history = Expr::name("history", Type::Group(Kind::Event));
        let Some(minutes) = self.arguments(token, scope)?.pop().map(truncated) else {
            return Ok(Expr::query("any", &page, history, Expr::all(tests), None));
        };
        // A span that draws or poisons is evaluated once, before the search.
        let once = (minutes.draws || minutes.fallible).then(|| Expr::local(&self.fresh("span", scope), Type::Number));
        tests.push(Expr::call("recent", Type::Boolean, vec![page.clone(), once.clone().unwrap_or(minutes.clone())]));
        history = Expr::query("any", &page, history, Expr::all(tests), None);
        Ok(match once {
            Some(span) => Expr::query("any", &span, Expr::new(Form::List, Type::Number, vec![minutes]), history, None),
            None => history,
        })
    }
}

/// True if the condition is, and else `none`.
pub(super) fn required(condition: Expr) -> Expr {
    Expr::call("required", Type::Boolean, vec![condition]).failing(true)
}

/// Storytron's equality. Its index -1 is our `none`, but is merely unequal to everything, while poison spreads.
fn same(left: Expr, right: Expr, as_test: bool) -> Expr {
    if as_test || !(left.blank || right.blank) {
        return left.equals(right);
    }
    let poison = |side: &Expr| if side.blank { side.args.first().cloned() } else { Some(side.clone()) };
    let poisons = [&left, &right].into_iter().filter_map(poison).filter(|part| part.fallible && !part.draws);
    let guards: Vec<Expr> = poisons.map(|part| required(part.exists())).collect();
    Expr::all(guards.into_iter().chain([left.equals(right).or_else(Expr::boolean(false))]))
}
