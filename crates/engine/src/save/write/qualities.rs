//! Writes what the story has changed in traits, moods and relations.

use dramaturg_world::{Lens, RelationId, TraitSort, Type};

use super::Writer;
use crate::facts::Aspect;
use crate::raw::Raw;
use crate::save::names::{RELATION, sort_name};
use crate::save::stored::{Cell, Holding, Quality, Row};

impl Writer<'_> {
    /// The traits, then the relations.
    pub(super) fn qualities(&mut self) -> Vec<Quality> {
        let traits = self.world.traits.iter().map(|each| (sort_name(each.sort), &each.name));
        let relations = self.world.relations.iter().map(|each| (RELATION, &each.name));
        let blank = |(sort, name): (&str, &dramaturg_world::Name)| Quality {
            sort: sort.to_owned(),
            name: name.id.clone(),
            rows: Vec::new(),
            truth: Vec::new(),
            perceived: Vec::new(),
            confidence: Vec::new(),
            nested: Vec::new(),
        };
        let mut all: Vec<Quality> = traits.chain(relations).map(blank).collect();
        let (facts, before) = (&self.state.facts, self.before);
        let mut open_row = None;
        facts.for_each_changed_quality(before, |lens, eyes, aspect| {
            let ((value, written), at) = (facts.as_written(lens, eyes, aspect), self.position_of(aspect));
            let Some((holds, actor, other)) = self.place_in_a_row(lens, eyes, aspect) else {
                return self.cell(&mut all[at], (lens, eyes, aspect), value).written = written;
            };
            let rows = &mut all[at].rows;
            if open_row.replace((at, holds, actor)) != Some((at, holds, actor)) {
                rows.push(Row { actor: self.actor(actor), holds, toward: Vec::new(), values: String::new() });
            }
            let last = rows.len() - 1;
            rows[last].toward.push(other as u32);
            rows[last].values.extend([&self.value(&Type::BNumber, value), " "]);
        });
        let is_empty = |each: &Quality| {
            [&each.truth, &each.perceived, &each.confidence, &each.nested].iter().all(|cells| cells.is_empty())
        };
        all.retain(|each| self.earlier.is_none() || !is_empty(each));
        all
    }

    fn position_of(&self, aspect: Aspect) -> usize {
        match aspect {
            Aspect::Trait { id, .. } => id.index(),
            Aspect::Relation { id, .. } => self.world.traits.len() + id.index(),
        }
    }

    /// The row's sort and actor, and the other party. An addition has no rows, as it does not list all the actors.
    fn place_in_a_row(&self, lens: Lens, eyes: [Raw; 2], aspect: Aspect) -> Option<(Holding, Raw, Raw)> {
        if self.earlier.is_some() || *self.state.facts.type_of(aspect) != Type::BNumber {
            return None;
        }
        match (lens, aspect) {
            (Lens::Truth, Aspect::Relation { id, owner, other }) if id != RelationId::UNWELCOMING_HOMEY => {
                Some((Holding::Truth, owner, other))
            }
            (Lens::Perceived | Lens::Confidence, Aspect::Trait { id, owner, .. }) => {
                let declared = &self.world.traits[id.index()];
                let holds = if lens == Lens::Perceived { Holding::Perceived } else { Holding::Confidence };
                (declared.sort == TraitSort::Actor && declared.key.is_none()).then_some((holds, eyes[0], owner))
            }
            _ => None,
        }
    }

    fn cell<'q>(&mut self, quality: &'q mut Quality, view: (Lens, [Raw; 2], Aspect), value: Raw) -> &'q mut Cell {
        let (lens, eyes, aspect) = view;
        let (owner_type, extra) = match aspect {
            Aspect::Trait { id, key, .. } => {
                let declared = &self.world.traits[id.index()];
                let key = declared.key.map(|words| {
                    let words = &self.world.word_types[words.index()];
                    format!("word:{}:{}", words.name.id, words.members[key as usize].id)
                });
                let owner_type = match declared.sort {
                    TraitSort::Prop => Type::Prop,
                    TraitSort::Stage => Type::Stage,
                    TraitSort::Actor | TraitSort::Mood => Type::Actor,
                };
                (owner_type, key)
            }
            Aspect::Relation { id, other, .. } => {
                let ty = if id == RelationId::UNWELCOMING_HOMEY { &Type::Stage } else { &Type::Actor };
                (Type::Actor, Some(self.value(ty, other)))
            }
        };
        let perceivers = eyes.into_iter().filter_map(|eye| self.actor_if_any(eye));
        let parties = perceivers.chain([self.name(&owner_type, aspect.owner())]).collect();
        let ty = if lens == Lens::Confidence { &Type::BNumber } else { self.state.facts.type_of(aspect) };
        let cells = match lens {
            Lens::Truth => &mut quality.truth,
            Lens::Perceived => &mut quality.perceived,
            Lens::Confidence => &mut quality.confidence,
            Lens::Nested => &mut quality.nested,
        };
        cells.push_mut(Cell { parties, of: extra, value: self.value(ty, value), written: None })
    }
}
