//! Values that are known before the story starts.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{Constant, Expr, Op, Type, limits};

use super::{Script, text::Quoting, types::excerpt};
use crate::codes::Code;

fn fold(expr: Expr) -> Option<Constant> {
    match expr {
        Expr::Constant(constant) => Some(constant),
        Expr::Apply(Op::List(ty), members) => {
            Some(Constant::List(ty, members.into_iter().map(fold).collect::<Option<_>>()?))
        }
        Expr::Apply(Op::PropAsThing, mut operands) => match operands.pop()? {
            Expr::Constant(Constant::Prop(prop)) => Some(Constant::PropThing(prop)),
            _ => None,
        },
        _ => None,
    }
}

/// What to do about a value that must be plain. Only some can be set once the story has started.
pub(crate) fn advice_for_constant(value: &Node) -> &'static str {
    let item = value.ancestors().find(|above| above.kind() == Kind::Setting).and_then(|setting| setting.name());
    let holder = value.ancestors().find(|above| above.parent().is_some_and(|parent| parent.kind() == Kind::File));
    let is_state = match (holder.map(|holder| holder.kind()), item.as_ref().map(Token::text)) {
        (Some(Kind::Actor | Kind::ActorKind), Some("location")) => {
            return "name a stage here, and `move` the actor in `on once_upon_a_time { do { … } }`";
        }
        (_, Some("name" | "about" | "picture" | "male" | "weight" | "accordance" | "exit" | "takes")) => false,
        (
            Some(Kind::Actor | Kind::ActorKind | Kind::Prop | Kind::Stage | Kind::Var | Kind::Trait | Kind::Relation),
            _,
        ) => true,
        _ => false,
    };
    if is_state {
        "write a plain value here, and `set` it in `on once_upon_a_time { do { … } }`"
    } else {
        "write the value itself: it is fixed before the story starts"
    }
}

impl Script<'_> {
    pub(crate) fn constant(&mut self, node: &Node, want: &Type) -> Option<Constant> {
        self.constant_as(node, want, Quoting::Plain)
    }

    fn constant_as(&mut self, node: &Node, want: &Type, quoting: Quoting) -> Option<Constant> {
        let outer = std::mem::replace(&mut self.quoting, quoting);
        let checked = self.check(node, want);
        self.quoting = outer;
        fold(checked?).or_else(|| self.not_constant(node))
    }

    pub(super) fn not_constant<T>(&self, node: &Node) -> Option<T> {
        let message = match node.kind() {
            Kind::Binary | Kind::Call => {
                format!("`{}` is a formula, but a plain value is wanted here", excerpt(node))
            }
            _ => format!("`{}` is not known until the story is played", excerpt(node)),
        };
        let help = match node.kind() {
            Kind::Text => "this text cannot have placeholders; write `\\{` for a brace",
            _ => advice_for_constant(node),
        };
        self.report.refuse(Code::NotConstant, node, message, help)
    }

    /// The starting value of a variable, a trait or a relation, which may be `none`.
    pub(crate) fn initial(&mut self, node: &Node, want: &Type) -> Option<Constant> {
        if node.has("none") { Some(Constant::None) } else { self.constant(node, want) }
    }

    pub(crate) fn string(&mut self, node: &Node) -> Option<String> {
        match self.constant_as(node, &Type::Text, Quoting::Verbatim)? {
            Constant::Text(text) => Some(text),
            _ => None,
        }
    }

    pub(crate) fn number(&mut self, node: &Node) -> Option<f64> {
        if let Constant::Number(value) = self.constant(node, &Type::Number)? { Some(value) } else { None }
    }

    pub(crate) fn bnumber(&mut self, node: &Node) -> Option<f32> {
        if let Constant::BNumber(value) = self.constant(node, &Type::BNumber)? { Some(value) } else { None }
    }

    /// A whole number in a range.
    pub(crate) fn whole(&mut self, node: &Node, least: u64, most: u64) -> Option<u64> {
        let near = self.number(node)?;
        let exact =
            node.unwrapped().to_string().parse().ok().or((near.fract() == 0.0 && near >= 0.0).then_some(near as u64));
        exact.filter(|value| (least..=most).contains(value)).or_else(|| {
            let message = format!("`{}` is not a whole number from {least} to {most}", excerpt(node));
            self.report.refuse(Code::OutOfRange, node, message, "write one that is")
        })
    }

    /// A time such as `18:30`, in minutes from midnight.
    pub(crate) fn time_of_day(&self, node: &Node) -> Option<u32> {
        let written = node.to_string();
        let parts = written.split_once(':').and_then(|(hour, minute)| hour.parse().ok().zip(minute.parse().ok()));
        match parts {
            Some((hour @ 0..24, minute @ 0..60)) => Some(60 * hour + minute),
            Some((24, 0)) => Some(0),
            _ => {
                let message = format!("`{}` is not a time of day", excerpt(node));
                self.report.refuse(Code::OutOfRange, node, message, "write one from 00:00 to 23:59")
            }
        }
    }

    pub(crate) fn minutes(&mut self, node: &Node, least: u64) -> Option<u32> {
        self.whole(node, least, limits::MINUTES.into()).map(|minutes| minutes as u32)
    }
}
