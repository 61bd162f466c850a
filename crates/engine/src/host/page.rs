//! The history book, as an all-seeing host reads it.

use dramaturg_wording::{Style, Wording};
use dramaturg_world::Type;

use crate::data::{Page, PageIds};
use crate::raw::{NONE, Raw, some};
use crate::story::Story;

impl Story {
    /// How many pages the history book has had, forgotten ones included.
    pub fn page_count(&self) -> u32 {
        let history = &self.state.facts.history;
        history.number_of(history.pages.len() as Raw)
    }

    /// How many of those are final. The classic rules go on adding witnesses and text to the newest
    /// page until its Reaction Cycle is over.
    pub fn settled_page_count(&self) -> u32 {
        self.page_count() - u32::from(self.flow.reacting_to != NONE && self.flow.recorded.is_empty())
    }

    /// A page of the history book, under-the-hood events included, unless it is forgotten.
    pub fn page(&self, number: u32) -> Option<Page> {
        let (state, history) = (&self.state, &self.state.facts.history);
        let page = history.page_numbered(number)?;
        let event = &history.pages[page as usize];
        let told = self.flow.transcript.get(&page).and_then(Option::as_ref);
        let wording = told.map(|told| state.word(&told.phrase, Style::Passage));
        Some(Page {
            page: number,
            ids: PageIds {
                deed: state.deed_of(history.sentence_of(event)),
                stage: state.facts.identifier(&Type::Stage, event.stage),
                witnesses: history
                    .actors_in(event.witnesses)
                    .map(|actor| state.facts.identifier(&Type::Actor, actor))
                    .collect(),
            },
            minute: event.minute,
            subject: state.plain(&Type::Actor, event.subject),
            verb: state.plain(&Type::Verb, event.verb),
            words: state
                .facts
                .spoken_words(history.sentence_of(event))
                .map(|(ty, word)| state.plain(ty, word))
                .collect(),
            stage: state.plain(&Type::Stage, event.stage),
            cause: some(event.cause).map(|page| history.number_of(page)),
            witnesses: history.actors_in(event.witnesses).map(|actor| state.plain(&Type::Actor, actor)).collect(),
            line: told.and_then(|told| told.line.clone()),
            tags: told.map_or(Vec::new(), |told| told.tags.clone()),
            spans: wording.as_ref().map_or(Vec::new(), Wording::spans),
            text: wording.map(|wording| wording.text),
        })
    }
}
