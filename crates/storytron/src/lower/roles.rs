//! Roles and their options.

use super::{Lowering, Place, Scope, Situation};
use crate::refusal::Result;
use crate::sappho::{Kind, Needs, Op, Rule, Token, Type};
use crate::source::{Expr, Form, Item, Query};
use crate::stw::{Role, SocketChoice, VerbOption};

/// What a word scores when its Desirable script is poisoned.
const POISONED_SCORE: f32 = -0.99;

impl Lowering<'_> {
    /// A role of this verb, unless nobody can take it and it holds nothing.
    pub(crate) fn role(&mut self, name: &str, role: &Role, verb: usize) -> Result<Option<Item>> {
        let mut scope = Scope::of_verb(verb, Place::Role);
        let markers = Needs::PERMITS_FATE | Needs::FATES_ROLE;
        scope.situation.fate_may_react = role.condition.as_ref().is_some_and(|test| self.needs(test).any(markers));
        let (who, condition) = match &role.condition {
            Some(condition) => self.who_may_take(condition, &scope)?,
            None => ("", Expr::boolean(false)),
        };
        let mut block = self.statements(&role.reactions, &scope)?;
        for option in &role.options {
            block.push(self.option(&self.world.options[option], &scope)?);
        }
        let is_fate = scope.reactor().equals(self.word(Kind::Actor, 0));
        let never = condition.truth() == Some(false) || (who.is_empty() && condition.same(&is_fate));
        let heading = Item::new(format!("{who}role ")).words(name);
        Ok((!never || !block.is_empty()).then(|| heading.when(condition).block(block)))
    }

    /// The word before `role`, and the condition. In Storytron, Fate takes a role only if `PermitFateToReact` or
    /// `FatesRole` was evaluated, and the others only if `FatesRole` was not.
    fn who_may_take(&mut self, token: &Token, scope: &Scope) -> Result<(&'static str, Expr)> {
        let condition = self.test(token, scope)?;
        let is_fate = scope.reactor().equals(self.word(Kind::Actor, 0));
        let is_other = is_fate.clone().negated();
        let says = |what: &Expr| condition.conjuncts().iter().any(|part| part.same(what));
        let for_fate = self.reaches(token, Needs::PERMITS_FATE | Needs::FATES_ROLE, scope)?;
        let for_others = match self.reaches(token, Needs::FATES_ROLE, scope)?.negated() {
            _ if says(&is_fate) && for_fate.truth() == Some(true) => Expr::boolean(false),
            unbarred => unbarred,
        };
        let without = |what: &Expr| {
            let parts = condition.conjuncts().iter().cloned();
            let parts =
                parts.map(|part| if part.same(what) { Expr::boolean(true).noted(part.into_notes()) } else { part });
            Expr::all(parts).noted(condition.notes.clone())
        };
        // Everyone evaluates the condition, so one that draws must run even for those who cannot take the role.
        Ok(match (for_fate.truth(), for_others.truth()) {
            (Some(true), Some(true)) => ("any ", condition),
            (Some(false), Some(true)) if condition.draws => ("any ", Expr::all([condition, is_other])),
            (Some(false), Some(true)) => ("", without(&is_other)),
            (Some(true), Some(false)) if condition.draws => ("any ", condition),
            (Some(true), Some(false)) => ("fate ", without(&is_fate)),
            _ => ("any ", Expr::all([condition, Expr::conditional(is_fate, for_fate, for_others)])),
        })
    }

    /// Whether a condition that turns out true has evaluated one of these markers on the way.
    fn reaches(&mut self, token: &Token, markers: Needs, scope: &Scope) -> Result<Expr> {
        if token.conjuncts().iter().any(|part| part.args.is_empty() && self.needs(part).any(markers)) {
            return Ok(Expr::boolean(true));
        }
        self.evaluates(token, markers, scope)
    }

    fn evaluates(&mut self, token: &Token, markers: Needs, scope: &Scope) -> Result<Expr> {
        if !self.needs(token).any(markers) {
            return Ok(Expr::boolean(false));
        }
        let Op::Fixed(_, rule @ (Rule::And | Rule::Or)) = token.op else {
            return match &token.args[..] {
                [operand] if token.label() == "NOT" => self.evaluates(operand, markers, scope),
                _ => Ok(Expr::boolean(true)),
            };
        };
        let mut later = Expr::boolean(false);
        for operand in token.args.iter().rev() {
            if later.truth() != Some(false) {
                let holds = self.value(operand, scope)?;
                later = Expr::all([if rule == Rule::And { holds } else { holds.negated() }, later]);
            }
            later = Expr::any([self.evaluates(operand, markers, scope)?, later]);
        }
        Ok(later)
    }

    fn option(&mut self, option: &VerbOption, role: &Scope) -> Result<Item> {
        let acceptable = self.test(&option.acceptable, role)?;
        let scope = role.at(Situation { planned: Some(option.verb), ..role.situation });
        let words = option.sockets.iter().map(|socket| self.argument(socket, &scope)).collect::<Result<_>>()?;
        let inclination = self.value(&option.desirable, &scope)?;
        let sentence = Expr::act(self.names.word(Kind::Verb, option.verb), words);
        let heading = Item::new("option ").value(sentence).when(acceptable);
        Ok(match inclination.literal() {
            Some(0.0) => heading.noted(inclination.notes),
            _ => heading.block(vec![Item::new("inclination ").value(inclination)]),
        })
    }

    /// A plain word where there is only one, and else a `choose`.
    fn argument(&mut self, socket: &SocketChoice, option: &Scope) -> Result<Expr> {
        let scope = option.at(Situation { socket: Some(socket.index), ..option.situation });
        let mut words = self.value(&socket.acceptable, &scope)?;
        let (member, inner) = self.enter(socket.kind, &socket.desirable, &scope)?;
        let score = self.value(&socket.desirable, &inner)?;
        let mut notes = std::mem::take(&mut words.notes);
        if words.form == Form::List && words.args.len() == 1 && !score.draws {
            return Ok(words.args.remove(0).noted(notes).noted(score.notes));
        }
        let score = match score.literal() {
            Some(_) => {
                notes.extend(score.notes);
                None
            }
            None => Some(score.or_else(Expr::number(POISONED_SCORE, Type::BNumber))),
        };
        let (within, test) = match words.form {
            Form::Query(Query { word: "each", tested: true, .. }) => (words.args.remove(0), words.args.remove(0)),
            _ => (words, Expr::boolean(true)),
        };
        Ok(Expr::query("choose", &member, within, test, score).noted(notes))
    }
}
