//! Explains a moment of a story by playing the story again.
//!
//! It plays the story once to find which deliberations and plans bear on the question ([`trace`]),
//! and again to record just those in full ([`recorder`]).

mod absence;
mod answer;
mod changes;
mod chronicle;
mod consequences;
mod events;
mod idleness;
mod origin;
mod plans;
mod recorder;
mod scene;
mod supposing;
mod text;
mod thinking;
mod trace;
mod watch;
mod weighing;

use std::collections::BTreeMap;

use dramaturg_engine::tooling::Raw;
use dramaturg_engine::{Narration, Story, tooling};
use dramaturg_world::Type;
use serde::{Deserialize, Serialize};

pub use self::answer::*;
pub use self::chronicle::{Chronicle, Series, SeriesKind, Tick, Tie, Web};
use self::recorder::Recorder;
pub use self::scene::{Obstacle, SceneAccount};
use self::supposing::Supposer;
use self::trace::Trace;
use crate::prose::{counted, listed};
use crate::testing::loosely;
use crate::{Error, MINUTES, Player, Promptbook};

/// Text is rendered for a story of up to so many events.
const LONGEST_NARRATED: u32 = 200_000;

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

impl Default for Question {
    fn default() -> Self {
        let (player, choices, handover, test) = (Player::Auto, None, None, None);
        Self { seed: 1, player, choices, handover, test, minutes: MINUTES, page: None, minute: None, actor: None }
    }
}

/// What a question is about.
#[derive(Clone, Copy, PartialEq)]
enum Topic {
    Page(Raw),
    Minute(u32),
}

impl Promptbook {
    /// Explains an event, how an actor took it, or what went on in a minute.
    pub fn why(&self, question: &Question) -> Result<Explanation, Error> {
        let topic = match (question.page, question.minute) {
            (Some(page), None) => Topic::Page(page),
            (None, Some(minute)) => Topic::Minute(minute),
            _ => return Err(Error::Invalid("ask about either a page or a minute".to_owned())),
        };
        let actor = question.actor.as_deref().map(|name| self.find_actor(name)).transpose()?;
        let mut trace = Trace::new(self, topic, actor);
        let mut story = self.tell(question, Narration::Off, &mut trace)?;
        check_reach(&story, topic, question)?;
        if trace.reached.is_none() {
            trace.arrive(&tooling::probe(&mut story));
        }

        let narration = if story.page_count() <= LONGEST_NARRATED { Narration::Everything } else { Narration::Off };
        let mut recorder = Recorder::new(self, &trace);
        let mut story = self.tell(question, narration, &mut recorder)?;
        Ok(recorder.finish(&mut story))
    }

    /// Has a deliberation of the question's story weighed again, with other values for some
    /// [inputs](crate::Input), by path. The actor takes the same role, and the dice are as they were.
    pub fn reconsider(
        &self,
        question: &Question,
        deliberation: u64,
        values: &BTreeMap<String, f32>,
    ) -> Result<Deliberation, Error> {
        let mut supposer = Supposer::new(self, deliberation, values)?;
        self.tell(question, Narration::Off, &mut supposer)?;
        supposer.finish().ok_or_else(|| Error::Invalid(format!("this story has no deliberation {deliberation}")))
    }

    fn find_actor(&self, name: &str) -> Result<Raw, Error> {
        let (actors, wanted) = (&self.storyworld().actors, loosely(&name.replace('_', " ")));
        let is_alike = |text: &str| loosely(&text.replace('_', " ")) == wanted;
        let alike = (0..).zip(actors).filter(|(_, actor)| is_alike(&actor.name.id) || is_alike(&actor.name.display));
        let alike: Vec<Raw> = alike.map(|(id, _)| id).collect();
        let ids = |among: &[Raw]| listed(&among.iter().map(|&at| &actors[at as usize].name.id).collect::<Vec<_>>(), 20);
        match (tooling::find(&self.world, &Type::Actor, name), &alike[..]) {
            (Ok(actor), _) | (_, &[actor]) => Ok(actor),
            (Err(unknown), []) => {
                Err(Error::Invalid(format!("{unknown}; there are {}", ids(&Vec::from_iter(0..actors.len() as Raw)))))
            }
            _ => Err(Error::Invalid(format!("`{name}` could be any of {}", ids(&alike)))),
        }
    }
}

/// Refuses a page or a minute that the story did not come to.
fn check_reach(story: &Story, topic: Topic, question: &Question) -> Result<(), Error> {
    let lacks = match topic {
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
