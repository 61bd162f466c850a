//! Actors as entities.

use std::collections::{BTreeMap, HashSet};

use bevy_ecs::{lifecycle::HookContext, prelude::*, world::DeferredWorld};

use crate::engine::{Pronouns, Spawn, Value};
use crate::error::{Request, report};
use crate::loading::Starting;
use crate::{Cause, LiveStory};

/// How many actors are asked in a frame whether they are active, so that a frame's cost does not grow with the cast.
const POLLED: usize = 64;

/// One of the story's actors. The plug-in inserts it. Despawning the entity, or removing this, makes him inactive.
#[derive(Component, Debug)]
#[component(immutable, on_remove = deactivate)]
pub struct Actor(String);

/// Marks an [`Actor`] whom the story has made inactive, as by killing him. The entity is the game's to despawn.
#[derive(Component, Clone, Copy, Debug)]
pub struct Inactive;

/// Makes its entity a new actor: it is exchanged for an [`Actor`] at once, or else when the story starts.
#[derive(Component, Clone, Debug)]
#[component(immutable, on_add = line_up)]
pub struct Newcomer {
    kind: String,
    spawn: Spawn,
}

/// Finds an actor's entity by his identifier.
#[derive(Resource, Default, Debug)]
pub struct Cast {
    /// Ordered, so that entities are despawned in the same order in every run.
    entities: BTreeMap<String, Entity>,
    /// The story's list of actors, as far as it has been seen.
    listed: Vec<String>,
    next_polled: usize,
    newcomers: Vec<Entity>,
}

impl Actor {
    /// His identifier in the story, such as `Hans` or `Villager@17`.
    pub fn id(&self) -> &str {
        &self.0
    }

    pub(crate) fn id_of(world: &World, entity: Entity) -> Result<String, Cause> {
        world.get::<Self>(entity).map(|actor| actor.0.clone()).ok_or(Cause::NotAnActor(entity))
    }
}

impl Newcomer {
    /// An actor of a `kind`, or like an actor that the world declares.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), spawn: Spawn::new(kind) }
    }

    /// With this display name.
    pub fn named(self, name: &str) -> Self {
        Self { spawn: self.spawn.named(name), ..self }
    }

    /// With these pronouns.
    pub fn pronouns(self, pronouns: Pronouns) -> Self {
        Self { spawn: self.spawn.pronouns(pronouns), ..self }
    }

    /// On this stage.
    pub fn on(self, stage: &str) -> Self {
        Self { spawn: self.spawn.on(stage), ..self }
    }
}

impl Cast {
    /// The entity of the actor with this identifier, if he has one.
    pub fn entity(&self, id: &str) -> Option<Entity> {
        self.entities.get(id).copied()
    }
}

fn deactivate(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
    let Ok(id) = Actor::id_of(&world, entity) else { return };
    // The plug-in unlists an entity before it despawns it.
    if world.get_resource_mut::<Cast>().and_then(|mut cast| cast.entities.remove(&id)).is_none() {
        return;
    }
    let outcome = world.get_resource_mut::<LiveStory>().map(|mut story| story.set(&format!("{id}.active"), false));
    if let Some(Err(error)) = outcome {
        world.commands().queue(move |world: &mut World| report(world, Request::Despawn(entity), error));
    }
}

fn line_up(mut world: DeferredWorld, context: HookContext) {
    let Some(mut cast) = world.get_resource_mut::<Cast>() else { return };
    cast.newcomers.push(context.entity);
    world.commands().queue(admit_newcomers);
}

pub(crate) fn admit_newcomers(world: &mut World) {
    if world.contains_resource::<Starting>() || !world.contains_resource::<LiveStory>() {
        return;
    }
    for entity in std::mem::take(&mut world.resource_mut::<Cast>().newcomers) {
        let newcomer = world.get_entity_mut(entity).ok().and_then(|mut entity| entity.take::<Newcomer>());
        if let Some(Err(cause)) = newcomer.map(|newcomer| admit(world, entity, newcomer)) {
            report(world, Request::Spawn(entity), cause);
        }
    }
}

fn admit(world: &mut World, entity: Entity, Newcomer { kind, spawn }: Newcomer) -> Result<(), Cause> {
    if world.get::<Actor>(entity).is_some() {
        return Err(Cause::AlreadyAnActor(entity));
    }
    let mut story = LiveStory::of(world)?;
    if story.get(&format!("{kind}.carried")).is_ok() {
        return Err(Cause::NotAKindOfActor(kind));
    }
    let id = story.spawn(&spawn)?;
    bind(world, entity, id);
    Ok(())
}

fn bind(world: &mut World, entity: Entity, id: String) {
    if world.get_entity(entity).is_ok() {
        // First, so that observers of the component find him.
        world.resource_mut::<Cast>().entities.insert(id.clone(), entity);
        world.entity_mut(entity).insert(Actor(id));
    }
}

/// Brings an actor's entity up to date, and gives it. An active actor who has none gets one.
pub(crate) fn entity_of(world: &mut World, id: &str) -> Option<Entity> {
    let story = world.get_resource::<LiveStory>().filter(|_| id != "Fate")?;
    let is_active = story.get(&format!("{id}.active")) == Ok(Value::Bool(true));
    match world.resource::<Cast>().entity(id) {
        None if is_active => {
            let entity = world.spawn_empty().id();
            bind(world, entity, id.to_owned());
        }
        Some(entity) if is_active == world.get::<Inactive>(entity).is_some() => {
            let mut entity = world.get_entity_mut(entity).ok()?;
            _ = if is_active { entity.remove::<Inactive>() } else { entity.insert(Inactive) };
        }
        _ => {}
    }
    // An observer may have despawned him.
    world.resource::<Cast>().entity(id)
}

pub(crate) fn sync(world: &mut World) {
    let Some(story) = world.get_resource::<LiveStory>() else { return };
    let Cast { listed, next_polled, .. } = world.resource::<Cast>();
    if story.actors().len() < listed.len() {
        // The game has put an earlier story in its place.
        return sync_all(world);
    }
    let polled = Vec::from_iter(listed.iter().skip(*next_polled).take(POLLED).cloned());
    let is_longer = story.actors().len() > listed.len();
    let new = if is_longer { story.actors().skip(listed.len()).map(str::to_owned).collect() } else { Vec::new() };
    let mut cast = world.resource_mut::<Cast>();
    let cast = cast.bypass_change_detection();
    cast.next_polled = if cast.next_polled + POLLED < cast.listed.len() { cast.next_polled + POLLED } else { 0 };
    cast.listed.extend_from_slice(&new);
    for id in polled.iter().chain(&new) {
        entity_of(world, id);
    }
}

/// For a story whose actors may be others than before.
pub(crate) fn sync_all(world: &mut World) {
    let Some(story) = world.get_resource::<LiveStory>() else { return };
    let listed = Vec::from_iter(story.actors().map(str::to_owned));
    let remaining: HashSet<&str> = listed.iter().map(String::as_str).collect();
    despawn_unless(world, |id| remaining.contains(id));
    for id in &listed {
        entity_of(world, id);
    }
    world.resource_mut::<Cast>().listed = listed;
}

/// Despawns actors' entities without a word to the story.
pub(crate) fn despawn_unless(world: &mut World, stays: impl Fn(&str) -> bool) {
    let gone = Vec::from_iter(world.resource_mut::<Cast>().entities.extract_if(.., |id, _| !stays(id)));
    for (_, entity) in gone {
        // It may have gone with its parent.
        if let Ok(entity) = world.get_entity_mut(entity) {
            entity.despawn();
        }
    }
}
