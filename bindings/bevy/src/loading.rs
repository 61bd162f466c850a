//! Starting a story when its world has loaded, and carrying it over when that world changes.

use bevy_asset::{AssetEvent, Assets, Handle};
use bevy_ecs::{message::MessageCursor, prelude::*};

use crate::engine::{self, Control, Story};
use crate::error::{Request, report};
use crate::{LiveStory, StoryStarted, StoryWorld, advancing, cast};

/// A story that waits for its world.
#[derive(Resource)]
pub(crate) struct Starting {
    pub(crate) handle: Handle<StoryWorld>,
    pub(crate) origin: Origin,
}

pub(crate) enum Origin {
    Seed(u64),
    Save(Vec<u8>),
}

fn loaded(world: &World, handle: &Handle<StoryWorld>) -> Option<engine::World> {
    world.resource::<Assets<StoryWorld>>().get(handle).map(|asset| asset.0.clone())
}

pub(crate) fn start(world: &mut World) {
    let Some(edition) = world.get_resource::<Starting>().and_then(|it| loaded(world, &it.handle)) else { return };
    let Some(Starting { handle, origin }) = world.remove_resource() else { return };
    let opened = match &origin {
        Origin::Seed(seed) => Ok((new_story(&edition, *seed), Vec::new())),
        Origin::Save(save) => Story::load(&edition, save),
    };
    match opened {
        Ok((story, losses)) => {
            cast::despawn_unless(world, |_| false);
            let journeys = story.journeys();
            world.insert_resource(LiveStory::new(story, handle));
            cast::sync_all(world);
            losses.iter().for_each(|loss| log::warn!("in the save, {loss}"));
            world.write_message(StoryStarted { is_resumed: matches!(origin, Origin::Save(_)), losses });
            journeys.into_iter().for_each(|journey| advancing::write_journey(world, journey));
        }
        Err(error) => report(world, Request::Resume, error),
    }
    cast::admit_newcomers(world);
}

fn new_story(edition: &engine::World, seed: u64) -> Story {
    let mut story = Story::new(edition, seed);
    if let Err(error) = story.set_control(edition.protagonist(), Control::Host) {
        log::info!("the protagonist is played by menus: {error}");
    }
    story
}

pub(crate) fn reload(world: &mut World, mut cursor: Local<MessageCursor<AssetEvent<StoryWorld>>>) {
    let handle = world.get_resource::<LiveStory>().map(|story| story.handle().clone());
    let events = cursor.read(world.resource::<Messages<AssetEvent<StoryWorld>>>());
    let changes = events.filter(|event| handle.as_ref().is_some_and(|handle| event.is_modified(handle))).count();
    let Some(edition) = handle.filter(|_| changes > 0).and_then(|handle| loaded(world, &handle)) else { return };
    advancing::deliver_waiting(world);
    match world.get_resource_mut::<LiveStory>().map(|mut story| story.carry_over(&edition)) {
        Some(Ok(reloaded)) => {
            reloaded.losses.iter().for_each(|loss| log::warn!("after the reload, {loss}"));
            reloaded.unrestored.iter().for_each(|error| log::warn!("after the reload, {error}"));
            cast::sync_all(world);
            world.write_message(reloaded);
        }
        Some(Err(error)) => report(world, Request::Reload, error),
        None => {}
    }
}
