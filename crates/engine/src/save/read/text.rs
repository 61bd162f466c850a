//! Reads what has been read. It stays as it was worded, whatever has become of its event or its line.

use std::sync::Arc;

use dramaturg_wording::{Emphasis, Phrase, Span};
use dramaturg_world::Type;

use super::Reader;
use crate::collections::Map;
use crate::cycle::Shown;
use crate::lines::Told;
use crate::raw::{Raw, some};
use crate::save::stored;

impl<'a> Reader<'a> {
    fn actor_id(&self, actor: Raw) -> Option<String> {
        self.state.facts.name_of(&Type::Actor, actor).map(|name| name.id.clone())
    }

    /// A wording in a language that the world no longer has is passed over.
    fn worded(&self, text: &str, wordings: &[stored::Wording]) -> Phrase {
        let span = |saved: &stored::Span| {
            let speaker = saved.speaker.as_ref().and_then(|name| self.actor_id(self.names.actors.find_quietly(name)?));
            let emphasis = [None, Some(Emphasis::Italic), Some(Emphasis::Bold), Some(Emphasis::BoldItalic)];
            Span::new(saved.text.clone(), speaker, emphasis[usize::from(saved.italic) + 2 * usize::from(saved.bold)])
        };
        let mut all = vec![(0, vec![Span::new(text.to_owned(), None, None)])];
        for wording in wordings {
            let spans = wording.spans.iter().map(span).collect();
            match &wording.language {
                None => all[0].1 = spans,
                Some(tag) => {
                    all.extend(self.world.languages.iter().position(|each| each.tag == *tag).map(|at| (at, spans)))
                }
            }
        }
        Phrase::Worded(all.into())
    }

    fn told(&self, text: &str, line: &stored::Line) -> Arc<Told> {
        let spans = line.wordings.iter().flat_map(|wording| &wording.spans);
        let bytes =
            size_of::<Told>() + text.len() + spans.map(|span| size_of::<Span>() + span.text.len()).sum::<usize>();
        Arc::new(Told {
            line: line.id.clone(),
            tags: line.tags.clone(),
            phrase: self.worded(text, &line.wordings),
            bytes,
        })
    }

    pub(super) fn passage(&self, saved: &stored::Passage) -> Option<Shown> {
        Some(Shown {
            told: self.told(&saved.text, &saved.line),
            page: self.pages_kept(saved.page.saturating_add(1))?.saturating_sub(1),
            minute: self.past(saved.minute)?,
            stage: saved.stage.as_ref().map(|stage| self.worded(stage, &saved.stage_wordings)),
            subject: self.actor_id(self.actor_if_any(saved.subject.as_ref())),
            expression: saved.expression.clone(),
        })
    }

    pub(super) fn transcript(&self) -> Vec<(Raw, Option<Arc<Told>>)> {
        let lines: Map<_, _> = self.saved.transcript_lines.iter().map(|(page, line)| (page, line)).collect();
        let plain = stored::Line::default();
        let told = |(page, text): &(stored::PageNumber, String)| {
            let line = lines.get(page).copied().unwrap_or(&plain);
            Some((self.page(*page)?, (!text.is_empty()).then(|| self.told(text, line))))
        };
        self.saved.transcript.iter().filter_map(told).collect()
    }

    pub(super) fn worded_text(&mut self, text: &str, wordings: &[stored::Wording]) -> Option<Raw> {
        let (handle, phrase) = (self.state.intern_text(text), self.worded(text, wordings));
        self.state.facts.heap.set_phrase(handle, phrase);
        some(handle)
    }

    /// What no longer fits its report is left out, and so read as it stands.
    pub(super) fn as_stood(&mut self) {
        let texts = &self.program.start.machine.narrator.texts;
        for saved in &self.saved.as_stood {
            let Some(event) = self.value(&Type::Event, &saved.event) else { continue };
            let report = self.state.facts.history.event(event).and_then(|record| texts.of(record.verb).report.as_ref());
            let Some(report) = report.filter(|report| report.key == saved.report) else { continue };
            let values =
                report.types.iter().zip(&saved.values).map_while(|(ty, value)| self.value(ty, value)).collect();
            self.state.facts.history.as_stood.insert(event, values);
        }
    }
}
