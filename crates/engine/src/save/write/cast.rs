//! Writes actors, props and stages.

use std::sync::Arc;

use dramaturg_world::{Pronouns, Type};

use super::{Writer, changed};
use crate::facts::{Newcomer, Pattern, UNDRAWN};
use crate::raw::{Raw, number};
use crate::save::stored;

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
}
