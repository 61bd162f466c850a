//! Comparing a story's state with an earlier one of the same minute.

use dramaturg_world::{Entity, Lens, Place, Property, Quality, RelationId, Type, VariableId};

use super::Probe;
use crate::facts::Aspect;
use crate::raw::{NONE, Raw, index_of};
use crate::script::State;

const ACTOR_PROPERTIES: &[Property] = {
    use Property::*;
    &[ActorLocation, Active, Unconscious, DontMoveMe, SpyingOn, TargetStage, OccupiedUntil]
};
const PROP_PROPERTIES: &[Property] =
    &[Property::PropLocation, Property::Owner, Property::Carried, Property::Visible, Property::InPlay];
const STAGE_PROPERTIES: &[Property] = &[Property::DoorOpen, Property::Capacity, Property::X, Property::Y];

/// A story's state as it once was.
pub struct Snapshot(State);

/// What an alarm is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    Minute(u32),
    Meeting(Entity),
}

type Places = Vec<(Place, Vec<Raw>)>;

impl<'a> Probe<'a> {
    pub fn snapshot(&self) -> Snapshot {
        Snapshot(self.state.clone())
    }

    /// Looks into a snapshot of this story.
    pub fn earlier<'s>(&self, snapshot: &'s mut Snapshot) -> Probe<'s>
    where
        'a: 's,
    {
        Probe::new(self.program, &mut snapshot.0)
    }

    /// The alarms that are set and have not fired, with their owners.
    pub fn alarms(&self) -> impl Iterator<Item = (Raw, Alarm)> {
        let alarms = &self.state.facts.alarms;
        let times = alarms.times.iter().map(|(&(minute, _), &owner)| (owner, Alarm::Minute(minute)));
        times.chain(alarms.meetings.iter().map(|each| (each.owner, Alarm::Meeting(each.sought))))
    }

    /// Every place whose stored value differs from the snapshot's, with its operands for [`read`](Self::read).
    /// The snapshot lacks the places of whatever has been spawned since.
    pub fn places_written_since(&self, Snapshot(old): &Snapshot) -> Places {
        let (old, new, mut places) = (&old.facts, &self.state.facts, Vec::new());
        new.variables.for_each_difference(&old.variables, |at| {
            places.push((Place::Variable(VariableId(at as u32)), Vec::new()));
        });
        new.for_each_changed_quality(old, |lens, eyes, aspect| {
            let (quality, rest) = match aspect {
                Aspect::Trait { id, owner, key } => (Quality::Trait(id), [owner, key]),
                Aspect::Relation { id, owner, other } => (Quality::Relation(id), [owner, other]),
            };
            let is_newcomer = |actor: Raw| actor >= old.cast.actors.len() as Raw;
            let is_new = match aspect {
                Aspect::Trait { id, owner, .. } => owner >= old.owners(&old.layout.traits[id.index()]),
                Aspect::Relation { id, owner, other } => {
                    is_newcomer(owner) || (id != RelationId::UNWELCOMING_HOMEY && is_newcomer(other))
                }
            };
            if lens != Lens::Truth || is_new || old.truth(aspect) != new.truth(aspect) {
                let operands = eyes.into_iter().filter(|&eye| eye != NONE).chain(rest);
                places.push((Place::Quality(lens, quality), operands.collect()));
            }
        });
        let mut compare = |properties: &[Property], owner: usize| {
            let changed =
                properties.iter().filter(|&&each| old.property(each, owner as Raw) != new.property(each, owner as Raw));
            places.extend(changed.map(|&each| (Place::Property(each), vec![owner as Raw])));
        };
        new.cast.actors.for_each_difference(&old.cast.actors, |actor| compare(ACTOR_PROPERTIES, actor));
        new.cast.props.for_each_difference(&old.cast.props, |prop| compare(PROP_PROPERTIES, prop));
        new.cast.stages.for_each_difference(&old.cast.stages, |stage| compare(STAGE_PROPERTIES, stage));
        new.cast.for_each_change_of_awareness(&old.cast, |actor, entity| {
            let ty = match entity {
                Entity::Actor(_) => Type::Actor,
                Entity::Prop(_) => Type::Prop,
                Entity::Stage(_) => Type::Stage,
            };
            places.push((Place::Knows(ty), vec![actor, index_of(entity)]));
        });
        let hearings = new.knowledge.hearings.entries();
        hearings.for_each_difference(old.knowledge.hearings.entries(), |at| {
            let (actor, event) = hearings[at].0;
            places.push((Place::Belief, vec![actor, event]));
        });
        places.extend((old.ended != new.ended).then_some((Place::Ended, Vec::new())));
        places
    }
}
