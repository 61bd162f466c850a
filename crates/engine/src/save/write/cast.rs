//! Writes actors, props and stages, and what the story has changed in their qualities.

use std::sync::Arc;

use dramaturg_world::{Lens, Pronouns, RelationId, TraitSort, Type};

use super::{Writer, changed};
use crate::facts::{Aspect, Newcomer, Pattern, UNDRAWN};
use crate::raw::{Raw, number};
use crate::save::names::{RELATION, sort_name};
use crate::save::stored::{self, Cell, Quality};

impl Writer<'_> {
    pub(super) fn actors(&mut self) -> Vec<stored::Actor> {
        let (facts, before) = (&self.state.facts, self.before);
        let mut listed = self.listed(&facts.cast.actors, &before.cast.actors);
        listed.extend(changed(&facts.plans.lists, &before.plans.lists));
        facts.cast.for_each_change_of_awareness(&before.cast, |actor, _| listed.push(actor as usize));
        listed.sort_unstable();
        listed.dedup();
        let store = |at: usize| {
            let (actor, each) = (at as Raw, facts.cast.actors[at]);
            stored::Actor {
                name: self.actor(actor),
                location: self.stage(each.location),
                active: each.active,
                unconscious: each.unconscious,
                dont_move_me: each.dont_move_me,
                spying_on: self.actor(each.spying_on),
                target_stage: self.stage(each.target_stage),
                occupied_until: each.occupied_until,
                here_since: each.here_since,
                bored_at: (each.bored_at != UNDRAWN).then_some(each.bored_at),
                unaware_of: facts.cast.unknown_to(actor).map(|entity| self.entity(entity)).collect(),
                plans: facts.plans.of(actor).iter().map(|plan| self.plan(plan)).collect(),
            }
        };
        listed.into_iter().map(store).collect()
    }

    pub(super) fn spawned(&self) -> Vec<stored::Spawned> {
        let new = self.state.facts.cast.spawned.entries().iter_from(self.before.cast.spawned.len());
        let store = |(name, (_, newcomer)): &(Arc<str>, (Raw, Arc<Newcomer>))| {
            let sort = match newcomer.pattern {
                Pattern::Kind(_) => "kind",
                Pattern::Actor(_) | Pattern::AnyActor => "actor",
                Pattern::Prop(_) | Pattern::AnyProp => "prop",
            };
            stored::Spawned {
                name: name.to_string(),
                like: format!("{sort}:{}", newcomer.pattern.name(self.world).map_or("", |name| &name.id)),
                display: newcomer.name.clone(),
                pronouns: newcomer.pronouns.map(|pronouns| match pronouns {
                    Pronouns::He => stored::Pronouns::He,
                    Pronouns::She => stored::Pronouns::She,
                    Pronouns::They => stored::Pronouns::They,
                    Pronouns::It => stored::Pronouns::It,
                }),
            }
        };
        new.map(store).collect()
    }

    pub(super) fn props(&self) -> Vec<stored::Prop> {
        let props = &self.state.facts.cast.props;
        let store = |at: usize| stored::Prop {
            name: self.name(&Type::Prop, at as Raw),
            location: self.stage(props[at].location),
            owner: self.actor(props[at].owner),
            carried: props[at].carried,
            visible: props[at].visible,
            in_play: props[at].in_play,
        };
        self.listed(props, &self.before.cast.props).into_iter().map(store).collect()
    }

    pub(super) fn stages(&mut self) -> Vec<stored::Stage> {
        let stages = &self.state.facts.cast.stages;
        let listed = self.listed(stages, &self.before.cast.stages).into_iter().map(|at| {
            let (now, start) = (stages[at], self.story.world.program.start.facts.cast.stages[at]);
            let mut if_changed = |now: Raw, start: Raw| (now != start).then(|| self.value(&Type::Number, now));
            stored::Stage {
                x: if_changed(number(now.x), number(start.x)),
                y: if_changed(number(now.y), number(start.y)),
                capacity: if_changed(now.capacity, start.capacity),
                name: self.stage(at as Raw),
                door_open: now.door_open,
                targeted_by: self.page_if_any(now.targeted_by),
            }
        });
        listed.collect()
    }

    /// The traits, then the relations.
    pub(super) fn qualities(&mut self) -> Vec<Quality> {
        let traits = self.world.traits.iter().map(|each| (sort_name(each.sort), &each.name));
        let relations = self.world.relations.iter().map(|each| (RELATION, &each.name));
        let blank = |(sort, name): (&str, &dramaturg_world::Name)| Quality {
            sort: sort.to_owned(),
            name: name.id.clone(),
            truth: Vec::new(),
            perceived: Vec::new(),
            confidence: Vec::new(),
            nested: Vec::new(),
        };
        let mut all: Vec<Quality> = traits.chain(relations).map(blank).collect();
        let (facts, before) = (&self.state.facts, self.before);
        facts.for_each_changed_quality(before, |lens, eyes, aspect| {
            let (value, written) = facts.as_written(lens, eyes, aspect);
            self.cell(&mut all, (lens, eyes, aspect), value).written = written;
        });
        let is_empty = |each: &Quality| {
            [&each.truth, &each.perceived, &each.confidence, &each.nested].iter().all(|cells| cells.is_empty())
        };
        all.retain(|each| self.earlier.is_none() || !is_empty(each));
        all
    }

    fn cell<'q>(&mut self, all: &'q mut [Quality], view: (Lens, [Raw; 2], Aspect), value: Raw) -> &'q mut Cell {
        let (lens, eyes, aspect) = view;
        let (at, owner_type, extra) = match aspect {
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
                (id.index(), owner_type, key)
            }
            Aspect::Relation { id, other, .. } => {
                let ty = if id == RelationId::UNWELCOMING_HOMEY { &Type::Stage } else { &Type::Actor };
                (self.world.traits.len() + id.index(), Type::Actor, Some(self.value(ty, other)))
            }
        };
        let perceivers = eyes.into_iter().filter_map(|eye| self.actor_if_any(eye));
        let parties = perceivers.chain([self.name(&owner_type, aspect.owner())]).collect();
        let ty = if lens == Lens::Confidence { &Type::BNumber } else { self.state.facts.type_of(aspect) };
        let cells = match lens {
            Lens::Truth => &mut all[at].truth,
            Lens::Perceived => &mut all[at].perceived,
            Lens::Confidence => &mut all[at].confidence,
            Lens::Nested => &mut all[at].nested,
        };
        cells.push_mut(Cell { parties, of: extra, value: self.value(ty, value), written: None })
    }
}
