//! Questions that the optimiser asks about an expression.

use dramaturg_world::{Expr, Local, Op};

use super::Routines;

/// Whether `test` holds for the expression or for any inside it.
fn any_part(expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
    let mut found = test(expr);
    expr.for_each_child(&mut |child| found = found || any_part(child, test));
    found
}

/// The number of nodes.
pub(super) fn size(expr: &Expr) -> usize {
    let mut total = 1;
    expr.for_each_child(&mut |child| total += size(child));
    total
}

/// Whether evaluating it may draw a random number.
pub(super) fn draws(expr: &Expr, routines: &Routines) -> bool {
    any_part(expr, &|part| match part {
        Expr::Apply(Op::Random | Op::Chance | Op::Worth, _) => true,
        Expr::Call(id, _) => routines.functions[id.index()].draws,
        _ => false,
    })
}

/// Whether it reads a local for which `test` holds.
pub(super) fn reads(expr: &Expr, test: &impl Fn(Local) -> bool) -> bool {
    any_part(expr, &|part| matches!(part, Expr::Local(local) if test(*local)))
}

/// How many times it reads a local.
pub(super) fn uses(expr: &Expr, local: Local) -> usize {
    let mut total = usize::from(matches!(expr, Expr::Local(each) if *each == local));
    expr.for_each_child(&mut |child| total += uses(child, local));
    total
}

/// Whether it is a name or a literal, which costs nothing to evaluate again.
pub(super) fn is_atom(expr: &Expr) -> bool {
    match expr {
        Expr::Given(given) => *given != dramaturg_world::Given::Plan,
        Expr::Constant(_) | Expr::Local(_) | Expr::Word(_) | Expr::Chosen(_) => true,
        _ => false,
    }
}

/// The tests that must all be true for a condition to be, in the order that they are evaluated.
pub(super) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}
