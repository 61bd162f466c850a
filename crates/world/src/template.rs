//! Text with placeholders.

use serde::{Deserialize, Serialize};

use crate::compiled::is_default;
use crate::{Expr, Grammar, Local, Spot, Type};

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
    /// `{x as dative}`, of a `Value`, a `Pronoun` or another of these.
    As(Box<Piece>, String),
    /// `{x: KEY=…|…}`, with the type of x.
    Select(Type, Expr, Vec<(String, Template)>),
    /// `{say ACTOR}…{end}`.
    Speech(Expr, Template),
    /// `*…*`, or `**…**` if it is strong.
    Emphasis { strong: bool, words: Template },
    /// `{for x in LIST}…{end}`. A `where` is part of the list.
    For(Local, Expr, Template),
    /// The whole text in another language. These come after the text's own pieces.
    Translation(Box<Translation>),
}

/// It may read whatever its original could.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Translation {
    /// An index into `languages`.
    pub language: u32,
    pub template: Template,
    #[serde(default, skip_serializing_if = "is_default")]
    pub grammar: Grammar,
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
    /// Empty in a world that was compiled before lines had ids.
    #[serde(default, skip_serializing_if = "is_default")]
    pub id: String,
    /// For the host.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tags: Vec<String>,
    /// Whether it is a `say` line, which is all the subject's speech.
    #[serde(default, skip_serializing_if = "is_default")]
    pub spoken: bool,
    /// A line is picked only if none of a lower rank holds. A library's go up when an `on` adds to them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rank: u32,
}

impl Pronoun {
    pub const ALL: [Self; 5] = [Self::They, Self::Them, Self::Their, Self::Themself, Self::Possessive];

    /// As the source spells it.
    pub fn word(self) -> &'static str {
        ["they", "them", "their", "themself", "possessive"][self as usize]
    }

    pub fn of(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|each| each.word() == word)
    }
}

impl Template {
    /// Calls `visit` on each expression in a placeholder, in order.
    pub fn for_each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.0.iter().for_each(|piece| piece.for_each_expr(visit));
    }

    /// Like [`Self::for_each_expr`], for changing them.
    pub fn for_each_expr_mut(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        self.0.iter_mut().for_each(|piece| piece.for_each_expr_mut(visit));
    }
}

impl Piece {
    /// The expression in its own placeholder.
    pub fn expr(&self) -> Option<&Expr> {
        match self {
            Self::Value(_, expr)
            | Self::Pronoun(_, expr)
            | Self::If(expr, ..)
            | Self::Select(_, expr, _)
            | Self::Speech(expr, _)
            | Self::For(_, expr, _) => Some(expr),
            Self::As(inner, _) => inner.expr(),
            Self::Literal(_) | Self::Agreement { .. } | Self::Emphasis { .. } | Self::Translation(_) => None,
        }
    }

    /// Calls `visit` on each text directly inside it.
    pub fn for_each_template<'a>(&'a self, mut visit: impl FnMut(&'a Template)) {
        match self {
            Self::Literal(_) | Self::Agreement { .. } | Self::Value(..) | Self::Pronoun(..) | Self::As(..) => {}
            Self::If(_, then, otherwise) => [then, otherwise].into_iter().for_each(visit),
            Self::Select(_, _, forms) => forms.iter().for_each(|(_, form)| visit(form)),
            Self::Speech(_, words) | Self::Emphasis { words, .. } | Self::For(_, _, words) => visit(words),
            Self::Translation(translation) => visit(&translation.template),
        }
    }

    fn for_each_expr<'a>(&'a self, visit: &mut dyn FnMut(&'a Expr)) {
        self.expr().into_iter().for_each(&mut *visit);
        self.for_each_template(|inner| inner.for_each_expr(visit));
    }

    fn for_each_expr_mut(&mut self, visit: &mut dyn FnMut(&mut Expr)) {
        match self {
            Self::Literal(_) | Self::Agreement { .. } => {}
            Self::Value(_, expr) | Self::Pronoun(_, expr) => visit(expr),
            Self::If(condition, then, otherwise) => {
                visit(condition);
                then.for_each_expr_mut(visit);
                otherwise.for_each_expr_mut(visit);
            }
            Self::As(inner, _) => inner.for_each_expr_mut(visit),
            Self::Select(_, expr, forms) => {
                visit(expr);
                forms.iter_mut().for_each(|(_, form)| form.for_each_expr_mut(visit));
            }
            Self::Speech(expr, words) | Self::For(_, expr, words) => {
                visit(expr);
                words.for_each_expr_mut(visit);
            }
            Self::Emphasis { words, .. } => words.for_each_expr_mut(visit),
            Self::Translation(translation) => translation.template.for_each_expr_mut(visit),
        }
    }
}
