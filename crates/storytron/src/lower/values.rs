//! Operators that compute or look up a value.

use super::{Extra, Lowering, Scope, untranslatable};
use crate::refusal::Result;
use crate::sappho::{Kind, Rule, Token, TraitUse, Type};
use crate::source::{Expr, Form};

pub(super) fn event() -> Expr {
    Expr::name("event", Type::EVENT)
}

pub(super) fn subject() -> Expr {
    Expr::name("subject", Type::ACTOR)
}

/// A number as Storytron reads it where it needs a whole one.
pub(super) fn truncated(number: Expr) -> Expr {
    match (number.literal(), &number.form) {
        (Some(value), _) => Expr::number(value.trunc(), Type::Number).noted(number.notes),
        (_, Form::Member(name)) if name == "minute" => number,
        _ => Expr::call("truncate", Type::Number, vec![number]),
    }
}

impl Lowering<'_> {
    pub(super) fn by_rule(&mut self, rule: Rule, token: &Token, scope: &Scope) -> Result<Expr> {
        let ty = token.ty;
        Ok(match rule {
            Rule::Name(name) => Expr::name(name, ty),
            Rule::Call(name) => Expr::call(name, ty, self.arguments(token, scope)?),
            Rule::Try(name) => {
                let args = self.arguments(token, scope)?;
                let may_fail = args.last().and_then(Expr::literal).is_none_or(|divisor| divisor == 0.0);
                Expr::call(name, ty, args).failing(may_fail)
            }
            Rule::Read(name) => {
                let mut args = self.arguments(token, scope)?;
                // An event has its verb's importance.
                if name == "importance" && args[0].form == Form::Member("verb".to_owned()) {
                    let mut verb = args.remove(0);
                    args.push(verb.args.remove(0).noted(verb.notes));
                }
                Expr::read(name, ty, args)
            }
            Rule::Infix(operator) => {
                let [left, right] = self.exactly(token, scope)?;
                if ty == Type::Boolean { left.compare(operator, right) } else { left.arithmetic(operator, right) }
            }
            Rule::Among(grades) => {
                let [grade] = self.exactly(token, scope)?;
                let grades = grades.iter().map(|index| self.word(Kind::Quantifier, *index)).collect();
                grade.compare("in", Expr::list(Kind::Quantifier, grades))
            }
            _ => return Err(untranslatable(token)),
        })
    }

    pub(super) fn arithmetic(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        Ok(match token.label() {
            "Random" => Expr { draws: true, ..Expr::call("random", Type::BNumber, vec![]) },
            "PickUpperIf" => {
                let [test, upper, lower] = self.exactly(token, scope)?;
                // The original evaluates both branches, which shows only in a draw or a poison.
                if test.fallible || [&upper, &lower].iter().any(|branch| branch.draws || branch.fallible) {
                    Expr::call("pick_upper_if", token.ty, vec![test, upper, lower])
                } else {
                    Expr::conditional(test, upper, lower)
                }
            }
            _ => {
                let [operand] = self.exactly(token, scope)?;
                self.negative(operand)
            }
        })
    }

    /// `-x`, by the other pole where x is a trait.
    fn negative(&self, mut operand: Expr) -> Expr {
        if let Some(value) = operand.literal() {
            return Expr::number(-value, operand.ty).noted(operand.notes);
        }
        if operand.form == Form::Prefix("-") {
            return operand.args.remove(0).noted(operand.notes);
        }
        let perceived = operand.form == Form::Member("perceived".to_owned());
        if let Form::Member(pole) = if perceived { &mut operand.args[1].form } else { &mut operand.form }
            && let Some(opposite) = self.names.opposite(pole)
        {
            opposite.clone_into(pole);
            return operand;
        }
        nearness(operand).unwrap_or_else(|operand| Expr::new(Form::Prefix("-"), operand.ty, vec![*operand]))
    }

    pub(super) fn state(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        let (ty, mut args) = (token.ty, self.arguments(token, scope)?);
        Ok(match token.label() {
            "ReactingActor" => scope.reactor(),
            "TotalProps" => Expr::number(self.world.props.len() as f32, ty),
            "ThisVerb" => event().member("verb", ty),
            "ThisTime" => event().member("minute", ty),
            "ThisPageNumber" => event().member("page", ty),
            "ThisHijacked" => event().member("hijacked", ty),
            "ThisCausalEvent" => event().member("cause", ty).maybe_blank(),
            "PastCausalEvent" => Expr::read("cause", ty, args).maybe_blank(),
            "ThisWhoKnows" => Expr::read("knows", ty, vec![args.remove(0), event()]),
            // Always 0, but its arguments still draw and poison.
            "ThisBelief" | "PastBelief" if args.iter().any(|arg| arg.draws || arg.fallible) => {
                args.resize(2, event());
                let zero = Expr::number(0.0, ty);
                Expr::call("pick_upper_if", ty, vec![Expr::read("knows", Type::Boolean, args), zero.clone(), zero])
            }
            "ThisBelief" | "PastBelief" => Expr::number(0.0, ty),
            "Female" => Expr::read("male", ty, args).negated(),
            "VisibleActorTrait" => Expr::read("hidden", ty, args).negated(),
            "OnThePhoneWith" => Expr::read(&self.need(Extra::OnThePhoneWith), ty, args),
            "StageOwner" => Expr::read(&self.need(Extra::StageOwner), ty, args),
            "XCoord" => Expr::call("bnumber", ty, vec![Expr::read("x", Type::Number, args)]),
            "YCoord" => Expr::call("bnumber", ty, vec![Expr::read("y", Type::Number, args)]),
            _ => return Err(untranslatable(token)),
        })
    }

    /// A trait or mood, or a view of it. Without an index, the last argument says which.
    pub(super) fn quality(&mut self, how: TraitUse, kind: Kind, index: Option<usize>, mut args: Vec<Expr>) -> Expr {
        let ty = Type::BNumber;
        let which = match index {
            Some(index) => self.word(kind, index),
            None => args.remove(args.len() - 1),
        };
        let view = match how {
            TraitUse::Weight => return Expr::read("weight", ty, [args, vec![which]].concat()),
            TraitUse::PerceivedWeight => return Expr::call("perceived_weight", ty, [args, vec![which]].concat()),
            TraitUse::Value => None,
            TraitUse::Perceived => Some("perceived"),
            TraitUse::Confidence => Some("confidence"),
        };
        let owner = args.remove(args.len() - 1);
        let value = match which.word() {
            Some(index) => owner.member(self.names.quality(kind, index), ty).noted(which.notes),
            None => Expr::read("trait", ty, vec![owner, which]),
        };
        match view {
            Some(view) => Expr::read(view, ty, vec![args.remove(0), value]),
            None => value,
        }
    }
}

/// `-abs(bnumber(q) - x)`, the old way to find the quantifier nearest to x, as `nearness(q, x)`. Bounded subtraction
/// gives the same size either way round.
fn nearness(size: Expr) -> std::result::Result<Expr, Box<Expr>> {
    let is_call = |expr: &Expr, wanted: &str| matches!(&expr.form, Form::Call(name) if name == wanted);
    let is_grade = |side: &Expr| is_call(side, "bnumber") && side.args[0].ty == Type::Word(Kind::Quantifier);
    let is_distance = is_call(&size, "abs") && size.args[0].form == Form::Infix("-") && !size.draws;
    let Some(side) = is_distance.then(|| size.args[0].args.iter().position(is_grade)).flatten() else {
        return Err(Box::new(size));
    };
    let Expr { notes, mut args, .. } = size;
    let mut difference = args.remove(0);
    let mut grade = difference.args.remove(side);
    let args = vec![grade.args.remove(0).noted(grade.notes), difference.args.remove(0)];
    Ok(Expr::call("nearness", Type::BNumber, args).noted(difference.notes).noted(notes))
}
