//! Writes actors, props and stages, and what the story has changed in their qualities.

use dramaturg_world::{Lens, RelationId, TraitId, TraitSort, Type};

use super::Writer;
use crate::raw::{NONE, Raw, entity, number, some};
use crate::save::names::{RELATION, sort_name};
use crate::save::stored::{self, Cell, Quality};
use crate::state::{Aspect, State};

impl<'a> Writer<'a> {
    fn start(&self) -> &'a State {
        &self.story.world.program.start
    }

    pub(super) fn actors(&mut self) -> Vec<stored::Actor> {
        let state = self.state;
        let store = |(actor, each): (Raw, &crate::state::ActorState)| stored::Actor {
            name: self.actor(actor),
            location: self.stage(each.location),
            active: each.active,
            unconscious: each.unconscious,
            dont_move_me: each.dont_move_me,
            spying_on: self.actor(each.spying_on),
            target_stage: self.stage(each.target_stage),
            occupied_until: each.occupied_until,
            here_since: each.here_since,
            bored_at: some(each.bored_at),
            unaware_of: Vec::new(),
            plans: state.plans.of(actor).iter().map(|plan| self.plan(plan)).collect(),
        };
        let mut actors: Vec<_> = (0..).zip(&state.cast.actors).map(store).collect();
        for (grid, ty) in state.cast.acquaintance.iter().zip([Type::Actor, Type::Prop, Type::Stage]) {
            for (actor, other, _) in grid.exceptions().1 {
                actors[actor as usize].unaware_of.push(self.entity(entity(&ty, other)));
            }
        }
        actors
    }

    pub(super) fn props(&self) -> Vec<stored::Prop> {
        let props = self.world.props.iter().zip(&self.state.cast.props).map(|(declared, prop)| stored::Prop {
            name: declared.name.id.clone(),
            location: self.stage(prop.location),
            owner: self.actor(prop.owner),
            carried: prop.carried,
            visible: prop.visible,
            in_play: prop.in_play,
        });
        props.collect()
    }

    pub(super) fn stages(&mut self) -> Vec<stored::Stage> {
        let stages = (0..).zip(&self.state.cast.stages).zip(&self.start().cast.stages).map(|((stage, now), start)| {
            let mut changed = |now: Raw, start: Raw| (now != start).then(|| self.value(&Type::Number, now));
            stored::Stage {
                x: changed(number(now.x), number(start.x)),
                y: changed(number(now.y), number(start.y)),
                capacity: changed(now.capacity, start.capacity),
                name: self.stage(stage),
                door_open: now.door_open,
                targeted_by: some(now.targeted_by),
            }
        });
        stages.collect()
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
        let (now, start) = (&self.state.qualities, &self.start().qualities);
        for (id, layout) in (0..).map(TraitId).zip(&self.state.layout.traits) {
            for key in 0..layout.keys {
                for owner in 0..layout.owners {
                    let at = layout.position(owner, key);
                    let written = now.mood_minutes.get(at).copied();
                    if now.values[at] != start.values[at] || written.is_some_and(|minute| minute > 0) {
                        let aspect = Aspect::Trait { id, owner, key };
                        self.cell(&mut all, (Lens::Truth, [NONE; 2], aspect), now.values[at]).3 = written;
                    }
                }
                let views = [
                    (Lens::Perceived, &now.perceptions, &start.perceptions),
                    (Lens::Confidence, &now.confidences, &start.confidences),
                ];
                for (lens, now, start) in views.into_iter().filter(|_| layout.has_views) {
                    now[layout.grid(key)].for_each_change(&start[layout.grid(key)], |eye, owner, _, value| {
                        self.cell(&mut all, (lens, [eye, NONE], Aspect::Trait { id, owner, key }), value);
                    });
                }
            }
        }
        for (id, (now, start)) in (0..).map(RelationId).zip(now.relations.iter().zip(&start.relations)) {
            now.for_each_change(start, |owner, other, _, value| {
                self.cell(&mut all, (Lens::Truth, [NONE; 2], Aspect::Relation { id, owner, other }), value);
            });
        }
        for (&view, &value) in now.views.iter().filter(|&(_, &value)| value != NONE) {
            self.cell(&mut all, view, value);
        }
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
        let ty = if lens == Lens::Confidence { &Type::BNumber } else { self.state.type_of(aspect) };
        let cells = match lens {
            Lens::Truth => &mut all[at].truth,
            Lens::Perceived => &mut all[at].perceived,
            Lens::Confidence => &mut all[at].confidence,
            Lens::Nested => &mut all[at].nested,
        };
        cells.push_mut(Cell(parties, extra, self.value(ty, value), None))
    }
}
