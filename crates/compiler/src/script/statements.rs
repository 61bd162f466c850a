//! Statements.

use dramaturg_syntax::{Kind, Node};
use dramaturg_world::{Block, Constant, Effect, Expr, Statement, Type};

use super::{Givens, Script, expressions::QueryParts};
use crate::codes::Code;

impl Script<'_> {
    /// The statements in the block of `node`, in a scope of their own.
    pub(crate) fn block(&mut self, node: &Node) -> Block {
        self.statements(node.items())
    }

    /// The same, as one statement.
    pub(crate) fn grouped_block(&mut self, node: &Node) -> Statement {
        let effect = Effect::If(Expr::Constant(Constant::Bool(true)), self.block(node), Vec::new());
        Statement { effect, spot: self.report.spot(node) }
    }

    fn statements(&mut self, items: impl Iterator<Item = Node>) -> Block {
        self.depth += 1;
        let block = self.scoped(|script| items.filter_map(|item| script.statement(&item)).collect());
        self.depth -= 1;
        block
    }

    pub(crate) fn statement(&mut self, node: &Node) -> Option<Statement> {
        let check: fn(&mut Self, &Node) -> Option<Effect> = match node.kind() {
            Kind::Let => Self::binding,
            Kind::Set | Kind::Adjust => Self::change,
            Kind::Feel => Self::feel,
            Kind::If => Self::branches,
            Kind::For => |script, node| script.scoped(|script| script.repetition(node)),
            Kind::Run => Self::run,
            Kind::Move => |script, node| {
                let actor = script.check_some(node.expr(), &Type::Actor);
                Some(Effect::Move { stage: script.check_some(node.clause("to"), &Type::Stage)?, actor: actor? })
            },
            Kind::Reveal => Self::reveal,
            Kind::Alarm => Self::alarm,
            Kind::Prevent | Kind::Proceed => Self::control,
            Kind::EndStory => Self::end,
            Kind::Promise => Self::promise,
            Kind::Release => |script, node| {
                script.standard_only(node, "promises");
                script.check_some(node.expr(), &Type::Sentence).map(Effect::Release)
            },
            Kind::Have => Self::have,
            Kind::Spawn => |script, node| script.scoped(|script| script.spawn(node)),
            Kind::Cancel => |script, node| script.check_some(node.expr(), &Type::Actor).map(Effect::Cancel),
            Kind::Skip => |script, node| {
                script.standard_only(node, "`skip`");
                script.check_some(node.clause("to"), &Type::Number).map(Effect::Skip)
            },
            Kind::Error => return None,
            _ => {
                self.misplaced(node, if self.depth > 1 { "an `if` or a `for`" } else { self.place });
                return None;
            }
        };
        Some(Statement { effect: check(self, node)?, spot: self.report.spot(node) })
    }

    fn binding(&mut self, node: &Node) -> Option<Effect> {
        let value = node.clause("=").and_then(|value| self.infer(&value, None));
        let binding = self.bind(&node.name()?, value.as_ref().map(|value| value.ty.clone()));
        Some(Effect::Let(binding, value?.expr))
    }

    fn branches(&mut self, node: &Node) -> Option<Effect> {
        let condition = self.check_some(node.expr(), &Type::Bool);
        let then = self.block(node);
        let second = node.nodes().filter(|child| matches!(child.kind(), Kind::Block | Kind::If)).nth(1);
        let items =
            second.map(|second| if second.kind() == Kind::If { vec![second] } else { second.nodes().collect() });
        let otherwise = self.statements(items.into_iter().flatten());
        Some(Effect::If(condition?, then, otherwise))
    }

    fn repetition(&mut self, node: &Node) -> Option<Effect> {
        let parts = self.query_parts(node, None);
        let body = self.block(node);
        let QueryParts { binding, from, filter, .. } = parts?;
        Some(Effect::For { local: binding.local, from, filter, body })
    }

    fn reveal(&mut self, node: &Node) -> Option<Effect> {
        let what = self.one_of(&node.expr()?, &[Type::Event, Type::Actor, Type::Prop, Type::Thing, Type::Stage]);
        let to = self.check_some(node.clause("to"), &Type::Actor);
        let teller = self.check_some(node.clause("from"), &Type::Actor);
        let what = what?;
        if what.ty != Type::Event && teller.is_some() {
            return self.report.refuse(
                Code::WrongType,
                &node.clause("from")?,
                "only an event has a teller",
                "leave out `from …`",
            );
        }
        Some(Effect::Reveal { ty: what.ty, what: what.expr, to: to?, teller })
    }

    fn alarm(&mut self, node: &Node) -> Option<Effect> {
        let actor = self.check_some(node.expr(), &Type::Actor);
        if let Some(minutes) = node.clause("in") {
            return Some(Effect::TimeAlarm { minutes: self.check(&minutes, &Type::Number)?, actor: actor? });
        }
        let sought = self.one_of(&node.clause("meets")?, &[Type::Actor, Type::Prop, Type::Thing, Type::Stage])?;
        Some(Effect::MeetingAlarm { actor: actor?, ty: sought.ty, sought: sought.expr })
    }

    fn control(&mut self, node: &Node) -> Option<Effect> {
        let (message, help) = match node.kind() {
            Kind::Prevent if self.may_prevent => {
                return Some(Effect::Prevent(self.check_some(node.expr(), &Type::Text)));
            }
            Kind::Proceed if self.may_proceed => return Some(Effect::Proceed),
            Kind::Prevent => {
                ("`prevent` works only in a `before` block", "by any other time, the action cannot be stopped")
            }
            _ => ("`proceed` works only in the `do` of an `override`", "only there is there another `do` to go on to"),
        };
        self.report.refuse(Code::Misplaced, &node.head()?, message, help)
    }

    fn end(&mut self, node: &Node) -> Option<Effect> {
        let name = self.check_some(node.expr(), &Type::Text);
        let known =
            |name: &Expr| if let Expr::Constant(Constant::Text(name)) = name { Some(name.clone()) } else { None };
        self.names.usage.borrow_mut().endings.extend(name.as_ref().map(known));
        Some(Effect::End(name))
    }

    fn promise(&mut self, node: &Node) -> Option<Effect> {
        self.standard_only(node, "promises");
        let terms = self.check_some(node.expr(), &Type::Sentence);
        let to = self.check_some(node.clause("to"), &Type::Actor);
        let within = self.check_some(node.clause("within"), &Type::Number);
        Some(Effect::Promise { terms: terms?, to: to?, within })
    }

    fn have(&mut self, node: &Node) -> Option<Effect> {
        let actor = self.check_some(node.expr(), &Type::Actor);
        let token = node.name()?;
        let verb = self.plannable(&token).or_else(|| self.skim(node))?;
        self.note_deed(verb);
        let sockets = &self.names.verbs[verb.index()].sockets;
        let (arguments, mut words) = (self.match_arguments(node, &token, sockets)?, Vec::new());
        // Its words may hold a lie, which `me` invents.
        let (givens, needs) = (self.givens, std::mem::take(&mut self.needs));
        self.givens = givens | Givens::INVENT;
        for (position, word) in arguments.into_iter().enumerate() {
            let word = word.or_else(|| self.missing_argument(&token, sockets, position));
            words.push(word.zip(sockets[position].ty.as_ref()).and_then(|(word, ty)| self.check(&word, ty)));
        }
        let invents = self.needs.has(Givens::INVENT);
        (self.givens, self.needs) = (givens, needs | self.needs.without(Givens::INVENT));
        if invents && !givens.has(Givens::ME) {
            let message = format!("a lie is invented by `me`, and there is none in {}", self.place);
            return self.report.refuse(Code::NotAvailable, node, message, "put this in a role of the liar's");
        } else if invents {
            self.needs = self.needs | Givens::ME;
        }
        let does = dramaturg_world::Does { subject: Some(actor?), negated: false, verb, words };
        Some(Effect::Have(Expr::Sentence(Box::new(does))))
    }
}
