//! Text with placeholders.

use serde::{Deserialize, Serialize};

use crate::{Expr, Spot, Type};

/// A piece of text. The engine does the capitals, "you" and agreement.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Template(pub Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(remote = "Self", deny_unknown_fields)]
pub enum Piece {
    /// Words as they are, with escapes resolved.
    Literal(String),
    /// `{EXPR}`, with its type.
    Value(Type, Expr),
    /// `{a.they}` and the like, of an actor or a thing.
    Pronoun(Pronoun, Expr),
    /// `{sneer/sneers}`.
    Agreement { plural: String, singular: String },
    /// `{if COND}…{else}…{end}`.
    If(Expr, Template, Template),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pronoun {
    They,
    Them,
    Their,
    Themself,
    Possessive,
}

/// One `text` line of a verb, an override or an ending.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TextLine {
    /// `None` for `text none`.
    pub template: Option<Template>,
    pub when: Option<Expr>,
    pub spot: Spot,
}

impl Template {
    /// Calls `visit` on each expression in a placeholder, in order.
    pub fn for_each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        for piece in &self.0 {
            match piece {
                Piece::Literal(_) | Piece::Agreement { .. } => {}
                Piece::Value(_, expr) | Piece::Pronoun(_, expr) => visit(expr),
                Piece::If(condition, then, otherwise) => {
                    visit(condition);
                    then.for_each_expr(visit);
                    otherwise.for_each_expr(visit);
                }
            }
        }
    }

    /// Like [`Self::for_each_expr`], for changing them.
    pub fn for_each_expr_mut(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        for piece in &mut self.0 {
            match piece {
                Piece::Literal(_) | Piece::Agreement { .. } => {}
                Piece::Value(_, expr) | Piece::Pronoun(_, expr) => visit(expr),
                Piece::If(condition, then, otherwise) => {
                    visit(condition);
                    then.for_each_expr_mut(visit);
                    otherwise.for_each_expr_mut(visit);
                }
            }
        }
    }
}
