//! All that one player has been shown. It is kept in no language, and worded for the host.

use std::sync::{Arc, OnceLock};

use dramaturg_wording::{Phrase, Style};
use dramaturg_world::Type;

use crate::collections::Table;
use crate::data::Passage;
use crate::lines::Told;
use crate::raw::Raw;
use crate::script::State;

#[derive(Debug, Default)]
pub(crate) struct Storybook {
    pub(crate) passages: Table<Arc<Shown>>,
    /// The same in words, once a host has asked for that.
    whole: OnceLock<Vec<Passage>>,
}

/// What a [`Passage`] is made from.
#[derive(Debug, PartialEq)]
pub(crate) struct Shown {
    pub(crate) told: Arc<Told>,
    pub(crate) page: u32,
    pub(crate) minute: u32,
    pub(crate) stage: Option<Phrase>,
    pub(crate) subject: Option<String>,
    pub(crate) expression: Option<String>,
}

/// A copy shares the passages.
impl Clone for Storybook {
    fn clone(&self) -> Self {
        Self { passages: self.passages.clone(), whole: OnceLock::new() }
    }
}

impl Shown {
    pub(crate) fn passage(&self, state: &State, viewer: Raw) -> Passage {
        let wording = state.word(&self.told.phrase, Style::Passage);
        Passage {
            viewer: state.facts.identifier(&Type::Actor, viewer),
            page: state.facts.history.number_of(self.page.into()),
            minute: self.minute,
            stage: self.stage.as_ref().map(|stage| state.fragment(stage)),
            subject: self.subject.clone(),
            expression: self.expression.clone(),
            line: self.told.line.clone(),
            tags: self.told.tags.clone(),
            spans: wording.spans(),
            text: wording.text,
        }
    }

    /// Roughly, with its passage.
    pub(crate) fn bytes(&self) -> usize {
        let extras = [&self.subject, &self.expression].into_iter().flatten().map(String::len);
        size_of::<Self>() + size_of::<Passage>() + self.told.bytes + extras.sum::<usize>()
    }
}

impl Storybook {
    /// Gives it in words.
    pub(super) fn add(&mut self, shown: Shown, state: &State, viewer: Raw) -> Passage {
        let passage = shown.passage(state, viewer);
        self.whole.get_mut().into_iter().for_each(|whole| whole.push(passage.clone()));
        self.passages.push(Arc::new(shown));
        passage
    }

    pub(crate) fn worded(&self, state: &State, viewer: Raw) -> &[Passage] {
        self.whole.get_or_init(|| self.passages.iter().map(|shown| shown.passage(state, viewer)).collect())
    }

    pub(super) fn forget_wording(&mut self) {
        self.whole.take();
    }
}
