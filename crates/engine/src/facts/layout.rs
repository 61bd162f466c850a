//! A world's fixed facts, arranged for looking up while a story runs.

use std::sync::OnceLock;

use dramaturg_world::{Audience, Nature, SocketNameId, Storyworld, SystemVerb, TraitId, TraitSort, Type, Verb};

use super::{Aspect, Heap, Listener};
use crate::collections::Map;
use crate::policy::Policy;
use crate::raw::{NONE, Raw, number};

pub(crate) struct Layout {
    pub(crate) world: Storyworld,
    pub(crate) policy: Policy,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) traits: Vec<TraitLayout>,
    /// For each sort of trait, the trait and key in each column of a row.
    columns: [Vec<Option<(TraitId, Raw)>>; 4],
    pub(crate) relation_defaults: Vec<Raw>,
    /// The traits that `esteem` compares.
    pub(crate) personality: Vec<TraitId>,
    pub(crate) has_exits: bool,
    /// Whether it has any want, so that its scripts may run in someone's imagination.
    pub(crate) has_wants: bool,
    /// If props are tracked: those that start on each stage, and in each actor's hands.
    pub(crate) first_inventories: Vec<Vec<Raw>>,
    pub(crate) first_holdings: Vec<Vec<Raw>>,
    pub(crate) listeners: Vec<Listener>,
    /// Positions in `listeners`, for each verb.
    pub(crate) listeners_by_verb: Vec<Vec<usize>>,
    /// Everything declared, by type and identifier.
    pub(crate) names: OnceLock<Map<(Type, String), Raw>>,
    system: [Raw; 16],
    relaxation: [f32; 128],
}

/// Where a verb's sentences keep what.
pub(crate) struct Shape {
    pub(crate) sockets: usize,
    /// Positions, or past the end.
    object: usize,
    indirect: usize,
    names: Box<[SocketNameId]>,
    /// A bit for each of those, modulo 64, which rules most other names out.
    name_bits: u64,
    /// Whether `history` skips its events.
    pub(crate) hidden: bool,
    /// Whether a word can be an event, or hold one.
    pub(crate) holds_events: bool,
}

/// Where a trait's values are: each owner has a row in the table for its sort, with a column for each key.
pub(crate) struct TraitLayout {
    pub(crate) sort: TraitSort,
    pub(crate) column: usize,
    /// The length of a row.
    pub(crate) stride: usize,
    pub(crate) keys: Raw,
    pub(crate) default: Raw,
    /// Whether actors may see it otherwise than it is, and so it has grids of perceptions.
    pub(crate) has_views: bool,
    first_grid: usize,
}

impl Shape {
    fn of(verb: &Verb, policy: &Policy) -> Self {
        let holds_events = |ty: &Type| matches!(ty, Type::Event | Type::Sentence | Type::List(_));
        Self {
            sockets: verb.sockets.len(),
            object: verb.actor_socket(0).unwrap_or(usize::MAX),
            indirect: verb.actor_socket(1).unwrap_or(usize::MAX),
            names: verb.sockets.iter().map(|socket| socket.shared_name).collect(),
            name_bits: verb.sockets.iter().fold(0, |bits, socket| bits | 1_u64.rotate_left(socket.shared_name.0)),
            hidden: policy.hood_hides_history && verb.audience == Audience::UnderTheHood,
            holds_events: verb.sockets.iter().any(|socket| holds_events(&socket.ty)),
        }
    }

    #[inline(always)]
    pub(crate) fn object_in(&self, words: &[Raw]) -> Raw {
        words.get(self.object).copied().unwrap_or(NONE)
    }

    #[inline(always)]
    pub(crate) fn indirect_in(&self, words: &[Raw]) -> Raw {
        words.get(self.indirect).copied().unwrap_or(NONE)
    }

    #[inline]
    pub(crate) fn position_of(&self, name: SocketNameId) -> Option<usize> {
        if self.name_bits & 1_u64.rotate_left(name.0) == 0 {
            return None;
        }
        self.names.iter().position(|&each| each == name)
    }

    pub(crate) fn is_object(&self, name: SocketNameId) -> bool {
        self.position_of(name) == Some(self.object)
    }
}

impl TraitLayout {
    #[inline(always)]
    pub(crate) fn position(&self, owner: Raw, key: Raw) -> usize {
        owner as usize * self.stride + self.column + key as usize
    }

    #[inline(always)]
    pub(crate) fn grid(&self, key: Raw) -> usize {
        self.first_grid + key as usize
    }

    /// Whether its owners are actors.
    #[inline]
    pub(crate) fn is_personal(&self) -> bool {
        matches!(self.sort, TraitSort::Actor | TraitSort::Mood)
    }
}

impl Layout {
    pub(crate) fn new(world: Storyworld, policy: Policy, heap: &mut Heap) -> Self {
        let is_personality =
            |each: &dramaturg_world::Trait| each.sort == TraitSort::Actor && each.hidden && each.is_plain();
        let mut system = [NONE; 16];
        for (verb, id) in world.verbs.iter().zip(0..) {
            if let Nature::System(which) = verb.nature {
                system[which as usize] = id;
            }
        }
        let traits = lay_out_traits(&world, &policy, heap);
        let mut columns = [const { Vec::new() }; 4];
        for (id, each) in (0..).map(TraitId).zip(&traits) {
            columns[each.sort as usize].resize(each.stride, None);
            (0..each.keys).for_each(|key| columns[each.sort as usize][each.position(0, key)] = Some((id, key)));
        }
        let (listeners, has_wants) = (Listener::all(&world), world.wants().count() > 0);
        let lists = |count| vec![Vec::new(); if world.tracks_props { count } else { 0 }];
        let (mut first_inventories, mut first_holdings) = (lists(world.stages.len()), lists(world.actors.len()));
        for (id, prop) in (0..).zip(&world.props).filter(|_| world.tracks_props) {
            if prop.carried {
                &mut first_holdings[prop.owner.index()]
            } else {
                &mut first_inventories[prop.location.index()]
            }
            .push(id);
        }
        Self {
            policy,
            has_wants,
            listeners_by_verb: Listener::by_verb(&listeners, &world),
            listeners,
            first_inventories,
            first_holdings,
            shapes: world.verbs.iter().map(|verb| Shape::of(verb, &policy)).collect(),
            traits,
            columns,
            relation_defaults: world.relations.iter().map(|relation| heap.add_constant(&relation.default)).collect(),
            personality: (0..)
                .zip(&world.traits)
                .filter(|(_, each)| is_personality(each))
                .map(|(id, _)| TraitId(id))
                .collect(),
            has_exits: world.stages.iter().any(|stage| !stage.exits.is_empty()),
            names: OnceLock::new(),
            system,
            relaxation: std::array::from_fn(|age| relaxation_after(age as u32)),
            world,
        }
    }

    /// What is at a position in the table for a sort of trait.
    #[inline]
    pub(crate) fn aspect_at(&self, sort: TraitSort, at: usize) -> Option<Aspect> {
        let columns = &self.columns[sort as usize];
        let (id, key) = columns[at % columns.len()]?;
        Some(Aspect::Trait { id, owner: (at / columns.len()) as Raw, key })
    }

    /// A result as a value, in as many bits as these rules give a number.
    #[inline]
    pub(crate) fn number(&self, x: f64) -> Raw {
        if self.policy.numbers_are_wide { number(x) } else { number(x as f32) }
    }

    #[inline(always)]
    pub(crate) fn shape(&self, verb: Raw) -> &Shape {
        &self.shapes[verb as usize]
    }

    #[inline(always)]
    pub(crate) fn verb(&self, verb: Raw) -> &Verb {
        &self.world.verbs[verb as usize]
    }

    /// The verb, or `none` in a world whose rules have no such system verb.
    #[inline(always)]
    pub(crate) fn system(&self, which: SystemVerb) -> Raw {
        self.system[which as usize]
    }

    /// What is left of a mood after so many minutes.
    #[inline]
    pub(crate) fn relaxation(&self, age: u32) -> f32 {
        self.relaxation.get(age as usize).copied().unwrap_or_else(|| relaxation_after(age))
    }
}

fn relaxation_after(minutes: u32) -> f32 {
    libm::pow(0.99, f64::from(minutes)) as f32
}

fn lay_out_traits(world: &Storyworld, policy: &Policy, heap: &mut Heap) -> Vec<TraitLayout> {
    let (mut grids, mut columns) = (0, [0; 4]);
    let lay_out = |each: &dramaturg_world::Trait| {
        let keys = each.key.map_or(1, |words| world.word_types[words.index()].members.len());
        let has_views =
            each.sort != TraitSort::Mood && (each.hidden || (policy.stores_all_perceptions && each.is_plain()));
        let (first_grid, column) = (grids, columns[each.sort as usize]);
        grids += if has_views { keys } else { 0 };
        columns[each.sort as usize] += keys;
        let default = heap.add_constant(&each.default);
        TraitLayout { sort: each.sort, column, stride: 0, keys: keys as Raw, default, has_views, first_grid }
    };
    let mut traits: Vec<TraitLayout> = world.traits.iter().map(lay_out).collect();
    columns[TraitSort::Mood as usize] = usize::next_multiple_of(columns[TraitSort::Mood as usize], 4);
    traits.iter_mut().for_each(|each| each.stride = columns[each.sort as usize]);
    traits
}
