//! Fitting a value to the type that its place wants.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Constant, Expr, Op, Type};

use super::{Script, Typed, apply};
use crate::codes::Code;

pub(super) fn is_numeric(ty: &Type) -> bool {
    matches!(ty, Type::Number | Type::BNumber)
}

fn is_thing(ty: &Type) -> bool {
    matches!(ty, Type::Actor | Type::Prop | Type::Thing)
}

/// The type that holds both, or else the first.
pub(super) fn widen(first: &Type, second: &Type) -> Type {
    match (first, second) {
        (Type::List(one), Type::List(other)) if is_thing(one) => widen(one, other).list(),
        _ if first != second && is_thing(first) && is_thing(second) => Type::Thing,
        _ => first.clone(),
    }
}

/// How a value of one type stands for another: as it is, through an operation, or not at all.
pub(super) fn conversion(from: &Type, to: &Type) -> Option<Option<Op>> {
    Some(match (from, to) {
        _ if from == to => None,
        (Type::Actor, Type::Thing) => None,
        (Type::Prop, Type::Thing) => Some(Op::PropAsThing),
        (Type::Thing, Type::Actor) => Some(Op::ThingAsActor),
        (Type::Thing, Type::Prop) => Some(Op::ThingAsProp),
        (Type::Event, Type::Sentence) => Some(Op::SentenceOf),
        (Type::List(from), Type::List(to)) if **from == Type::Actor && **to == Type::Thing => None,
        (Type::List(from), Type::List(to)) if **from == Type::Prop && **to == Type::Thing => Some(Op::PropsAsThings),
        _ => return None,
    })
}

/// Whether this is the default of a trait or a relation that was given no type.
fn is_starting_value(node: &Node) -> bool {
    let declaration = node.parent().filter(|parent| parent.kind() == Kind::Clause).and_then(|clause| clause.parent());
    declaration.is_some_and(|it| matches!(it.kind(), Kind::Trait | Kind::Relation) && it.child(Kind::Type).is_none())
}

/// The start of a node's source, for a message.
pub(crate) fn excerpt(node: &Node) -> String {
    let source = node.to_string();
    let line = source.lines().next().unwrap_or_default();
    let start: String = line.chars().take(50).collect();
    if start.len() < source.len() { start + "…" } else { start }
}

impl Script<'_> {
    pub(crate) fn check(&mut self, node: &Node, want: &Type) -> Option<Expr> {
        let typed = self.infer(node, Some(want))?;
        self.coerce(typed, want, node)
    }

    pub(super) fn check_some(&mut self, node: Option<Node>, want: &Type) -> Option<Expr> {
        self.check(&node?, want)
    }

    /// Checks a node that may have any of the types, and has the first if it is a literal.
    pub(super) fn one_of(&mut self, node: &Node, types: &[Type]) -> Option<Typed> {
        let want = types.first().filter(|first| is_numeric(first));
        let typed = self.infer(node, want)?;
        if types.contains(&typed.ty) {
            return Some(typed);
        }
        let wanted: Vec<_> = types.iter().filter(|ty| **ty != Type::Thing).map(|ty| self.names.describe(ty)).collect();
        self.mismatch(node, &typed.ty, &wanted.join(" or "))
    }

    pub(super) fn numeric(&mut self, node: &Node) -> Option<Typed> {
        self.one_of(node, &[Type::Number, Type::BNumber])
    }

    pub(super) fn coerce(&self, typed: Typed, want: &Type, node: &Node) -> Option<Expr> {
        match conversion(&typed.ty, want) {
            Some(Some(op)) => return Some(apply(op, typed.expr)),
            Some(None) => return Some(typed.expr),
            None => {}
        }
        let (code, help) = match (&typed.ty, want) {
            (Type::BNumber, Type::Number) => {
                (Code::MixedNumbers, "`number(…)` keeps its value, and `unbound(…)` stretches it to the open scale")
            }
            (Type::Number, Type::BNumber) => (
                Code::MixedNumbers,
                "`bnumber(…)` keeps its value, and `bound(…)` squeezes any number between -1 and 1",
            ),
            (Type::Sentence, Type::Event) => {
                (Code::WrongType, "to tell it as if it had happened, put `invent` before it")
            }
            (&Type::QUANTIFIER, Type::BNumber | Type::Number) => {
                (Code::WrongType, "convert it with `bnumber(…)` or `number(…)`")
            }
            (Type::BNumber, &Type::QUANTIFIER) => (Code::WrongType, "convert it with `quantifier(…)`"),
            (Type::BNumber | Type::Number, Type::Bool) => (Code::WrongType, "compare it with something: `… > 0`"),
            (Type::Actor | Type::Prop | Type::Thing | Type::Event, Type::Bool) => {
                (Code::WrongType, "compare it with `==`, or ask whether there is one with `exists …`")
            }
            _ => return self.mismatch(node, &typed.ty, &self.names.describe(want)),
        };
        self.report.refuse(code, node, self.is_not(node, &typed.ty, &self.names.describe(want)), help)
    }

    fn is_not(&self, node: &Node, found: &Type, wanted: &str) -> String {
        format!("`{}` is {}, but {wanted} is wanted here", excerpt(node), self.names.describe(found))
    }

    pub(super) fn mismatch<T>(&self, node: &Node, found: &Type, wanted: &str) -> Option<T> {
        let (message, source) = (self.is_not(node, found, wanted), excerpt(node));
        let unquoted = source.trim_matches('"').replace(' ', "_");
        let help = match found {
            Type::Text if node.kind() == Kind::Text && self.names.globals.by_name(&unquoted).is_some() => {
                let help = format!("a name has no quotes: write `{unquoted}`");
                self.report.offer(Code::WrongType, node, message, &help, unquoted);
                return None;
            }
            Type::Trait(_) if node.kind() == Kind::Name => format!("say whose it is, as in `me.{node}`"),
            Type::List(_) => "pick one from it, with `best`, `first` or, in an option, `choose`".to_owned(),
            Type::Stage if wanted == "a list" => format!("write `{source}.actors`, or `{source}.props`"),
            _ if wanted == "a list" => format!("write a list such as `actors`, `here.actors` or `[{source}]`"),
            _ if is_starting_value(node) => format!("give it its type after the name: `: {}`", self.names.spell(found)),
            _ if wanted == "a text" => format!("to print it, put it in a placeholder: `\"… {{{source}}} …\"`"),
            _ => format!("write {wanted} in its place"),
        };
        self.report.refuse(Code::WrongType, node, message, help)
    }

    /// Checks nodes that must share a type. Those that are not made of literals alone set it.
    pub(super) fn alike(&mut self, nodes: &[Node], want: Option<&Type>) -> Option<(Vec<Expr>, Type)> {
        let flexible: Vec<bool> = nodes.iter().map(|node| self.is_flexible(node)).collect();
        let mut found: Vec<Option<Typed>> = vec![None; nodes.len()];
        let mut shared: Option<Type> = None;
        for turn in [false, true] {
            if turn && shared.is_none() && flexible.contains(&false) {
                return None;
            }
            for index in (0..nodes.len()).filter(|index| flexible[*index] == turn) {
                found[index] = self.infer(&nodes[index], shared.as_ref().or(want));
                if let Some(Typed { ty, .. }) = &found[index] {
                    shared = Some(widen(shared.as_ref().unwrap_or(ty), ty));
                }
            }
        }
        self.fit_all(nodes, found, shared?, want)
    }

    fn fit_all(
        &self,
        nodes: &[Node],
        found: Vec<Option<Typed>>,
        mut ty: Type,
        want: Option<&Type>,
    ) -> Option<(Vec<Expr>, Type)> {
        if want == Some(&Type::Thing) && is_thing(&ty) {
            ty = Type::Thing;
        }
        // A bare trait name beside a number is the slip, not the number.
        let bare = found
            .iter()
            .position(|typed| matches!(typed, Some(Typed { expr: Expr::Constant(Constant::Trait(_)), .. })));
        let number = found.iter().flatten().find(|typed| is_numeric(&typed.ty));
        if let (Some(bare), Some(_)) = (bare, number) {
            return self.mismatch(&nodes[bare], &found[bare].as_ref()?.ty, "a value");
        }
        let exprs: Vec<_> = nodes.iter().zip(found).map(|(node, typed)| self.coerce(typed?, &ty, node)).collect();
        Some((exprs.into_iter().collect::<Option<_>>()?, ty))
    }

    /// Whether a node takes its type from its place.
    pub(super) fn is_flexible(&self, node: &Node) -> bool {
        let word = node.head();
        let word = word.as_ref().map_or("", |word| word.text());
        let all = |nodes: Vec<Node>| nodes.iter().rev().all(|node| self.is_flexible(node));
        match node.kind() {
            Kind::Literal => true,
            Kind::Name => self.is_bare_trait(node),
            Kind::Paren | Kind::List => all(node.exprs().collect()),
            Kind::Unary | Kind::Binary if matches!(word, "+" | "-" | "*" | "/" | "otherwise") => {
                all(node.exprs().collect())
            }
            Kind::IfThen => all(["then", "else"].iter().filter_map(|word| node.clause(word)).collect()),
            Kind::Call if matches!(word, "abs" | "min" | "max" | "blend") && self.own_function(node).is_none() => {
                let values =
                    node.child(Kind::Args).into_iter().flat_map(|args| args.nodes()).filter_map(|arg| arg.expr());
                all(values.take(if word == "blend" { 2 } else { usize::MAX }).collect())
            }
            _ => false,
        }
    }
}
