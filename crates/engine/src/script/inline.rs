//! Rewrites that make an expression simpler before it is translated.

use dramaturg_world::{Constant, Expr, Given, Local, Op, Part, QueryKind, VerbId};

use super::{Builder, analysis};

/// The most nodes in a function that is copied into its callers.
pub(super) const LARGEST_INLINED: usize = 64;

/// The most nodes in an argument that is moved to where its parameter is read.
const LARGEST_MOVED: usize = 8;

/// Each argument of an inlined call may be a level deeper than the last, which the stack must bear.
fn nests_deeply(arguments: &[Expr]) -> bool {
    arguments.iter().skip(2).any(|argument| analysis::size(argument) > LARGEST_INLINED)
}

impl Builder<'_> {
    /// Inlines small functions, and uses what is known about the event's verb.
    pub(super) fn simplify(&mut self, expr: &mut Expr) {
        expr.for_each_child_mut(&mut |child| self.simplify(child));
        if let Expr::Local(local) = expr
            && let Some(constant) = self.known_value(*local)
        {
            *expr = constant;
        } else if let Expr::Call(id, arguments) = expr
            && let Some((parameters, body)) = &self.routines.functions[id.index()].inline
            && !nests_deeply(arguments)
            && self.routines.afford(analysis::size(body))
        {
            *expr = self.inline(parameters, body, std::mem::take(arguments));
        } else if let Some(guarded) = as_guard(expr) {
            *expr = guarded;
        } else {
            self.specialise(expr);
        }
    }

    pub(super) fn known_value(&self, local: Local) -> Option<Expr> {
        self.known.iter().find(|(parameter, _)| *parameter == local).map(|(_, constant)| constant.clone())
    }

    fn inline(&mut self, parameters: &[Local], body: &Expr, arguments: Vec<Expr>) -> Expr {
        let mut substitutes = Vec::new();
        let mut lets = Vec::new();
        for (&parameter, argument) in parameters.iter().zip(arguments) {
            let is_movable = || {
                analysis::size(&argument) <= LARGEST_MOVED
                    && !self.draws(&argument)
                    && analysis::uses(body, parameter) <= 1
            };
            // `event.subject` can have a value where `event` has none, so the one must not turn into the other.
            let may_be_absent = argument == Expr::Given(Given::Event) && (self.verb.is_none() || self.describes);
            if !may_be_absent && (analysis::is_atom(&argument) || is_movable()) {
                substitutes.push((parameter, argument));
            } else {
                let local = self.fresh_local();
                substitutes.push((parameter, Expr::Local(local)));
                lets.push((local, argument));
            }
        }
        let mut body = body.clone();
        self.substitute(&mut body, &mut substitutes);
        lets.into_iter().rev().fold(body, |body, (local, value)| Expr::Let(local, Box::new([value, body])))
    }

    /// Replaces locals, and renames those that the expression binds, so that none is captured.
    pub(super) fn substitute(&mut self, expr: &mut Expr, substitutes: &mut Vec<(Local, Expr)>) {
        let outer = substitutes.len();
        let rename = |builder: &mut Self, local: &mut Local, substitutes: &mut Vec<_>| {
            let fresh = builder.fresh_local();
            substitutes.push((std::mem::replace(local, fresh), Expr::Local(fresh)));
        };
        match expr {
            Expr::Local(local) => {
                if let Some((_, substitute)) = substitutes.iter().rev().find(|(old, _)| old == local) {
                    *expr = substitute.clone();
                }
            }
            Expr::Let(local, parts) => {
                self.substitute(&mut parts[0], substitutes);
                rename(self, local, substitutes);
                self.substitute(&mut parts[1], substitutes);
            }
            Expr::Query(query) => {
                self.substitute(&mut query.from, substitutes);
                rename(self, &mut query.local, substitutes);
                query.filter.iter_mut().chain(&mut query.score).for_each(|part| self.substitute(part, substitutes));
            }
            _ => {
                expr.for_each_child_mut(&mut |child| self.substitute(child, substitutes));
                self.specialise(expr);
            }
        }
        substitutes.truncate(outer);
    }

    /// Turns a part of `event` or `plan` into the register that holds it.
    fn specialise(&self, expr: &mut Expr) {
        let Expr::Apply(op, operands) = expr else { return };
        let (part, of_event) = match (op, &operands[..]) {
            (Op::OfEvent(part), [Expr::Given(Given::Event)]) => (*part, true),
            (Op::OfSentence(part), [Expr::Given(Given::Plan)]) => (*part, false),
            _ => return,
        };
        let Some(verb) = (if of_event { self.verb } else { self.planned_verb }) else { return };
        let declared = self.layout.verb(verb);
        let position = match part {
            Part::Verb => return *expr = Expr::Constant(Constant::Verb(VerbId(verb as u32))),
            Part::Subject => return *expr = Expr::Given(if of_event { Given::Subject } else { Given::Me }),
            Part::Object => declared.actor_socket(0),
            Part::Indirect => declared.actor_socket(1),
            Part::Socket(name) => self.layout.shape(verb).position_of(name),
        };
        *expr = match position {
            Some(at) if of_event => Expr::Word(at as u8),
            Some(at) => Expr::Chosen(at as u8),
            None => Expr::Constant(Constant::None),
        };
    }
}

/// `first x in [VALUE] where TEST`, which is the value if it passes, without the loop.
fn as_guard(expr: &Expr) -> Option<Expr> {
    let Expr::Query(query) = expr else { return None };
    let (QueryKind::First, Expr::Apply(Op::List(_), members)) = (query.kind, &query.from) else { return None };
    let ([value], test, member) = (&members[..], query.filter.clone()?, Expr::Local(query.local)) else { return None };
    let test = Expr::And(vec![Expr::Exists(Box::new(member.clone())), test]);
    let guarded = Expr::If(Box::new([test, member, Expr::Constant(Constant::None)]));
    Some(Expr::Let(query.local, Box::new([value.clone(), guarded])))
}
