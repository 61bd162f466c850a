//! Unary and binary operators, and `is`.

use dramaturg_syntax::{Node, Token};
use dramaturg_world::{Arithmetic, Constant, Expr, Op, Order, Part, Type};

use super::{
    Script, Typed, apply, builtins,
    types::{excerpt, is_numeric, widen},
};
use crate::{
    codes::Code,
    declare::{Meaning, Owner},
};

/// The negation of a number or a bnumber.
pub(super) fn negate(expr: Expr) -> Expr {
    match expr {
        // Subtracting keeps zero positive, so that it never prints with a sign.
        Expr::Constant(Constant::Number(value)) => Expr::Constant(Constant::Number(0.0 - value)),
        Expr::Constant(Constant::BNumber(value)) => Expr::Constant(Constant::BNumber(0.0 - value)),
        Expr::Constant(Constant::None) => expr,
        _ => apply(Op::Negate, expr),
    }
}

fn condition(expr: Expr, negated: bool) -> Typed {
    Typed::new(if negated { apply(Op::Not, expr) } else { expr }, Type::Bool)
}

/// A way to check two operands, given the whole expression and the type that is wanted.
type Binary<'a> = fn(&mut Script<'a>, &Node, &[Node; 2], Option<&Type>) -> Option<Typed>;

impl<'a> Script<'a> {
    pub(super) fn unary(&mut self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let operand = node.expr()?;
        match node.head()?.text() {
            "not" => Some(condition(self.check(&operand, &Type::Bool)?, true)),
            "exists" => Some(condition(Expr::Exists(Box::new(self.infer(&operand, None)?.expr)), false)),
            _ => match self.infer(&operand, want)? {
                Typed { expr, ty } if is_numeric(&ty) => Some(Typed::new(negate(expr), ty)),
                other => self.mismatch(&operand, &other.ty, "a number or a bnumber"),
            },
        }
    }

    pub(super) fn binary(&mut self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let mut operands = node.exprs();
        let left = operands.next()?;
        let Some(right) = operands.next() else { return self.infer(&left, want).and(None) };
        let check: Binary<'a> = match node.head()?.text() {
            "and" | "or" => Self::logic,
            "+" | "-" | "*" | "/" => Self::arithmetic,
            "==" | "!=" | "<" | "<=" | ">" | ">=" => Self::comparison,
            "in" | "not" => Self::membership,
            "matches" | "keeps" | "breaks" => Self::matching,
            "otherwise" => |script, _, operands, want| {
                let (exprs, ty) = script.alike(operands, want)?;
                Some(Typed::new(Expr::Otherwise(Box::new(exprs.try_into().ok()?)), ty))
            },
            "%" => |script, _, operands, _| {
                Some(Typed::apply(Op::Remainder, script.both(operands, &Type::Number)?.into(), Type::Number))
            },
            _ => return None,
        };
        check(self, node, &[left, right], want)
    }

    fn both(&mut self, [left, right]: &[Node; 2], ty: &Type) -> Option<[Expr; 2]> {
        let (left, right) = (self.check(left, ty), self.check(right, ty));
        Some([left?, right?])
    }

    fn logic(&mut self, node: &Node, operands: &[Node; 2], _: Option<&Type>) -> Option<Typed> {
        let [left, right] = self.both(operands, &Type::Bool)?;
        let is_and = node.has("and");
        let mut parts = match left {
            Expr::And(parts) if is_and => parts,
            Expr::Or(parts) if !is_and => parts,
            other => vec![other],
        };
        parts.push(right);
        Some(condition(if is_and { Expr::And(parts) } else { Expr::Or(parts) }, false))
    }

    fn arithmetic(&mut self, node: &Node, operands: &[Node; 2], want: Option<&Type>) -> Option<Typed> {
        let (exprs, ty) = self.alike(operands, want)?;
        let operation = match node.head()?.text() {
            "+" => Arithmetic::Add,
            "-" => Arithmetic::Subtract,
            "*" => Arithmetic::Multiply,
            _ => Arithmetic::Divide,
        };
        let op = match ty {
            Type::Number => Op::Plain(operation),
            Type::BNumber => Op::Bounded(operation),
            Type::List(_) if operation == Arithmetic::Add => Op::Join,
            Type::Text => {
                let help = "to join texts, use placeholders: `\"{first} and {second}\"`";
                return self.report.refuse(Code::WrongType, &node.head()?, "there is no arithmetic on texts", help);
            }
            _ => return self.mismatch(&operands[0], &ty, "a number or a bnumber"),
        };
        Some(Typed::apply(op, exprs, ty))
    }

    fn comparison(&mut self, node: &Node, operands: &[Node; 2], _: Option<&Type>) -> Option<Typed> {
        let (exprs, ty) = self.alike(operands, None)?;
        let order = match node.head()?.text() {
            "<" => Order::Less,
            "<=" => Order::AtMost,
            ">" => Order::Greater,
            ">=" => Order::AtLeast,
            sign => return Some(condition(Expr::Apply(Op::Equal(ty), exprs), sign == "!=")),
        };
        if !is_numeric(&ty) && ty != Type::QUANTIFIER {
            return self.mismatch(&operands[0], &ty, "a number, a bnumber or a quantifier");
        }
        Some(Typed::apply(Op::Compare(order, ty), exprs, Type::Bool))
    }

    fn membership(&mut self, node: &Node, [left, right]: &[Node; 2], _: Option<&Type>) -> Option<Typed> {
        let (value, list) = if self.is_flexible(left) {
            let list = self.collection(right, None)?;
            (self.infer(left, Some(&list.ty)), Some(list))
        } else {
            let value = self.infer(left, None);
            let list = self.collection(right, value.as_ref().map(|value| &value.ty));
            (value, list)
        };
        let (value, list) = (value?, list?);
        let ty = widen(&list.ty, &value.ty);
        let value = self.coerce(value, &ty, left)?;
        let list = self.coerce(Typed::new(list.expr, list.ty.list()), &ty.clone().list(), right)?;
        Some(condition(Expr::Apply(Op::In(ty), vec![value, list]), node.has("not")))
    }

    fn matching(&mut self, node: &Node, operands: &[Node; 2], _: Option<&Type>) -> Option<Typed> {
        let counted = std::mem::replace(&mut self.deeds_count, false);
        let exprs = self.both(operands, &Type::Sentence);
        self.deeds_count = counted;
        let op = match node.head()?.text() {
            "matches" => Op::Matches,
            "keeps" => Op::Keeps,
            _ => Op::Breaks,
        };
        Some(Typed::apply(op, exprs?.into(), Type::Bool))
    }

    /// Refuses the `is` of everyday speech: `me is Tom`, `me is Angry`.
    fn is_a_class(&self, operand: &Node, token: &Token) -> Option<()> {
        let (name, whose) = (token.name(), excerpt(operand));
        let global = self.names.globals.get(token, self.report).map(|global| &global.meaning);
        let help = match global {
            Some(Meaning::Kind(_) | Meaning::Tag(_) | Meaning::Broken) => return Some(()),
            _ if global.is_some() || self.is_bound(&name) || builtins::is_given(&name) => {
                format!("to ask whether they are the same, write `{whose} == {name}`")
            }
            _ if self.names.quality_token(Owner::Actor, token, self.report).is_some() => {
                format!("write `{whose}.{name} > 0`")
            }
            _ if builtins::is_reserved_member(&Type::Actor, &name) => format!("write `{whose}.{name}`"),
            _ => return Some(()),
        };
        self.report.refuse(
            Code::WrongType,
            token,
            format!("`is` takes a kind or a tag, and `{}` is neither", token.text()),
            help,
        )
    }

    pub(super) fn is(&mut self, node: &Node) -> Option<Typed> {
        let (operand, negated) = (node.expr()?, node.has("not"));
        let value = self.infer(&operand, None);
        let token = node.name()?;
        if matches!(token.text(), "actor" | "prop") {
            let is_actor = apply(Op::IsActor, self.coerce(value?, &Type::Thing, &operand)?);
            return Some(condition(is_actor, negated != (token.text() == "prop")));
        }
        self.is_a_class(&operand, &token)?;
        let op = self.names.find(&token, "kind or tag", self.report, |meaning| match meaning {
            Meaning::Kind(kind) => Some(Op::IsKind(*kind)),
            Meaning::Tag(tag) => Some(Op::HasTag(*tag)),
            _ => None,
        })?;
        let value = value?;
        let operand = match (&op, &value.ty) {
            (Op::IsKind(_), Type::Thing) => value.expr,
            (Op::IsKind(_), _) => self.coerce(value, &Type::Actor, &operand)?,
            (_, Type::Event) => apply(Op::OfEvent(Part::Verb), value.expr),
            (_, Type::Sentence) => apply(Op::OfSentence(Part::Verb), value.expr),
            _ => self.coerce(value, &Type::Verb, &operand)?,
        };
        Some(condition(apply(op, operand), negated))
    }
}
