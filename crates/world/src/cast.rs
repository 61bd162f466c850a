//! Actors, props and stages as they are when a story starts.

use serde::{Deserialize, Serialize};

use crate::{ActorId, Constant, KindId, Name, PropId, RelationId, StageId, TraitId};

/// An actor, a prop or a stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Entity {
    Actor(ActorId),
    Prop(PropId),
    Stage(StageId),
}

/// What a player may read about something that she knows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Background {
    pub about: String,
    /// A path relative to the world's folder, with `/` between its parts.
    pub picture: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pronouns {
    He,
    She,
    They,
    It,
}

/// An actor, with the items of its kinds folded in. In each list a later entry wins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Actor {
    pub name: Name,
    pub background: Background,
    pub portraits: Vec<Portrait>,
    pub kind: Option<KindId>,
    pub male: bool,
    pub pronouns: Pronouns,
    pub location: StageId,
    pub active: bool,
    pub unconscious: bool,
    pub dont_move_me: bool,
    pub spying_on: ActorId,
    pub target_stage: StageId,
    /// Traits and moods.
    pub traits: Vec<TraitValue>,
    /// The other party is a stage for `Unwelcoming_Homey`, else an actor.
    pub relations: Vec<(RelationId, Entity, Constant)>,
    pub weights: Vec<(TraitId, f32)>,
    pub accordances: Vec<(TraitId, f32)>,
    pub perceptions: Vec<Perception>,
    pub unaware_of: Vec<Entity>,
}

/// One with no items.
impl Default for Actor {
    fn default() -> Self {
        Self {
            name: Name::default(),
            background: Background::default(),
            portraits: Vec::new(),
            kind: None,
            male: true,
            pronouns: Pronouns::He,
            location: StageId::NOWHERE,
            active: true,
            unconscious: false,
            dont_move_me: false,
            spying_on: ActorId::FATE,
            target_stage: StageId::NOWHERE,
            traits: Vec::new(),
            relations: Vec::new(),
            weights: Vec::new(),
            accordances: Vec::new(),
            perceptions: Vec::new(),
            unaware_of: Vec::new(),
        }
    }
}

/// A picture shown while a mood is the actor's strongest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Portrait {
    pub mood: TraitId,
    /// Whether it is for the mood's high pole.
    pub high: bool,
    pub picture: String,
}

/// A declared value of a trait or mood.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TraitValue {
    pub id: TraitId,
    /// The position of the key's word, or 0 for a trait without a key.
    pub key: u32,
    pub value: Constant,
}

/// A `perceives` or `confidence` item.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Perception {
    pub of: Entity,
    pub id: TraitId,
    /// As for [`TraitValue::key`].
    pub key: u32,
    pub value: Option<Constant>,
    pub confidence: Option<f32>,
}

/// A `kind`. Its items are in its actors, and its overrides in their verbs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub name: Name,
    /// Following parents always comes to an end.
    pub parent: Option<KindId>,
    /// An actor of this kind with no items of his own, for `spawn`. Only under the standard rules.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub member: Option<Box<Actor>>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prop {
    pub name: Name,
    pub background: Background,
    pub location: StageId,
    pub owner: ActorId,
    pub carried: bool,
    pub visible: bool,
    pub in_play: bool,
    pub traits: Vec<TraitValue>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub name: Name,
    pub background: Background,
    pub x: f64,
    pub y: f64,
    pub capacity: Option<u32>,
    pub door_open: bool,
    /// In the order declared: a direction's position in its `words` type, and where it leads.
    pub exits: Vec<(u32, StageId)>,
    pub traits: Vec<TraitValue>,
}
