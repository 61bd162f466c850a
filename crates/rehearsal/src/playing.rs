//! Playing one story unattended.

use std::fmt;

use dramaturg_engine::{Budget, Control, Narration, Runaway, Step, Story};
use serde::{Deserialize, Serialize};

use crate::Inspector;

/// The last minute that is played unless another is asked for: a week's.
pub const MINUTES: u32 = 10_080;

/// Events between two looks at whether to go on.
const BATCH: usize = 1024;

/// Who stands in for the human.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Player {
    /// The protagonist decides by inclination.
    #[default]
    Auto,
    /// She picks evenly from each menu.
    Random,
}

impl Player {
    pub fn control(self) -> Control {
        match self {
            Self::Auto => Control::Auto,
            Self::Random => Control::Random,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(if *self == Self::Auto { "auto" } else { "random" })
    }
}

/// Why a story is played no further.
pub(crate) enum Close {
    Ended(String),
    /// Its last minute is through.
    Stopped,
    Runaway(Runaway),
    /// A human has to choose.
    Asked,
    /// The driver has had enough.
    Interrupted,
}

impl Close {
    /// As `run` reports it.
    pub(crate) fn reason(&self) -> &str {
        match self {
            Self::Ended(reason) => reason,
            Self::Stopped | Self::Asked | Self::Interrupted => "stopped",
            Self::Runaway(_) => "runaway",
        }
    }
}

/// What moves a story on: the engine alone, or the engine before an observer.
pub(crate) trait Driver {
    fn advance(&mut self, story: &mut Story, budget: Budget) -> Step;

    /// Whether to stop early.
    fn has_had_enough(&mut self, _story: &mut Story) -> bool {
        false
    }
}

impl Driver for () {
    fn advance(&mut self, story: &mut Story, budget: Budget) -> Step {
        story.advance(budget)
    }
}

impl Inspector {
    /// A new story, with the protagonist that was picked.
    pub fn story(&self, seed: u64) -> Story {
        let mut story = Story::new(&self.world, seed);
        // `played_as` has checked her.
        let _ = story.set_protagonist(self.protagonist());
        story
    }

    /// A story that renders no text.
    pub(crate) fn silent_story(&self, seed: u64, control: Control) -> Story {
        let mut story = self.story(seed);
        story.set_narration(Narration::Off);
        hand_over(&mut story, control);
        story
    }
}

/// Says who decides for the protagonist.
pub(crate) fn hand_over(story: &mut Story, control: Control) {
    let protagonist = story.protagonist().to_owned();
    // It fails only for Fate, who cannot be given to anyone.
    let _ = story.set_control(&protagonist, control);
}

/// Plays until the story is over or `minute` is through.
pub(crate) fn play_through(story: &mut Story, minute: u32, driver: &mut (impl Driver + ?Sized)) -> Close {
    loop {
        let before = story.page_count();
        match driver.advance(story, Budget::through(minute).or_events(BATCH)) {
            Step::Ended(ending) => return Close::Ended(ending.reason),
            Step::Failed(runaway) => return Close::Runaway(runaway),
            Step::Paused if ((story.page_count() - before) as usize) < BATCH => return Close::Stopped,
            Step::Decision(_) => return Close::Asked,
            _ if driver.has_had_enough(story) => return Close::Interrupted,
            _ => {}
        }
    }
}
