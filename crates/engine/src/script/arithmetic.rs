//! The operations whose result depends on nothing but their operands.

use dramaturg_world::{Arithmetic, Expr, Op, Order, Type, bnumber};

use super::{Builder, Get, Operand, binary, code, need, specialised, unary};
use crate::raw::{NONE, PROP_THING, Raw, finite, float, number, wide};

impl Builder<'_> {
    /// `None` if the operation needs the story's state.
    pub(super) fn pure(&mut self, op: &Op, of: &[Expr]) -> Option<Operand> {
        let is_wide = self.layout.policy.numbers_are_wide;
        Some(match op {
            Op::Plain(Arithmetic::Add) => self.plain(of, |a, b| a + b),
            Op::Plain(Arithmetic::Subtract) => self.plain(of, |a, b| a - b),
            Op::Plain(Arithmetic::Multiply) => self.plain(of, |a, b| a * b),
            Op::Plain(Arithmetic::Divide) => self.plain(of, |a, b| a / b),
            Op::Bounded(Arithmetic::Add) => self.bounded(of, |a, b| a + b),
            Op::Bounded(Arithmetic::Subtract) => self.bounded(of, |a, b| a - b),
            Op::Bounded(Arithmetic::Multiply) => self.bounded(of, |a, b| a * b),
            Op::Bounded(Arithmetic::Divide) => {
                self.two(of, |a, b| bnumber::divide(float(a), float(b)).map_or(NONE, finite))
            }
            Op::Remainder => self.plain(of, remainder),
            Op::Power => self.plain(of, libm::pow),
            Op::Min => self.floats(of, |a, b| finite(if b < a { b } else { a })),
            Op::Max => self.floats(of, |a, b| finite(if b > a { b } else { a })),
            Op::Negate => match of {
                [Expr::Apply(Op::Abs, of)] => self.one(of, |a| finite(-wide(a).abs())),
                _ => self.one(of, |a| finite(-wide(a))),
            },
            Op::Abs => self.one(of, |a| finite(wide(a).abs())),
            Op::Floor => self.one(of, |a| finite(libm::floor(wide(a)))),
            Op::Bound => self.one(of, |a| finite(bnumber::bound(float(a).clamp(f32::MIN, f32::MAX)))),
            Op::Unbound => self.as_number(of, bnumber::unbound),
            Op::Unsigned => match of {
                [Expr::Apply(Op::Negate, of)] => self.as_number(of, |a| bnumber::unsigned(-a)),
                _ => self.as_number(of, bnumber::unsigned),
            },
            Op::AsBNumber => self.as_bnumber(of),
            Op::AsNumber if is_wide => self.as_number(of, |a| a),
            Op::AsNumber => self.expr(of.first()?),
            Op::Blend(Type::BNumber) => self.blend(of, |x| finite(bnumber::clamp(x))),
            Op::Blend(_) if is_wide => self.wide_blend(of),
            Op::Blend(_) => self.blend(of, number),
            Op::QuantifierValue => self.one(of, |grade| finite(bnumber::from_grade(grade as u32))),
            Op::QuantifierGrade => self.one(of, |grade| finite(grade as u32)),
            Op::Quantify => self.one(of, |b| bnumber::to_grade(float(b)).into()),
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
            [Operand::Constant(a), Operand::Code(b)] if a != NONE => code(move |state| apply(a, need!(b, state))),
            operands => binary(operands, move |_, a, b| apply(a, b)),
        }
    }

    /// A number from a bnumber. `apply` must keep a finite value finite.
    fn as_number(&mut self, of: &[Expr], apply: impl Fn(f32) -> f32 + Send + Sync + 'static) -> Operand {
        if self.layout.policy.numbers_are_wide {
            self.one(of, move |a| finite(as_written(apply(float(a)))))
        } else {
            self.one(of, move |a| finite(apply(float(a))))
        }
    }

    /// `bnumber(n)`, together with the commonest ways of working out the number.
    fn as_bnumber(&mut self, of: &[Expr]) -> Operand {
        let cut = |x: Raw| if x == NONE { NONE } else { finite(bnumber::clamp(float(x))) };
        match (of, self.layout.policy.numbers_are_wide) {
            ([Expr::Apply(Op::Unsigned, of)], _) => {
                self.one(of, |a| finite(bnumber::clamp(bnumber::unsigned(float(a)))))
            }
            ([Expr::Apply(Op::Plain(Arithmetic::Multiply), of)], false) => {
                self.floats(of, move |a, b| cut(number((a * b) as f32)))
            }
            ([Expr::Apply(Op::Plain(Arithmetic::Multiply), of)], true) => match &of[..] {
                [Expr::Apply(Op::AsNumber, part), share] => {
                    let ([part], share) = (self.operands(part), self.expr(share));
                    self.fold([part, share], move |a, b| cut(number(as_written(float(a)) * wide(b))))
                }
                _ => self.floats(of, move |a, b| cut(number(a * b))),
            },
            _ => self.one(of, |a| finite(bnumber::clamp(float(a)))),
        }
    }

    fn floats(&mut self, of: &[Expr], apply: impl Fn(f64, f64) -> Raw + Send + Sync + 'static) -> Operand {
        self.two(of, move |a, b| apply(wide(a), wide(b)))
    }

    /// An operation on numbers. Rounding its 64-bit result gives just what it would in 32 bits.
    fn plain(&mut self, of: &[Expr], apply: impl Fn(f64, f64) -> f64 + Send + Sync + 'static) -> Operand {
        if self.layout.policy.numbers_are_wide {
            self.floats(of, move |a, b| number(apply(a, b)))
        } else {
            self.floats(of, move |a, b| number(apply(a, b) as f32))
        }
    }

    /// A bounded operation, given what it does to the stretched operands. A constant is stretched only once.
    fn bounded(&mut self, of: &[Expr], apply: impl Fn(f32, f32) -> f32 + Send + Sync + 'static) -> Operand {
        let stretched = |value| bnumber::stretch(float(value));
        match self.operands(of) {
            [a @ (Operand::Code(_) | Operand::Register(_)), Operand::Constant(b)] if b != NONE => {
                let b = stretched(b);
                unary(a, move |_, a| finite(bnumber::bound(apply(stretched(a), b))))
            }
            [Operand::Constant(a), Operand::Code(b)] if a != NONE => {
                let a = stretched(a);
                code(move |state| finite(bnumber::bound(apply(a, stretched(need!(b, state))))))
            }
            operands => self.fold(operands, move |a, b| finite(bnumber::bound(apply(stretched(a), stretched(b))))),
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
        specialised!([from, to, weight] code(move |state| {
            let (from, to, weight) = (need!(from, state), need!(to, state), need!(weight, state));
            finish(bnumber::blend(float(from), float(to), float(weight)))
        }))
    }

    fn wide_blend(&mut self, of: &[Expr]) -> Operand {
        let [from, to, weight] = self.operands(of);
        code(move |state| {
            let (from, to, weight) = (wide(need!(from, state)), wide(need!(to, state)), need!(weight, state));
            let share = as_written(bnumber::unsigned(float(weight)));
            number(to * share + from * (1.0 - share))
        })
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

/// A 32-bit float in 64 bits, as the decimal of up to seven places that it stands for, if there is one.
/// Otherwise a trait that was declared as 0.3 would be above the number 0.3.
#[inline(always)]
fn as_written(x: f32) -> f64 {
    // Adding this and taking it away rounds to a whole number.
    const ROUNDER: f64 = (3_u64 << 51) as f64;
    let decimal = (f64::from(x) * 1e7 + ROUNDER - ROUNDER) / 1e7;
    if decimal as f32 == x { decimal } else { x.into() }
}

/// With the sign of the divisor; not a number for a divisor of zero.
fn remainder(a: f64, b: f64) -> f64 {
    let rest = libm::fmod(a, b);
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
