//! What there is to draw of the story: its passages, and where she is.

use std::collections::BTreeMap;

use dramaturg_engine::{Card, View, World};
use serde::Serialize;

use crate::{Face, Passage, Prompt, Words};

/// Past this many, the rest of a crowd or a hoard is only counted.
const MOST_NAMED: usize = 24;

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
    /// What no passage tells: who has come and gone, and the time that has passed if there is nothing else to read.
    pub lull: Option<String>,
    pub here: Here,
    pub minute: u32,
    /// The time of day, in a world that has one.
    pub clock: Option<String>,
    /// In digits, since JavaScript's numbers cannot hold every seed.
    pub seed: String,
    pub can_undo: bool,
    /// What the sitting has to say about itself. Each is given once.
    pub notes: Vec<String>,
}

/// What it takes to draw a person, a place or a thing.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Figure {
    pub id: String,
    pub name: String,
    pub mood: Option<String>,
    /// For someone who has no picture. With none, he looks calm.
    pub face: Option<Face>,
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
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Here {
    /// The identifier of her stage, if she is on one.
    pub stage: Option<String>,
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
    fn from(Card { id, name, mood, mood_id, picture, .. }: &Card) -> Self {
        let face = mood_id.as_deref().and_then(Face::of);
        Self { id: id.clone(), name: name.clone(), mood: mood.clone(), face, picture: picture.clone() }
    }
}

impl Words {
    /// The items under the heading with this key, if there are any.
    pub(crate) fn fact(&self, heading: &str, items: impl IntoIterator<Item = String>) -> Option<Fact> {
        let items = Vec::from_iter(items);
        (!items.is_empty()).then(|| Fact { heading: self.get(heading), text: self.lexicon().list(&items), items })
    }

    /// With the items past the first few only counted.
    pub(crate) fn brief_fact(&self, heading: &str, mut items: impl Iterator<Item = String>) -> Option<Fact> {
        let named: Vec<_> = items.by_ref().take(MOST_NAMED).collect();
        self.fact(heading, named.into_iter().chain(self.more(items.count())))
    }

    /// "With you: Tom and Mara."
    pub fn sentence(&self, Fact { heading, text, .. }: &Fact) -> String {
        self.fill("join.fact", &[("heading", heading.into()), ("text", text.into())])
    }

    fn more(&self, count: usize) -> Option<String> {
        (count > 0).then(|| self.fill("here.more", &[("count", count.into())]))
    }

    pub(crate) fn carried_by(&self, thing: &Card) -> Option<String> {
        thing.carried_by.as_ref().map(|holder| self.fill("here.carried_by", &[("holder", holder.into())]))
    }
}

/// People as she last saw them, by identifier.
#[derive(Clone, Default)]
pub(crate) struct Figures(BTreeMap<String, Figure>);

impl Figures {
    pub(crate) fn note(&mut self, view: &View) {
        self.0.extend(view.people.iter().chain([&view.you]).map(|card| (card.id.clone(), card.into())));
    }

    pub(crate) fn get(&self, id: &str) -> Option<&Figure> {
        self.0.get(id)
    }
}

impl Here {
    pub(crate) fn new(view: &View, world: &World, words: &Words) -> Self {
        let people = || view.people.iter().filter(|person| person.here);
        let things = |yours| view.things.iter().filter(move |thing| thing.here && thing.yours == yours);
        let held = |thing: &Card| words.with_aside(&thing.name, words.carried_by(thing));
        let exits = view.exits.iter().map(|exit| words.with_aside(&exit.direction, exit.to.as_ref()));
        let facts = [
            words.brief_fact("here.things", things(false).map(held)),
            words.fact("here.exits", exits),
            words.brief_fact("here.carried", things(true).map(|thing| thing.name.clone())),
            words.fact("here.feelings", view.you.mood.clone()),
        ];
        let nowhere = || words.get(if world.stages().next().is_some() { "here.on_the_way" } else { "here.nowhere" });
        let stage = view.stage.as_ref();
        let company = people().map(|person| words.with_aside(&person.name, person.mood.as_ref()));
        Self {
            stage: stage.map(|stage| stage.id.clone()),
            title: stage.map_or_else(nowhere, |stage| words.capitalised(&stage.name)),
            about: stage.map_or("", |stage| stage.about.trim()).to_owned(),
            picture: stage.and_then(|stage| stage.picture.clone()),
            people: people().take(MOST_NAMED).map(Figure::from).collect(),
            others: words.fact("here.others", words.more(people().count().saturating_sub(MOST_NAMED))),
            company: words.brief_fact("here.company", company),
            facts: facts.into_iter().flatten().collect(),
        }
    }

    /// The world's cover, for the time before she is anyone.
    pub(crate) fn cover(world: &World) -> Self {
        Self { title: world.title().to_owned(), picture: world.picture().map(str::to_owned), ..Self::default() }
    }
}
