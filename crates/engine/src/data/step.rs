//! What a host asks for, and gets, each time it advances a story.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Menu, Notice, Span};

/// How far one call of [`Story::advance`](crate::Story::advance) may play before it pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    minutes: u32,
    through: u32,
    events: usize,
    imagined: u32,
}

impl Budget {
    const UNLIMITED: Self = Self { minutes: u32::MAX, through: u32::MAX, events: usize::MAX, imagined: u32::MAX };

    /// Pause once this call has finished so many storyminutes.
    pub const fn minutes(minutes: u32) -> Self {
        Self { minutes, ..Self::UNLIMITED }
    }

    /// Pause once this minute of the story is through, however many calls that takes.
    pub const fn through(minute: u32) -> Self {
        Self { through: minute, ..Self::UNLIMITED }
    }

    /// Also pause, in the middle of a minute if need be, once this call has added so many events.
    pub const fn or_events(self, events: usize) -> Self {
        Self { events, ..self }
    }

    /// Also pause, in the middle of an actor's search for a scheme if need be, once this call has imagined about
    /// so many events. Where a story pauses never changes what happens in it.
    pub const fn or_imagined(self, events: u32) -> Self {
        Self { imagined: if events == 0 { 1 } else { events }, ..self }
    }

    #[inline]
    pub(crate) fn imagined(self) -> u32 {
        self.imagined
    }

    #[inline]
    pub(crate) fn ends_at(self, minutes_played: u32, now: u32) -> bool {
        minutes_played >= self.minutes || now >= self.through
    }

    #[inline]
    pub(crate) fn ends_after(self, events: usize) -> bool {
        events >= self.events
    }
}

/// Why [`Story::advance`](crate::Story::advance) has returned.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "step", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    /// A player has witnessed something.
    Witnessed(Passage),
    /// A human has to choose. The story gives this again until she has.
    Decision(Menu),
    /// An action that the host has subscribed to has reached a phase.
    Notice(Notice),
    /// The budget is spent.
    Paused,
    /// The story is over. It gives this from now on.
    Ended(Ending),
    /// The story exceeded a limit and cannot go on. It gives this from now on.
    Failed(Runaway),
}

/// An event as one player reads it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Passage {
    /// The player's actor.
    pub viewer: String,
    /// The newest page of the history book when she was shown it.
    pub page: u32,
    /// The minute in which she was shown it.
    pub minute: u32,
    /// The display name of the stage that she was on, unless she was on the road.
    pub stage: Option<String>,
    /// The actor who did it, if she could see him.
    pub subject: Option<String>,
    /// The face that he made, if the verb names one.
    pub expression: Option<String>,
    /// The author's text, without markup. It is the host's job to escape it for a page or a terminal.
    pub text: String,
    /// The id of the line that was picked, unless it is a default text.
    #[serde(default)]
    pub line: Option<String>,
    /// What the author has tagged that line with, for the host.
    #[serde(default)]
    pub tags: Vec<String>,
    /// The text again, with its speakers and its emphasis.
    #[serde(default)]
    pub spans: Vec<Span>,
}

/// How a story ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ending {
    /// The name given to `end`, else `the end`, `time limit` or `stalled`. The classic rules also
    /// end by `inactivity` and at their `event limit`.
    pub reason: String,
    /// The last minute.
    pub minute: u32,
    /// The name given to `end` in the reader's language, unless the reason is one of the engine's own.
    #[serde(default)]
    pub caption: Option<String>,
}

/// Why a story was stopped.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[error("{message}")]
#[non_exhaustive]
pub struct Runaway {
    /// Names the limit, and the verbs or the script at fault.
    pub message: String,
    /// The minute in which it was stopped.
    pub minute: u32,
}

impl fmt::Display for Passage {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.text)
    }
}
