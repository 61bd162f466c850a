//! What there is to draw of the story: its passages, and where she is.

use std::collections::BTreeMap;

use dramaturg_engine::{Card, View};
use serde::Serialize;

use crate::{Prompt, english};

/// Past this many, the rest of a crowd or a hoard is only counted.
const MOST_NAMED: usize = 24;

/// How someone looks now says nothing of how he looked more than this many minutes ago.
const MOOD_LASTS: u32 = 5;

/// All that a front end needs after a choice. Its size does not grow with the story.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Reading {
    /// Names the prompt. A pick must quote it.
    pub serial: u32,
    pub prompt: Prompt,
    /// Changes whenever passages are taken away, rather than added.
    pub revision: u32,
    /// The position in the storybook of the first of `passages`.
    pub fresh: usize,
    /// Those since her last choice, or a few to remind her where a loaded story stands.
    pub passages: Vec<Passage>,
    /// False while it is only her reply that has moved on, and not the story.
    pub moved: bool,
    /// What to show when the last choice gave nothing to read, so that it is seen to have been made.
    pub lull: Option<String>,
    pub here: Here,
    pub minute: u32,
    /// In digits, since JavaScript's numbers cannot hold every seed.
    pub seed: String,
    pub can_undo: bool,
    /// What the sitting has to say about itself. Each is given once.
    pub notes: Vec<String>,
}

/// A stretch of all that she has read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Storybook {
    pub total: usize,
    pub passages: Vec<Passage>,
}

/// Something that she read. It has no page number, which would tell her how much happened out of her sight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Passage {
    pub text: String,
    pub minute: u32,
    /// Where she was, unless on the road.
    pub place: Option<String>,
    /// The face that the speaker made, if the verb names one.
    pub expression: Option<String>,
    pub speaker: Option<Figure>,
    /// Whether it tells of her own deed.
    pub yours: bool,
}

/// What it takes to draw a person, a place or a thing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Figure {
    pub id: String,
    pub name: String,
    pub mood: Option<String>,
    pub picture: Option<String>,
}

/// A heading and its list, which is never empty.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Fact {
    pub heading: String,
    pub items: Vec<String>,
    /// The items as a phrase.
    pub text: String,
}

/// Where she is, and who and what is there.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Here {
    pub title: String,
    pub about: String,
    pub picture: Option<String>,
    /// The first of those who are with her.
    pub people: Vec<Figure>,
    /// How many `people` leaves out.
    pub others: Option<Fact>,
    /// `people` and `others` in words, for a front end that draws no faces.
    pub company: Option<Fact>,
    pub facts: Vec<Fact>,
}

impl From<&Card> for Figure {
    fn from(Card { id, name, mood, picture, .. }: &Card) -> Self {
        Self { id: id.clone(), name: name.clone(), mood: mood.clone(), picture: picture.clone() }
    }
}

impl Fact {
    pub(crate) fn new(heading: &str, items: impl IntoIterator<Item = String>) -> Option<Self> {
        let items = Vec::from_iter(items);
        (!items.is_empty()).then(|| Self { heading: heading.to_owned(), text: english::listed(&items), items })
    }

    /// With the items past the first few only counted.
    fn brief(heading: &str, mut items: impl Iterator<Item = String>) -> Option<Self> {
        let named: Vec<_> = items.by_ref().take(MOST_NAMED).collect();
        let rest = Some(items.count()).filter(|&rest| rest > 0);
        Self::new(heading, named.into_iter().chain(rest.map(english::more)))
    }
}

/// People as she last saw them, by identifier.
#[derive(Default)]
pub(crate) struct Faces(BTreeMap<String, Figure>);

impl Faces {
    pub(crate) fn note(&mut self, view: &View) {
        self.0.extend(view.people.iter().chain([&view.you]).map(|card| (card.id.clone(), card.into())));
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Figure> {
        self.0.get(id)
    }
}

pub(crate) fn passages(told: &[dramaturg_engine::Passage], view: &View, faces: &Faces) -> Vec<Passage> {
    let passage = |told: &dramaturg_engine::Passage| {
        let is_recent = view.minute.saturating_sub(told.minute) <= MOOD_LASTS;
        let speaker = told.subject.as_deref().and_then(|id| faces.get(id));
        Passage {
            text: told.text.trim().to_owned(),
            minute: told.minute,
            place: told.stage.as_deref().map(english::capitalised),
            expression: told.expression.clone(),
            speaker: speaker.map(|face| Figure { mood: face.mood.clone().filter(|_| is_recent), ..face.clone() }),
            yours: told.subject.as_ref() == Some(&view.you.id),
        }
    };
    told.iter().map(passage).collect()
}

impl Here {
    pub(crate) fn new(view: &View, world_has_stages: bool) -> Self {
        let people = || view.people.iter().filter(|person| person.here);
        let things = |yours| view.things.iter().filter(move |thing| thing.here && thing.yours == yours);
        let held =
            |thing: &Card| english::with_aside(&thing.name, thing.carried_by.as_deref().map(english::carried_by));
        let exits = view.exits.iter().map(|exit| english::with_aside(&exit.direction, exit.to.as_ref()));
        let facts = [
            Fact::brief(english::YOU_SEE, things(false).map(held)),
            Fact::new(english::WAYS_OUT, exits),
            Fact::brief(english::YOU_CARRY, things(true).map(|thing| thing.name.clone())),
            Fact::new(english::YOU_FEEL, view.you.mood.clone()),
        ];
        let nowhere = if world_has_stages { english::ON_THE_WAY } else { english::NOWHERE };
        let stage = view.stage.as_ref();
        let unnamed = people().count().checked_sub(MOST_NAMED).filter(|&count| count > 0);
        let company = people().map(|person| english::with_aside(&person.name, person.mood.as_ref()));
        Self {
            title: english::capitalised(stage.map_or(nowhere, |stage| &stage.name)),
            about: stage.map_or("", |stage| stage.about.trim()).to_owned(),
            picture: stage.and_then(|stage| stage.picture.clone()),
            people: people().take(MOST_NAMED).map(Figure::from).collect(),
            others: Fact::new(english::ALSO_HERE, unnamed.map(english::more)),
            company: Fact::brief(english::WITH_YOU, company),
            facts: facts.into_iter().flatten().collect(),
        }
    }
}
