//! Her feelings and impressions of everyone she knows, one scale at a time.

use std::collections::BTreeMap;

use dramaturg_engine::View;
use serde::Serialize;

use crate::{Figure, Words};

/// What it takes to draw her among the others.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Relationships {
    pub you: Figure,
    pub people: Vec<Figure>,
    /// Her feelings first, and then the traits that she has a view of.
    pub measures: Vec<Measure>,
    /// Why there is nothing to draw, or nothing.
    pub note: String,
}

/// One relation or trait.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Measure {
    pub label: String,
    /// Without those of whom she has no view on this scale.
    pub ties: Vec<Tie>,
}

/// Where she puts one person on one scale.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Tie {
    /// A position in [`Relationships::people`].
    pub person: usize,
    /// From −1 to 1.
    pub value: f64,
    pub words: String,
}

impl Relationships {
    pub(crate) fn new(view: &View, words: &Words) -> Self {
        let people = || view.people.iter().enumerate();
        let feelings = people().flat_map(|(person, card)| card.feelings.iter().map(move |each| (person, each)));
        let impressions = people().flat_map(|(person, card)| card.impressions.iter().map(move |each| (person, each)));
        let (mut measures, mut positions) = (Vec::new(), BTreeMap::new());
        for (person, impression) in feelings.chain(impressions).filter(|(_, each)| !each.is_count) {
            let position = *positions.entry(&impression.id).or_insert_with(|| {
                measures.push(Measure { label: with_poles_apart(&impression.name), ties: Vec::new() });
                measures.len() - 1
            });
            measures[position].ties.push(Tie { person, value: impression.value, words: impression.words.clone() });
        }
        let note = match (view.people.is_empty(), measures.is_empty()) {
            (true, _) => words.get("notebook.no_people"),
            (false, true) => words.get("notebook.no_views"),
            (false, false) => String::new(),
        };
        let people = view.people.iter().map(Figure::from).collect();
        Self { you: (&view.you).into(), people, measures, note }
    }
}

/// The name of a trait or relation has `_` between its poles, in any language.
fn with_poles_apart(name: &str) -> String {
    name.replacen('_', " – ", 1).replace('_', " ")
}
