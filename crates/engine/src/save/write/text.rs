//! Writes what has been read, in every language that the world has.

use dramaturg_wording::{Emphasis, Phrase, Span, Style};
use dramaturg_world::Type;

use super::Writer;
use crate::cycle::Shown;
use crate::limits;
use crate::lines::Told;
use crate::raw::Raw;
use crate::save::stored::{self, PageNumber, Shared};

impl Writer<'_> {
    /// The plain text in the source's language, and the wordings that are more than that.
    fn wordings(&self, phrase: &Phrase, style: Style) -> (String, Vec<stored::Wording>) {
        let all = self.state.languages().word_in_all(phrase, style, limits::TEXT);
        let span = |span: &Span| stored::Span {
            text: span.text.clone(),
            speaker: span.speaker.clone(),
            italic: matches!(span.emphasis, Some(Emphasis::Italic | Emphasis::BoldItalic)),
            bold: matches!(span.emphasis, Some(Emphasis::Bold | Emphasis::BoldItalic)),
        };
        let is_marked = |span: &Span| span.speaker.is_some() || span.emphasis.is_some();
        let others = all.iter().filter(|(language, spans)| *language > 0 || spans.iter().any(is_marked));
        let wordings = others.map(|(language, spans)| stored::Wording {
            language: (*language > 0).then(|| self.world.languages[*language].tag.clone()),
            spans: spans.iter().map(span).collect(),
        });
        (all[0].1.iter().map(|span| span.text.as_str()).collect(), wordings.collect())
    }

    fn line(&self, told: &Told) -> (String, stored::Line) {
        let (text, wordings) = self.wordings(&told.phrase, Style::Passage);
        (text, stored::Line { id: told.line.clone(), tags: told.tags.clone(), wordings })
    }

    pub(super) fn passage(&self, shown: &Shown) -> stored::Passage {
        let (text, line) = self.line(&shown.told);
        let (stage, stage_wordings) = shown.stage.as_ref().map(|stage| self.wordings(stage, Style::Fragment)).unzip();
        stored::Passage {
            page: shown.page,
            minute: shown.minute,
            stage,
            subject: shown.subject.clone(),
            expression: shown.expression.clone(),
            text,
            line,
            stage_wordings: stage_wordings.unwrap_or_default(),
        }
    }

    #[expect(clippy::type_complexity, reason = "they are two fields of the stored story")]
    pub(super) fn transcript(&self) -> (Vec<(PageNumber, String)>, Vec<(PageNumber, stored::Line)>) {
        let (mut texts, mut lines) = (Vec::new(), Vec::new());
        let known = self.earlier.map_or(0, |earlier| earlier.flow.transcript.len());
        for (page, told) in self.story.flow.transcript.entries().iter_from(known).filter(|(page, _)| self.keeps(*page))
        {
            let (text, line) = told.as_ref().map(|told| self.line(told)).unwrap_or_default();
            texts.push((*page as u32, text));
            lines.extend((line != stored::Line::default()).then_some((*page as u32, line)));
        }
        (texts, lines)
    }

    pub(super) fn text(&self, handle: Raw) -> Shared {
        let text = self.state.facts.heap.text(handle).unwrap_or_default().to_owned();
        let Some(phrase) = self.state.facts.heap.phrase(handle) else { return Shared::Text(text) };
        let (plain, mut wordings) = self.wordings(phrase, Style::Inset);
        if plain != text && wordings.iter().all(|each| each.language.is_some()) {
            let span = stored::Span { text: plain, speaker: None, italic: false, bold: false };
            wordings.insert(0, stored::Wording { language: None, spans: vec![span] });
        }
        if wordings.is_empty() { Shared::Text(text) } else { Shared::Worded(text, wordings) }
    }

    pub(super) fn as_stood(&mut self) -> Vec<stored::AsStood> {
        let (history, texts) = (&self.state.facts.history, self.state.texts());
        let entries = history.as_stood.entries().iter_from(self.before.history.as_stood.len());
        let entry = |(event, values): &(Raw, std::sync::Arc<[Raw]>)| {
            let report = texts.of(history.event(*event).filter(|_| self.keeps(*event))?.verb).report.as_ref()?;
            let values = report.types.iter().zip(values.iter()).map(|(ty, &value)| self.value(ty, value)).collect();
            Some(stored::AsStood { event: self.value(&Type::Event, *event), report: report.key, values })
        };
        entries.filter_map(entry).collect()
    }
}
