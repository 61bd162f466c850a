//! The commonest tests in queries, such as `e.verb == insult` and `a.location == here`, as one closure each.

use dramaturg_world::{Expr, Op, Part, Place, Property};

use super::{Builder, Get, Leaf, Operand, code, need, specialised};
use crate::raw::{NONE, Raw};
use crate::script::State;

impl Builder<'_> {
    /// `part == value` or `!=`, if `part` is a simple part of something named.
    pub(super) fn part_is<const EQUAL: bool>(&mut self, part: &Expr, value: &Expr) -> Option<Operand> {
        let Expr::Apply(op, of) = part else { return None };
        let [owner @ Expr::Local(_)] = &of[..] else { return None };
        // The part is read first, whichever side it is on.
        if self.draws(value) {
            return None;
        }
        if let &Op::OfEvent(Part::Socket(name)) = op {
            let sides = (self.expr(owner).into_leaf().ok()?, self.expr(value));
            return Some(compare::<EQUAL>(sides, move |state, at| {
                state.facts.word_of(state.facts.history.event(at)?, name)
            }));
        }
        let build = match op {
            Op::OfEvent(Part::Verb) => {
                |sides| compare::<EQUAL>(sides, |state, at| Some(state.facts.history.event(at)?.verb))
            }
            Op::OfEvent(Part::Subject) => {
                |sides| compare::<EQUAL>(sides, |state, at| Some(state.facts.history.event(at)?.subject))
            }
            Op::OfEvent(Part::Object) => {
                |sides| compare::<EQUAL>(sides, |state, at| Some(state.facts.history.event(at)?.object))
            }
            Op::Read(Place::Property(Property::ActorLocation)) => {
                |sides| compare::<EQUAL>(sides, |state, at| state.facts.cast.property(Property::ActorLocation, at))
            }
            Op::Read(Place::Property(Property::PropLocation)) => {
                |sides| compare::<EQUAL>(sides, |state, at| state.facts.cast.property(Property::PropLocation, at))
            }
            Op::Read(Place::Property(Property::Owner)) => {
                |sides| compare::<EQUAL>(sides, |state, at| state.facts.cast.property(Property::Owner, at))
            }
            _ => return None,
        };
        let owner = self.expr(owner).into_leaf().ok()?;
        Some(build((owner, self.expr(value))))
    }
}

fn compare<const EQUAL: bool>(
    (owner, value): (Leaf, Operand),
    read: impl Fn(&State, Raw) -> Option<Raw> + Send + Sync + 'static,
) -> Operand {
    specialised!([value] code(move |state| match read(state, owner.get(state)) {
        None | Some(NONE) => NONE,
        Some(part) => Raw::from((part == need!(value, state)) == EQUAL),
    }))
}
