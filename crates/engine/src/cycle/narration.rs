//! Telling players what they witness.

use std::collections::VecDeque;

use dramaturg_world::Type;

use super::storybook::{Shown, Storybook};
use super::{Flow, Offer, Run};
use crate::collections::Map;
use crate::data::{Control, Narration, Step};
use crate::lines::{self, LineUses};
use crate::raw::{FATE, NOWHERE, Raw};
use crate::script::{LineCode, State};

/// Replies that can wait for one open turn. Older ones lapse.
const WAITING_REPLIES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(crate) struct Player {
    pub(crate) storybook: Storybook,
    pub(crate) line_uses: LineUses,
    /// Under open turns or the host's control, the roles whose options wait for her, newest first.
    pub(crate) replies: VecDeque<Offer>,
}

impl Player {
    #[inline]
    pub(super) fn restart(&mut self) {
        if self.storybook.passages.len() > 0 || self.line_uses.shown > 0 {
            *self = Self::default();
        }
        self.replies.clear();
    }
}

impl Flow {
    pub(super) fn add_reply(&mut self, state: &State, actor: Raw, offer: Offer) {
        let is_hosted = self.control(actor) == Control::Host;
        let replies = &mut self.players.entry(actor).or_default().replies;
        if is_hosted {
            replies.retain(|reply| reply.still_waits(state, actor));
        }
        replies.truncate(WAITING_REPLIES - 1);
        replies.push_front(offer);
    }

    /// Puts what the host has yet to be given, and the storybooks, into its present language.
    pub(crate) fn reword(&mut self, state: &State) {
        self.players.values_mut().for_each(|player| player.storybook.forget_wording());
        let mut counts: Map<Raw, usize> = Map::default();
        for step in self.outbox.iter_mut().rev() {
            if let Step::Witnessed(passage) = step
                && let Ok(viewer) = state.facts.find(&Type::Actor, &passage.viewer)
            {
                let later = counts.entry(viewer).or_default();
                let shown =
                    self.players.get(&viewer).and_then(|player| player.storybook.passages.iter().nth_back(*later));
                shown.into_iter().for_each(|shown| *passage = shown.passage(state, viewer));
                *later += 1;
            }
        }
    }
}

impl<S, O> Run<'_, S, O> {
    /// Shows a page to the players who witness it. An ending's lines reach them all.
    #[inline]
    pub(crate) fn narrate(&mut self, page: Raw) {
        if self.flow.narration != Narration::Off {
            self.narrate_to_players(page);
        }
    }

    /// Shows a page to nobody, though it may be told of later.
    pub(crate) fn pass_over(&mut self, page: Raw) {
        if self.flow.narration != Narration::Off {
            self.state.note_how_things_stand(page);
            self.transcribe(page);
        }
    }

    fn narrate_to_players(&mut self, page: Raw) {
        self.state.note_how_things_stand(page);
        let (event, texts) = (self.state.facts.history.pages[page as usize], self.state.texts());
        let lines = texts.ending(&self.state.facts, event.verb);
        let players = self.flow.players.keys().copied();
        let mut readers: Vec<Raw> =
            players.filter(|&actor| lines.is_some() || self.state.facts.history.witnessed(actor, &event)).collect();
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
        let Some(&record) = state.facts.history.event(event) else { return };
        let tell = if self.flow.narration == Narration::Speech { lines::tell_speech } else { lines::tell };
        let (told, line) = tell(state, event, viewer, &player.line_uses, lines);
        if let Some(line) = line {
            player.line_uses.note(record.verb, line);
        }
        let page = state.facts.history.pages.len().saturating_sub(1) as Raw;
        if self.flow.narration == Narration::Everything && event == page && viewer == state.facts.drama.protagonist {
            state.note_narration(size_of::<String>() + told.as_ref().map_or(0, |told| told.bytes));
            self.flow.transcript.find_or_add(page, told.clone());
        }
        let Some(told) = told else { return };

        let here = state.facts.cast.location(viewer);
        let subject = state.facts.cast.actor(record.subject);
        let in_sight =
            record.subject == viewer || (record.subject != FATE && here == record.stage && subject.is_evident());
        let shown = Shown {
            told,
            page: page as u32,
            minute: state.facts.now,
            stage: (here != NOWHERE).then(|| state.noun(&Type::Stage, here).into()),
            subject: in_sight.then(|| state.facts.identifier(&Type::Actor, record.subject)),
            expression: state.facts.layout.verb(record.verb).expression.clone().filter(|_| in_sight),
        };
        state.note_narration(shown.bytes() + 2 * state.facts.display_name(&Type::Stage, here).len());
        self.flow.outbox.push_back(Step::Witnessed(player.storybook.add(shown, state, viewer)));
    }

    /// Puts a page in the transcript, if one is kept and the protagonist was not shown it.
    #[inline]
    pub(crate) fn transcribe(&mut self, page: Raw) {
        if self.flow.narration == Narration::Everything {
            self.transcribe_with(page, None);
        }
    }

    fn transcribe_with(&mut self, page: Raw, lines: Option<&[LineCode]>) {
        if self.flow.narration == Narration::Everything && self.flow.transcript.get(&page).is_none() {
            let protagonist = self.state.facts.drama.protagonist;
            let uses = &self.flow.players.entry(protagonist).or_default().line_uses;
            let (told, _) = lines::tell(self.state, page, protagonist, uses, lines);
            self.state.note_narration(size_of::<String>() + told.as_ref().map_or(0, |told| told.bytes));
            self.flow.transcript.insert(page, told);
        }
    }
}
