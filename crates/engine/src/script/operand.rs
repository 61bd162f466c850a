//! Translated expressions, and the ways of putting them together.
//!
//! Half of a script's nodes are names and literals. A closure is built for each mix of those
//! [`Leaf`]s and [`Code`], so that it does not have to ask which it has every time that it runs.

use crate::raw::{NONE, Raw, TRUE};
use crate::script::{State, register};

/// An expression, ready to be evaluated.
pub(crate) enum Operand {
    Constant(Raw),
    Register(u8),
    Code(Code),
}

pub(crate) type Code = Box<dyn Fn(&mut State) -> Raw + Send + Sync>;

/// A register or a constant. A constant goes with the register that is always 0, and a register with 0.
#[derive(Clone, Copy)]
pub(crate) struct Leaf {
    register: u8,
    constant: Raw,
}

impl Operand {
    #[inline(always)]
    pub(crate) fn get(&self, state: &mut State) -> Raw {
        match self {
            Self::Code(code) => code(state),
            Self::Register(at) => state.machine.registers[*at],
            Self::Constant(value) => *value,
        }
    }

    /// Whether a condition is met: true, rather than false or `none`.
    #[inline(always)]
    pub(crate) fn holds(&self, state: &mut State) -> bool {
        self.get(state) == TRUE
    }

    pub(super) fn into_leaf(self) -> Result<Leaf, Code> {
        match self {
            Self::Constant(constant) => Ok(Leaf { register: register::ZERO, constant }),
            Self::Register(register) => Ok(Leaf { register, constant: 0 }),
            Self::Code(code) => Err(code),
        }
    }

    /// For a place that seldom holds a leaf.
    pub(super) fn into_code(self) -> Code {
        self.into_leaf().map_or_else(|code| code, |leaf| Box::new(move |state| leaf.get(state)))
    }
}

impl Leaf {
    #[inline(always)]
    pub(crate) fn get(self, state: &State) -> Raw {
        state.machine.registers[self.register] | self.constant
    }
}

/// Gives [`Code`] the same `get` as a [`Leaf`] and an [`Operand`].
pub(super) trait Get {
    fn get(&self, state: &mut State) -> Raw;
}

impl Get for Code {
    #[inline(always)]
    fn get(&self, state: &mut State) -> Raw {
        self(state)
    }
}

pub(super) fn code(code: impl Fn(&mut State) -> Raw + Send + Sync + 'static) -> Operand {
    Operand::Code(Box::new(code))
}

/// Builds `$closure` with each of the named operands turned into a [`Leaf`] or into [`Code`].
macro_rules! specialised {
    ([] $closure:expr) => { $closure };
    ([$first:ident $(, $rest:ident)*] $closure:expr) => {
        match $first.into_leaf() {
            Ok($first) => $crate::script::operand::specialised!([$($rest),*] $closure),
            Err($first) => $crate::script::operand::specialised!([$($rest),*] $closure),
        }
    };
}
pub(super) use specialised;

/// The value of an operand. If that is `none`, the enclosing closure returns `none` at once.
macro_rules! need {
    ($operand:expr, $state:expr) => {
        match $operand.get($state) {
            $crate::raw::NONE => return $crate::raw::NONE,
            value => value,
        }
    };
}
pub(super) use need;

pub(super) fn unary(a: Operand, apply: impl Fn(&mut State, Raw) -> Raw + Send + Sync + 'static) -> Operand {
    specialised!([a] code(move |state| {
        let a = need!(a, state);
        apply(state, a)
    }))
}

pub(super) fn binary(
    [a, b]: [Operand; 2],
    apply: impl Fn(&mut State, Raw, Raw) -> Raw + Send + Sync + 'static,
) -> Operand {
    specialised!([a, b] code(move |state| {
        let (a, b) = (need!(a, state), need!(b, state));
        apply(state, a, b)
    }))
}

/// Evaluates up to `N` operands in order, or gives `None` at the first that is `none`.
/// Places without an operand hold 0.
#[inline(always)]
pub(super) fn all<const N: usize>(operands: &[Operand], state: &mut State) -> Option<[Raw; N]> {
    let mut values = [0; N];
    for (value, operand) in values.iter_mut().zip(operands) {
        *value = operand.get(state);
        if *value == NONE {
            return None;
        }
    }
    Some(values)
}
