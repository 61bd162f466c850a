//! How a request that failed reaches the game.

use bevy_ecs::prelude::*;

use crate::engine::{self, Happening, Offer};

/// A request has failed. It is logged as a warning too.
///
/// It does not go to Bevy's error handler, which panics by default: an offer that has lapsed is part of play.
#[derive(Message, Clone, Debug, PartialEq, thiserror::Error)]
#[error("could not {}: {cause}", .request.purpose())]
#[non_exhaustive]
pub struct StoryError {
    /// What was asked for.
    pub request: Request,
    /// Why it failed.
    pub cause: Cause,
}

/// Something that was asked of the story.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Request {
    /// To go on from a save.
    Resume,
    /// To go on in a world that has changed.
    Reload,
    /// To make an actor of this [`Newcomer`](crate::Newcomer).
    Spawn(Entity),
    /// To make the actor of this despawned entity inactive.
    Despawn(Entity),
    /// To record this.
    Record(Box<Happening>),
    /// To list this actor's offers.
    Offers(Entity),
    /// To act on this offer.
    Act(Box<Offer>),
    /// To have this actor depart.
    Depart(Entity),
    /// To have this actor arrive.
    Arrive(Entity),
    /// To veto a [`PendingAction`](crate::PendingAction).
    Veto,
}

/// Why a request failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// There is no [`LiveStory`](crate::LiveStory).
    #[error("no story has started; wait for `StoryStarted`")]
    NoStory,
    /// The entity has no [`Actor`](crate::Actor).
    #[error("the entity {0} is not an actor")]
    NotAnActor(Entity),
    /// The entity has an [`Actor`](crate::Actor), and cannot be a second one.
    #[error("the entity {0} is already an actor")]
    AlreadyAnActor(Entity),
    /// A [`Newcomer`](crate::Newcomer) names a prop.
    #[error("`{0}` is a prop, and not a kind of actor; make it with `Story::spawn`")]
    NotAKindOfActor(String),
    /// The engine refused.
    #[error(transparent)]
    Engine(#[from] engine::Error),
}

impl Request {
    fn purpose(&self) -> &'static str {
        match self {
            Self::Resume => "resume the story",
            Self::Reload => "carry the story over to the changed world",
            Self::Spawn(_) => "spawn an actor",
            Self::Despawn(_) => "make a despawned actor inactive",
            Self::Record(_) => "record a deed",
            Self::Offers(_) => "list offers",
            Self::Act(_) => "act on an offer",
            Self::Depart(_) => "depart",
            Self::Arrive(_) => "arrive",
            Self::Veto => "name who prevents an action",
        }
    }
}

pub(crate) fn report(world: &mut World, request: Request, cause: impl Into<Cause>) {
    let error = StoryError { request, cause: cause.into() };
    log::warn!("{error}");
    world.write_message(error);
}
