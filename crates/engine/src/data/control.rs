//! Who plays, and who reads.

use serde::{Deserialize, Serialize};

/// Who decides for an actor. All but [`Engine`](Self::Engine) make the actor a player's: never
/// bored, and with a storybook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Control {
    /// The actor is one of the cast.
    Engine,
    /// The host is given menus.
    Human,
    /// A stand-in that decides by inclination, and goes through with every `prevent`.
    Auto,
    /// A stand-in that picks evenly from each menu, with random numbers of its own.
    Random,
    /// The host acts for her when it likes, through [`Story::offers`](crate::Story::offers). The story never waits for her.
    Host,
}

/// Who takes actors from stage to stage.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Travel {
    /// The story does, in the time that the distance takes. This is how a story starts.
    #[default]
    Story,
    /// The story gives a [`Journey`](crate::Journey), and the host says when the traveller departs and arrives.
    Host,
}

/// For whom text is rendered. It makes no difference to what happens.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Narration {
    /// Nobody, which is fastest.
    Off,
    /// Players, for the events that they witness. This is how a story starts.
    Players,
    /// Players, and also every [`Page`](crate::Page) as the protagonist would read it.
    Everything,
    /// Players, with only what is said aloud: a passage's spans all have speakers.
    Speech,
}
