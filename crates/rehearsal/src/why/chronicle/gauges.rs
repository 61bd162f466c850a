//! The values that a chronicle can follow.

use dramaturg_engine::tooling::{Probe, Raw, readable, some};
use dramaturg_world::{Lens, Place, Quality, RelationId, Rules, Storyworld, TraitId, TraitSort, Type, VariableId};

use super::{Series, SeriesKind};
use crate::why::events::name;

/// Where a story keeps one number, bnumber or bool.
#[derive(Clone)]
pub(super) struct Gauge {
    place: Place,
    operands: Vec<Raw>,
    is_bool: bool,
    /// For a belief in a page, its number, as forgetting changes its position.
    page: Option<u32>,
}

impl Gauge {
    /// An actor has no values before he is spawned.
    pub(super) fn read(&self, probe: &Probe) -> Option<f64> {
        let has_one_actor = matches!(self.place, Place::Belief | Place::Quality(Lens::Truth, Quality::Trait(_)));
        let mut actors = self.operands.iter().take(if has_one_actor { 1 } else { 2 });
        let raw = match self.page {
            _ if !actors.all(|actor| probe.actors().contains(actor)) => return None,
            Some(page) => probe.read(&self.place, &[self.operands[0], probe.page_numbered(page)?]),
            None => probe.read(&self.place, &self.operands),
        };
        some(raw).map(|raw| if self.is_bool { raw as f64 } else { readable(raw) })
    }
}

/// A gauge, and a series that awaits its values.
#[derive(Clone)]
pub(super) struct Track {
    pub(super) gauge: Gauge,
    pub(super) series: Series,
}

impl Track {
    pub(super) fn new(kind: SeriesKind, name: &str, place: Place, operands: Vec<Raw>, probe: &Probe) -> Self {
        let ty = probe.type_at(&place);
        let (name, bounded) = (name.to_owned(), ty == Type::BNumber);
        let series = Series { kind, name, toward: None, tale: None, bounded, steps: Vec::new() };
        let page = (place == Place::Belief).then(|| probe.page_number(operands[1])).flatten();
        Self { gauge: Gauge { place, operands, is_bool: ty == Type::Bool, page }, series }
    }
}

/// Something that each actor holds toward each other one.
pub(super) struct Measure {
    pub(super) name: String,
    place: Place,
    is_bool: bool,
}

impl Measure {
    fn new(name: String, ty: &Type, place: Place) -> Self {
        Self { name, place, is_bool: *ty == Type::Bool }
    }

    pub(super) fn between(&self, from: Raw, to: Raw) -> Gauge {
        Gauge { place: self.place.clone(), operands: vec![from, to], is_bool: self.is_bool, page: None }
    }

    /// Whether it is a relation other than those that every world has.
    pub(super) fn is_declared_relation(&self) -> bool {
        matches!(self.place, Place::Quality(_, Quality::Relation(id)) if id.0 > RelationId::UNWELCOMING_HOMEY.0)
    }
}

fn is_measurable(ty: &Type) -> bool {
    matches!(ty, Type::Number | Type::BNumber | Type::Bool)
}

/// The relations, and then the traits that actors can be wrong about.
pub(super) fn measures(world: &Storyworld) -> Vec<Measure> {
    let relations = (0..).map(RelationId).zip(&world.relations);
    let relations = relations.filter(|&(id, each)| id != RelationId::UNWELCOMING_HOMEY && is_measurable(&each.ty));
    let relations = relations.map(|(id, each)| {
        Measure::new(each.name.id.clone(), &each.ty, Place::Quality(Lens::Truth, Quality::Relation(id)))
    });
    let traits = (0..).map(TraitId).zip(&world.traits).filter(|(_, each)| {
        each.sort == TraitSort::Actor && each.is_plain() && (each.hidden || world.rules == Rules::Classic)
    });
    let perceptions = traits.map(|(id, each)| {
        let place = Place::Quality(Lens::Perceived, Quality::Trait(id));
        Measure::new(format!("perceived {}", each.name.id), &each.ty, place)
    });
    relations.chain(perceptions).collect()
}

pub(super) fn variables(probe: &Probe) -> Vec<Track> {
    let variables = (0..).map(VariableId).zip(&probe.world().variables).filter(|(_, each)| is_measurable(&each.ty));
    variables
        .map(|(id, each)| Track::new(SeriesKind::Variable, &each.name.id, Place::Variable(id), Vec::new(), probe))
        .collect()
}

/// An actor's moods and traits. A keyed trait has a track for each key.
pub(super) fn traits(probe: &Probe, actor: Raw) -> Vec<Track> {
    let (world, mut tracks) = (probe.world(), Vec::new());
    for (id, each) in (0..).map(TraitId).zip(&world.traits).filter(|(_, each)| is_measurable(&each.ty)) {
        let kind = match each.sort {
            TraitSort::Mood => SeriesKind::Mood,
            TraitSort::Actor => SeriesKind::Trait,
            TraitSort::Prop | TraitSort::Stage => continue,
        };
        let track = |name: &str, operands| {
            Track::new(kind, name, Place::Quality(Lens::Truth, Quality::Trait(id)), operands, probe)
        };
        match each.key {
            None => tracks.push(track(&each.name.id, vec![actor])),
            Some(words) => {
                let keys = (0..).zip(&world.word_types[words.index()].members);
                tracks
                    .extend(keys.map(|(key, word)| track(&format!("{}({})", each.name.id, word.id), vec![actor, key])));
            }
        }
    }
    tracks
}

/// How an actor stands toward each of the others, by every measure.
pub(super) fn ties(probe: &Probe, actor: Raw, cast: &[Raw]) -> Vec<Track> {
    let mut tracks = Vec::new();
    for measure in measures(probe.world()) {
        let is_perception = matches!(measure.place, Place::Quality(Lens::Perceived, _));
        let kind = if is_perception { SeriesKind::Perception } else { SeriesKind::Relation };
        for &other in cast.iter().filter(|&&other| other != actor) {
            let mut track = Track::new(kind, &measure.name, measure.place.clone(), vec![actor, other], probe);
            track.series.toward = Some(name(probe, other));
            tracks.push(track);
        }
    }
    tracks
}
