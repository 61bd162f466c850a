//! Remembers what pure functions gave, while one actor's conditions are tested and nothing can change.
//!
//! The initiatives of a library mostly start with the same question, such as whose turn it is to speak.

use dramaturg_world::{Expr, Function, FunctionId, Given, Type};

use super::{Operand, Routines, State, analysis};
use crate::raw::Raw;

/// The most arguments of a function that is remembered.
pub(super) const ARGUMENTS: usize = 2;

/// Results that are kept at once. They are searched one by one.
const RESULTS: usize = 8;

/// A function, who `me` was, and the arguments.
pub(super) type Call = (FunctionId, Raw, [Raw; ARGUMENTS]);

#[derive(Clone, Default)]
pub(crate) struct Memo {
    results: Vec<(Call, Raw)>,
    pub(super) is_open: bool,
}

impl Memo {
    #[inline]
    pub(crate) fn forget(&mut self) {
        self.results.clear();
    }

    #[inline]
    pub(super) fn recall(&self, call: Call) -> Option<Raw> {
        self.results.iter().find(|(each, _)| *each == call).map(|&(_, result)| result)
    }

    #[inline]
    pub(super) fn keep(&mut self, call: Call, result: Raw) {
        if self.results.len() < RESULTS {
            self.results.push((call, result));
        }
    }
}

impl State {
    /// Evaluates a condition. No fact may have changed since the memo last forgot.
    #[inline]
    pub(crate) fn test_remembering(&mut self, condition: &Operand) -> Raw {
        self.machine.memo.is_open = true;
        let verdict = condition.get(self);
        self.machine.memo.is_open = false;
        verdict
    }
}

/// Whether an expression speaks of nothing but `me`, the time and the facts.
pub(super) fn is_self_contained(expr: &Expr, routines: &Routines) -> bool {
    !analysis::any_part(expr, &|part| match part {
        Expr::Given(given) => !matches!(given, Given::Me | Given::Now),
        Expr::Word(_) | Expr::Chosen(_) | Expr::Text(_) => true,
        Expr::Call(id, _) => !routines.functions[id.index()].is_self_contained,
        _ => false,
    })
}

/// Whether a function's results can be kept, and cost enough to be worth it. A list lasts only as long as its script.
pub(super) fn suits(function: &Function, routines: &Routines) -> bool {
    let types = function.parameters.iter().map(|parameter| &parameter.ty).chain([&function.result]);
    function.parameters.len() <= ARGUMENTS
        && types.into_iter().all(|ty| !matches!(ty, Type::List(_)))
        && analysis::searches(&function.body)
        && is_self_contained(&function.body, routines)
        && !routines.randomness.may_draw(&function.body)
}
