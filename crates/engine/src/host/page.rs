//! The history book, as an all-seeing host reads it.

use dramaturg_world::Type;
use serde::{Deserialize, Serialize};

use super::Story;
use crate::raw::{NONE, some};

/// One event, by display names. It may hold what no player knows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Page {
    /// Its number. The first is 0.
    pub page: u32,
    /// When it happened.
    pub minute: u32,
    /// Who did it.
    pub subject: String,
    /// What was done. For a scene's reply, its label.
    pub verb: String,
    /// The sockets in order. An event or sentence is its subject, verb and words.
    pub words: Vec<String>,
    /// Where it happened.
    pub stage: String,
    /// The page that prompted it.
    pub cause: Option<u32>,
    /// Who saw it, in order, without Fate.
    pub witnesses: Vec<String>,
    /// As the protagonist would read it, if it has text and was played under
    /// [`Narration::Everything`](crate::Narration::Everything).
    pub text: Option<String>,
}

impl Story {
    /// How many pages the history book has.
    pub fn page_count(&self) -> u32 {
        self.state.history.pages.len() as u32
    }

    /// How many of those are final. The classic rules go on adding witnesses and text to the newest
    /// page until its Reaction Cycle is over.
    pub fn settled_page_count(&self) -> u32 {
        self.page_count() - u32::from(self.flow.reacting_to != NONE)
    }

    /// A page of the history book, under-the-hood events included.
    pub fn page(&self, page: u32) -> Option<Page> {
        let (state, history) = (&self.state, &self.state.history);
        let event = history.pages.get(page as usize)?;
        Some(Page {
            page,
            minute: event.minute,
            subject: state.plain(&Type::Actor, event.subject),
            verb: state.plain(&Type::Verb, event.verb),
            words: state.spoken_words(history.sentence_of(event)).map(|(ty, word)| state.plain(ty, word)).collect(),
            stage: state.plain(&Type::Stage, event.stage),
            cause: some(event.cause),
            witnesses: history
                .actors_in(event.witnesses)
                .iter()
                .map(|&actor| state.plain(&Type::Actor, actor))
                .collect(),
            text: self.flow.transcript.get(&page).filter(|text| !text.is_empty()).cloned(),
        })
    }
}
