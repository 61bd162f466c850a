//! Following a `none` back to where it arose.

use dramaturg_engine::tooling::{NONE, TRUE};
use dramaturg_world::{Arithmetic, Detail, Expr, Given, Op, Part, Place, Query, QueryKind};

use super::{DEPTH, InputFinder, Names};
use crate::paths::path_of;

impl<'w: 'a, 'a> InputFinder<'_, 'w, 'a> {
    /// Nothing if the expression has a value, or if that cannot be told.
    pub(super) fn blame(&mut self, expr: &'a Expr, names: &Names, depth: u32) -> Option<String> {
        self.effort = self.effort.checked_sub(1).filter(|_| depth < DEPTH)?;
        if self.value(expr, names).is_some_and(|value| value != NONE) {
            return None;
        }
        let mut parts = Vec::new();
        match expr {
            Expr::If(branches) => parts.push(&branches[if self.value(&branches[0], names)? == TRUE { 1 } else { 2 }]),
            Expr::Otherwise(pair) => parts.push(&pair[1]),
            Expr::Query(query) => parts.push(&query.from),
            Expr::Let(_, pair) => parts.push(&pair[0]),
            Expr::Exists(_) | Expr::Text(_) => return None,
            _ => expr.for_each_child(&mut |child| parts.push(child)),
        }
        let inner = parts.into_iter().find_map(|part| self.blame(part, names, depth + 1));
        // With a random draw in it, a part that is `none` can be blamed, but not the whole.
        if inner.is_some() || self.value(expr, names).is_none() {
            return inner;
        }
        Some(match expr {
            Expr::Call(id, arguments) => {
                let (function, names) = (&self.world.functions[id.index()], self.parameters(*id, arguments, names));
                match self.blame(&function.body, &names, depth + 1) {
                    Some(inner) => format!("{inner}, in `{}`", function.name.id),
                    None => format!("`{}` gave it", function.name.id),
                }
            }
            Expr::Local(local) => {
                self.blame(self.definition(*local).filter(|_| names.0.is_empty())?, names, depth + 1)?
            }
            Expr::Query(query) => format!("a `{}` query found nothing", query_word(query)),
            Expr::Given(Given::Object) | Expr::Apply(Op::OfEvent(Part::Object), _) => {
                "the event has no `object`".to_owned()
            }
            Expr::Given(Given::Indirect) | Expr::Apply(Op::OfEvent(Part::Indirect), _) => {
                "the event has no `indirect`".to_owned()
            }
            Expr::Word(_) => "one of the event's words is `none`".to_owned(),
            Expr::Apply(op, operands) => self.blame_operation(op, operands, names)?,
            _ => return None,
        })
    }

    /// For an operation all of whose operands have values.
    fn blame_operation(&mut self, op: &Op, operands: &[Expr], names: &Names) -> Option<String> {
        let fault = match op {
            Op::Read(Place::Belief) => "a `belief` was read of an event that the actor does not know",
            Op::Read(place) => {
                let values: Option<Vec<_>> =
                    operands.iter().map(|operand| self.value(operand, names).filter(|&value| value != NONE)).collect();
                return Some(format!("{} has no value", path_of(self.probe, place, &values?)?));
            }
            Op::OfEvent(Part::Socket(name)) | Op::OfSentence(Part::Socket(name)) => {
                return Some(format!(
                    "`.{}` was read of something without that word",
                    self.world.socket_names[name.index()].0
                ));
            }
            Op::Plain(Arithmetic::Divide) | Op::Bounded(Arithmetic::Divide) | Op::Remainder => "a division by zero",
            Op::Plain(_) | Op::Power => "a result was too large, or not a number",
            Op::Detail(Detail::Cause) => "the event has no `cause`",
            Op::Detail(Detail::Page) => "the event has no `page`",
            Op::Detail(Detail::Inventor) => "the event has no `inventor`",
            Op::Source => "the actor has no `source` for the event",
            Op::Exit => "there is no `exit` that way",
            Op::ThingAsActor => "a prop was used as an actor",
            Op::ThingAsProp => "an actor was used as a prop",
            Op::Invent => "`invent` was given a sentence that is incomplete or negated",
            _ => return None,
        };
        Some(fault.to_owned())
    }
}

fn query_word(query: &Query) -> &'static str {
    match query.kind {
        QueryKind::Best => "best",
        QueryKind::Last => "last",
        _ => "first",
    }
}
