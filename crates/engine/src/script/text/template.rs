//! Translates and fills in text with placeholders.

use dramaturg_world::{Expr, Piece, Pronoun, Template, Type};

use super::{Prose, graded};
use crate::raw::{NONE, Raw};
use crate::script::State;
use crate::script::{Builder, Operand};

pub(crate) struct TemplateCode {
    /// Each with the sockets that it reads, one bit for each.
    pieces: Vec<(PieceCode, u16)>,
    steps: usize,
}

enum PieceCode {
    Literal(String),
    Value(Type, Operand),
    /// A quantifier beside a trait: "very honest".
    Graded {
        grade: Operand,
        of: Operand,
    },
    Pronoun(Pronoun, Operand),
    Agreement {
        plural: String,
        singular: String,
    },
    If(Operand, TemplateCode, TemplateCode),
}

impl TemplateCode {
    pub(crate) fn write(&self, state: &mut State, prose: &mut Prose) {
        if !state.spend(self.steps) {
            return;
        }
        for (piece, sockets) in &self.pieces {
            match piece {
                _ if sockets & prose.unchosen != 0 => prose.gap(state),
                PieceCode::Literal(words) => prose.literal(state, words),
                PieceCode::Value(ty, value) => {
                    let value = value.get(state);
                    prose.value(state, ty, value);
                }
                PieceCode::Graded { grade, of } => {
                    let (grade, of) = (grade.get(state), of.get(state));
                    prose.graded(state, grade, of);
                }
                PieceCode::Pronoun(pronoun, thing) => {
                    let thing = thing.get(state);
                    prose.pronoun(state, *pronoun, thing);
                }
                PieceCode::Agreement { plural, singular } => {
                    prose.word(state, if prose.plural { plural } else { singular })
                }
                PieceCode::If(test, then, otherwise) => {
                    if test.holds(state) { then } else { otherwise }.write(state, prose)
                }
            }
        }
    }

    /// The text as a value, which names everyone.
    pub(crate) fn value(&self, state: &mut State) -> Raw {
        let mut prose = Prose::fragment(NONE);
        self.write(state, &mut prose);
        state.intern_text(&prose.finish())
    }
}

impl Prose {
    pub(super) fn graded(&mut self, state: &mut State, grade: Raw, of: Raw) {
        match state.world().traits.get(of as usize).and_then(|of| graded(of, grade)) {
            Some(words) => self.word(state, &words),
            None => {
                self.value(state, &Type::QUANTIFIER, grade);
                self.literal(state, " ");
                self.value(state, &Type::Trait(dramaturg_world::TraitSort::Actor), of);
            }
        }
    }
}

impl Builder<'_> {
    /// Translates a text that is not inside an expression.
    pub(crate) fn template(&mut self, template: &Template) -> TemplateCode {
        self.template_with(template, Self::root)
    }

    pub(crate) fn template_with(&mut self, template: &Template, expr: fn(&mut Self, &Expr) -> Operand) -> TemplateCode {
        let before = self.nodes;
        let mut pieces = Vec::new();
        let mut rest = &template.0[..];
        while let [piece, after @ ..] = rest {
            rest = after;
            let sockets = match piece {
                Piece::Value(_, value) | Piece::If(value, ..) => sockets_read(value),
                _ => 0,
            };
            let code = match (piece, after) {
                (Piece::Value(ty, grade), [Piece::Literal(space), Piece::Value(Type::Trait(_), of), after @ ..])
                    if *ty == Type::QUANTIFIER && space == " " =>
                {
                    rest = after;
                    PieceCode::Graded { grade: expr(self, grade), of: expr(self, of) }
                }
                (Piece::Literal(words), _) => PieceCode::Literal(words.clone()),
                (Piece::Value(ty, value), _) => PieceCode::Value(ty.clone(), expr(self, value)),
                (Piece::Pronoun(pronoun, thing), _) => PieceCode::Pronoun(*pronoun, expr(self, thing)),
                (Piece::Agreement { plural, singular }, _) => {
                    PieceCode::Agreement { plural: plural.clone(), singular: singular.clone() }
                }
                (Piece::If(test, then, otherwise), _) => self.scoped(|builder| {
                    let test = expr(builder, test);
                    PieceCode::If(test, builder.template_with(then, expr), builder.template_with(otherwise, expr))
                }),
            };
            pieces.push((code, sockets));
        }
        TemplateCode { pieces, steps: self.nodes - before }
    }
}

fn sockets_read(expr: &Expr) -> u16 {
    let mut sockets = if let Expr::Word(at) = expr { 1 << at } else { 0 };
    expr.for_each_child(&mut |child| sockets |= sockets_read(child));
    sockets
}
