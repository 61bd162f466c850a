//! What the game tells the story.

use bevy_asset::Handle;
use bevy_ecs::prelude::*;

use crate::engine::{Happening, Offer};
use crate::error::{Request, report};
use crate::loading::{Origin, Starting};
use crate::{Actor, Cause, LiveStory, StoryOffers, StoryWorld};

/// Commands for the story. They keep their order among all others, spawning and despawning included.
/// One that fails changes nothing, and writes a [`StoryError`](crate::StoryError).
pub trait StoryCommands {
    /// Starts a story once the world has loaded, with its protagonist under `Control::Host`.
    /// It replaces any earlier story, whose actors are despawned.
    fn start_story(&mut self, world: Handle<StoryWorld>, seed: u64);

    /// Like [`start_story`](Self::start_story), from what `Story::save` gave.
    fn resume_story(&mut self, world: Handle<StoryWorld>, save: Vec<u8>);

    /// Enters a deed that has been done in the game.
    fn record_deed(&mut self, happening: impl Into<Happening>);

    /// Asks for a [`StoryOffers`] with what an actor under `Control::Host` could do now, toward another or at all.
    fn ask_offers(&mut self, actor: Entity, toward: Option<Entity>);

    /// Has its subject do what was offered.
    fn act_on(&mut self, offer: Offer);

    /// Says that an actor has left his stage for another.
    fn depart(&mut self, actor: Entity, to: impl Into<String>);

    /// Says that an actor who was on the road has come to a stage.
    fn arrive(&mut self, actor: Entity, at: impl Into<String>);
}

impl StoryCommands for Commands<'_, '_> {
    fn start_story(&mut self, handle: Handle<StoryWorld>, seed: u64) {
        self.insert_resource(Starting { handle, origin: Origin::Seed(seed) });
    }

    fn resume_story(&mut self, handle: Handle<StoryWorld>, save: Vec<u8>) {
        self.insert_resource(Starting { handle, origin: Origin::Save(save) });
    }

    fn record_deed(&mut self, happening: impl Into<Happening>) {
        let happening = happening.into();
        let request = Request::Record(Box::new(happening.clone()));
        queue(self, request, move |world| Ok(LiveStory::of(world)?.record(happening)?));
    }

    fn ask_offers(&mut self, actor: Entity, toward: Option<Entity>) {
        queue(self, Request::Offers(actor), move |world| {
            let (id, other) = (Actor::id_of(world, actor)?, toward.map(|it| Actor::id_of(world, it)).transpose()?);
            let offers = LiveStory::of(world)?.offers(&id, other.as_deref())?;
            Ok(world.write_message(StoryOffers { actor, toward, offers }))
        });
    }

    fn act_on(&mut self, offer: Offer) {
        queue(self, Request::Act(Box::new(offer.clone())), move |world| Ok(LiveStory::of(world)?.act(&offer)?));
    }

    fn depart(&mut self, actor: Entity, to: impl Into<String>) {
        let to = to.into();
        queue(self, Request::Depart(actor), move |world| {
            let id = Actor::id_of(world, actor)?;
            Ok(LiveStory::of(world)?.depart(&id, &to)?)
        });
    }

    fn arrive(&mut self, actor: Entity, at: impl Into<String>) {
        let at = at.into();
        queue(self, Request::Arrive(actor), move |world| {
            let id = Actor::id_of(world, actor)?;
            Ok(LiveStory::of(world)?.arrive(&id, &at)?)
        });
    }
}

fn queue<T>(
    commands: &mut Commands,
    request: Request,
    call: impl FnOnce(&mut World) -> Result<T, Cause> + Send + 'static,
) {
    commands.queue(move |world: &mut World| {
        if let Err(cause) = call(world) {
            report(world, request, cause);
        }
    });
}
