//! Telling players what they witness.

use std::collections::VecDeque;

use dramaturg_world::Type;

use super::{Offer, Run};
use crate::host::{Narration, Passage, Step};
use crate::raw::{FATE, NOWHERE, Raw};
use crate::text::{LineCode, LineUses};

/// Replies that can wait for one open turn. Older ones lapse.
const WAITING_REPLIES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub(crate) storybook: Vec<Passage>,
    pub(crate) line_uses: LineUses,
    /// Under open turns, the roles whose options wait for her next menu, newest first.
    pub(crate) replies: VecDeque<Offer>,
}

impl Player {
    pub(super) fn add_reply(&mut self, offer: Offer) {
        self.replies.truncate(WAITING_REPLIES - 1);
        self.replies.push_front(offer);
    }
}

impl Passage {
    pub(crate) fn bytes(&self) -> usize {
        let extras = [&self.stage, &self.subject, &self.expression].into_iter().flatten();
        size_of::<Self>() + extras.chain([&self.viewer, &self.text]).map(String::len).sum::<usize>()
    }
}

impl<S, O> Run<'_, S, O> {
    /// Shows a page to the players who witness it. An ending's `lines` reach them all.
    #[inline]
    pub(crate) fn narrate(&mut self, page: Raw, lines: Option<&[LineCode]>) {
        if self.flow.narration == Narration::Off {
            return;
        }
        let event = self.state.history.pages[page as usize];
        let players = self.flow.players.keys().copied();
        let mut readers: Vec<Raw> =
            players.filter(|&actor| lines.is_some() || self.state.history.witnessed(actor, &event)).collect();
        readers.sort_unstable();
        for reader in readers {
            self.show(page, reader, lines);
        }
        self.transcribe_with(page, lines);
    }

    /// Adds an event to an actor's storybook, if she is a player and it has text.
    pub(super) fn show(&mut self, event: Raw, viewer: Raw, lines: Option<&[LineCode]>) {
        let is_wanted = self.flow.narration != Narration::Off && self.flow.is_player(viewer);
        let Some(player) = self.flow.players.get_mut(&viewer).filter(|_| is_wanted) else { return };
        let state = &mut *self.state;
        let Some(&record) = state.history.event(event) else { return };
        let (text, line) = state.tell(event, viewer, &player.line_uses, lines);
        if let Some(line) = line {
            player.line_uses.note(record.verb, line);
        }
        let page = state.history.pages.len().saturating_sub(1) as u32;
        if self.flow.narration == Narration::Everything && event == page && viewer == state.world().protagonist.0 {
            state.note_narration(size_of::<String>() + text.as_ref().map_or(0, String::len));
            self.flow.transcript.entry(page).or_insert(text.clone().unwrap_or_default());
        }
        let Some(text) = text else { return };

        let here = state.cast.location(viewer);
        let subject = state.cast.actor(record.subject);
        let in_sight =
            record.subject == viewer || (record.subject != FATE && here == record.stage && subject.is_evident());
        let id = |actor: Raw| state.world().actors[actor as usize].name.id.clone();
        let passage = Passage {
            viewer: id(viewer),
            page,
            minute: state.now,
            stage: (here != NOWHERE).then(|| state.display_name(&Type::Stage, here).to_owned()),
            subject: in_sight.then(|| id(record.subject)),
            expression: state.layout.verb(record.verb).expression.clone().filter(|_| in_sight),
            text,
        };
        state.note_narration(passage.bytes());
        player.storybook.push(passage.clone());
        self.flow.outbox.push_back(Step::Witnessed(passage));
    }

    /// Puts a page in the transcript, if one is kept and the protagonist was not shown it.
    #[inline]
    pub(super) fn transcribe(&mut self, page: Raw) {
        if self.flow.narration == Narration::Everything {
            self.transcribe_with(page, None);
        }
    }

    fn transcribe_with(&mut self, page: Raw, lines: Option<&[LineCode]>) {
        if self.flow.narration == Narration::Everything && !self.flow.transcript.contains_key(&page) {
            let protagonist = self.program.world().protagonist.0;
            let uses = &self.flow.players.entry(protagonist).or_default().line_uses;
            let (text, _) = self.state.tell(page, protagonist, uses, lines);
            self.state.note_narration(size_of::<String>() + text.as_ref().map_or(0, String::len));
            self.flow.transcript.insert(page, text.unwrap_or_default());
        }
    }
}
