//! What the story tells the game. An entity is `None` where there is no such actor, or he has been despawned.

use bevy_ecs::prelude::*;

use crate::engine::{Ending, Journey, Loss, Menu, Notice, Offer, Passage, Runaway};

/// A story has started or resumed. It first advances in the next frame, so this is the time to set it up.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct StoryStarted {
    /// Whether it goes on from a save.
    pub is_resumed: bool,
    /// What that save held and the world no longer has.
    pub losses: Vec<Loss>,
}

/// The story goes on in a world that has changed.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct StoryReloaded {
    /// What the story held and the world no longer has.
    pub losses: Vec<Loss>,
    /// Why a subscription or the language could not be kept.
    pub unrestored: Vec<crate::engine::Error>,
    /// What had been recorded in the old world, if a recording was being made. A new one has begun.
    pub recording: Option<Vec<u8>>,
}

/// A player has seen or heard something.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct StoryLine {
    /// The text, with its spans and tags.
    pub passage: Passage,
    /// The player's actor.
    pub viewer: Option<Entity>,
    /// The first who speaks in it.
    pub speaker: Option<Entity>,
}

/// An action that the game has [subscribed](crate::LiveStory::subscribe) to has reached a phase.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct StoryNotice {
    /// The action and its phase.
    pub notice: Notice,
    /// Who does it.
    pub subject: Option<Entity>,
}

/// Under `Travel::Host`, an actor wants to set out. In a resumed story he may be under way already.
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct StoryJourney {
    /// From where, and to where.
    pub journey: Journey,
    /// The traveller.
    pub actor: Entity,
}

/// The answer to [`ask_offers`](crate::StoryCommands::ask_offers).
#[derive(Message, Clone, Debug)]
#[non_exhaustive]
pub struct StoryOffers {
    /// Who could act.
    pub actor: Entity,
    /// Toward whom.
    pub toward: Option<Entity>,
    /// Her replies, newest first, and then her initiatives.
    pub offers: Vec<Offer>,
}

/// An actor under `Control::Human` has to choose. It comes in every frame until she has, and the story's clock waits.
#[derive(Message, Clone, Debug)]
pub struct StoryDecision(pub Menu);

/// The story is over, or has exceeded a limit.
#[derive(Message, Clone, Debug)]
pub struct StoryEnded(pub Result<Ending, Runaway>);
