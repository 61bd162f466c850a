//! The protagonist's view, as cards in words that are safe to show.

use dramaturg::{Impression, Pledge, Rumour, View};

use super::{
    game::Passage,
    wording::{ago, capitalised, line, span},
};
use crate::output::safe;

/// A page of the notebook.
#[derive(Clone, Copy)]
pub(super) enum Topic {
    People,
    Places,
    Things,
    Events,
    Rumours,
    Promises,
}

/// One entry of the notebook.
#[derive(Clone, Default)]
pub(super) struct Card {
    pub(super) title: String,
    pub(super) about: String,
    /// Each has a heading, and at least one item.
    pub(super) lists: Vec<(&'static str, Vec<String>)>,
}

impl Card {
    fn new(title: &str, about: &str) -> Self {
        Self { title: capitalised(&line(title)), about: safe(about.trim()), lists: Vec::new() }
    }

    /// Each list as a sentence.
    pub(super) fn sentences(&self) -> impl Iterator<Item = String> {
        self.lists.iter().map(|(heading, items)| format!("{heading}: {}.", items.join(", ")))
    }

    fn with(mut self, heading: &'static str, items: impl IntoIterator<Item = String>) -> Self {
        let items: Vec<_> = items.into_iter().map(|item| line(&item)).collect();
        if !items.is_empty() {
            self.lists.push((heading, items));
        }
        self
    }
}

impl Topic {
    pub(super) const ALL: [Self; 6] =
        [Self::People, Self::Places, Self::Things, Self::Events, Self::Rumours, Self::Promises];

    pub(super) fn title(self) -> &'static str {
        match self {
            Self::People => "People",
            Self::Places => "Places",
            Self::Things => "Things",
            Self::Events => "Events",
            Self::Rumours => "Rumours",
            Self::Promises => "Promises",
        }
    }

    pub(super) fn when_empty(self) -> &'static str {
        match self {
            Self::People => "You know nobody yet.",
            Self::Places => "You know of no place yet.",
            Self::Things => "You know of no things yet.",
            Self::Events => "You have seen nothing happen yet.",
            Self::Rumours => "Nobody has told you any news yet.",
            Self::Promises => "No promise binds you, and none is owed to you.",
        }
    }

    pub(super) fn cards(self, view: &View, passages: &[Passage]) -> Vec<Card> {
        match self {
            Self::People => view.people.iter().map(known).chain([yourself(&view.you)]).collect(),
            Self::Places => view.places.iter().map(known).collect(),
            Self::Things => view.things.iter().map(known).collect(),
            Self::Events => passages.iter().rev().map(|passage| event(passage, view.minute)).collect(),
            Self::Rumours => view.rumours.iter().rev().map(|heard| rumour(heard, view.minute)).collect(),
            Self::Promises => view.promises.iter().map(|pledge| promise(pledge, view.minute)).collect(),
        }
    }
}

/// Where she is, and who and what is there.
pub(super) fn here(view: &View) -> Card {
    let aside = |name: &str, more: Option<&String>| more.map_or(name.to_owned(), |more| format!("{name} ({more})"));
    let people = view.people.iter().filter(|person| person.here);
    let things = view.things.iter().filter(|thing| thing.here && !thing.yours);
    let holder = |thing: &dramaturg::Card| thing.carried_by.as_ref().map(|holder| format!("with {holder}"));
    let nowhere = if view.places.is_empty() { "Nowhere in particular" } else { "On the way" };
    let place = view.stage.as_ref().map_or(Card::new(nowhere, ""), |stage| Card::new(&stage.name, &stage.about));
    place
        .with("With you", people.map(|person| aside(&person.name, person.mood.as_ref())))
        .with("You see", things.map(|thing| aside(&thing.name, holder(thing).as_ref())))
        .with("Ways out", view.exits.iter().map(|exit| aside(&exit.direction, exit.to.as_ref())))
        .with("You carry", view.things.iter().filter(|thing| thing.yours).map(|thing| thing.name.clone()))
        .with("You feel", view.you.mood.clone())
}

fn known(card: &dramaturg::Card) -> Card {
    let whereabouts = match &card.carried_by {
        _ if card.yours => Some("with you".to_owned()),
        Some(holder) => Some(format!("with {holder}")),
        None => card.here.then(|| "here".to_owned()),
    };
    Card::new(&card.name, &card.about)
        .with("Now", whereabouts.into_iter().chain(card.mood.clone()))
        .with("Your impression", card.impressions.iter().map(hedged))
        .with("You feel", card.feelings.iter().map(|feeling| feeling.words.clone()))
}

fn yourself(card: &dramaturg::Card) -> Card {
    let traits = card.impressions.iter().map(|impression| impression.words.clone());
    Card::new(&format!("{} (you)", card.name), &card.about).with("You are", traits).with("You feel", card.mood.clone())
}

fn hedged(impression: &Impression) -> String {
    let hedge = match impression.confidence {
        ..-0.3 => " (a guess)",
        ..0.3 => " (you think)",
        _ => "",
    };
    format!("{}{hedge}", impression.words)
}

fn event(passage: &Passage, now: u32) -> Card {
    Card::new(&passage.text, "")
        .with("When", [ago(now.saturating_sub(passage.minute))])
        .with("Where", passage.place.clone())
}

fn rumour(rumour: &Rumour, now: u32) -> Card {
    let belief = match rumour.belief {
        ..-0.6 => "you are sure that it is false",
        ..0.0 => "you doubt it",
        ..0.3 => "it may be true",
        ..0.7 => "you believe it",
        _ => "you are sure of it",
    };
    Card::new(&format!("From {}: {}", rumour.source, rumour.text), "")
        .with("Heard", [ago(now.saturating_sub(rumour.minute))])
        .with("Your view", [belief.to_owned()])
}

fn promise(pledge: &Pledge, now: u32) -> Card {
    let term = match pledge.deadline.map(|deadline| deadline.saturating_sub(now)) {
        None => "no limit".to_owned(),
        Some(0) => "none".to_owned(),
        Some(minutes) => span(minutes),
    };
    Card::new(&pledge.text, "").with("Time left", [term])
}
