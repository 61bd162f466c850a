//! Tells whether an imagined step has brought about anything that no cheaper one has.
//!
//! Going on only from such steps keeps a search in proportion to the number of facts that her means can
//! change, where trying every order of deeds would grow without bound. It is the width-based pruning of
//! Lipovetzky and Geffner.

use dramaturg_world::{Lens, Type};

use crate::collections::Map;
use crate::facts::{Aspect, Facts};
use crate::raw::{NONE, Raw, index_of, number, wide};

/// Grades between 0 and 1, within which a bnumber counts as the same.
const GRADES: f64 = 5.0;

/// One fact with its value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Fact {
    Quality(Lens, [Raw; 2], Aspect, Raw),
    Variable(usize, Raw),
    Prop(usize, [Raw; 2], [bool; 3]),
    Actor(usize, Raw, [bool; 3]),
    Door(usize, bool),
    /// An actor, and the subject and verb of what he has been told.
    Heard(Raw, Raw, Raw),
    Knows(Raw, Raw),
    Sighting(Raw, Raw),
    Promises(u64),
    Ended,
    /// So many parts of the goal hold.
    Progress,
    /// A subject, a verb and a direct object.
    Deed(Raw, Raw, Raw),
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Novelty {
    Nothing,
    /// It has only added a new deed to history, or changed what has been changed before.
    Slight,
    New,
}

/// For each fact, with the parts of the goal that held: the least cost at which it has been brought about.
#[derive(Clone, Default)]
pub(super) struct Seen(Map<(u32, Fact), f32>);

impl Seen {
    fn add(&mut self, goals: u32, fact: Fact, cost: f32) -> bool {
        let least = self.0.entry((goals, fact)).or_insert(f32::INFINITY);
        let is_cheaper = cost < *least;
        *least = least.min(cost);
        is_cheaper
    }

    /// `goals` has a bit for each part of the goal that holds after the step.
    pub(super) fn judge(&mut self, before: &Facts, after: &Facts, me: Raw, goals: u32, cost: f32) -> Novelty {
        let (mut is_new, mut has_changed) = (self.add(goals, Fact::Progress, cost), false);
        for_each_change(before, after, me, |fact| {
            is_new |= self.add(goals, fact, cost);
            has_changed = true;
        });
        for event in after.history.pages.iter_from(before.history.pages.len()) {
            has_changed |= self.add(goals, Fact::Deed(event.subject, event.verb, event.object), cost);
        }
        match (is_new, has_changed) {
            (true, _) => Novelty::New,
            (_, true) => Novelty::Slight,
            _ => Novelty::Nothing,
        }
    }

    /// Notes which parts of the goal hold at the start.
    pub(super) fn start(&mut self, goals: u32) {
        self.add(goals, Fact::Progress, 0.0);
    }
}

fn graded(ty: &Type, value: Raw) -> Raw {
    if *ty == Type::BNumber { number(libm::round(wide(value) * GRADES) + 0.0) } else { value }
}

fn for_each_change(before: &Facts, after: &Facts, me: Raw, mut visit: impl FnMut(Fact)) {
    after.for_each_changed_quality(before, |lens, eyes, aspect| {
        let ty = if lens == Lens::Confidence { &Type::BNumber } else { after.type_of(aspect) };
        visit(Fact::Quality(lens, eyes, aspect, graded(ty, after.as_written(lens, eyes, aspect).0)));
    });
    after.variables.for_each_difference(&before.variables, |at| {
        visit(Fact::Variable(at, graded(&after.world().variables[at].ty, after.variables[at])));
    });
    // Where she is, with all that she carries, is no achievement: she can go anywhere from any step.
    let (cast, old) = (&after.cast, &before.cast);
    let prop = |prop: crate::facts::PropState| {
        ([prop.owner, if prop.carried { NONE } else { prop.location }], [prop.carried, prop.visible, prop.in_play])
    };
    cast.props.for_each_difference(&old.props, |at| {
        if let (place, flags) = prop(cast.props[at])
            && prop(old.props[at]) != (place, flags)
        {
            visit(Fact::Prop(at, place, flags));
        }
    });
    cast.actors.for_each_difference(&old.actors, |at| {
        let [now, then] = [cast.actors[at], old.actors[at]].map(|actor| {
            (if at as Raw == me { NONE } else { actor.location }, [actor.active, actor.unconscious, actor.is_spy()])
        });
        if now != then {
            visit(Fact::Actor(at, now.0, now.1));
        }
    });
    cast.stages.for_each_difference(&old.stages, |at| visit(Fact::Door(at, cast.stages[at].door_open)));
    cast.for_each_change_of_awareness(old, |actor, entity| visit(Fact::Knows(actor, index_of(entity))));
    after.drama.sightings.for_each_change(&before.drama.sightings, |actor, prop, _, _| {
        if !after.last_known(actor, prop).agrees_with(after.true_sighting(prop)) {
            visit(Fact::Sighting(actor, prop));
        }
    });
    for &((actor, event), hearing) in after.knowledge.hearings.entries().iter_from(before.knowledge.hearings.len()) {
        if let Some(record) = after.history.event(event).filter(|_| hearing.source != NONE && hearing.belief >= 0.0) {
            visit(Fact::Heard(actor, record.subject, record.verb));
        }
    }
    if after.promises.made != before.promises.made {
        visit(Fact::Promises(after.promises.made));
    }
    if after.ended != before.ended {
        visit(Fact::Ended);
    }
}
