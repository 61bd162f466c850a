//! The state that a world's stories start in.

use std::collections::BTreeSet;
use std::sync::Arc;

use dramaturg_world::{Lens, RelationId, Storyworld, TraitValue};

use super::cast::{ActorState, PropState, StageState};
use super::{
    Alarms, Aspect, Cast, Grid, Heap, History, Indexes, Knowledge, Plans, Promises, Qualities, Registers, State,
};
use crate::dice::Dice;
use crate::limits;
use crate::program::Layout;
use crate::raw::{FATE, Map, NONE, Raw, TRUE, index_of, number, whole};

/// Cells for all of a story's dense grids together. Past that, grids are sparse.
const DENSE_CELLS: usize = 2_000_000;

impl State {
    /// The world as it is declared. `heap` holds the constants of its scripts.
    pub(crate) fn declared(layout: Arc<Layout>, mut heap: Heap) -> Self {
        let world = &layout.world;
        let mut allowance = DENSE_CELLS;
        let mut state = Self {
            layout: layout.clone(),
            library: None,
            seed: 0,
            dice: Dice::new(0),
            now: 0,
            ended: false,
            ending: NONE,
            variables: world.variables.iter().map(|variable| heap.add_constant(&variable.initial)).collect(),
            cast: Cast::declared(world, &mut allowance),
            qualities: Qualities::blank(&layout, &mut allowance),
            history: History::new(),
            knowledge: Knowledge::default(),
            plans: Plans::new(world.actors.len()),
            alarms: Alarms::default(),
            promises: Promises::default(),
            attempts: Map::default(),
            played: Map::default(),
            under_way: NONE,
            heap,
            awake: BTreeSet::new(),
            indexes: Indexes::default(),
            registers: Registers::BLANK,
            stack: Vec::new(),
            steps: 0,
            reserve: limits::STEPS,
            narrated_bytes: 0,
            depth: 0,
            runaway: None,
            nones: None,
        };
        state.declare_qualities(world);
        state.derive();
        state
    }

    fn declare_qualities(&mut self, world: &Storyworld) {
        let owners = world.actors.iter().map(|actor| &actor.traits).zip(0..);
        let owners = owners.chain(world.props.iter().map(|prop| &prop.traits).zip(0..));
        for (values, owner) in owners.chain(world.stages.iter().map(|stage| &stage.traits).zip(0..)) {
            for TraitValue { id, key, value } in values {
                let value = self.heap.add_constant(value);
                self.set_truth(Aspect::Trait { id: *id, owner, key: *key }, value);
            }
        }
        for (actor, me) in world.actors.iter().zip(0..) {
            for (id, other, value) in &actor.relations {
                let value = self.heap.add_constant(value);
                self.set_truth(Aspect::Relation { id: *id, owner: me, other: index_of(*other) }, value);
            }
            for perception in &actor.perceptions {
                let aspect = Aspect::Trait { id: perception.id, owner: index_of(perception.of), key: perception.key };
                if let Some(value) = &perception.value {
                    let value = self.heap.add_constant(value);
                    self.set_seen(Lens::Perceived, [me, NONE], aspect, value);
                }
                if let Some(confidence) = perception.confidence {
                    self.set_seen(Lens::Confidence, [me, NONE], aspect, number(confidence));
                }
            }
        }
    }

    /// Works out where everyone and everything is listed, and wakes all actors.
    pub(crate) fn derive(&mut self) {
        let cast = &mut self.cast;
        cast.rosters = vec![Vec::new(); cast.stages.len()];
        cast.inventories = vec![Vec::new(); cast.stages.len()];
        cast.loads = vec![Vec::new(); cast.actors.len()];
        cast.active.clear();
        for (actor, id) in cast.actors.iter().zip(0..).filter(|&(_, id)| id != FATE) {
            cast.rosters[actor.location as usize].push(id);
            cast.active.extend(actor.active.then_some(id));
        }
        for (prop, id) in cast.props.iter_mut().zip(0..) {
            if prop.carried {
                cast.loads[prop.owner as usize].push(id);
                if self.layout.policy.keeps_stages_current {
                    prop.location = cast.actors[prop.owner as usize].location;
                }
            }
            cast.inventories[prop.location as usize].push(id);
        }
        (cast.changed, cast.moved, cast.rearranged) = (true, true, true);
        (0..self.cast.actors.len() as Raw).for_each(|actor| self.wake(actor));
    }

    /// Takes the present state as the one that stories start in.
    pub(crate) fn settle_as_start(&mut self) {
        let Qualities { relations, perceptions, confidences, .. } = &mut self.qualities;
        relations
            .iter_mut()
            .chain(perceptions)
            .chain(confidences)
            .chain(&mut self.cast.acquaintance)
            .for_each(Grid::settle);
        (self.cast.moved, self.cast.rearranged) = (false, false);
        self.qualities.unwritten = self.layout.moods * self.cast.actors.len();
    }

    /// Goes back to `start`, copying only what may have changed and keeping allocations.
    pub(crate) fn restart(&mut self, start: &Self, seed: u64) {
        (self.seed, self.dice, self.now) = (seed, Dice::new(seed), 0);
        (self.ended, self.ending, self.under_way) = (false, NONE, NONE);
        self.variables.copy_from_slice(&start.variables);
        self.cast.restart(&start.cast);
        self.qualities.restart(&start.qualities);
        self.indexes.restart(&self.history);
        self.history.restart();
        self.knowledge.restart();
        self.plans.restart();
        self.alarms.restart();
        self.promises.restart();
        self.attempts.clear();
        self.played.clear();
        self.heap.restart(&start.heap);
        self.awake.clone_from(&start.awake);
        self.leave_event(NONE);
        (self.steps, self.runaway, self.narrated_bytes) = (self.steps.max(0), None, 0);
        self.allow_steps(limits::STEPS);
    }
}

impl Cast {
    fn declared(world: &Storyworld, allowance: &mut usize) -> Self {
        let actors = world.actors.iter().map(|actor| ActorState {
            location: actor.location.0,
            spying_on: actor.spying_on.0,
            target_stage: actor.target_stage.0,
            occupied_until: 0,
            here_since: 0,
            bored_at: NONE,
            unknowns: 0,
            active: actor.active,
            unconscious: actor.unconscious,
            dont_move_me: actor.dont_move_me,
        });
        let props = world.props.iter().map(|prop| PropState {
            location: prop.location.0,
            owner: prop.owner.0,
            carried: prop.carried,
            visible: prop.visible,
            in_play: prop.in_play,
        });
        let stages = world.stages.iter().map(|stage| StageState {
            x: stage.x as f32,
            y: stage.y as f32,
            capacity: stage.capacity.map_or(NONE, whole),
            door_open: stage.door_open,
            targeted_by: NONE,
        });
        let sizes = [world.actors.len(), world.props.len(), world.stages.len()];
        let mut cast = Self {
            actors: actors.collect(),
            props: props.collect(),
            stages: stages.collect(),
            acquaintance: sizes.map(|columns| Grid::new(world.actors.len(), columns, TRUE, allowance)),
            strangers: BTreeSet::new(),
            rosters: Vec::new(),
            inventories: Vec::new(),
            loads: Vec::new(),
            active: Vec::new(),
            changed: true,
            ability_changes: 0,
            map_changes: 0,
            moved: false,
            rearranged: false,
        };
        for (actor, me) in world.actors.iter().zip(0..) {
            actor.unaware_of.iter().for_each(|&entity| cast.set_knows(me, entity, false));
        }
        cast
    }

    fn restart(&mut self, start: &Self) {
        self.actors.copy_from_slice(&start.actors);
        self.props.copy_from_slice(&start.props);
        self.stages.copy_from_slice(&start.stages);
        Grid::restart_all(&mut self.acquaintance, &start.acquaintance);
        if std::mem::take(&mut self.moved) {
            self.rosters.clone_from(&start.rosters);
        }
        if std::mem::take(&mut self.rearranged) {
            self.strangers.clone_from(&start.strangers);
            self.inventories.clone_from(&start.inventories);
            self.loads.clone_from(&start.loads);
            self.active.clone_from(&start.active);
        }
        (self.changed, self.ability_changes, self.map_changes) = (true, 0, 0);
    }
}

impl Qualities {
    /// Every value at its default, and no view stored.
    fn blank(layout: &Layout, allowance: &mut usize) -> Self {
        let world = &layout.world;
        let cast_size = world.actors.len();
        let relations = layout.relation_defaults.iter().zip(0..).map(|(&default, id)| {
            let others = if RelationId(id) == RelationId::UNWELCOMING_HOMEY { world.stages.len() } else { cast_size };
            Grid::new(cast_size, others, default, allowance)
        });
        let relations = relations.collect();
        let mut values = vec![NONE; layout.value_count];
        let (mut perceptions, mut confidences) = (Vec::new(), Vec::new());
        for each in &layout.traits {
            let impersonal = usize::from(each.is_personal() && !layout.policy.fate_has_personality);
            for key in 0..each.keys {
                (impersonal as Raw..each.owners).for_each(|owner| values[each.position(owner, key)] = each.default);
                if each.has_views {
                    perceptions.push(Grid::new(cast_size, each.owners as usize, NONE, allowance));
                    confidences.push(Grid::new(cast_size, each.owners as usize, NONE, allowance));
                }
            }
        }
        let mood_minutes =
            vec![0; if layout.policy.moods_relax { layout.moods * layout.world.actors.len() } else { 0 }];
        Self {
            unwritten: values.len(),
            values,
            mood_minutes,
            relations,
            perceptions,
            confidences,
            views: Map::default(),
        }
    }
}
