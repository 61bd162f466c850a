//! The operations whose result depends on nothing but their operands.

use dramaturg_world::{Arithmetic, Expr, Op, Order, Type, bnumber};

use super::{Builder, Get, Operand, binary, code, need, specialised, unary};
use crate::raw::{NONE, PROP_THING, Raw, float, number, some, whole};

impl Builder<'_> {
    /// `None` if the operation needs the story's state.
    pub(super) fn pure(&mut self, op: &Op, of: &[Expr]) -> Option<Operand> {
        Some(match op {
            Op::Plain(Arithmetic::Add) => self.floats(of, |a, b| number(a + b)),
            Op::Plain(Arithmetic::Subtract) => self.floats(of, |a, b| number(a - b)),
            Op::Plain(Arithmetic::Multiply) => self.floats(of, |a, b| number(a * b)),
            Op::Plain(Arithmetic::Divide) => self.floats(of, |a, b| number(a / b)),
            Op::Bounded(Arithmetic::Add) => self.bounded(of, |a, b| a + b),
            Op::Bounded(Arithmetic::Subtract) => self.bounded(of, |a, b| a - b),
            Op::Bounded(Arithmetic::Multiply) => self.bounded(of, |a, b| a * b),
            Op::Bounded(Arithmetic::Divide) => self.floats(of, |a, b| bnumber::divide(a, b).map_or(NONE, f32::to_bits)),
            Op::Remainder => self.floats(of, |a, b| number(remainder(a, b))),
            Op::Power => self.floats(of, |a, b| number(libm::pow(a.into(), b.into()) as f32)),
            Op::Min => self.floats(of, |a, b| if b < a { b } else { a }.to_bits()),
            Op::Max => self.floats(of, |a, b| if b > a { b } else { a }.to_bits()),
            Op::Negate => match of {
                [Expr::Apply(Op::Abs, of)] => self.float(of, |a| -a.abs()),
                _ => self.float(of, |a| -a),
            },
            Op::Abs => self.float(of, f32::abs),
            Op::Floor => self.float(of, libm::floorf),
            Op::Bound => self.float(of, bnumber::bound),
            Op::Unbound => self.float(of, bnumber::unbound),
            Op::Unsigned => match of {
                [Expr::Apply(Op::Negate, of)] => self.float(of, |a| bnumber::unsigned(-a)),
                _ => self.float(of, bnumber::unsigned),
            },
            Op::AsBNumber => match of {
                [Expr::Apply(Op::Unsigned, of)] => self.float(of, |a| bnumber::clamp(bnumber::unsigned(a))),
                [Expr::Apply(Op::Plain(Arithmetic::Multiply), of)] => {
                    self.floats(of, |a, b| some(number(a * b)).map_or(NONE, |x| bnumber::clamp(float(x)).to_bits()))
                }
                _ => self.float(of, bnumber::clamp),
            },
            Op::AsNumber => self.expr(of.first()?),
            Op::Blend(Type::BNumber) => self.blend(of, |x| bnumber::clamp(x).to_bits()),
            Op::Blend(_) => self.blend(of, number),
            Op::QuantifierValue => self.one(of, |grade| bnumber::from_grade(grade).to_bits()),
            Op::QuantifierGrade => self.one(of, whole),
            Op::Quantify => self.one(of, |b| bnumber::to_grade(float(b))),
            Op::Not => self.not(of),
            Op::Equal(Type::Number | Type::BNumber) => self.floats(of, |a, b| (a == b).into()),
            Op::Equal(Type::List(_)) => return None,
            Op::Equal(_) => self.same::<true>(of),
            Op::Compare(order, Type::Word(_)) => {
                let order = *order;
                self.two(of, move |a, b| in_order(order, a, b).into())
            }
            Op::Compare(Order::Less, _) => self.floats(of, |a, b| (a < b).into()),
            Op::Compare(Order::AtMost, _) => self.floats(of, |a, b| (a <= b).into()),
            Op::Compare(Order::Greater, _) => self.floats(of, |a, b| (a > b).into()),
            Op::Compare(Order::AtLeast, _) => self.floats(of, |a, b| (a >= b).into()),
            Op::PropAsThing => self.one(of, |prop| prop | PROP_THING),
            Op::ThingAsActor => self.one(of, |thing| if thing & PROP_THING == 0 { thing } else { NONE }),
            Op::ThingAsProp => self.one(of, |thing| if thing & PROP_THING == 0 { NONE } else { thing & !PROP_THING }),
            Op::IsActor => self.one(of, |thing| (thing & PROP_THING == 0).into()),
            _ => return None,
        })
    }

    fn one(&mut self, of: &[Expr], apply: impl Fn(Raw) -> Raw + Send + Sync + 'static) -> Operand {
        match self.operands(of) {
            [Operand::Constant(a)] if self.optimise => Operand::Constant(if a == NONE { NONE } else { apply(a) }),
            [a] => unary(a, move |_, a| apply(a)),
        }
    }

    fn two(&mut self, of: &[Expr], apply: impl Fn(Raw, Raw) -> Raw + Send + Sync + 'static) -> Operand {
        let operands = self.operands(of);
        self.fold(operands, apply)
    }

    fn fold(&self, operands: [Operand; 2], apply: impl Fn(Raw, Raw) -> Raw + Send + Sync + 'static) -> Operand {
        match operands {
            [Operand::Constant(NONE), _] | [Operand::Constant(_) | Operand::Register(_), Operand::Constant(NONE)]
                if self.optimise =>
            {
                Operand::Constant(NONE)
            }
            [Operand::Constant(a), Operand::Constant(b)] if self.optimise => Operand::Constant(apply(a, b)),
            [a, Operand::Constant(b)] if b != NONE => unary(a, move |_, a| apply(a, b)),
            operands => binary(operands, move |_, a, b| apply(a, b)),
        }
    }

    /// `apply` must keep a finite value finite.
    fn float(&mut self, of: &[Expr], apply: impl Fn(f32) -> f32 + Send + Sync + 'static) -> Operand {
        self.one(of, move |a| apply(float(a)).to_bits())
    }

    fn floats(&mut self, of: &[Expr], apply: impl Fn(f32, f32) -> Raw + Send + Sync + 'static) -> Operand {
        self.two(of, move |a, b| apply(float(a), float(b)))
    }

    /// A bounded operation, given what it does to the stretched operands. A constant is stretched only once.
    fn bounded(&mut self, of: &[Expr], apply: impl Fn(f32, f32) -> f32 + Send + Sync + 'static) -> Operand {
        let stretched = |value| bnumber::stretch(float(value));
        match self.operands(of) {
            [a @ (Operand::Code(_) | Operand::Register(_)), Operand::Constant(b)] if b != NONE => {
                let b = stretched(b);
                unary(a, move |_, a| bnumber::bound(apply(stretched(a), b)).to_bits())
            }
            operands => self.fold(operands, move |a, b| bnumber::bound(apply(stretched(a), stretched(b))).to_bits()),
        }
    }

    fn blend(&mut self, of: &[Expr], finish: impl Fn(f32) -> Raw + Send + Sync + 'static) -> Operand {
        let [from, to, weight] = self.operands(of);
        if let Operand::Constant(weight) = weight
            && weight != NONE
        {
            let share = bnumber::unsigned(float(weight));
            return binary([from, to], move |_, from, to| finish(bnumber::mix(float(from), float(to), share)));
        }
        let weight = weight.into_code();
        specialised!([from, to] code(move |state| {
            let (from, to, weight) = (need!(from, state), need!(to, state), need!(weight, state));
            finish(bnumber::blend(float(from), float(to), float(weight)))
        }))
    }

    fn not(&mut self, of: &[Expr]) -> Operand {
        match of {
            [Expr::Apply(Op::Equal(ty), sides)] if !matches!(ty, Type::Number | Type::BNumber | Type::List(_)) => {
                self.same::<false>(sides)
            }
            _ => self.one(of, |a| a ^ 1),
        }
    }

    /// `==` or `!=` on values that are equal just when their bits are.
    fn same<const EQUAL: bool>(&mut self, of: &[Expr]) -> Operand {
        let fused = match of {
            [a, b] if self.optimise => self.part_is::<EQUAL>(a, b).or_else(|| self.part_is::<EQUAL>(b, a)),
            _ => None,
        };
        fused.unwrap_or_else(|| self.two(of, |a, b| Raw::from((a == b) == EQUAL)))
    }
}

/// With the sign of the divisor; not a number for a divisor of zero.
fn remainder(a: f32, b: f32) -> f32 {
    let rest = libm::fmodf(a, b);
    if rest != 0.0 && (rest < 0.0) != (b < 0.0) { rest + b } else { rest }
}

pub(super) fn in_order<T: PartialOrd>(order: Order, a: T, b: T) -> bool {
    match order {
        Order::Less => a < b,
        Order::AtMost => a <= b,
        Order::Greater => a > b,
        Order::AtLeast => a >= b,
    }
}
