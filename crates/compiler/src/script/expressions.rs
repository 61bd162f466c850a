//! Expressions by their form: literals, lists, `if` and queries.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Binding, Constant, DAY, Expr, Op, Piece, Query, QueryKind, Template, Type, bnumber, limits};

use super::{Script, Typed};
use crate::{codes::Code, declare::list_of};

/// Levels that lowering may put around a whole expression, such as a conversion.
const WRAPPERS: usize = 4;

/// The parts that queries, `choose` and `for` share.
pub(super) struct QueryParts {
    pub(super) binding: Binding,
    pub(super) from: Expr,
    pub(super) filter: Option<Expr>,
    pub(super) score: Option<Typed>,
}

impl Script<'_> {
    /// Checks an expression. `want` only gives a type to what has none of its own.
    pub(crate) fn infer(&mut self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let node = &node.unwrapped();
        self.open_expressions += 1;
        let typed = self.form(node, want);
        self.open_expressions -= 1;
        if let Some(typed) = typed.as_ref().filter(|_| self.open_expressions == 0) {
            self.within_limits(measure(&typed.expr), node)?;
        }
        typed
    }

    fn form(&mut self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let form: fn(&mut Self, &Node, Option<&Type>) -> Option<Typed> = match node.kind() {
            Kind::Name => |s, node, want| s.name(&node.name()?, want),
            Kind::Literal => |s, node, want| s.literal(node, want),
            Kind::Text => |s, node, _| s.text_value(node),
            Kind::List => Self::list,
            Kind::Unary => Self::unary,
            Kind::Binary => Self::binary,
            Kind::Is => |s, node, _| s.is(node),
            Kind::IfThen => Self::if_then,
            Kind::Query => |s, node, _| s.query(node),
            Kind::Member => |s, node, want| s.member(node, want)?.read(),
            Kind::Call => Self::call,
            Kind::Does => |s, node, _| s.does(node, false),
            Kind::Invent => |s, node, _| s.invent(node, false),
            Kind::Ask => |s, node, _| s.unasked(node),
            _ => return None,
        };
        form(self, node, want)
    }

    pub(super) fn within_limits(&self, (depth, locals): (usize, usize), node: &Node) -> Option<()> {
        if self.locals.len() <= limits::LOCALS && self.locals.len() + locals > limits::LOCALS {
            self.too_many_locals(node);
        }
        (self.depth + depth + WRAPPERS <= limits::NESTING).then_some(()).or_else(|| self.too_deep(node))
    }

    pub(super) fn too_deep<T>(&self, node: &Node) -> Option<T> {
        let help = "name some of its parts with `let` or `fn`";
        self.report.refuse(Code::TooDeep, node, "this nests too deeply", help)
    }

    /// A script never stops for a player, so outside an option an `ask` is its fallback.
    fn unasked(&mut self, node: &Node) -> Option<Typed> {
        let message = "a player is asked only for a whole word in an option, so this is always the `otherwise` text";
        self.report.tell(Code::NoEffect, &node.head()?, message, "write it as an option's argument");
        let prompt = self.template(&node.expr()?);
        let fallback = self.check_some(node.clause("otherwise"), &Type::Text)?;
        prompt.map(|_| Typed::new(fallback, Type::Text))
    }

    fn literal(&self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let token = node.head()?;
        let (constant, ty) = match token.text() {
            "true" | "false" => (Constant::Bool(token.text() == "true"), Type::Bool),
            "none" => {
                let message = "`none` can only be the whole value of a `set` or a `var`";
                let help = "to test for it write `exists x` or `not exists x`; to replace it, `x otherwise y`";
                return self.report.refuse(Code::MisplacedNone, node, message, help);
            }
            time if time.contains(':') && want != Some(&Type::BNumber) => {
                let minute = (self.time_of_day(node)? + DAY - self.names.starts.get()) % DAY;
                (Constant::Number(minute.into()), Type::Number)
            }
            time if time.contains(':') => return self.mismatch(node, &Type::Number, "a bnumber"),
            digits => {
                let exact: f64 = digits.parse().ok()?;
                let value: f32 = digits.parse().ok()?;
                if want == Some(&Type::BNumber) && exact > 1.0 {
                    let message = format!("{digits} is not a bnumber, which lies between -1 and 1");
                    let help = match node.parent().map(|parent| parent.kind()) {
                        Some(Kind::Binary) => "for plain arithmetic, convert: `bnumber(number(x) * 2)`",
                        _ => "0.2 is a little, 0.5 a fair amount and 0.9 a great deal",
                    };
                    return self.report.refuse(Code::OutOfRange, node, message, help);
                } else if want == Some(&Type::BNumber) {
                    (Constant::BNumber(bnumber::clamp(value)), Type::BNumber)
                } else {
                    let (value, most) = if self.is_classic() { (value.into(), "3e38") } else { (exact, "1e308") };
                    if !value.is_finite() {
                        let help = format!("keep it under {most}");
                        return self.report.refuse(Code::OutOfRange, node, "this number is too large", help);
                    }
                    (Constant::Number(value), Type::Number)
                }
            }
        };
        Some(Typed::new(Expr::Constant(constant), ty))
    }

    fn list(&mut self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let wanted = match want {
            Some(Type::List(member)) => Some(&**member),
            _ => None,
        };
        let nodes: Vec<_> = node.exprs().collect();
        let (members, ty) = match (nodes.is_empty(), wanted) {
            (true, Some(wanted)) => (Vec::new(), wanted.clone()),
            (true, None) => {
                let help = "use `[]` only where the sort of list is known, as in a `set`";
                return self.report.refuse(Code::WrongType, node, "nothing says what this is an empty list of", help);
            }
            (false, _) => self.alike(&nodes, wanted)?,
        };
        Some(Typed::apply(Op::List(ty.clone()), members, list_of(ty, node, self.report)?))
    }

    fn if_then(&mut self, node: &Node, want: Option<&Type>) -> Option<Typed> {
        let condition = self.check_some(node.expr(), &Type::Bool);
        let (branches, ty) = self.alike(&[node.clause("then")?, node.clause("else")?], want)?;
        let [then, otherwise] = branches.try_into().ok()?;
        Some(Typed::new(Expr::If(Box::new([condition?, then, otherwise])), ty))
    }

    /// Checks `NAME in LIST where … by …`, and leaves the name in scope.
    pub(super) fn query_parts(&mut self, node: &Node, member: Option<&Type>) -> Option<QueryParts> {
        let from = node.clause("in").and_then(|from| self.collection(&from, member));
        let binding = self.bind(&node.name()?, from.as_ref().map(|from| from.ty.clone()));
        let filter = node.clause("where").map(|filter| self.check(&filter, &Type::Bool));
        let score = node.clause("by").map(|score| self.numeric(&score));
        let sound = !matches!(filter, Some(None)) && !matches!(score, Some(None));
        Some(QueryParts {
            binding,
            from: from.filter(|_| sound)?.expr,
            filter: filter.flatten(),
            score: score.flatten(),
        })
    }

    /// A list, with the type of its members.
    pub(super) fn collection(&mut self, node: &Node, member: Option<&Type>) -> Option<Typed> {
        match self.infer(node, member.map(|member| member.clone().list()).as_ref())? {
            Typed { expr, ty: Type::List(member) } => Some(Typed::new(expr, *member)),
            other => self.mismatch(node, &other.ty, "a list"),
        }
    }

    fn query(&mut self, node: &Node) -> Option<Typed> {
        let word = node.head()?;
        let parts = self.scoped(|script| script.query_parts(node, None));
        if word.text() == "choose" {
            let message = "`choose` can only stand for a whole word in an option";
            return self.report.refuse(Code::Misplaced, &word, message, "elsewhere, use `best … by …`");
        }
        let QueryParts { binding, from, filter, score } = parts?;
        let (kind, ty) = match word.text() {
            "any" => (QueryKind::Any, Type::Bool),
            "all" => (QueryKind::All, Type::Bool),
            "count" => (QueryKind::Count, Type::Number),
            "sum" if score.as_ref()?.ty == Type::Number => (QueryKind::Sum, Type::Number),
            "sum" => (QueryKind::BoundedSum, Type::BNumber),
            "best" => match node.expr() {
                Some(count) => {
                    let count = self.whole(&count, 1, limits::CAST as u64)? as u32;
                    (QueryKind::Top(count), list_of(binding.ty, node, self.report)?)
                }
                None => (QueryKind::Best, binding.ty),
            },
            "first" => (QueryKind::First, binding.ty),
            "last" => (QueryKind::Last, binding.ty),
            _ => (QueryKind::Each, binding.ty.list()),
        };
        let query = Query { kind, local: binding.local, from, filter, score: score.map(|score| score.expr) };
        Some(Typed::new(Expr::Query(Box::new(query)), ty))
    }
}

fn most(one: (usize, usize), other: (usize, usize)) -> (usize, usize) {
    (one.0.max(other.0), one.1.max(other.1))
}

/// How deep an expression is, and how many local names it binds at once.
pub(super) fn measure(expr: &Expr) -> (usize, usize) {
    let mut inner = (0, 0);
    match expr {
        Expr::Text(template) => inner = measure_text(template),
        _ => expr.for_each_child(&mut |child| inner = most(inner, measure(child))),
    }
    (inner.0 + 1, inner.1 + usize::from(matches!(expr, Expr::Let(..) | Expr::Query(_))))
}

pub(super) fn measure_text(template: &Template) -> (usize, usize) {
    let piece = |piece: &Piece| {
        let own = piece.expr().map_or((0, 0), measure);
        let (mut inner, mut levels) = (None, 0);
        piece.for_each_template(|template| inner = Some(most(inner.unwrap_or(own), measure_text(template))));
        let mut wrapped = piece;
        while let Piece::As(within, _) = wrapped {
            (wrapped, levels) = (within, levels + 1);
        }
        let binds = usize::from(matches!(piece, Piece::For(..)));
        inner.map_or((own.0 + levels, own.1), |inner| (inner.0 + 1, inner.1 + binds))
    };
    template.0.iter().map(piece).fold((0, 0), most)
}
