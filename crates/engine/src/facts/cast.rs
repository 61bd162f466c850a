//! Who and what is in the story, where they are, and who knows of what.

use std::sync::{Arc, OnceLock};

use dramaturg_wording::Noun;
use dramaturg_world::{
    ActorId, Background, Entity, Holder, KindId, Name, Portrait, Pronouns, PropId, Property, StageId, Type,
};

use super::{Facts, Grid, Newcomer};
use crate::collections::{SharedMap, Table, store};
use crate::raw::{FATE, NONE, PROP_THING, Raw, finite, index_of};

store! {
    pub(crate) struct Cast {
        pub(crate) actors: Table<ActorState>,
        pub(crate) props: Table<PropState>,
        pub(crate) stages: Table<StageState>,
        pub(super) actor_profiles: Table<Arc<Profile>>,
        pub(super) prop_profiles: Table<Arc<Profile>>,
        /// Those that were made as the story ran, by identifier, each as a thing.
        pub(crate) spawned: SharedMap<Arc<str>, (Raw, Arc<Newcomer>)>,
        /// Whether each actor knows each actor, prop and stage.
        pub(super) awareness: Grid,
    }
}

/// What never changes about an actor or a prop.
#[derive(Debug)]
pub(crate) struct Profile {
    pub(crate) name: Name,
    pub(crate) background: Background,
    pub(crate) portraits: Vec<Portrait>,
    pub(crate) kind: Option<KindId>,
    pub(crate) male: bool,
    pub(crate) pronouns: Pronouns,
    /// Its name for a line, made when one first prints it.
    pub(crate) noun: OnceLock<Arc<Noun>>,
}

/// The minute of boredom until it is drawn.
pub(crate) const UNDRAWN: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ActorState {
    pub(crate) location: Raw,
    pub(crate) spying_on: Raw,
    pub(crate) target_stage: Raw,
    pub(crate) occupied_until: u32,
    /// The minute at which the present stay on a stage began.
    pub(crate) here_since: u32,
    /// The minute at which that stay becomes boring.
    pub(crate) bored_at: u32,
    pub(crate) active: bool,
    pub(crate) unconscious: bool,
    pub(crate) dont_move_me: bool,
    /// Whether he is given menus.
    pub(crate) by_hand: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PropState {
    pub(crate) location: Raw,
    pub(crate) owner: Raw,
    pub(crate) carried: bool,
    pub(crate) visible: bool,
    pub(crate) in_play: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct StageState {
    pub(crate) x: f64,
    pub(crate) y: f64,
    /// A number, or `none`.
    pub(crate) capacity: Raw,
    pub(crate) door_open: bool,
    /// The latest page that made this stage someone's target, or `none`.
    pub(crate) targeted_by: Raw,
}

impl ActorState {
    #[inline(always)]
    pub(crate) fn is_able(&self) -> bool {
        self.active && !self.unconscious
    }

    #[inline(always)]
    pub(crate) fn is_spy(&self) -> bool {
        self.spying_on != FATE
    }

    /// Whether others on the stage can tell that this actor is there.
    #[inline(always)]
    pub(crate) fn is_evident(&self) -> bool {
        self.active && !self.is_spy()
    }
}

impl Cast {
    #[inline(always)]
    pub(crate) fn actor(&self, actor: Raw) -> &ActorState {
        &self.actors[actor as usize]
    }

    #[inline(always)]
    pub(crate) fn actor_mut(&mut self, actor: Raw) -> &mut ActorState {
        &mut self.actors[actor as usize]
    }

    /// `none` for `none`.
    #[inline(always)]
    pub(crate) fn location(&self, actor: Raw) -> Raw {
        self.actors.get(actor as usize).map_or(NONE, |actor| actor.location)
    }

    #[inline]
    pub(crate) fn profile(&self, actor: Raw) -> &Profile {
        &self.actor_profiles[actor as usize]
    }

    /// `None` for `none`.
    pub(crate) fn profile_of_thing(&self, thing: Raw) -> Option<&Profile> {
        let table = if thing & PROP_THING == 0 { &self.actor_profiles } else { &self.prop_profiles };
        table.get((thing & !PROP_THING) as usize).map(|profile| &**profile)
    }

    /// Whether those who are with a prop can see it.
    pub(crate) fn shows(&self, prop: &PropState) -> bool {
        let concealed = prop.carried && prop.owner != FATE && !self.actor(prop.owner).is_evident();
        prop.in_play && prop.visible && !concealed
    }

    #[inline]
    pub(crate) fn knows(&self, actor: Raw, entity: Entity) -> bool {
        self.awareness.sparse_cell(actor, column_of(entity)).is_none()
    }

    #[inline]
    pub(crate) fn set_knows(&mut self, actor: Raw, entity: Entity, known: bool) {
        if self.knows(actor, entity) != known {
            self.awareness.set(actor, column_of(entity), known.into());
        }
    }

    /// The actors, props and stages that an actor does not know.
    #[inline]
    pub(crate) fn unknown_to(&self, actor: Raw) -> impl ExactSizeIterator<Item = Entity> {
        self.awareness.sparse_row(actor).map(|(column, _)| entity_in(column))
    }

    /// Visits each actor with whatever he has come to know, or ceased to, since an earlier cast.
    pub(crate) fn for_each_change_of_awareness(&self, old: &Self, mut visit: impl FnMut(Raw, Entity)) {
        self.awareness.for_each_change(&old.awareness, |actor, column, _, _| visit(actor, entity_in(column)));
    }

    /// The straight line between two stages.
    pub(crate) fn distance(&self, a: Raw, b: Raw) -> f64 {
        let (a, b) = (&self.stages[a as usize], &self.stages[b as usize]);
        libm::hypot(a.x - b.x, a.y - b.y)
    }

    /// A property's value; `None` if its owner is `none`.
    #[inline(always)]
    pub(crate) fn property(&self, property: Property, owner: Raw) -> Option<Raw> {
        let at = owner as usize;
        Some(match property {
            Property::Male => self.actor_profiles.get(at)?.male.into(),
            Property::ByHand => self.actors.get(at)?.by_hand.into(),
            Property::ActorLocation => self.actors.get(at)?.location,
            Property::Active => self.actors.get(at)?.active.into(),
            Property::Unconscious => self.actors.get(at)?.unconscious.into(),
            Property::DontMoveMe => self.actors.get(at)?.dont_move_me.into(),
            Property::SpyingOn => self.actors.get(at)?.spying_on,
            Property::TargetStage => self.actors.get(at)?.target_stage,
            Property::OccupiedUntil => finite(self.actors.get(at)?.occupied_until),
            Property::PropLocation => self.props.get(at)?.location,
            Property::Owner => self.props.get(at)?.owner,
            Property::Carried => self.props.get(at)?.carried.into(),
            Property::Visible => self.props.get(at)?.visible.into(),
            Property::InPlay => self.props.get(at)?.in_play.into(),
            Property::DoorOpen => self.stages.get(at)?.door_open.into(),
            Property::Capacity => self.stages.get(at)?.capacity,
            Property::X => finite(self.stages.get(at)?.x),
            Property::Y => finite(self.stages.get(at)?.y),
        })
    }
}

#[inline(always)]
fn column_of(entity: Entity) -> Raw {
    let sort = match entity {
        Entity::Actor(_) => 0,
        Entity::Prop(_) => 1,
        Entity::Stage(_) => 2,
    };
    sort << 32 | index_of(entity)
}

fn entity_in(column: Raw) -> Entity {
    match column >> 32 {
        0 => Entity::Actor(ActorId(column as u32)),
        1 => Entity::Prop(PropId(column as u32)),
        _ => Entity::Stage(StageId(column as u32)),
    }
}

impl Facts {
    #[inline(always)]
    pub(crate) fn property(&self, property: Property, owner: Raw) -> Raw {
        self.cast.property(property, owner).unwrap_or(NONE)
    }

    /// The name of a value of a type whose values have names.
    pub(crate) fn name_of(&self, ty: &Type, value: Raw) -> Option<&Name> {
        match ty {
            Type::Actor | Type::Thing => Some(&self.cast.profile_of_thing(value)?.name),
            Type::Prop => Some(&self.cast.profile_of_thing(value | PROP_THING)?.name),
            _ => self.world().name_of(ty, value as u32),
        }
    }

    /// Empty for what has no name.
    pub(crate) fn display_name(&self, ty: &Type, value: Raw) -> &str {
        self.name_of(ty, value).map_or("", |name| &name.display)
    }

    pub(crate) fn identifier(&self, ty: &Type, value: Raw) -> String {
        self.name_of(ty, value).map_or_else(String::new, |name| name.id.clone())
    }

    /// The name and the background of an actor, a prop or a stage.
    pub(crate) fn description(&self, entity: Entity) -> (&Name, &Background) {
        let profile = match entity {
            Entity::Actor(id) => &self.cast.actor_profiles[id.index()],
            Entity::Prop(id) => &self.cast.prop_profiles[id.index()],
            Entity::Stage(id) => {
                return (&self.world().stages[id.index()].name, &self.world().stages[id.index()].background);
            }
        };
        (&profile.name, &profile.background)
    }

    /// The actor, then its kind, then that kind's parents: the order in which overrides apply.
    pub(crate) fn lineage(&self, actor: Raw) -> impl Iterator<Item = Holder> {
        let first = self.cast.actor_profiles.get(actor as usize).and_then(|actor| actor.kind);
        let kinds = std::iter::successors(first, |kind| self.world().kinds[kind.index()].parent);
        std::iter::once(Holder::Actor(ActorId(actor as u32))).chain(kinds.map(Holder::Kind))
    }
}
