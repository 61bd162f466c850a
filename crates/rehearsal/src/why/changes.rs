//! What has changed since a snapshot, spelled as an author would.

use std::collections::BTreeSet;

use dramaturg_engine::tooling::{Alarm, NONE, Probe, Raw, Snapshot, ToRaw, wide};
use dramaturg_world::{Entity, Place, Quality, Type};

use super::Change;
use super::events::{name, predicate};
use crate::inputs::shown;
use crate::paths::spelled;
use crate::prose::decimal;

/// Every newcomer, and every value, promise and alarm that differs.
pub(super) fn since(snapshot: &mut Snapshot, new: &Probe) -> Vec<Change> {
    let places = new.places_written_since(snapshot);
    let old = &new.earlier(snapshot);
    let values = places.iter().filter_map(|(place, operands)| value(old, new, place, operands));
    let (promises, alarms) = (comings_and_goings(old, new, promises), comings_and_goings(old, new, alarms));
    newcomers(old, new).chain(values).chain(promises).chain(alarms).collect()
}

/// Likewise, with the plans that a `have` gave or a `cancel` took away.
pub(super) fn by_script(snapshot: &mut Snapshot, new: &Probe) -> Vec<Change> {
    let mut changes = since(snapshot, new);
    let old = &new.earlier(snapshot);
    for actor in new.actors() {
        let serial = |plan: dramaturg_engine::tooling::PlanFacts| plan.serial;
        if !old.plans(actor).map(serial).eq(new.plans(actor).map(serial)) {
            changes.extend(comings_and_goings(old, new, |probe| plans(probe, actor)));
        }
    }
    changes
}

fn newcomers(old: &Probe, new: &Probe) -> impl Iterator<Item = Change> {
    let actors = (old.actors().end..new.actors().end).map(|actor| (Type::Actor, actor));
    actors.chain((old.props().end..new.props().end).map(|prop| (Type::Prop, prop))).filter_map(move |(ty, value)| {
        let after = format!("spawned as \"{}\"", new.plain(&ty, value));
        Some(Change { path: new.identifier(&ty, value)?, before: "none".to_owned(), after })
    })
}

fn value(old: &Probe, new: &Probe, place: &Place, operands: &[Raw]) -> Option<Change> {
    let (ty, after) = (new.type_at(place), new.read(place, operands));
    let before = match place {
        Place::Belief if old.actors().contains(&operands[0]) => old.read(place, operands),
        _ if *place != Place::Belief && spelled(old, place, operands).is_some() => old.read(place, operands),
        // Of all that a newcomer starts with, only his ties are worth listing.
        Place::Belief | Place::Quality(_, Quality::Relation(_)) => NONE,
        _ => return None,
    };
    let mut words = [shown(old, &ty, before), shown(new, &ty, after)];
    if words[0] == words[1] {
        words = match ty {
            _ if before == NONE || before == after => return None,
            // A change too small for three decimals is shown with as many as it takes.
            Type::Number | Type::BNumber => (4..=17)
                .map(|decimals| [before, after].map(|value| decimal(wide(value), decimals)))
                .find(|[before, after]| before != after)?,
            _ => Some([old.plain(&ty, before), new.plain(&ty, after)]).filter(|[before, after]| before != after)?,
        };
    }
    let [before, after] = words;
    Some(Change { path: spelled(new, place, operands)?, before, after })
}

/// Things that are either there or not: whose each is, what it says, and a number that tells alike ones apart.
type Holdings = BTreeSet<(String, String, u64)>;

fn comings_and_goings(old: &Probe, new: &Probe, list: impl Fn(&Probe) -> Holdings) -> Vec<Change> {
    let (old, new, none) = (list(old), list(new), || "none".to_owned());
    let gone = old.difference(&new).cloned().map(|(path, before, _)| Change { path, before, after: none() });
    gone.chain(new.difference(&old).cloned().map(|(path, after, _)| Change { path, before: none(), after })).collect()
}

fn promises(probe: &Probe) -> Holdings {
    let all = probe.promises().map(|promise| {
        let whose = format!("{}'s promise to {}", name(probe, promise.who), name(probe, promise.to));
        (whose, shown(probe, &Type::Sentence, promise.terms), promise.order)
    });
    all.collect()
}

fn alarms(probe: &Probe) -> Holdings {
    let mut all: Vec<_> = probe.alarms().collect();
    all.sort_unstable();
    let alike = all.chunk_by(|one, next| one == next).flat_map(|alike| alike.iter().zip(0..));
    let described = alike.map(|(&(owner, alarm), nth)| {
        let occasion = match alarm {
            Alarm::Minute(minute) => format!("in minute {minute}"),
            Alarm::Meeting(Entity::Actor(id)) => format!("on meeting {}", name(probe, id.raw())),
            Alarm::Meeting(Entity::Prop(id)) => format!("on finding {}", probe.plain(&Type::Prop, id.raw())),
            Alarm::Meeting(Entity::Stage(id)) => format!("on reaching {}", probe.plain(&Type::Stage, id.raw())),
        };
        (format!("{}'s alarm", name(probe, owner)), occasion, nth)
    });
    described.collect()
}

fn plans(probe: &Probe, actor: Raw) -> Holdings {
    let whose = format!("{}'s plan", name(probe, actor));
    probe
        .plans(actor)
        .map(|plan| (whose.clone(), predicate(probe, plan.verb, plan.words), plan.serial.into()))
        .collect()
}
