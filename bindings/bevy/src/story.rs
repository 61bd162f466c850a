//! The story as a resource, with all that has to outlast a reload.

use std::ops::{Deref, DerefMut};

use bevy_asset::Handle;
use bevy_ecs::prelude::*;

use crate::advancing::Clock;
use crate::engine::{self, Error, Notice, Story, Subscription, SubscriptionId};
use crate::{Cause, StoryReloaded, StoryWorld};

/// The story that is being played. It dereferences to the engine's [`Story`], for every call but `advance`,
/// which is the plug-in's to make.
#[derive(Resource)]
pub struct LiveStory {
    story: Story,
    handle: Handle<StoryWorld>,
    subscriptions: Vec<Kept>,
    subscriptions_made: u32,
    pub(crate) clock: Clock,
}

/// A subscription, which the engine numbers anew after each reload.
struct Kept {
    subscription: Subscription,
    id: SubscriptionId,
    /// `None` while the world lacks something that it names.
    in_engine: Option<SubscriptionId>,
}

impl LiveStory {
    pub(crate) fn new(story: Story, handle: Handle<StoryWorld>) -> Self {
        Self { story, handle, subscriptions: Vec::new(), subscriptions_made: 0, clock: Clock::default() }
    }

    pub(crate) fn of(world: &mut World) -> Result<Mut<'_, Self>, Cause> {
        world.get_resource_mut().ok_or(Cause::NoStory)
    }

    /// The asset that it is a story of.
    pub fn handle(&self) -> &Handle<StoryWorld> {
        &self.handle
    }

    /// How many storyminutes are due and not yet begun. If it keeps growing, the [pace](crate::StoryPace) has too
    /// few steps for the cast.
    pub fn minutes_behind(&self) -> u32 {
        self.clock.minutes_due
    }

    /// Asks for a [`StoryNotice`](crate::StoryNotice) of each action that matches. The subscription and its id
    /// outlast reloads.
    pub fn subscribe(&mut self, subscription: &Subscription) -> Result<SubscriptionId, Error> {
        let (in_engine, id) = (Some(self.story.subscribe(subscription)?), SubscriptionId(self.subscriptions_made));
        self.subscriptions_made = self.subscriptions_made.wrapping_add(1);
        self.subscriptions.push(Kept { subscription: subscription.clone(), id, in_engine });
        Ok(id)
    }

    /// Ends a subscription. Gives whether there was one.
    pub fn unsubscribe(&mut self, id: SubscriptionId) -> bool {
        let Some(at) = self.subscriptions.iter().position(|kept| kept.id == id) else { return false };
        self.subscriptions.remove(at).in_engine.is_none_or(|id| self.story.unsubscribe(id))
    }

    /// Puts the ids that the game knows in place of the engine's.
    pub(crate) fn renumber(&self, notice: &mut Notice) {
        let matches = |kept: &&Kept| kept.in_engine.is_some_and(|id| notice.subscriptions.contains(&id));
        notice.subscriptions = self.subscriptions.iter().filter(matches).map(|kept| kept.id).collect();
    }

    /// Goes on in another edition of the world. If that fails, nothing has changed.
    pub(crate) fn carry_over(&mut self, edition: &engine::World) -> Result<StoryReloaded, Error> {
        let (mut story, losses) = Story::load(edition, &self.story.save())?;
        let mut unrestored = Vec::from_iter(story.set_language(self.story.world().language()).err());
        let recording = self.story.recording();
        if recording.is_some() {
            story.start_recording()?;
        }
        for kept in &mut self.subscriptions {
            kept.in_engine = story.subscribe(&kept.subscription).map_err(|error| unrestored.push(error)).ok();
        }
        self.story = story;
        Ok(StoryReloaded { losses, unrestored, recording })
    }
}

impl Deref for LiveStory {
    type Target = Story;

    fn deref(&self) -> &Story {
        &self.story
    }
}

impl DerefMut for LiveStory {
    fn deref_mut(&mut self) -> &mut Story {
        &mut self.story
    }
}
