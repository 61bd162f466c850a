//! Text with placeholders.

use dramaturg_syntax::{self as syntax, Kind, MAX_NESTING, Node};
use dramaturg_world::{Constant, Expr, Piece, Pronoun, Template, TextLine, Type};

use super::{Script, Typed, expressions::measure_text};
use crate::{codes::Code, index::SymbolKind, report::Candidate};

pub(super) const PRONOUNS: [(&str, Pronoun); 5] = [
    ("they", Pronoun::They),
    ("them", Pronoun::Them),
    ("their", Pronoun::Their),
    ("themself", Pronoun::Themself),
    ("possessive", Pronoun::Possessive),
];

/// An `{if}` whose `{end}` is still to come.
struct Clause {
    node: Node,
    condition: Option<Expr>,
    /// The pieces before it.
    outer: Vec<Piece>,
    /// Its first branch, once `{else}` has come.
    then: Option<Vec<Piece>>,
}

/// A text being put together.
#[derive(Default)]
struct Draft {
    pieces: Vec<Piece>,
    open: Vec<Clause>,
    spoiled: bool,
}

impl Script<'_> {
    /// A `text` line.
    pub(crate) fn text_line(&mut self, node: &Node) -> Option<TextLine> {
        let (words, when) = (node.expr()?, self.test(node, "when"));
        let template = if words.has("none") { None } else { Some(self.wording(&words)?) };
        Some(TextLine { template, when, spot: self.report.spot(node) })
    }

    /// A text in quotes, or any expression that gives text.
    pub(super) fn wording(&mut self, node: &Node) -> Option<Template> {
        match node.kind() {
            Kind::Text => self.template(node),
            _ => Some(Template(vec![Piece::Value(Type::Text, self.check(node, &Type::Text)?)])),
        }
    }

    pub(super) fn text_value(&mut self, node: &Node) -> Option<Typed> {
        let mut template = self.template(node)?;
        let expr = match &mut template.0[..] {
            [] => Expr::Constant(Constant::Text(String::new())),
            [Piece::Literal(words)] => Expr::Constant(Constant::Text(std::mem::take(words))),
            _ => Expr::Text(template),
        };
        Some(Typed::new(expr, Type::Text))
    }

    pub(crate) fn template(&mut self, node: &Node) -> Option<Template> {
        let (mut draft, outer) = (Draft::default(), self.depth);
        for piece in syntax::pieces(node) {
            match piece {
                syntax::Piece::Prose(words) => draft.pieces.push(Piece::Literal(words)),
                syntax::Piece::Forms(plural, singular) => draft.pieces.push(Piece::Agreement { plural, singular }),
                syntax::Piece::Hole(hole) => draft.spoiled |= self.placeholder(&hole, &mut draft).is_none(),
                _ => {}
            }
            self.depth = outer + draft.open.len();
            if self.depth > MAX_NESTING + 1 {
                self.depth = outer;
                return self.too_deep(node);
            }
        }
        self.depth = outer;
        self.finish_text(draft, node)
    }

    fn finish_text(&self, draft: Draft, node: &Node) -> Option<Template> {
        if let Some(clause) = draft.open.first() {
            let help = "write `{end}` where the part that varies stops";
            return self.report.refuse(Code::UnbalancedText, &clause.node, "this `{if}` has no `{end}`", help);
        }
        let template = Template(draft.pieces);
        if self.open_expressions == 0 {
            self.within_limits(measure_text(&template), node)?;
        }
        (!draft.spoiled).then_some(template)
    }

    fn placeholder(&mut self, hole: &Node, draft: &mut Draft) -> Option<()> {
        match hole.kind() {
            Kind::Hole => draft.pieces.push(self.printed(&hole.expr()?)?),
            Kind::HoleEnd => self.close_clause(hole, draft)?,
            _ => self.open_clause(hole, draft)?,
        }
        Some(())
    }

    /// `{if …}`, `{else}` or `{else if …}`.
    fn open_clause(&mut self, hole: &Node, draft: &mut Draft) -> Option<()> {
        if hole.kind() == Kind::HoleElse {
            let Some(clause) = draft.open.last_mut().filter(|clause| clause.then.is_none()) else {
                return self.stray(hole, "`{else}`");
            };
            clause.then = Some(std::mem::take(&mut draft.pieces));
        }
        if hole.has("if") {
            let condition = self.check_some(hole.expr(), &Type::Bool);
            draft.open.push(Clause {
                node: hole.clone(),
                condition,
                outer: std::mem::take(&mut draft.pieces),
                then: None,
            });
        }
        Some(())
    }

    /// One `{end}` closes an `{if}` and all its `{else if}`s.
    fn close_clause(&self, hole: &Node, draft: &mut Draft) -> Option<()> {
        loop {
            let Some(Clause { node, condition, outer, then }) = draft.open.pop() else {
                return self.stray(hole, "`{end}`");
            };
            let last = std::mem::replace(&mut draft.pieces, outer);
            let (then, otherwise) = match then {
                Some(then) => (then, last),
                None => (last, Vec::new()),
            };
            draft.spoiled |= condition.is_none();
            draft.pieces.extend(condition.map(|condition| Piece::If(condition, Template(then), Template(otherwise))));
            if node.kind() == Kind::HoleIf {
                return Some(());
            }
        }
    }

    fn stray(&self, hole: &Node, what: &str) -> Option<()> {
        let help = "a clause is written `{if …}this{else}that{end}`";
        self.report.refuse(Code::UnbalancedText, hole, format!("this {what} has no `{{if}}` of its own"), help)
    }

    fn printed(&mut self, node: &Node) -> Option<Piece> {
        let word = node.name().filter(|_| node.kind() == Kind::Member && node.child(Kind::Args).is_none());
        let Some((token, (_, pronoun))) =
            word.and_then(|word| PRONOUNS.iter().find(|each| each.0 == word.text()).map(|found| (word, found)))
        else {
            return self.infer(node, None).map(|value| Piece::Value(value.ty, value.expr));
        };
        self.report.note(&token, || Candidate::built_in(token.text(), SymbolKind::Member, "A pronoun."));
        Some(Piece::Pronoun(*pronoun, self.check(&node.expr()?, &Type::Thing)?))
    }
}
