//! What she knows, as pages of cards. A page is worded only when it is opened.

use dramaturg_engine::{Impression, Passage, Pledge, Rumour, View};
use serde::{Deserialize, Serialize};

use crate::{Fact, Figure, english};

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

    pub fn title(self) -> &'static str {
        english::topic_title(self)
    }

    pub(crate) fn page(self, view: &View, storybook: &[Passage], from: usize, count: usize) -> NotebookPage {
        let now = view.minute;
        let (total, cards) = match self {
            Self::People => {
                let people = nearest_first(&view.people).into_iter().map(known).chain([yourself(&view.you)]);
                (view.people.len() + 1, people.skip(from).take(count).collect())
            }
            Self::Places => stretch(nearest_first(&view.places).into_iter(), from, count, known),
            Self::Things => stretch(nearest_first(&view.things).into_iter(), from, count, known),
            Self::Events => stretch(storybook.iter().rev(), from, count, |passage| event(passage, now)),
            Self::Rumours => stretch(view.rumours.iter().rev(), from, count, |heard| rumour(heard, now)),
            Self::Promises => {
                let open = view.promises.iter().map(|pledge| promise(pledge, now));
                let cards = open.chain(view.broken_promises.iter().rev().map(broken_promise));
                (view.promises.len() + view.broken_promises.len(), cards.skip(from).take(count).collect())
            }
        };
        NotebookPage { title: self.title().to_owned(), when_empty: english::when_empty(self).to_owned(), total, cards }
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

fn entity(card: &dramaturg_engine::Card, whereabouts: Option<String>, qualities: Option<Fact>) -> Card {
    let words = |impression: &Impression| impression.words.clone();
    let facts = [
        qualities,
        Fact::new(english::YOUR_COUNT, card.impressions.iter().filter(|each| is_count(each)).map(words)),
        Fact::new(english::YOU_FEEL, card.feelings.iter().map(words)),
    ];
    Card {
        title: english::capitalised(&card.name),
        aside: english::remarks(whereabouts.into_iter().chain(card.mood.clone())),
        about: card.about.trim().to_owned(),
        facts: facts.into_iter().flatten().collect(),
        figure: Some(card.into()),
    }
}

/// Whether it is a plain number, and so on no scale. The view leaves out a scale at 0, and none reaches ±1.
pub(crate) fn is_count(impression: &Impression) -> bool {
    impression.value == 0.0 || impression.value.abs() >= 1.0
}

fn qualities(card: &dramaturg_engine::Card) -> impl Iterator<Item = &Impression> {
    card.impressions.iter().filter(|impression| !is_count(impression))
}

fn known(card: &dramaturg_engine::Card) -> Card {
    let whereabouts = match &card.carried_by {
        _ if card.yours => Some(english::CARRIED_BY_YOU.to_owned()),
        Some(holder) => Some(english::carried_by(holder)),
        None => card.here.then(|| english::HERE.to_owned()),
    };
    let impressions = qualities(card).map(|each| english::hedged(&each.words, each.confidence));
    entity(card, whereabouts, Fact::new(english::YOUR_IMPRESSION, impressions))
}

fn yourself(card: &dramaturg_engine::Card) -> Card {
    let traits = Fact::new(english::YOU_ARE, qualities(card).map(|each| each.words.clone()));
    let card = entity(card, None, traits);
    Card { title: english::with_aside(&card.title, Some(english::YOU)), ..card }
}

fn remark(title: &str, aside: String) -> Card {
    Card { title: english::capitalised(title.trim()), aside, ..Card::default() }
}

fn event(passage: &Passage, now: u32) -> Card {
    let when = english::ago(now.saturating_sub(passage.minute));
    remark(&passage.text, english::remarks([when].into_iter().chain(passage.stage.clone())))
}

fn rumour(rumour: &Rumour, now: u32) -> Card {
    remark(&rumour.text, english::heard(&rumour.source, now.saturating_sub(rumour.minute), rumour.belief))
}

fn broken_promise(pledge: &Pledge) -> Card {
    remark(&pledge.text, english::broken_promise(pledge.yours).to_owned())
}

fn promise(pledge: &Pledge, now: u32) -> Card {
    let minutes_left = pledge.deadline.map(|deadline| deadline.saturating_sub(now));
    remark(&pledge.text, english::open_promise(pledge.yours, minutes_left))
}
