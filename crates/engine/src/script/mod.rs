//! The evaluator: scripts are turned into closures over the story's registers when a world loads.
//!
//! Optimising is part of that translation. It inlines small functions, folds constants, works out
//! once what does not vary in a loop, and answers queries from indexes. It never reorders float
//! operations, nor drops or moves a random draw.

mod analysis;
mod arithmetic;
mod builder;
mod calls;
mod inline;
mod library;
mod narrowing;
mod operators;
mod places;
mod queries;
mod search;
mod source;
mod statements;

pub(crate) use builder::{Builder, Routines};
pub(crate) use calls::Framed;
pub(crate) use library::{Library, Manner, TermCode, Terms};
pub(crate) use queries::Selection;
pub(crate) use statements::{BlockCode, Outcome};

use crate::raw::{NONE, Raw, TRUE};
use crate::state::State;

/// An expression, ready to be evaluated. The two simple forms save a call.
pub(crate) enum Operand {
    Constant(Raw),
    Register(u8),
    Code(Box<dyn Fn(&mut State) -> Raw + Send + Sync>),
}

impl Operand {
    #[inline(always)]
    pub(crate) fn get(&self, state: &mut State) -> Raw {
        match self {
            Self::Code(code) => code(state),
            Self::Register(at) => state.registers[*at],
            Self::Constant(value) => *value,
        }
    }

    /// Whether a condition is met: true, rather than false or `none`.
    #[inline(always)]
    pub(crate) fn holds(&self, state: &mut State) -> bool {
        self.get(state) == TRUE
    }
}

fn code(code: impl Fn(&mut State) -> Raw + Send + Sync + 'static) -> Operand {
    Operand::Code(Box::new(code))
}

/// The value of an operand. If that is `none`, the enclosing closure returns `none` at once.
macro_rules! need {
    ($operand:expr, $state:expr) => {
        match $operand.get($state) {
            $crate::raw::NONE => return $crate::raw::NONE,
            value => value,
        }
    };
}
use need;

fn unary(a: Operand, apply: impl Fn(&mut State, Raw) -> Raw + Send + Sync + 'static) -> Operand {
    code(move |state| {
        let a = need!(a, state);
        apply(state, a)
    })
}

fn binary([a, b]: [Operand; 2], apply: impl Fn(&mut State, Raw, Raw) -> Raw + Send + Sync + 'static) -> Operand {
    code(move |state| {
        let (a, b) = (need!(a, state), need!(b, state));
        apply(state, a, b)
    })
}

/// Evaluates up to `N` operands in order, or gives `None` at the first that is `none`.
/// Places without an operand hold 0.
#[inline(always)]
fn all<const N: usize>(operands: &[Operand], state: &mut State) -> Option<[Raw; N]> {
    let mut values = [0; N];
    for (value, operand) in values.iter_mut().zip(operands) {
        *value = operand.get(state);
        if *value == NONE {
            return None;
        }
    }
    Some(values)
}
