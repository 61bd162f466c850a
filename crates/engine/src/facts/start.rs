//! Brings actors, props and stages into a story.

use std::sync::Arc;

use dramaturg_world::{Actor, Lens, Pronouns, Prop, RelationId, Stage, TraitSort, TraitValue};

use super::cast::Profile;
use super::{
    ActorState, Aspect, Cast, Facts, Grid, Grids, Heap, History, Knowledge, Layout, Plans, PropState, Qualities,
    StageState, UNDRAWN,
};
use crate::collections::{Shared, SharedMap, Table};
use crate::dice::Dice;
use crate::raw::{FATE, NONE, Raw, TRUE, ToRaw, finite, float, index_of, number};

/// Cells for all of a story's dense grids together. Past that, grids are sparse.
const DENSE_CELLS: usize = 2_000_000;

impl Facts {
    /// The world as it is declared. `heap` holds the constants of its scripts.
    pub(crate) fn declared(layout: &Arc<Layout>, mut heap: Heap) -> Self {
        let world = &layout.world;
        let mut facts = Self {
            layout: layout.clone(),
            seed: 0,
            dice: Dice::new(0),
            now: 0,
            ended: false,
            ending: NONE,
            variables: world.variables.iter().map(|variable| heap.add_constant(&variable.initial)).collect(),
            cast: Cast {
                actors: Table::default(),
                props: Table::default(),
                stages: Table::default(),
                actor_profiles: Table::default(),
                prop_profiles: Table::default(),
                spawned: SharedMap::default(),
                awareness: Grid::sparse(TRUE),
            },
            qualities: Qualities::blank(layout),
            history: History::default(),
            knowledge: Knowledge::default(),
            plans: Plans::default(),
            alarms: Shared::default(),
            promises: Shared::default(),
            attempts: SharedMap::default(),
            played: SharedMap::default(),
            under_way: NONE,
            drama: super::Drama::new(world),
            heap,
        };
        world.stages.iter().for_each(|stage| facts.add_stage(stage));
        world.props.iter().for_each(|prop| facts.add_prop(prop));
        world.actors.iter().for_each(|actor| facts.add_actor(actor));
        facts
    }

    fn add_stage(&mut self, stage: &Stage) {
        let Stage { x, y, capacity, door_open, .. } = *stage;
        self.cast.stages.push(StageState {
            x,
            y,
            capacity: capacity.map_or(NONE, finite),
            door_open,
            targeted_by: NONE,
        });
        self.add_row(TraitSort::Stage, self.cast.stages.len() as Raw - 1, &stage.traits);
    }

    /// Adds a prop after those that there are.
    pub(crate) fn add_prop(&mut self, prop: &Prop) {
        let Prop { location, owner, carried, visible, in_play, .. } = *prop;
        self.cast.props.push(PropState { location: location.raw(), owner: owner.raw(), carried, visible, in_play });
        let (name, background) = (prop.name.clone(), prop.background.clone());
        let profile = Profile {
            noun: Default::default(),
            name,
            background,
            portraits: Vec::new(),
            kind: None,
            male: false,
            pronouns: Pronouns::It,
        };
        self.cast.prop_profiles.push(Arc::new(profile));
        self.fit_grids();
        self.add_row(TraitSort::Prop, self.cast.props.len() as Raw - 1, &prop.traits);
    }

    /// Adds an actor after those that there are.
    pub(crate) fn add_actor(&mut self, actor: &Actor) {
        let me = self.cast.actors.len() as Raw;
        self.cast.actors.push(ActorState {
            location: actor.location.raw(),
            spying_on: actor.spying_on.raw(),
            target_stage: actor.target_stage.raw(),
            occupied_until: 0,
            here_since: self.now,
            bored_at: UNDRAWN,
            active: actor.active,
            unconscious: actor.unconscious,
            dont_move_me: actor.dont_move_me,
            by_hand: false,
        });
        let (name, background, portraits) = (actor.name.clone(), actor.background.clone(), actor.portraits.clone());
        let profile = Profile {
            noun: Default::default(),
            name,
            background,
            portraits,
            kind: actor.kind,
            male: actor.male,
            pronouns: actor.pronouns,
        };
        self.cast.actor_profiles.push(Arc::new(profile));
        self.plans.lists.push(Default::default());
        self.fit_grids();
        self.add_moods(me);
        self.add_row(TraitSort::Actor, me, &actor.traits);

        actor.unaware_of.iter().for_each(|&entity| self.cast.set_knows(me, entity, false));
        actor.weights.iter().for_each(|&(id, value)| self.qualities.weights.set(me, id.raw(), number(value)));
        actor.accordances.iter().for_each(|&(id, value)| self.qualities.accordances.set(me, id.raw(), number(value)));
        for (id, other, value) in &actor.relations {
            let value = self.heap.add_constant(value);
            self.set_truth(Aspect::Relation { id: *id, owner: me, other: index_of(*other) }, value);
        }
        for perception in &actor.perceptions {
            let aspect =
                Aspect::Trait { id: perception.id, owner: index_of(perception.of), key: perception.key.into() };
            if let Some(value) = &perception.value {
                let value = self.heap.add_constant(value);
                self.set_seen(Lens::Perceived, [me, NONE], aspect, value);
            }
            if let Some(confidence) = perception.confidence {
                self.set_seen(Lens::Confidence, [me, NONE], aspect, number(confidence));
            }
        }
    }

    /// An owner's defaults for one sort of trait.
    fn defaults(&self, sort: TraitSort, owner: Raw) -> Vec<Raw> {
        let has_none = owner == FATE && matches!(sort, TraitSort::Actor | TraitSort::Mood) && self.is_impersonal(owner);
        let traits = self.layout.traits.iter().filter(|each| each.sort == sort);
        traits
            .flat_map(|each| std::iter::repeat_n(if has_none { NONE } else { each.default }, each.keys as usize))
            .collect()
    }

    fn add_moods(&mut self, actor: Raw) {
        for four in self.defaults(TraitSort::Mood, actor).chunks(4) {
            self.qualities.moods.push(std::array::from_fn(|at| four.get(at).map_or(0.0, |&mood| float(mood))));
            if self.layout.policy.moods_relax {
                self.qualities.mood_minutes.push([self.now; 4]);
            }
        }
    }

    fn add_row(&mut self, sort: TraitSort, owner: Raw, declared: &[TraitValue]) {
        self.defaults(sort, owner).into_iter().for_each(|value| self.qualities.table_mut(sort).push(value));
        for TraitValue { id, key, value } in declared {
            let value = self.heap.add_constant(value);
            self.set_truth(Aspect::Trait { id: *id, owner, key: Raw::from(*key) }, value);
        }
    }

    /// The grids start with room for what the world declares.
    fn fit_grids(&mut self) {
        let (actors, props) = (self.cast.actors.len(), self.cast.props.len());
        if actors > self.world().actors.len() || props > self.world().props.len() {
            let Qualities { relations, perceptions, confidences, weights, accordances, .. } = &mut self.qualities;
            let grids = [relations, perceptions, confidences]
                .into_iter()
                .flat_map(Grids::iter_mut)
                .chain([weights, accordances]);
            grids.for_each(|grid| grid.fit(actors, actors.max(props)));
        }
    }
}

impl Qualities {
    /// No owner's values, every relation at its default, and no view stored.
    fn blank(layout: &Layout) -> Self {
        let (world, mut allowance) = (&layout.world, DENSE_CELLS);
        let mut grid = |columns, default| Grid::new(world.actors.len(), columns, default, &mut allowance);
        let relations = layout.relation_defaults.iter().zip(0..).map(|(&default, id)| {
            let toward_stages = RelationId(id) == RelationId::UNWELCOMING_HOMEY;
            grid(if toward_stages { world.stages.len() } else { world.actors.len() }, default)
        });
        let relations = relations.collect();
        let (weights, accordances) = (grid(world.traits.len(), 0), grid(world.traits.len(), 0));
        let mut views = || {
            let keys =
                layout.traits.iter().filter(|each| each.has_views).flat_map(|each| (0..each.keys).map(|_| each.sort));
            let owners = keys.map(|sort| match sort {
                TraitSort::Prop => world.props.len(),
                TraitSort::Stage => world.stages.len(),
                TraitSort::Actor | TraitSort::Mood => world.actors.len(),
            });
            owners.map(|owners| grid(owners, NONE)).collect()
        };
        Self {
            actor_traits: Table::default(),
            prop_traits: Table::default(),
            stage_traits: Table::default(),
            moods: Table::default(),
            mood_minutes: Table::default(),
            relations,
            perceptions: views(),
            confidences: views(),
            views: SharedMap::default(),
            weights,
            accordances,
        }
    }
}

#[cfg(test)]
mod tests {
    use dramaturg_world::{PropId, TraitId, Type};

    use super::*;
    use crate::collections::Store;

    #[test]
    fn the_cast_can_grow_in_a_story_and_go_back_to_a_mark() {
        let text = "world \"W\" { protagonist Ann }\nactor Ann { Chatty 0.5; Familiarity Bo 0.25 }\nactor Bo { }\nprop cup { }";
        let source = dramaturg_compiler::Source { name: "world.drama".to_owned(), text: text.to_owned() };
        let world = dramaturg_compiler::compile(&[source], &|_| true).world.unwrap();
        let mut heap = Heap::new();
        let layout = Arc::new(Layout::new(world, crate::policy::Policy::STANDARD, &mut heap));
        let mark = Facts::declared(&layout, heap);

        let mut facts = mark.clone();
        facts.add_actor(&layout.world.actors[1]);
        facts.add_prop(&layout.world.props[0]);
        let (ann, bo, newcomer) = (1, 2, 3);
        let knows = |owner, other| Aspect::Relation { id: RelationId::FAMILIARITY, owner, other };
        let chatty = |owner| Aspect::Trait { id: TraitId::QUIET_CHATTY, owner, key: 0 };
        facts.set_truth(knows(ann, newcomer), number(0.75));
        let read = [knows(ann, bo), knows(ann, newcomer), knows(bo, 0), knows(newcomer, bo), chatty(newcomer)];
        assert_eq!(read.map(|aspect| float(facts.truth(aspect))), [0.25, 0.75, 0.0, 0.25, 0.5]);
        assert_eq!(
            (facts.display_name(&Type::Actor, newcomer), facts.display_name(&Type::Prop, PropId(1).raw())),
            ("Ann", "cup")
        );

        facts.roll_back(&mark);
        assert_eq!((facts.cast.actors.len(), facts.cast.props.len(), float(facts.truth(knows(ann, bo)))), (3, 1, 0.25));
        facts.for_each_changed_quality(&mark, |_, _, aspect| panic!("{aspect:?}"));
    }
}
