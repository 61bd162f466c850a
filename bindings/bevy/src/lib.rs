//! Runs a Dramaturg story as the social layer of a Bevy game.
//!
//! Add [`DramaturgPlugin`], load a [`StoryWorld`], and [start](StoryCommands::start_story) a story of it. The story
//! is then the resource [`LiveStory`]. It follows virtual time, its actors are entities with an [`Actor`], and
//! what happens in it comes as messages such as [`StoryLine`].

#![warn(missing_docs)]

mod advancing;
mod asset;
mod cast;
mod commands;
mod error;
mod loading;
mod messages;
mod story;

use bevy_app::{App, Plugin, PreUpdate};
use bevy_asset::{AssetApp, AssetTrackingSystems};
use bevy_ecs::prelude::*;

pub use advancing::{PendingAction, StoryPace};
pub use asset::{StoryWorld, StoryWorldLoader, StoryWorldLoaderError};
pub use cast::{Actor, Cast, Inactive, Newcomer};
pub use commands::StoryCommands;
pub use dramaturg_engine as engine;
pub use error::{Cause, Request, StoryError};
pub use messages::{
    StoryDecision, StoryEnded, StoryJourney, StoryLine, StoryNotice, StoryOffers, StoryReloaded, StoryStarted,
};
pub use story::LiveStory;

/// What most games need. It leaves out the engine's `World` and `Spawn`, whose names Bevy's prelude has too.
pub mod prelude {
    pub use crate::engine::{Control, Deed, Happening, Narration, Phase, Pronouns, Subscription, Travel};
    pub use crate::{
        Actor, Cast, DramaturgPlugin, Inactive, LiveStory, Newcomer, PendingAction, StoryCommands, StoryDecision,
        StoryEnded, StoryError, StoryJourney, StoryLine, StoryNotice, StoryOffers, StoryPace, StoryReloaded,
        StoryStarted, StorySystems, StoryWorld, engine,
    };
}

/// Plays one story at a time. It needs Bevy's `TimePlugin`, and has to be added after its `AssetPlugin`.
#[derive(Default)]
pub struct DramaturgPlugin;

/// The plug-in's systems, which run in this order in `PreUpdate`.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum StorySystems {
    /// Starts a story once its world has loaded, and carries it over when that world changes.
    Load,
    /// Plays the story up to the clock, and writes its messages.
    Advance,
    /// Gives entities to new actors, and keeps [`Inactive`] up to date.
    SyncCast,
}

impl Plugin for DramaturgPlugin {
    fn build(&self, app: &mut App) {
        app.init_asset::<StoryWorld>()
            .init_asset_loader::<StoryWorldLoader>()
            .init_resource::<Cast>()
            .init_resource::<StoryPace>()
            .register_type::<StoryPace>()
            .add_message::<StoryDecision>()
            .add_message::<StoryEnded>()
            .add_message::<StoryError>()
            .add_message::<StoryJourney>()
            .add_message::<StoryLine>()
            .add_message::<StoryNotice>()
            .add_message::<StoryOffers>()
            .add_message::<StoryReloaded>()
            .add_message::<StoryStarted>()
            .configure_sets(
                PreUpdate,
                (StorySystems::Load, StorySystems::Advance, StorySystems::SyncCast).chain().after(AssetTrackingSystems),
            )
            .add_systems(
                PreUpdate,
                (
                    (loading::reload, loading::start).chain().in_set(StorySystems::Load),
                    advancing::follow_clock.in_set(StorySystems::Advance),
                    cast::sync.in_set(StorySystems::SyncCast),
                ),
            );
    }
}

#[cfg(doctest)]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
