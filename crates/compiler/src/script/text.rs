//! Lines and texts, and the clauses that `{end}` closes in them.

use dramaturg_syntax::{self as syntax, Kind, MAX_NESTING, Node};
use dramaturg_world::{Constant, Expr, Local, Piece, Query, QueryKind, Template, TextLine, Type};

use super::emphasis::{self, Item};
use super::{Script, Typed, expressions::measure_text};
use crate::codes::Code;

/// What a text in quotes is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quoting {
    /// Something to read, with its emphasis and its translations.
    Line,
    /// A declared value. It has no emphasis, and is translated by its letters.
    Plain,
    /// A name, a path or an identifier.
    Verbatim,
}

/// What opens a clause. Each part is `None` if it had an error.
enum Opening {
    /// With its first branch, once `{else}` has come.
    If(Option<Expr>, Option<Template>),
    Say(Option<Expr>),
    /// With how many locals there were before it.
    For(Option<(Local, Expr)>, usize),
}

/// A clause whose `{end}` is still to come.
struct Clause {
    node: Node,
    opening: Opening,
    /// The pieces before it.
    outer: Vec<Item>,
}

/// A text being put together.
#[derive(Default)]
struct Draft {
    items: Vec<Item>,
    open: Vec<Clause>,
    spoiled: bool,
}

impl Script<'_> {
    /// A `text` or `say` line.
    pub(crate) fn text_line(&mut self, node: &Node) -> Option<TextLine> {
        let (words, when) = (node.expr()?, self.test(node, "when"));
        let template = if words.has("none") { None } else { Some(self.wording(&words)?) };
        let id = template.as_ref().map(|_| self.report.texts.line_id(&words, self.report)).unwrap_or_default();
        let tags = node.child(Kind::Tags).into_iter().flat_map(|tags| tags.names());
        let tags = tags.map(|tag| tag.name().into_owned()).collect();
        Some(TextLine { template, when, spot: self.report.spot(node), id, tags, spoken: node.has("say"), rank: 0 })
    }

    /// A text in quotes, or any expression that gives text.
    pub(super) fn wording(&mut self, node: &Node) -> Option<Template> {
        match node.kind() {
            Kind::Text => self.template(node),
            _ => Some(Template(vec![Piece::Value(Type::Text, self.check(node, &Type::Text)?)])),
        }
    }

    pub(super) fn text_value(&mut self, node: &Node) -> Option<Typed> {
        let outer = self.quoting;
        if outer == Quoting::Line
            && node.parent().is_some_and(|parent| parent.kind() == Kind::EndStory)
            && node.nodes().next().is_none()
        {
            self.quoting = Quoting::Plain;
        }
        let template = self.template(node);
        self.quoting = outer;
        let mut template = template?;
        let expr = match &mut template.0[..] {
            [] => Expr::Constant(Constant::Text(String::new())),
            [Piece::Literal(words)] => Expr::Constant(Constant::Text(std::mem::take(words))),
            _ => Expr::Text(template),
        };
        Some(Typed::new(expr, Type::Text))
    }

    /// Every text of a world comes through here, and so is listed and translated.
    pub(crate) fn template(&mut self, node: &Node) -> Option<Template> {
        let mut template = self.checked_text(node)?;
        if self.quoting != Quoting::Verbatim {
            template.0.extend(self.translations(node));
        }
        Some(template)
    }

    pub(super) fn checked_text(&mut self, node: &Node) -> Option<Template> {
        let template = self.pieces(node)?;
        if self.open_expressions == 0 {
            self.within_limits(measure_text(&template), node)?;
        }
        Some(template)
    }

    /// A text, or one form of `{x: …}`.
    pub(super) fn pieces(&mut self, node: &Node) -> Option<Template> {
        let (mut draft, outer, locals) = (Draft::default(), self.depth, self.locals.len());
        let has_emphasis = self.quoting == Quoting::Line && !self.is_classic();
        for piece in if has_emphasis { syntax::marked_pieces(node) } else { syntax::pieces(node) } {
            match piece {
                syntax::Piece::Prose(words) => draft.items.push(Item::Piece(Piece::Literal(words))),
                syntax::Piece::Forms(plural, singular) => {
                    draft.items.push(Item::Piece(Piece::Agreement { plural, singular }));
                }
                syntax::Piece::Asterisks(count) => draft.items.push(Item::Asterisks(count)),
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
        self.locals.truncate(locals);
        if let Some(clause) = draft.open.first() {
            let (word, help) = match clause.opening {
                Opening::If(..) => ("if", "write `{end}` where the part that varies stops"),
                Opening::Say(_) => ("say", "write `{end}` where the speech stops"),
                Opening::For(..) => ("for", "write `{end}` where the part that repeats stops"),
            };
            return self.report.refuse(
                Code::UnbalancedText,
                &clause.node,
                format!("this `{{{word}}}` has no `{{end}}`"),
                help,
            );
        }
        (!draft.spoiled).then(|| emphasis::resolve(draft.items))
    }

    fn placeholder(&mut self, hole: &Node, draft: &mut Draft) -> Option<()> {
        match hole.kind() {
            Kind::Hole => draft.items.push(Item::Piece(self.printed(hole)?)),
            Kind::HoleSelect => draft.items.push(Item::Piece(self.selection(hole)?)),
            Kind::HoleEnd => self.close_clause(hole, draft)?,
            _ => self.open_clause(hole, draft)?,
        }
        Some(())
    }

    fn open_clause(&mut self, hole: &Node, draft: &mut Draft) -> Option<()> {
        if hole.kind() == Kind::HoleElse {
            let Some(Clause { opening: Opening::If(_, then @ None), .. }) = draft.open.last_mut() else {
                return self.stray(hole, "`{else}`");
            };
            *then = Some(emphasis::resolve(std::mem::take(&mut draft.items)));
        }
        let opening = match hole.kind() {
            Kind::HoleSay => Opening::Say(self.check_some(hole.expr(), &Type::Actor)),
            Kind::HoleFor => {
                let locals = self.locals.len();
                Opening::For(self.rounds(hole), locals)
            }
            _ if hole.has("if") => Opening::If(self.check_some(hole.expr(), &Type::Bool), None),
            _ => return Some(()),
        };
        draft.open.push(Clause { node: hole.clone(), opening, outer: std::mem::take(&mut draft.items) });
        Some(())
    }

    /// The name of a `{for}`, which is left in scope, and its members.
    fn rounds(&mut self, hole: &Node) -> Option<(Local, Expr)> {
        let parts = self.query_parts(hole, None)?;
        let (local, from) = (parts.binding.local, parts.from);
        let Some(filter) = parts.filter else { return Some((local, from)) };
        let query = Query { kind: QueryKind::Each, local, from, filter: Some(filter), score: None };
        Some((local, Expr::Query(Box::new(query))))
    }

    /// One `{end}` closes an `{if}` and all its `{else if}`s.
    fn close_clause(&mut self, hole: &Node, draft: &mut Draft) -> Option<()> {
        loop {
            let Some(Clause { node, opening, outer }) = draft.open.pop() else {
                return self.stray(hole, "`{end}`");
            };
            let last = emphasis::resolve(std::mem::replace(&mut draft.items, outer));
            let piece = match opening {
                Opening::If(test, Some(then)) => test.map(|test| Piece::If(test, then, last)),
                Opening::If(test, None) => test.map(|test| Piece::If(test, last, Template::default())),
                Opening::Say(speaker) => speaker.map(|speaker| Piece::Speech(speaker, last)),
                Opening::For(rounds, locals) => {
                    self.locals.truncate(locals);
                    rounds.map(|(local, members)| Piece::For(local, members, last))
                }
            };
            draft.spoiled |= piece.is_none();
            draft.items.extend(piece.map(Item::Piece));
            if node.kind() != Kind::HoleElse {
                return Some(());
            }
        }
    }

    fn stray(&self, hole: &Node, what: &str) -> Option<()> {
        let help = "a clause is written `{if …}this{else}that{end}`";
        self.report.refuse(Code::UnbalancedText, hole, format!("this {what} has no `{{if}}` of its own"), help)
    }
}
