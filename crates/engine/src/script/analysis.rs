//! Questions that the optimiser asks about an expression.

use dramaturg_world::{Constant, Expr, Local, Piece, Template};

/// Whether `test` holds for the expression or for any inside it.
pub(super) fn any_part(expr: &Expr, test: &impl Fn(&Expr) -> bool) -> bool {
    let mut found = test(expr);
    expr.for_each_child(&mut |child| found = found || any_part(child, test));
    found
}

/// Bytes of text that weigh as much as a node.
const NODE_BYTES: usize = 64;

/// The number of nodes, where a long literal counts as many.
pub(super) fn size(expr: &Expr) -> usize {
    let mut total = match expr {
        Expr::Constant(constant) => constant_size(constant),
        Expr::Text(template) => 1 + template_size(template),
        _ => 1,
    };
    expr.for_each_child(&mut |child| total += size(child));
    total
}

fn constant_size(constant: &Constant) -> usize {
    1 + match constant {
        Constant::Text(text) => text.len() / NODE_BYTES,
        Constant::List(_, members) => members.iter().map(constant_size).sum::<usize>() / 4,
        _ => 0,
    }
}

/// Without its expressions.
fn template_size(template: &Template) -> usize {
    let piece = |piece: &Piece| match piece {
        Piece::Literal(words) => 1 + words.len() / NODE_BYTES,
        Piece::Agreement { plural, singular } => 1 + (plural.len() + singular.len()) / NODE_BYTES,
        _ => {
            let mut inside = 0;
            piece.for_each_template(|template| inside += template_size(template));
            inside
        }
    };
    template.0.iter().map(piece).sum()
}

/// Whether it has a query or a call in it.
pub(super) fn searches(expr: &Expr) -> bool {
    any_part(expr, &|part| matches!(part, Expr::Query(_) | Expr::Call(..)))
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
        Expr::Constant(constant) => constant_size(constant) <= 8,
        Expr::Local(_) | Expr::Word(_) | Expr::Chosen(_) => true,
        _ => false,
    }
}

/// Whether it is a short formula that only reads values, so that working it out in vain does no harm.
pub(super) fn is_arithmetic(expr: &Expr) -> bool {
    let does_more = |part: &Expr| match part {
        Expr::Apply(op, _) => !op.effects().is_quick,
        Expr::If(_) | Expr::Let(..) => false,
        _ => !is_atom(part),
    };
    size(expr) <= 32 && !any_part(expr, &does_more)
}

/// The tests that must all be true for a condition to be, in the order that they are evaluated.
pub(super) fn conjuncts(condition: &Expr) -> Vec<&Expr> {
    match condition {
        Expr::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![condition],
    }
}
