//! Comparing a story's state with an earlier one of the same minute.

use dramaturg_world::{Entity, Lens, Place, Property, Quality, RelationId, TraitId, Type, VariableId};

use super::Probe;
use crate::raw::{NONE, Raw, for_each_difference};
use crate::state::{Aspect, Grid, State};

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
        let alarms = &self.state.alarms;
        let times = alarms.times.iter().map(|(&(minute, _), &owner)| (owner, Alarm::Minute(minute)));
        times.chain(alarms.meetings.iter().map(|each| (each.owner, Alarm::Meeting(each.sought))))
    }

    /// Every place whose stored value differs from the snapshot's, with its operands for [`read`](Self::read).
    pub fn places_written_since(&self, Snapshot(old): &Snapshot) -> Places {
        let (new, mut places) = (&*self.state, Vec::new());
        for_each_difference(&old.variables, &new.variables, |at, _, _| {
            places.push((Place::Variable(VariableId(at as u32)), Vec::new()));
        });
        add_qualities(old, new, &mut places);
        add_properties(old, new, &mut places);
        for (at, ty) in [Type::Actor, Type::Prop, Type::Stage].into_iter().enumerate() {
            add_cells(&old.cast.acquaintance[at], &new.cast.acquaintance[at], Place::Knows(ty), None, &mut places);
        }
        for (&(actor, event), hearing) in &new.knowledge.hearings {
            if old.knowledge.hearings.get(&(actor, event)).is_none_or(|was| was.belief != hearing.belief) {
                places.push((Place::Belief, vec![actor, event]));
            }
        }
        places.extend((old.ended != new.ended).then_some((Place::Ended, Vec::new())));
        places
    }
}

fn add_cells(old: &Grid, new: &Grid, place: Place, key: Option<Raw>, places: &mut Places) {
    new.for_each_change(old, |row, column, _, _| {
        places.push((place.clone(), [row, column].into_iter().chain(key).collect()));
    });
}

fn add_qualities(old: &State, new: &State, places: &mut Places) {
    for (id, layout) in (0..).map(TraitId).zip(&new.layout.traits) {
        let place = |lens| Place::Quality(lens, Quality::Trait(id));
        for key in 0..layout.keys {
            let differs = |&owner: &Raw| {
                let aspect = Aspect::Trait { id, owner, key };
                old.truth(aspect) != new.truth(aspect)
            };
            places.extend((0..layout.owners).filter(differs).map(|owner| (place(Lens::Truth), vec![owner, key])));
            for lens in [Lens::Perceived, Lens::Confidence].into_iter().filter(|_| layout.has_views) {
                let [old, new] = [old, new].map(|state| &state.qualities.grids(lens)[layout.grid(key)]);
                add_cells(old, new, place(lens), Some(key), places);
            }
        }
    }
    for (id, (old, new)) in (0..).map(RelationId).zip(old.qualities.relations.iter().zip(&new.qualities.relations)) {
        add_cells(old, new, Place::Quality(Lens::Truth, Quality::Relation(id)), None, places);
    }
    for (key @ &(lens, eyes, aspect), value) in &new.qualities.views {
        if old.qualities.views.get(key) != Some(value) {
            let (quality, rest) = match aspect {
                Aspect::Trait { id, owner, key } => (Quality::Trait(id), [owner, key]),
                Aspect::Relation { id, owner, other } => (Quality::Relation(id), [owner, other]),
            };
            let operands = eyes.into_iter().filter(|&eye| eye != NONE).chain(rest);
            places.push((Place::Quality(lens, quality), operands.collect()));
        }
    }
}

fn add_properties(old: &State, new: &State, places: &mut Places) {
    let cast = &new.cast;
    let tables = [
        (ACTOR_PROPERTIES, cast.actors.len()),
        (PROP_PROPERTIES, cast.props.len()),
        (STAGE_PROPERTIES, cast.stages.len()),
    ];
    for (properties, owners) in tables {
        for owner in 0..owners as Raw {
            let changed = properties.iter().filter(|&&each| old.property(each, owner) != new.property(each, owner));
            places.extend(changed.map(|&each| (Place::Property(each), vec![owner])));
        }
    }
}
