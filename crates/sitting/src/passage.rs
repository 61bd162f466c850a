//! What she has read, with who speaks and what is stressed.

use dramaturg_engine::{Emphasis, Story, View};
use serde::Serialize;

use crate::{Face, Figure, Words, reading::Figures};

/// How someone looks now says nothing of how he looked more than this many minutes ago.
const MOOD_LASTS: u32 = 5;

/// Stands for a line of dialogue while what goes before it is worded.
const SPEECH: &str = "\u{fffc}";

/// A stretch of all that she has read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Storybook {
    pub total: usize,
    pub passages: Vec<Passage>,
}

/// Something that she read. It has no page number, which would tell her how much happened out of her sight.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Passage {
    /// What the spans add up to.
    pub text: String,
    pub spans: Vec<Span>,
    pub minute: u32,
    /// The time of day, in a world that has one.
    pub clock: Option<String>,
    /// Where she was, unless on the road.
    pub place: Option<String>,
    /// Whoever speaks first in its first paragraph or, if nobody does, whoever acts.
    pub speaker: Option<Figure>,
    /// Whether it tells of her own deed.
    pub yours: bool,
}

/// A run of a passage's text that is all set in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Span {
    pub text: String,
    pub kind: SpanKind,
    pub italic: bool,
    pub bold: bool,
    /// Where someone other than the last speaker starts to speak, who that is.
    pub next_speaker: Option<Figure>,
}

/// What a span is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum SpanKind {
    Narration,
    Speech,
    /// Who speaks, before a line that is nothing but speech.
    Name,
}

impl Span {
    fn plain(text: &str, kind: SpanKind) -> Self {
        Self { text: text.to_owned(), kind, italic: false, bold: false, next_speaker: None }
    }
}

/// All that it takes to make the engine's passages hers.
pub(crate) struct Narrator<'a> {
    pub(crate) story: &'a Story,
    pub(crate) words: &'a Words,
    pub(crate) view: &'a View,
    pub(crate) figures: &'a Figures,
}

impl Narrator<'_> {
    pub(crate) fn passages(&self, told: &[dramaturg_engine::Passage]) -> Vec<Passage> {
        told.iter().map(|told| self.passage(told)).collect()
    }

    pub(crate) fn passage(&self, told: &dramaturg_engine::Passage) -> Passage {
        let spans = self.spans(told);
        Passage {
            text: spans.iter().map(|span| span.text.as_str()).collect(),
            spans,
            minute: told.minute,
            clock: self.story.world().clock(told.minute),
            place: told.stage.as_deref().map(|stage| self.words.capitalised(stage)),
            speaker: opener(told).and_then(|id| self.figure(id, told)),
            yours: told.subject.as_ref() == Some(&self.view.you.id),
        }
    }

    /// Someone whom she knows, as he looked in this passage.
    fn figure(&self, id: &str, told: &dramaturg_engine::Passage) -> Option<Figure> {
        let mut figure = self.figures.get(id)?.clone();
        if self.view.minute.saturating_sub(told.minute) > MOOD_LASTS {
            (figure.mood, figure.face) = (None, None);
        }
        let expression = told.expression.as_deref().filter(|_| told.subject.as_deref() == Some(id));
        figure.face = expression.and_then(Face::of).or(figure.face);
        Some(figure)
    }

    fn spans(&self, told: &dramaturg_engine::Passage) -> Vec<Span> {
        let mut last_speaker = opener(told);
        let mut spans = Vec::new();
        for span in &told.spans {
            let speaker = span.speaker.as_deref();
            let newcomer = speaker.filter(|_| speaker != last_speaker);
            last_speaker = speaker.or(last_speaker);
            spans.push(Span {
                text: span.text.clone(),
                kind: if speaker.is_some() { SpanKind::Speech } else { SpanKind::Narration },
                italic: matches!(span.emphasis, Some(Emphasis::Italic | Emphasis::BoldItalic)),
                bold: matches!(span.emphasis, Some(Emphasis::Bold | Emphasis::BoldItalic)),
                next_speaker: newcomer.and_then(|id| self.figure(id, told)),
            });
        }
        trim(&mut spans);
        // Such a line has no quotation marks, and nothing in it says whose it is.
        if let Some(speaker) = first_speaker(told).filter(|_| spans.iter().all(|span| span.kind == SpanKind::Speech)) {
            let is_known = told.subject.as_deref() == Some(speaker) || self.figures.get(speaker).is_some();
            let name = match self.story.name(speaker) {
                _ if speaker == self.view.you.id => self.words.get("notebook.you"),
                Ok(name) if is_known => name,
                _ => self.words.get("notebook.someone"),
            };
            let line = self.words.labelled(&self.words.capitalised(&name), SPEECH);
            spans.insert(0, Span::plain(line.split(SPEECH).next().unwrap_or_default(), SpanKind::Name));
        }
        spans
    }
}

fn first_speaker(told: &dramaturg_engine::Passage) -> Option<&str> {
    told.spans.iter().find_map(|span| span.speaker.as_deref())
}

/// Whose portrait belongs beside a passage's first paragraph.
fn opener(told: &dramaturg_engine::Passage) -> Option<&str> {
    let mut narration = told.spans.iter().take_while(|span| span.speaker.is_none());
    let is_speech_further_down = narration.any(|span| span.text.contains("\n\n"));
    first_speaker(told).filter(|_| !is_speech_further_down).or(told.subject.as_deref())
}

fn trim(spans: &mut Vec<Span>) {
    let has_words = |span: &Span| !span.text.trim().is_empty();
    spans.truncate(spans.iter().rposition(has_words).map_or(0, |last| last + 1));
    spans.drain(..spans.iter().position(has_words).unwrap_or(0));
    if let Some(first) = spans.first_mut() {
        first.text = first.text.trim_start().to_owned();
    }
    if let Some(last) = spans.last_mut() {
        last.text.truncate(last.text.trim_end().len());
    }
}
