//! Statements, functions and procedures.

use super::{Checked, Checker, Routine, at, require};
use crate::{ActorId, Binding, Effect, Function, Procedure, Prototype, Rules, Statement, Type, limits};

impl Checker<'_> {
    pub(super) fn function(&mut self, function: &Function) -> Checked {
        self.enter(&function.parameters)?;
        self.expr_of(&function.body, self.ty(&function.result)?)?;
        self.functions.push(self.leave(0)?);
        Ok(())
    }

    pub(super) fn procedure(&mut self, procedure: &Procedure) -> Checked {
        self.enter(&procedure.parameters)?;
        self.block(&procedure.body)?;
        self.procedures.push(self.leave(1)?);
        Ok(())
    }

    /// A routine may use `plan`, and then its callers must have one.
    fn enter(&mut self, parameters: &[Binding]) -> Checked {
        self.script.has_plan = true;
        parameters.iter().try_for_each(|parameter| self.bind_named(parameter))
    }

    /// `sort` is the position in [`Routine::chains`].
    fn leave(&self, sort: usize) -> Checked<Routine> {
        let mut routine = self.script.usage;
        require(routine.chains[sort] <= limits::CHAIN, "a chain of calls is too long")?;
        routine.chains[sort] += 1;
        Ok(routine)
    }

    pub(super) fn block(&mut self, statements: &[Statement]) -> Checked {
        self.nested(|this| this.statements(statements))
    }

    /// Like [`Self::block`], but its `let`s stay in scope.
    pub(super) fn statements(&mut self, statements: &[Statement]) -> Checked {
        statements.iter().try_for_each(|statement| match &statement.effect {
            Effect::If(test, then, otherwise) => {
                self.expr_of(test, Type::Bool)?;
                self.block(then)?;
                self.block(otherwise)
            }
            Effect::For { local, from, filter, body } => self.nested(|this| {
                let member = this.expr(from)?.member()?;
                this.bind(*local, member)?;
                this.optional(filter.as_ref(), Type::Bool)?;
                this.statements(body)
            }),
            Effect::Spawn { local, prototype, body, .. } => {
                self.simple(&statement.effect)?;
                self.nested(|this| {
                    this.bind(*local, prototype.ty().into())?;
                    this.statements(body)
                })
            }
            effect => self.simple(effect),
        })
    }

    /// A statement, without any that it holds. Kept out of line, since its frame is large and blocks nest.
    #[inline(never)]
    fn simple(&mut self, effect: &Effect) -> Checked {
        match effect {
            Effect::If(..) | Effect::For { .. } => Ok(()),
            Effect::Let(binding, value) => {
                self.expr_of(value, self.ty(&binding.ty)?)?;
                self.bind_named(binding)
            }
            Effect::Set(place, of, value) | Effect::Adjust(place, of, value) => {
                let (operands, ty) = self.place(place)?;
                self.operands(of, &operands)?;
                self.expr_of(value, if matches!(effect, Effect::Adjust(..)) { ty.numeric()? } else { ty })
            }
            Effect::Call(id, arguments) => {
                let routine = *at(&self.procedures, id.0)?;
                self.call(routine, &self.world.procedures[id.index()].parameters, arguments)
            }
            Effect::Move { actor, stage } => self.expr_of(actor, Type::Actor).and(self.expr_of(stage, Type::Stage)),
            Effect::Reveal { ty, what, to, teller } => {
                self.expr_of(what, if *ty == Type::Event { Type::Event.into() } else { self.ty(ty)?.entity()? })?;
                self.expr_of(to, Type::Actor).and(self.optional(teller.as_ref(), Type::Actor))
            }
            Effect::TimeAlarm { actor, minutes } => {
                self.expr_of(actor, Type::Actor).and(self.expr_of(minutes, Type::Number))
            }
            Effect::MeetingAlarm { actor, ty, sought } => {
                self.expr_of(actor, Type::Actor).and(self.expr_of(sought, self.ty(ty)?.entity()?))
            }
            Effect::Prevent(reason) => {
                require(self.script.may_prevent, "`prevent` is outside a `before` block")?;
                self.optional(reason.as_ref(), Type::Text)
            }
            Effect::Proceed => require(self.script.may_proceed, "`proceed` is outside an override"),
            Effect::End(name) => self.optional(name.as_ref(), Type::Text),
            Effect::Promise { terms, to, within } => {
                self.expr_of(terms, Type::Sentence)?;
                self.expr_of(to, Type::Actor).and(self.optional(within.as_ref(), Type::Number))
            }
            Effect::Release(sentence) | Effect::Have(sentence) => self.expr_of(sentence, Type::Sentence),
            Effect::Spawn { prototype, name, pronouns, place, carried, .. } => {
                let fits = match *prototype {
                    Prototype::Kind(id) => at(&self.world.kinds, id.0)?.member.is_some() && !carried,
                    Prototype::Actor(id) => at(&self.world.actors, id.0).map(|_| id != ActorId::FATE && !carried)?,
                    Prototype::Prop(id) => at(&self.world.props, id.0).map(|_| pronouns.is_none())?,
                };
                require(fits && self.world.rules == Rules::Standard, "that cannot be spawned")?;
                self.optional(name.as_ref(), Type::Text)?;
                self.expr_of(place, if *carried { Type::Actor } else { Type::Stage })
            }
            Effect::Skip(minute) => self.expr_of(minute, Type::Number),
            Effect::Cancel(actor) => self.expr_of(actor, Type::Actor),
        }
    }
}
