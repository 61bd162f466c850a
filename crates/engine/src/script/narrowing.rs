//! Finds the tests of a query over events that an index can answer: those that name a verb, a
//! tag, an importance, a subject, a direct object, a stage, a sentence or an earliest minute.

use std::sync::{Arc, MutexGuard, PoisonError};

use dramaturg_world::{Arithmetic, Constant, Detail, Expr, Given, Local, Op, Order, Part, SocketNameId};

use super::arithmetic::in_order;
use super::event_query::EventQuery;
use super::{Builder, Operand, Routines, analysis};
use crate::collections::BitSet;
use crate::indexes::{Search, VerbSet};
use crate::raw::{Raw, ToRaw};

/// Recognises the parts of a query's event in its tests.
#[derive(Clone, Copy)]
struct Candidate(Local);

impl Candidate {
    /// The operation, if the expression applies one to the event and nothing else.
    fn operation(self, expr: &Expr) -> Option<&Op> {
        match expr {
            Expr::Apply(op, of) if matches!(of[..], [Expr::Local(local)] if local == self.0) => Some(op),
            _ => None,
        }
    }

    fn is(self, expr: &Expr, op: &Op) -> bool {
        self.operation(expr) == Some(op)
    }

    fn is_absent_from(self, expr: &Expr) -> bool {
        !analysis::reads(expr, &|local| local == self.0)
    }

    /// For `e.PART == VALUE`, either way round.
    fn equation(self, test: &Expr) -> Option<(Part, &Expr)> {
        let Expr::Apply(Op::Equal(_), sides) = test else { return None };
        [(0, 1), (1, 0)].into_iter().find_map(|(part, value)| match self.operation(sides.get(part)?)? {
            Op::OfEvent(part) => Some((*part, sides.get(value).filter(|value| self.is_absent_from(value))?)),
            _ => None,
        })
    }

    fn is_age(self, expr: &Expr) -> bool {
        matches!(expr, Expr::Apply(Op::Plain(Arithmetic::Subtract), sides)
            if matches!(&sides[..], [Expr::Given(Given::Now), minute] if self.is(minute, &Op::Detail(Detail::Minute))))
    }
}

impl Routines {
    /// What the world's queries ask of the history book, other than for one verb.
    pub(crate) fn searches(&self) -> MutexGuard<'_, Vec<Search>> {
        self.searches.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Builder<'_> {
    /// Like [`Self::narrow`], with nothing but the search's key.
    pub(super) fn narrow_by_key(
        &mut self,
        search: &mut EventQuery,
        local: Local,
        test: &Expr,
        tests: &[&Expr],
    ) -> bool {
        let event = Candidate(local);
        let Some((part, value)) = event.equation(test) else { return false };
        let term = match part {
            Part::Verb => &mut search.verb,
            Part::Subject => &mut search.subject,
            Part::Object => &mut search.object,
            Part::Socket(name) if self.names_the_object(event, name, tests) => &mut search.object,
            Part::Socket(_) | Part::Indirect => return false,
        };
        self.fill(term, value)
    }

    /// Narrows a search by one of its query's `tests`. Gives whether that makes the test needless.
    pub(super) fn narrow(&mut self, search: &mut EventQuery, local: Local, test: &Expr, tests: &[&Expr]) -> bool {
        let event = Candidate(local);
        if event.equation(test).is_some() {
            return self.narrow_by_key(search, local, test, tests);
        }
        if let Some(verbs) = self.verbs_allowed(event, test).filter(|_| search.verbs.is_none()) {
            search.verbs = Some(self.verb_set(verbs.into_iter().collect()));
            return true;
        }
        let Expr::Apply(op, sides) = test else { return false };
        let (low, high) = match (op, &sides[..]) {
            (Op::Equal(_), [one, other]) => {
                let is_stage = |&(part, value): &(&Expr, &Expr)| {
                    event.is(part, &Op::Detail(Detail::Stage)) && event.is_absent_from(value)
                };
                let stage = [(one, other), (other, one)].into_iter().find(is_stage);
                return stage.is_some_and(|(_, value)| self.fill(&mut search.stage, value));
            }
            (Op::Matches | Op::Keeps | Op::Breaks, [said, pattern]) => {
                if event.is(said, &Op::SentenceOf) && event.is_absent_from(pattern) {
                    self.fill(&mut search.pattern, pattern);
                }
                return false;
            }
            (Op::Compare(Order::Less | Order::AtMost, _), [low, high]) => (low, high),
            (Op::Compare(Order::Greater | Order::AtLeast, _), [high, low]) => (low, high),
            _ => return false,
        };
        if event.is(high, &Op::Detail(Detail::Minute)) && event.is_absent_from(low) {
            let is_strict = matches!(op, Op::Compare(Order::Less | Order::Greater, _));
            return self.fill(if is_strict { &mut search.after } else { &mut search.since }, low);
        } else if event.is_age(low) && event.is_absent_from(high) {
            self.fill(&mut search.greatest_age, high);
        }
        false
    }

    /// Whether a test names the verbs, the subject, the direct object or the sentence of the events.
    pub(super) fn narrows(&self, local: Local, test: &Expr) -> bool {
        let event = Candidate(local);
        let is_pattern = matches!(test, Expr::Apply(Op::Matches | Op::Keeps | Op::Breaks, sides)
            if sides.first().is_some_and(|said| event.is(said, &Op::SentenceOf)));
        is_pattern
            || matches!(event.equation(test), Some((Part::Verb | Part::Subject | Part::Object, _)))
            || self.verbs_allowed(event, test).is_some()
    }

    fn verb_set(&self, verbs: BitSet) -> VerbSet {
        let verbs = Arc::new(verbs);
        let mut known = self.routines.verb_sets.lock().unwrap_or_else(PoisonError::into_inner);
        VerbSet { number: 1 + known.insert_full(verbs.clone()).0, verbs }
    }

    fn fill(&mut self, term: &mut Option<Operand>, value: &Expr) -> bool {
        let is_free = term.is_none();
        if is_free {
            *term = Some(self.expr(value));
        }
        is_free
    }

    /// Whether the tests fix the verb, and this socket is its direct object.
    fn names_the_object(&self, event: Candidate, name: SocketNameId, tests: &[&Expr]) -> bool {
        let mut verbs = tests.iter().filter_map(|test| self.verbs_allowed(event, test));
        verbs.any(|verbs| verbs.iter().all(|&verb| self.layout.shape(verb).is_object(name)))
    }

    /// The verbs for which a test is true, if it looks at nothing else.
    fn verbs_allowed(&self, event: Candidate, test: &Expr) -> Option<Vec<Raw>> {
        let constant = |expr: &Expr| match expr {
            Expr::Constant(Constant::Verb(verb)) => Some(verb.raw()),
            _ => None,
        };
        match test {
            Expr::Or(tests) => {
                let each: Option<Vec<_>> = tests.iter().map(|test| self.verbs_allowed(event, test)).collect();
                Some(each?.concat())
            }
            Expr::Apply(Op::Compare(order, _), sides) => {
                let [Expr::Apply(Op::Importance, of), Expr::Constant(Constant::BNumber(level))] = &sides[..] else {
                    return None;
                };
                let verbs = (0..).zip(&self.layout.world.verbs);
                let passing = verbs.filter(|(_, verb)| in_order(*order, verb.importance, *level)).map(|(id, _)| id);
                event.is(of.first()?, &Op::OfEvent(Part::Verb)).then(|| passing.collect())
            }
            Expr::Apply(op, of) if of.first().is_some_and(|verb| event.is(verb, &Op::OfEvent(Part::Verb))) => {
                match (op, &of[1..]) {
                    (Op::HasTag(tag), _) => {
                        let verbs = (0..).zip(&self.layout.world.verbs);
                        Some(verbs.filter(|(_, verb)| verb.tags.contains(tag)).map(|(id, _)| id).collect())
                    }
                    (Op::Equal(_), [verb]) => Some(vec![constant(verb)?]),
                    (Op::In(_), [Expr::Apply(Op::List(_), verbs)]) => verbs.iter().map(constant).collect(),
                    (Op::In(_), [Expr::Constant(Constant::List(_, verbs))]) => {
                        verbs.iter().map(|verb| constant(&Expr::Constant(verb.clone()))).collect()
                    }
                    _ => None,
                }
            }
            _ => None,
        }
    }
}
