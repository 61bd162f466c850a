//! Expressions and text.

use super::types::Ty;
use super::{Checked, Checker, Routine, at, require};
use crate::{Binding, Condition, Does, Expr, Given, Op, Piece, Query, QueryKind, Template, TextLine, Type};

impl Checker<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Checked<Ty> {
        self.nested(|this| this.form(expr))
    }

    pub(super) fn expr_of(&mut self, expr: &Expr, wanted: impl Into<Ty>) -> Checked {
        self.expr(expr)?.fits(&wanted.into())
    }

    pub(super) fn optional(&mut self, expr: Option<&Expr>, wanted: Type) -> Checked {
        expr.map_or(Ok(()), |expr| self.expr_of(expr, wanted))
    }

    pub(super) fn condition(&mut self, condition: Option<&Condition>) -> Checked {
        self.optional(condition.map(|condition| &condition.test), Type::Bool)
    }

    /// Checks that there is just one operand for each type.
    pub(super) fn operands(&mut self, operands: &[Expr], wanted: &[Ty]) -> Checked {
        require(operands.len() == wanted.len(), "an operation has too few or too many operands")?;
        operands.iter().zip(wanted).try_for_each(|(operand, ty)| self.expr(operand)?.fits(ty))
    }

    fn form(&mut self, expr: &Expr) -> Checked<Ty> {
        match expr {
            Expr::Constant(constant) => self.constant(constant),
            Expr::Local(local) => {
                let bound = self.script.locals.iter().find(|(each, _)| each == local);
                bound.map(|(_, ty)| ty.clone()).ok_or("a local name is not in scope")
            }
            Expr::Given(given) => self.given(*given).map(Ty::from),
            Expr::Word(socket) => self.ty(&at(self.script.words, (*socket).into())?.ty),
            Expr::Chosen(socket) => self.ty(&at(self.script.chosen, (*socket).into())?.ty),
            Expr::Apply(op, operands) => self.operation(op, operands),
            Expr::And(parts) | Expr::Or(parts) => {
                parts.iter().try_for_each(|part| self.expr_of(part, Type::Bool)).map(|()| Type::Bool.into())
            }
            Expr::If(parts) => {
                self.expr_of(&parts[0], Type::Bool)?;
                self.expr(&parts[1])?.join(self.expr(&parts[2])?)
            }
            Expr::Otherwise(parts) => self.expr(&parts[0])?.join(self.expr(&parts[1])?),
            Expr::Exists(inner) => self.expr(inner).map(|_| Type::Bool.into()),
            Expr::Let(local, parts) => {
                let ty = self.expr(&parts[0])?;
                self.bind(*local, ty)?;
                self.expr(&parts[1])
            }
            Expr::Call(id, arguments) => {
                let (routine, function) = (*at(&self.functions, id.0)?, &self.world.functions[id.index()]);
                self.call(routine, &function.parameters, arguments)?;
                self.ty(&function.result)
            }
            Expr::Query(query) => self.query(query),
            Expr::Text(template) => self.template(template).map(|()| Type::Text.into()),
            Expr::Sentence(does) => self.sentence(does).map(|()| Type::Sentence.into()),
        }
    }

    /// Wherever they are read, all but `plan` hold a value of their type, or `none`.
    fn given(&mut self, given: Given) -> Checked<Type> {
        if given == Given::Plan {
            self.need_plan()?;
        }
        Ok(given.ty())
    }

    pub(super) fn need_plan(&mut self) -> Checked {
        self.script.usage.needs_plan = true;
        require(self.script.has_plan, "`plan` is used outside an option")
    }

    pub(super) fn need_inventor(&mut self) -> Checked {
        self.script.usage.invents = true;
        require(self.script.has_plan || self.script.is_reaction, "`invent` is used where nobody could invent")
    }

    pub(super) fn call(&mut self, routine: Routine, parameters: &[Binding], arguments: &[Expr]) -> Checked {
        if routine.needs_plan {
            self.need_plan()?;
        }
        if routine.invents {
            self.need_inventor()?;
        }
        let chains = &mut self.script.usage.chains;
        *chains = [0, 1].map(|sort| chains[sort].max(routine.chains[sort]));
        let wanted: Checked<Vec<Ty>> = parameters.iter().map(|parameter| self.ty(&parameter.ty)).collect();
        self.operands(arguments, &wanted?)
    }

    fn query(&mut self, query: &Query) -> Checked<Ty> {
        let member = self.expr(&query.from)?.member()?;
        self.bind(query.local, member.clone())?;
        self.optional(query.filter.as_ref(), Type::Bool)?;
        let score = query.score.as_ref().map(|score| self.expr(score)?.numeric()).transpose()?;
        let total = |score: Ty, ty: Ty| score.fits(&ty).map(|()| ty);
        match (query.kind, score) {
            (QueryKind::Any | QueryKind::All, None) => Ok(Type::Bool.into()),
            (QueryKind::Count, None) => Ok(Type::Number.into()),
            (QueryKind::Sum, Some(score)) => total(score, Type::Number.into()),
            (QueryKind::BoundedSum, Some(score)) => total(score, Type::BNumber.into()),
            (QueryKind::Best, Some(_)) | (QueryKind::First | QueryKind::Last, None) => Ok(member),
            (QueryKind::Each, None) | (QueryKind::Top(_), Some(_)) => Ok(member.list()),
            _ => Err("a query lacks its score, or has one that it cannot use"),
        }
    }

    fn sentence(&mut self, does: &Does) -> Checked {
        let sockets = &at(&self.world.verbs, does.verb.0)?.sockets;
        require(does.words.len() == sockets.len(), "a sentence has too few or too many words")?;
        self.optional(does.subject.as_ref(), Type::Actor)?;
        does.words.iter().zip(sockets).try_for_each(|(word, socket)| match word {
            None => Ok(()),
            // The one place for a pattern.
            Some(Expr::Apply(Op::Pattern, of)) if socket.ty == Type::Event => {
                self.operands(of, &[Type::Sentence.into()])
            }
            Some(word) => self.expr_of(word, self.ty(&socket.ty)?),
        })
    }

    pub(super) fn template(&mut self, template: &Template) -> Checked {
        template.0.iter().try_for_each(|piece| self.piece(piece))
    }

    fn piece(&mut self, piece: &Piece) -> Checked {
        match piece {
            Piece::Literal(_) | Piece::Agreement { .. } => Ok(()),
            Piece::Value(ty, value) => self.expr_of(value, self.ty(ty)?),
            Piece::Pronoun(_, thing) => self.expr_of(thing, Type::Thing),
            Piece::If(test, then, otherwise) => self.nested(|this| {
                this.expr_of(test, Type::Bool)?;
                this.templates([then, otherwise])
            }),
            Piece::As(inner, _) => self.nested(|this| this.piece(inner)),
            Piece::Select(ty, value, forms) => self.nested(|this| {
                this.expr_of(value, this.ty(ty)?)?;
                this.templates(forms.iter().map(|(_, form)| form))
            }),
            Piece::Speech(speaker, words) => self.nested(|this| {
                this.expr_of(speaker, Type::Actor)?;
                this.template(words)
            }),
            Piece::Emphasis { words, .. } => self.nested(|this| this.template(words)),
            Piece::For(local, list, body) => self.nested(|this| {
                let member = this.expr(list)?.member()?;
                this.bind(*local, member)?;
                this.template(body)
            }),
            Piece::Translation(translation) => {
                at(&self.world.languages, translation.language)?;
                self.nested(|this| this.template(&translation.template))
            }
        }
    }

    pub(super) fn templates<'t>(&mut self, templates: impl IntoIterator<Item = &'t Template>) -> Checked {
        templates.into_iter().try_for_each(|template| self.template(template))
    }

    pub(super) fn lines(&mut self, lines: &[TextLine]) -> Checked {
        lines.iter().try_for_each(|line| {
            self.templates(&line.template)?;
            self.optional(line.when.as_ref(), Type::Bool)
        })
    }
}
