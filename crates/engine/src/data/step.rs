//! What a host asks for, and gets, each time it advances a story.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Journey, Menu, Notice, Span};

/// Roughly what an event of a Storytron world takes.
const EVENT_STEPS: u32 = 200;

/// How far one call of [`Story::advance`](crate::Story::advance) may play before it pauses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    minutes: u32,
    through: u32,
    events: usize,
    steps: u32,
}

impl Budget {
    const UNLIMITED: Self = Self { minutes: u32::MAX, through: u32::MAX, events: usize::MAX, steps: u32::MAX };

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

    /// Also pause once this call has taken about so many script steps: between two actors, or in the
    /// middle of one's search for a scheme. Where a story pauses never changes what happens in it.
    pub const fn or_steps(self, steps: u32) -> Self {
        Self { steps: if steps == 0 { 1 } else { steps }, ..self }
    }

    #[inline]
    pub(crate) fn steps(self) -> Option<u32> {
        (self.steps < u32::MAX).then_some(self.steps)
    }

    /// For rules that can pause only between events.
    #[inline]
    pub(crate) fn with_steps_as_events(self) -> Self {
        self.steps().map_or(self, |steps| self.or_events(self.events.min(steps.div_ceil(EVENT_STEPS) as usize)))
    }

    /// What is left of it, for going on from a minute that is over or not, with so many events added.
    pub(crate) fn rest(self, from: u32, is_over: bool, events: usize) -> Self {
        let through = from.saturating_add(self.minutes.saturating_sub(u32::from(!is_over))).min(self.through);
        Self { minutes: u32::MAX, through, events: self.events.saturating_sub(events), ..self }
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
    /// Under [`Travel::Host`](crate::Travel::Host), an actor wants to set out.
    Journey(Journey),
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
