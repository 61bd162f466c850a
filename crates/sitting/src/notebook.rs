//! What she knows, as pages of cards. A page is worded only when it is opened.

use dramaturg_engine::{Impression, Passage, Pledge, Rumour};
use serde::{Deserialize, Serialize};

use crate::{Fact, Figure, Words, passage::Narrator};

/// A page of the notebook.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Topic {
    People,
    Places,
    Things,
    Events,
    Rumours,
    Promises,
}

/// A stretch of one topic's cards.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct NotebookPage {
    pub title: String,
    pub when_empty: String,
    /// How many cards the whole topic has.
    pub total: usize,
    pub cards: Vec<Card>,
}

/// One entry of the notebook.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Card {
    pub title: String,
    /// A short line to go under the title, or nothing.
    pub aside: String,
    pub about: String,
    pub facts: Vec<Fact>,
    /// For a person, a place or a thing.
    pub figure: Option<Figure>,
}

impl Topic {
    pub const ALL: [Self; 6] = [Self::People, Self::Places, Self::Things, Self::Events, Self::Rumours, Self::Promises];

    pub fn title(self, words: &Words) -> String {
        words.get(self.keys().0)
    }

    /// The keys of its title, and of what it says when it has no cards.
    fn keys(self) -> (&'static str, &'static str) {
        match self {
            Self::People => ("notebook.people", "notebook.no_people"),
            Self::Places => ("notebook.places", "notebook.no_places"),
            Self::Things => ("notebook.things", "notebook.no_things"),
            Self::Events => ("notebook.events", "notebook.no_events"),
            Self::Rumours => ("notebook.rumours", "notebook.no_rumours"),
            Self::Promises => ("notebook.promises", "notebook.no_promises"),
        }
    }

    pub(crate) fn blank_page(self, words: &Words) -> NotebookPage {
        NotebookPage { title: self.title(words), when_empty: words.get(self.keys().1), total: 0, cards: Vec::new() }
    }

    pub(crate) fn page(self, narrator: &Narrator, storybook: &[Passage], from: usize, count: usize) -> NotebookPage {
        let &Narrator { view, words, .. } = narrator;
        let (now, known) = (view.minute, |card| known(card, words));
        let (total, cards) = match self {
            Self::People => {
                // What she wants is not to be lost at the end of a crowd.
                let you = Some(yourself(narrator));
                let (first, last) = if view.wants.is_empty() { (None, you) } else { (you, None) };
                let people = first.into_iter().chain(nearest_first(&view.people).into_iter().map(known)).chain(last);
                (view.people.len() + 1, people.skip(from).take(count).collect())
            }
            Self::Places => stretch(nearest_first(&view.places).into_iter(), from, count, known),
            Self::Things => stretch(nearest_first(&view.things).into_iter(), from, count, known),
            Self::Events => stretch(storybook.iter().rev(), from, count, |passage| event(passage, narrator)),
            Self::Rumours => stretch(view.rumours.iter().rev(), from, count, |heard| rumour(heard, now, words)),
            Self::Promises => {
                let open = view.promises.iter().map(|pledge| promise(pledge, now, words));
                let cards = open.chain(view.broken_promises.iter().rev().map(|pledge| broken_promise(pledge, words)));
                (view.promises.len() + view.broken_promises.len(), cards.skip(from).take(count).collect())
            }
        };
        NotebookPage { total, cards, ..self.blank_page(words) }
    }
}

/// How many items there are, and the cards of some of them.
fn stretch<T>(
    items: impl ExactSizeIterator<Item = T>,
    from: usize,
    count: usize,
    card: impl Fn(T) -> Card,
) -> (usize, Vec<Card>) {
    (items.len(), items.skip(from).take(count).map(card).collect())
}

fn nearest_first(cards: &[dramaturg_engine::Card]) -> Vec<&dramaturg_engine::Card> {
    let mut cards = Vec::from_iter(cards);
    cards.sort_by_key(|card| !card.here);
    cards
}

fn entity(card: &dramaturg_engine::Card, whereabouts: Option<String>, qualities: Option<Fact>, words: &Words) -> Card {
    let worded = |impression: &Impression| impression.words.clone();
    let facts = [
        qualities,
        words.fact("notebook.count", card.impressions.iter().filter(|each| each.is_count).map(worded)),
        words.fact("here.feelings", card.feelings.iter().map(worded)),
    ];
    Card {
        title: words.capitalised(&card.name),
        aside: words.capitalised(&words.remarks(whereabouts.into_iter().chain(card.mood.clone()))),
        about: card.about.trim().to_owned(),
        facts: facts.into_iter().flatten().collect(),
        figure: Some(card.into()),
    }
}

fn qualities(card: &dramaturg_engine::Card) -> impl Iterator<Item = &Impression> {
    card.impressions.iter().filter(|impression| !impression.is_count)
}

/// An impression, with as much doubt as her confidence in it calls for.
fn hedged(impression: &Impression, words: &Words) -> String {
    let hedge = match impression.confidence {
        ..-0.3 => Some("notebook.guess"),
        ..0.3 => Some("notebook.unsure"),
        _ => None,
    };
    words.with_aside(&impression.words, hedge.map(|key| words.get(key)))
}

fn known(card: &dramaturg_engine::Card, words: &Words) -> Card {
    let whereabouts = if card.yours {
        Some(words.get("notebook.with_you"))
    } else {
        words.carried_by(card).or_else(|| card.here.then(|| words.get("notebook.here")))
    };
    let impressions = qualities(card).map(|each| hedged(each, words));
    entity(card, whereabouts, words.fact("notebook.impression", impressions), words)
}

fn yourself(&Narrator { view, words, .. }: &Narrator) -> Card {
    let traits = words.fact("notebook.traits", qualities(&view.you).map(|each| each.words.clone()));
    let mut card = entity(&view.you, None, traits, words);
    card.facts.splice(..0, words.fact("here.wants", view.wants.clone()));
    Card { title: words.with_aside(&card.title, Some(words.get("notebook.you"))), ..card }
}

fn remark(title: &str, aside: String, words: &Words) -> Card {
    Card { title: words.capitalised(title.trim()), aside, ..Card::default() }
}

fn event(told: &Passage, narrator: &Narrator) -> Card {
    let (passage, words) = (narrator.passage(told), narrator.words);
    let ago = words.ago(narrator.view.minute.saturating_sub(told.minute));
    let remarks = words.remarks(passage.clock.into_iter().chain([ago]).chain(told.stage.clone()));
    remark(&passage.text, words.capitalised(&remarks), words)
}

fn rumour(rumour: &Rumour, now: u32, words: &Words) -> Card {
    let belief = words.get(match rumour.belief {
        ..-0.7 => "notebook.disbelieved",
        ..-0.15 => "notebook.doubted",
        ..0.15 => "notebook.undecided",
        ..0.7 => "notebook.believed",
        _ => "notebook.certain",
    });
    let ago = words.ago(now.saturating_sub(rumour.minute));
    let fillers = [("source", (&rumour.source).into()), ("ago", (&ago).into()), ("belief", (&belief).into())];
    remark(&rumour.text, words.fill("notebook.heard", &fillers), words)
}

fn broken_promise(pledge: &Pledge, words: &Words) -> Card {
    remark(&pledge.text, words.get(if pledge.yours { "notebook.you_broke" } else { "notebook.broken" }), words)
}

fn promise(pledge: &Pledge, now: u32, words: &Words) -> Card {
    let minutes_left = pledge.deadline.map(|deadline| deadline.saturating_sub(now));
    let key = match minutes_left {
        None => "notebook.due_sometime",
        Some(0) => "notebook.due_now",
        Some(_) => "notebook.due_within",
    };
    let whose = words.get(if pledge.yours { "notebook.yours_to_keep" } else { "notebook.owed" });
    let time = words.duration(minutes_left.unwrap_or(0));
    remark(&pledge.text, words.fill(key, &[("whose", (&whose).into()), ("time", (&time).into())]), words)
}
