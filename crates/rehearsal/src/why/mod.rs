//! Explains a moment of a story by playing the story again.
//!
//! The story is played once, leaving snapshots ([`recording`]). From the nearest, a part is played to find
//! which deliberations and plans bear on the question ([`trace`]), and again to record those in full ([`recorder`]).

mod absence;
mod answer;
mod changes;
mod chronicle;
mod circumstances;
mod consequences;
mod events;
mod idleness;
mod origin;
mod plans;
mod recorder;
mod recording;
mod scene;
mod schemes;
mod supposing;
mod text;
mod thinking;
mod trace;
mod value;
mod watch;
mod weighing;

use dramaturg_engine::tooling;
use dramaturg_engine::tooling::{Probe, Raw};
use dramaturg_world::Type;
use serde::{Deserialize, Serialize};

pub use self::answer::*;
pub use self::chronicle::{Chronicle, Series, SeriesKind, Steps, Tick, Tie, Web};
use self::recorder::Recorder;
use self::recording::Checkpoint;
pub use self::recording::Recording;
pub use self::scene::{Obstacle, SceneAccount};
pub use self::schemes::{Attempt, SchemeStep, Scheming, SchemingKind, Thought};
pub use self::supposing::Values;
use self::trace::Trace;
pub use self::value::{ValueChange, ValueHistory};
use self::watch::Cursor;
use crate::prose::{counted, listed};
use crate::testing::loosely;
use crate::{Error, Inspector, MINUTES, Player};

/// A story, and a page or a minute of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Question {
    pub seed: u64,
    /// Who decides for the protagonist, unless there are `choices` or a `test`.
    pub player: Player,
    /// A human's answers to her menus, in order. The story goes as far as they do.
    pub choices: Option<Vec<Choice>>,
    /// With `choices`, the last minute in which `player` stands in for the human.
    pub handover: Option<u32>,
    /// The position of the test whose story it is.
    pub test: Option<usize>,
    /// The last minute that may be played.
    pub minutes: u32,
    /// The event to explain.
    pub page: Option<u32>,
    /// Without a page, the minute to explain.
    pub minute: Option<u32>,
    /// Whose part to explain, by identifier or name.
    pub actor: Option<String>,
}

/// In JSON, a number or a string.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Choice {
    /// As for [`Story::choose`].
    Entry(usize),
    /// As for [`Story::answer`].
    Words(String),
}

impl Question {
    fn choices(&self) -> &[Choice] {
        self.choices.as_deref().unwrap_or_default()
    }
}

impl Default for Question {
    fn default() -> Self {
        let (player, choices, handover, test) = (Player::Auto, None, None, None);
        Self { seed: 1, player, choices, handover, test, minutes: MINUTES, page: None, minute: None, actor: None }
    }
}

/// What a question is about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Topic {
    Page(u32),
    Minute(u32),
}

impl Topic {
    /// Whether a story that has come to this minute and has so many pages includes it.
    pub fn is_within(self, minute: u32, pages: u32) -> bool {
        match self {
            Self::Page(page) => page < pages,
            Self::Minute(asked) => asked <= minute,
        }
    }

    fn is_page(self, event: Raw, probe: &Probe) -> bool {
        probe.page_number(event).map(Self::Page) == Some(self)
    }

    /// Whether the scripts that are running bear on it.
    fn includes(self, cursor: Cursor, probe: &Probe) -> bool {
        cursor.page.map(Self::Page) == Some(self) || self == Self::Minute(probe.now())
    }

    /// A checkpoint may lie inside the action that makes the next page.
    fn comes_after(self, checkpoint: &Checkpoint) -> bool {
        match self {
            Self::Page(page) => checkpoint.pages() < page,
            Self::Minute(minute) => checkpoint.minute() < minute,
        }
    }
}

impl Inspector {
    /// Explains an event, how an actor took it, or what went on in a minute.
    pub fn why(&self, question: &Question) -> Result<Explanation, Error> {
        let topic = match (question.page, question.minute) {
            (Some(page), None) => Topic::Page(page),
            (None, Some(minute)) => Topic::Minute(minute),
            _ => return Err(Error::Invalid("ask about either a page or a minute".to_owned())),
        };
        let mut reached = None;
        let recording = self.record_until(question, None, &mut |minute, pages, _| {
            reached = reached.or(topic.is_within(minute, pages).then_some((minute, pages)));
            reached.is_some_and(|reached| trace::is_out_of_reach(reached, minute, pages))
        })?;
        self.explain(&recording, topic, question.actor.as_deref())
    }

    /// Like [`why`](Self::why), for a story that has been recorded.
    pub fn explain(&self, recording: &Recording, topic: Topic, actor: Option<&str>) -> Result<Explanation, Error> {
        let actor = actor.map(|name| find_actor(&tooling::probe(&mut recording.end.clone()), name)).transpose()?;
        let question = &recording.question;
        check_reach(recording, topic)?;
        let from = recording.rewound(|checkpoint| topic.comes_after(checkpoint));
        let mut trace = Trace::new(self, &recording.index, from.cursor, topic, actor);
        let mut story = self.tell(question, from.position, &mut trace)?.story;
        if trace.reached.is_none() {
            trace.arrive(&tooling::probe(&mut story));
        }
        let mut recorder = Recorder::new(self, &trace);
        let mut story = self.tell(question, recorder.start_in(recording), &mut recorder)?.story;
        Ok(recorder.finish(&mut story, recording))
    }
}

/// By identifier or name, among those whom the story has so far.
pub(crate) fn find_actor(probe: &Probe, name: &str) -> Result<Raw, Error> {
    let (wanted, id) = (loosely(&name.replace('_', " ")), |actor| probe.identifier(&Type::Actor, actor));
    let is_alike = |text: String| loosely(&text.replace('_', " ")) == wanted;
    let is_meant = |&actor: &Raw| id(actor).is_some_and(is_alike) || is_alike(events::name(probe, actor));
    let alike: Vec<Raw> = probe.actors().filter(is_meant).collect();
    let ids = |among: &[Raw]| listed(&among.iter().filter_map(|&actor| id(actor)).collect::<Vec<_>>(), 20);
    match (probe.find(&Type::Actor, name), &alike[..]) {
        (Ok(actor), _) | (_, &[actor]) => Ok(actor),
        (Err(unknown), []) => {
            Err(Error::Invalid(format!("{unknown}; there are {}", ids(&Vec::from_iter(probe.actors())))))
        }
        _ => Err(Error::Invalid(format!("`{name}` could be any of {}", ids(&alike)))),
    }
}

/// Refuses a page or a minute that the story did not come to.
fn check_reach(recording: &Recording, topic: Topic) -> Result<(), Error> {
    let (start, story, question) = (recording.start(), &recording.end, &recording.question);
    let too_early = || {
        let (page, minute) = (start.page_count(), start.minute());
        Err(Error::Invalid(format!("that is before the recording, which starts with page {page}, in minute {minute}")))
    };
    let lacks = match topic {
        Topic::Page(page) if page < start.page_count() => return too_early(),
        Topic::Minute(minute) if minute < start.minute() => return too_early(),
        Topic::Page(page) if page >= story.page_count() => format!("page {page}"),
        Topic::Minute(minute) if minute > story.minute() => format!("minute {minute}"),
        _ => return Ok(()),
    };
    let (pages, last) = (counted(story.page_count().into(), "page"), story.minute());
    let cut_short = if last >= question.minutes { "; it is stopped there unless you give more minutes" } else { "" };
    Err(Error::Invalid(format!(
        "this story has no {lacks}: it has {pages}, counted from 0, and goes up to minute {last}{cut_short}"
    )))
}
