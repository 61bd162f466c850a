//! State that can be read, perceived and changed.

use dramaturg_syntax::{Kind, Node, Token};
use dramaturg_world::{
    Binding, Constant, Effect, Expr, Given, Lens, Local, Op, Place, Property, Quality, Statement, TraitSort, Type,
    bnumber,
};

use super::{
    Givens, Script, Typed, apply,
    operators::negate,
    types::{excerpt, is_numeric},
};
use crate::{codes::Code, declare};

/// What a name or a member stands for, before it is known whether it is read or changed.
pub(super) enum Access {
    Value(Typed),
    /// `low` if it was named by its low pole.
    Place {
        place: Place,
        operands: Vec<Expr>,
        ty: Type,
        low: bool,
    },
    /// A member of a thing, bound to the local: an actor's, and a prop's.
    Either(Local, Expr, Box<[Access; 2]>),
}

impl Access {
    pub(super) fn place(place: Place, operands: Vec<Expr>, ty: Type) -> Self {
        Self::Place { place, operands, ty, low: false }
    }

    pub(super) fn ty(&self) -> &Type {
        match self {
            Self::Value(Typed { ty, .. }) | Self::Place { ty, .. } => ty,
            Self::Either(_, _, sides) => sides[0].ty(),
        }
    }

    pub(super) fn read(self) -> Option<Typed> {
        Some(match self {
            Self::Value(typed) => typed,
            Self::Place { place, operands, ty, low } => {
                let expr = Expr::Apply(Op::Read(place), operands);
                Typed::new(if low { negate(expr) } else { expr }, ty)
            }
            Self::Either(local, thing, sides) => {
                let [actor, prop] = sides.map(Self::read);
                let (actor, prop) = (actor?, prop?);
                let either = Expr::If(Box::new([apply(Op::IsActor, Expr::Local(local)), actor.expr, prop.expr]));
                Typed::new(Expr::Let(local, Box::new([thing, either])), actor.ty)
            }
        })
    }
}

type Change = fn(Place, Vec<Expr>, Expr) -> Effect;

impl Script<'_> {
    /// `a.perceived(…)` or `a.confidence(…)`.
    pub(super) fn through_eyes(&mut self, node: &Node, token: &Token, perceiver: Expr, help: &str) -> Option<Access> {
        let argument = self.positional(node, 1, help)?.pop()?.unwrapped();
        let seen = match argument.kind() {
            Kind::Member => self.member(&argument, None)?,
            _ => Access::Value(self.infer(&argument, None)?),
        };
        self.not_fate(&perceiver, token)?;
        self.perceive(seen, perceiver, token.text() == "confidence", &argument)
    }

    fn perceive(&self, seen: Access, perceiver: Expr, confidence: bool, node: &Node) -> Option<Access> {
        match seen {
            Access::Either(local, thing, sides) => {
                self.report.afford(node.parent()?.parent()?.parent()?.range().len(), node).then_some(())?;
                let [actor, prop] = sides.map(|side| self.perceive(side, perceiver.clone(), confidence, node));
                Some(Access::Either(local, thing, Box::new([actor?, prop?])))
            }
            Access::Place { place: Place::Quality(lens, quality), mut operands, ty, low } => {
                let (lens, ty, low) = match (lens, confidence) {
                    (Lens::Truth, false) => (Lens::Perceived, ty, low),
                    (Lens::Truth, true) => (Lens::Confidence, Type::BNumber, false),
                    (Lens::Perceived, false) => (Lens::Nested, ty, low),
                    _ => {
                        let message = "beliefs about beliefs go only one step, and have no confidence";
                        let help = "the furthest is `a.perceived(b.perceived(x.TRAIT))`";
                        return self.report.refuse(Code::TooDeep, node, message, help);
                    }
                };
                operands.insert(0, perceiver);
                Some(Access::Place { place: Place::Quality(lens, quality), operands, ty, low })
            }
            Access::Place {
                place: Place::Property(property @ (Property::PropLocation | Property::Owner | Property::Carried)),
                mut operands,
                ty,
                ..
            } if !confidence && !self.is_classic() => {
                self.names.usage.borrow_mut().whereabouts = true;
                operands.insert(0, perceiver);
                Some(Access::place(Place::LastKnown(property), operands, ty))
            }
            // `male` is a trait that everyone sees as it is.
            Access::Place { place: Place::Property(Property::Male), .. } if !confidence => Some(seen),
            Access::Place { place: Place::Property(Property::Male), .. } => {
                Some(Access::Value(Typed::new(Expr::Constant(Constant::BNumber(bnumber::MAX)), Type::BNumber)))
            }
            _ => {
                let message = format!(
                    "only a trait, a mood, a relation or a prop's whereabouts is perceived, and `{}` is none",
                    excerpt(node)
                );
                self.report.refuse(Code::WrongType, node, message, "name it with its owner, as in `subject.Honest`")
            }
        }
    }

    fn target(&mut self, node: &Node) -> Option<Access> {
        if node.kind() == Kind::Member {
            return self.member(node, None);
        }
        Some(match self.infer(node, None)? {
            Typed { expr: Expr::Apply(Op::Read(place), operands), ty } => Access::place(place, operands, ty),
            Typed { expr: Expr::Given(Given::Ended), ty } => Access::place(Place::Ended, Vec::new(), ty),
            other => Access::Value(other),
        })
    }

    /// A `set` or an `adjust`.
    pub(super) fn change(&mut self, node: &Node) -> Option<Effect> {
        let (place, sets) = (node.expr()?.unwrapped(), node.kind() == Kind::Set);
        let access = self.target(&place).filter(|access| self.is_writable(access, &place).is_some());
        let value = node.clause(if sets { "=" } else { "by" })?;
        let is_none = sets && value.has("none");
        let Some(access) = access else {
            return if is_none || self.is_flexible(&value) { None } else { self.infer(&value, None).and(None) };
        };
        if !sets && !is_numeric(access.ty()) {
            let message = format!(
                "`{}` is {}, and only numbers can be adjusted",
                excerpt(&place),
                self.names.describe(access.ty())
            );
            return self.report.refuse(Code::WrongType, &place, message, "use `set … = …`");
        }
        let value = if is_none { Expr::Constant(Constant::None) } else { self.check(&value, access.ty())? };
        self.write(access, value, if sets { Effect::Set } else { Effect::Adjust }, node)
    }

    fn is_writable(&self, access: &Access, node: &Node) -> Option<()> {
        let help = match access {
            // A thing's location can be set if it turns out to be a prop.
            Access::Either(_, _, sides) => return self.is_writable(&sides[1], node),
            Access::Place { place: Place::Property(Property::Male), .. } => "it is fixed where the actor is declared",
            Access::Place { place: Place::Property(Property::ActorLocation), .. } => {
                "set `target_stage` to make the actor travel, or use `move … to …`"
            }
            Access::Place { place: Place::Property(Property::OccupiedUntil), .. } => {
                "give the verb `takes` or `occupies`"
            }
            Access::Place { place: Place::Property(Property::ByHand), .. } => "the game says who plays",
            Access::Place { .. } => return Some(()),
            Access::Value(Typed { expr: Expr::Local(_), .. }) => {
                "a local name keeps its value; declare a `var` for what changes"
            }
            Access::Value(Typed { expr: Expr::Constant(Constant::Trait(_)), ty }) => {
                return self.mismatch(node, ty, "someone's trait or mood");
            }
            Access::Value(_) => "only traits, moods, relations, perceptions, states and variables change",
        };
        match node.name().filter(|_| node.kind() != Kind::Call) {
            Some(name) => {
                self.report.refuse(Code::ReadOnly, &name, format!("`{}` cannot be changed", name.text()), help)
            }
            None => self.report.refuse(Code::ReadOnly, node, format!("`{}` cannot be changed", excerpt(node)), help),
        }
    }

    fn write(&self, access: Access, value: Expr, change: Change, node: &Node) -> Option<Effect> {
        match access {
            Access::Value(_) | Access::Place { place: Place::Property(Property::ActorLocation), .. } => None,
            Access::Place { place, operands, low, .. } => {
                operands
                    .iter()
                    .try_for_each(|operand| self.within_limits(super::expressions::measure(operand), node))?;
                Some(change(place, operands, if low { negate(value) } else { value }))
            }
            Access::Either(local, thing, sides) => {
                let spot = self.report.spot(node);
                let branch =
                    |side| self.write(side, value.clone(), change, node).map(|effect| Statement { effect, spot });
                let [actor, prop] = sides.map(|side| branch(side).into_iter().collect());
                let bind = Effect::Let(Binding { local, name: "thing".into(), ty: Type::Thing }, thing);
                self.within_limits((2, 1), node)?;
                Some(self.grouped([bind, Effect::If(apply(Op::IsActor, Expr::Local(local)), actor, prop)], node))
            }
        }
    }

    pub(super) fn feel(&mut self, node: &Node) -> Option<Effect> {
        let mood = self.names.plain_trait(&node.name()?, TraitSort::Mood, self.report);
        let amount = self.check_some(node.expr(), &Type::BNumber);
        self.need(Givens::ME, &node.head()?)?;
        let (id, low) = mood?;
        self.names.usage.borrow_mut().qualities.insert(declare::Quality::Trait(id));
        let (place, operands) = (Place::Quality(Lens::Truth, Quality::Trait(id)), vec![Expr::Given(Given::Me)]);
        self.write(Access::Place { place, operands, ty: Type::BNumber, low }, amount?, Effect::Adjust, node)
    }
}
