//! Reads traits, moods and relations.

use dramaturg_world::{Entity, Lens, RelationId, TraitId, TraitSort, Type};

use super::Reader;
use super::cast::NO_LONGER_FITS;
use crate::facts::Aspect;
use crate::raw::{NONE, Raw, ToRaw, float, index_of};
use crate::save::names::RELATION;
use crate::save::stored::{Cell, Holding, Quality, Row};

impl Reader<'_> {
    pub(super) fn qualities(&mut self) {
        for quality in &self.saved.qualities {
            let list =
                self.names.qualities.get(&*quality.sort).or_else(|| self.report.damage("a trait in it is of no sort"));
            let Some(id) = list.and_then(|list| list.find(&quality.name)) else { continue };
            for row in &quality.rows {
                self.row(quality, id, row);
            }
            let lenses = [
                (Lens::Truth, 0, &quality.truth),
                (Lens::Perceived, 1, &quality.perceived),
                (Lens::Confidence, 1, &quality.confidence),
                (Lens::Nested, 2, &quality.nested),
            ];
            for (lens, perceivers, cells) in lenses {
                for cell in cells {
                    self.report
                        .require(cell.parties.len() == perceivers + 1, "a view in it has too few or too many parties");
                    if self.cell(quality.sort == RELATION, id, lens, cell) == Some(false) {
                        self.report.lose::<()>(NO_LONGER_FITS, &quality.name);
                    }
                }
            }
        }
    }

    fn row(&mut self, quality: &Quality, id: Raw, Row { actor, holds, toward, values }: &Row) -> Option<()> {
        let (values, listed) = (values.split_whitespace(), &self.saved.actors);
        let is_of_its_sort = quality.sort == if *holds == Holding::Truth { RELATION } else { "trait" };
        let is_whole = values.clone().count() == toward.len() && toward.iter().all(|&at| (at as usize) < listed.len());
        self.report.require(is_of_its_sort && is_whole, "a row of values in it is out of shape")?;
        let actor = self.names.actors.find(actor)?;
        for (&other, value) in toward.iter().zip(values) {
            let Some(other) = self.names.actors.find(&listed[other as usize].name) else { continue };
            let (relation, id) = (RelationId(id as u32), TraitId(id as u32));
            let fits = match holds {
                Holding::Truth => {
                    let aspect = Aspect::Relation { id: relation, owner: actor, other };
                    relation != RelationId::UNWELCOMING_HOMEY
                        && self.set(Lens::Truth, [NONE; 2], aspect, value).is_some()
                }
                Holding::Perceived | Holding::Confidence => {
                    let lens = if *holds == Holding::Perceived { Lens::Perceived } else { Lens::Confidence };
                    let aspect = Aspect::Trait { id, owner: other, key: 0 };
                    self.world.traits[id.index()].key.is_none()
                        && self.set(lens, [actor, NONE], aspect, value).is_some()
                }
            };
            if !fits {
                self.report.lose::<()>(NO_LONGER_FITS, &quality.name);
            }
        }
        Some(())
    }

    /// Gives whether the value still fits, or `None` if one of its parties is gone.
    fn cell(&mut self, is_relation: bool, id: Raw, lens: Lens, cell: &Cell) -> Option<bool> {
        let Cell { parties, of: extra, value, written } = cell;
        let (names, (owner, perceivers)) = (self.names, parties.split_last()?);
        let mut eyes = [NONE; 2];
        for (eye, name) in eyes.iter_mut().zip(perceivers) {
            *eye = names.actors.find(name)?;
        }
        self.report.check().ok()?;
        let aspect = if is_relation {
            let (id, other) = (RelationId(id as u32), self.entity(extra.as_deref().unwrap_or_default())?);
            match other {
                Entity::Stage(_) if id == RelationId::UNWELCOMING_HOMEY => {}
                Entity::Actor(_) if id != RelationId::UNWELCOMING_HOMEY => {}
                _ => return Some(false),
            }
            Aspect::Relation { id, owner: names.actors.find(owner)?, other: index_of(other) }
        } else {
            let declared = &self.world.traits[id as usize];
            let owner = match declared.sort {
                TraitSort::Prop => names.props.find(owner)?,
                TraitSort::Stage => names.stages.find(owner)?,
                TraitSort::Actor | TraitSort::Mood => names.actors.find(owner)?,
            };
            let key = match (declared.key, extra) {
                (None, None) => Some(0),
                (Some(words), Some(key)) => self.word(words.raw(), key),
                _ => None,
            };
            let Some(key) = key else { return Some(false) };
            Aspect::Trait { id: TraitId(id as u32), owner, key }
        };
        let Some(value) = self.set(lens, eyes, aspect, value) else { return Some(false) };
        if let (Lens::Truth, Aspect::Trait { id, owner, key }) = (lens, aspect)
            && self.world.traits[id.index()].sort == TraitSort::Mood
            && self.state.facts.truth(aspect) == value
        {
            let (at, written) =
                (self.program.layout.traits[id.index()].position(owner, key), self.past(written.unwrap_or(0))?);
            self.state.facts.qualities.write_mood(at, float(value), written);
        }
        Some(true)
    }

    /// Gives the value, if it still fits.
    fn set(&mut self, lens: Lens, eyes: [Raw; 2], aspect: Aspect, value: &str) -> Option<Raw> {
        let ty = match aspect {
            _ if lens == Lens::Confidence => &Type::BNumber,
            Aspect::Trait { id, .. } => &self.world.traits[id.index()].ty,
            Aspect::Relation { id, .. } => &self.world.relations[id.index()].ty,
        };
        let value = self.value(ty, value)?;
        self.state.facts.set_seen(lens, eyes, aspect, value);
        // A view is not kept of what is no longer hidden.
        (lens == Lens::Truth || self.state.facts.stored(lens, eyes, aspect) == value).then_some(value)
    }
}
