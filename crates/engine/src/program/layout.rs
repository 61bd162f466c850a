//! A world's fixed facts, arranged for looking up while a story runs.

use dramaturg_world::{Audience, Holder, Nature, SocketNameId, Storyworld, SystemVerb, TraitId, TraitSort, Type, Verb};

use crate::policy::Policy;
use crate::raw::{NONE, Raw, number};
use crate::state::{Grid, Heap};

pub(crate) struct Layout {
    pub(crate) world: Storyworld,
    pub(crate) policy: Policy,
    pub(crate) shapes: Vec<Shape>,
    pub(crate) traits: Vec<TraitLayout>,
    pub(crate) value_count: usize,
    /// How many moods each actor has.
    pub(crate) moods: usize,
    pub(crate) relation_defaults: Vec<Raw>,
    /// By actor and trait.
    pub(crate) weights: Grid,
    pub(crate) accordances: Grid,
    /// The traits that `esteem` compares.
    pub(crate) personality: Vec<TraitId>,
    /// Everything declared, by type and identifier.
    pub(crate) names: std::sync::OnceLock<crate::raw::Map<(Type, String), Raw>>,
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

/// How many moods every world has.
pub(crate) const COMMON_MOODS: usize = 4;

/// Where a trait's values are. The common moods come first, each actor's side by side, and then the
/// world's own moods and its traits. Those have a run for each key, with one value for each owner.
pub(crate) struct TraitLayout {
    pub(crate) sort: TraitSort,
    first: usize,
    /// From one owner's value to the next one's.
    pub(crate) stride: usize,
    pub(crate) owners: u32,
    pub(crate) keys: u32,
    pub(crate) default: Raw,
    pub(crate) relaxes: bool,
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
        self.first + key as usize * self.owners as usize + owner as usize * self.stride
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
        let mut traits = lay_out_traits(&world, &policy, heap);
        let (mut moods, others): (Vec<_>, Vec<_>) = traits.iter_mut().partition(|each| each.sort == TraitSort::Mood);
        let mood_count = moods.len();
        let further_moods = moods.split_off(COMMON_MOODS.min(mood_count));
        for (at, mood) in moods.into_iter().enumerate() {
            (mood.first, mood.stride) = (at, COMMON_MOODS);
        }
        let mut value_count = COMMON_MOODS * world.actors.len();
        for each in further_moods.into_iter().chain(others) {
            each.first = value_count;
            value_count += each.keys as usize * each.owners as usize;
        }
        let by_actor = |values: fn(&dramaturg_world::Actor) -> &[(TraitId, f32)]| {
            let mut grid = Grid::new(world.actors.len(), world.traits.len(), 0, &mut { usize::MAX });
            for (actor, row) in world.actors.iter().zip(0..) {
                values(actor).iter().for_each(|&(id, value)| grid.set(row, id.0, number(value)));
            }
            grid
        };
        let is_personality =
            |each: &dramaturg_world::Trait| each.sort == TraitSort::Actor && each.hidden && each.is_plain();
        let mut system = [NONE; 16];
        for (verb, id) in world.verbs.iter().zip(0..) {
            if let Nature::System(which) = verb.nature {
                system[which as usize] = id;
            }
        }
        Self {
            policy,
            shapes: world.verbs.iter().map(|verb| Shape::of(verb, &policy)).collect(),
            traits,
            value_count,
            moods: mood_count.max(COMMON_MOODS),
            relation_defaults: world.relations.iter().map(|relation| heap.add_constant(&relation.default)).collect(),
            weights: by_actor(|actor| &actor.weights),
            accordances: by_actor(|actor| &actor.accordances),
            personality: (0..)
                .zip(&world.traits)
                .filter(|(_, each)| is_personality(each))
                .map(|(id, _)| TraitId(id))
                .collect(),
            names: Default::default(),
            system,
            relaxation: std::array::from_fn(|age| relaxation_after(age as u32)),
            world,
        }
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

    /// The actor, then its kind, then that kind's parents: the order in which overrides apply.
    pub(crate) fn lineage(&self, actor: Raw) -> impl Iterator<Item = Holder> {
        let first = self.world.actors.get(actor as usize).and_then(|actor| actor.kind);
        let kinds = std::iter::successors(first, |kind| self.world.kinds[kind.index()].parent);
        std::iter::once(Holder::Actor(dramaturg_world::ActorId(actor))).chain(kinds.map(Holder::Kind))
    }
}

fn relaxation_after(minutes: u32) -> f32 {
    libm::pow(0.99, f64::from(minutes)) as f32
}

/// Everything but where each trait's values start.
fn lay_out_traits(world: &Storyworld, policy: &Policy, heap: &mut Heap) -> Vec<TraitLayout> {
    let mut grids = 0;
    let lay_out = |each: &dramaturg_world::Trait| {
        let owners = match each.sort {
            TraitSort::Actor | TraitSort::Mood => world.actors.len(),
            TraitSort::Prop => world.props.len(),
            TraitSort::Stage => world.stages.len(),
        };
        let keys = each.key.map_or(1, |words| world.word_types[words.index()].members.len());
        let is_mood = each.sort == TraitSort::Mood;
        let has_views = !is_mood && (each.hidden || (policy.stores_all_perceptions && each.is_plain()));
        let first_grid = grids;
        grids += if has_views { keys } else { 0 };
        TraitLayout {
            sort: each.sort,
            first: 0,
            stride: 1,
            owners: owners as u32,
            keys: keys as u32,
            default: heap.add_constant(&each.default),
            relaxes: is_mood && policy.moods_relax,
            has_views,
            first_grid,
        }
    };
    world.traits.iter().map(lay_out).collect()
}
