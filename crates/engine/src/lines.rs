//! Picks the `text` line that tells an event, and its arguments.

use std::sync::Arc;

use dramaturg_wording::{Phrase, Span, Style};
use dramaturg_world::Type;

use crate::collections::Map;
use crate::facts::{Event, Plan, Sentence};
use crate::limits::{self, Excess};
use crate::raw::{INVENTED, NONE, Raw};
use crate::script::{LineCode, Reader, State, register};

/// An event as one viewer is told of it, in no language yet.
#[derive(Debug, PartialEq)]
pub(crate) struct Told {
    /// The line's id, unless it is a default text.
    pub(crate) line: Option<String>,
    pub(crate) tags: Vec<String>,
    pub(crate) phrase: Phrase,
    /// Roughly what it takes.
    pub(crate) bytes: usize,
}

/// When one player was last shown each line.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineUses {
    /// By verb and the line's key: how many lines she had been shown by then.
    pub(crate) last: Map<(Raw, u64), u64>,
    pub(crate) shown: u64,
}

/// What an event is told as, if it has text, and the key of the line that was used.
type Telling = (Option<Arc<Told>>, Option<u64>);

/// An event as `viewer` is told of it. `lines` replaces the verb's own.
pub(crate) fn tell(state: &mut State, event: Raw, viewer: Raw, uses: &LineUses, lines: Option<&[LineCode]>) -> Telling {
    with_lines(state, event, viewer, lines, |state, record, lines| {
        let line = pick(state, lines, |key| uses.last.get(&(record.verb, key)).copied());
        let phrase = match line {
            Some(line) => line.phrase(state, record.subject, viewer),
            None => state.default_text(Reader::new(viewer)),
        };
        let told = phrase.and_then(|phrase| Told::new(state, line, phrase));
        (told.map(Arc::new), line.filter(|line| line.template.is_some()).map(|line| line.key))
    })
}

/// Like [`tell`], with only what is said aloud. It takes a line with speech from among those that
/// `tell` would take turns with, since any other might say what she cannot hear.
pub(crate) fn tell_speech(
    state: &mut State,
    event: Raw,
    viewer: Raw,
    uses: &LineUses,
    lines: Option<&[LineCode]>,
) -> Telling {
    with_lines(state, event, viewer, lines, |state, record, lines| {
        let mut lines = Vec::from_iter(holding(state, lines));
        let first = lines.iter().map(|line| (line.rank, line.when.is_none())).min();
        lines.retain(|line| Some((line.rank, line.when.is_none())) == first);
        lines.sort_by_key(|line| uses.last.get(&(record.verb, line.key)));
        let spoken = lines.into_iter().take_while(|line| line.template.is_some()).find_map(|line| {
            let phrase = line.phrase(state, record.subject, viewer)?;
            let wordings = state.languages().word_in_all(&phrase, Style::Passage, limits::TEXT);
            let speech = wordings.iter().map(|(language, spans)| (*language, speech_in(spans)));
            Some((Arc::new(Told::new(state, Some(line), Phrase::Worded(speech.collect()))?), line.key))
        });
        spoken.unzip()
    })
}

fn with_lines(
    state: &mut State,
    event: Raw,
    viewer: Raw,
    lines: Option<&[LineCode]>,
    tell: impl FnOnce(&mut State, &Event, &[LineCode]) -> Telling,
) -> Telling {
    let Some(&record) = state.facts.history.event(event) else { return (None, None) };
    let texts = state.texts();
    let lines = lines.or_else(|| texts.of(record.verb).lines(&state.facts, record.subject));
    // Whether it happened must not show, even in the random numbers.
    let occasion = u64::from(record.minute) << 32 | if event < INVENTED { event } else { 0 };
    state.as_text(viewer, occasion, |state| {
        state.enter_event(event);
        state.machine.registers[register::ME] = record.subject;
        tell(state, &record, lines.unwrap_or_default())
    })
}

/// The spoken spans, with a space where narration stood between two.
fn speech_in(spans: &[Span]) -> Vec<Span> {
    let mut speech: Vec<Span> = Vec::new();
    for run in spans.split(|span| span.speaker.is_none()).filter(|run| !run.is_empty()) {
        if let Some(last) = speech.last_mut() {
            if run[0].speaker != last.speaker || !run[0].text.starts_with(char::is_lowercase) {
                end_sentence(&mut last.text);
            }
            last.text.push(' ');
        }
        speech.extend_from_slice(run);
    }
    speech.last_mut().into_iter().for_each(|last| end_sentence(&mut last.text));
    speech
}

/// Makes a full stop of a comma that led into "he says".
fn end_sentence(text: &mut String) {
    if let Some(rest) = text.strip_suffix([',', '،']) {
        *text = format!("{rest}.");
    } else if let Some(rest) = text.strip_suffix('、') {
        *text = format!("{rest}。");
    }
}

impl LineCode {
    fn phrase(&self, state: &mut State, subject: Raw, viewer: Raw) -> Option<Phrase> {
        let phrase = self.template.as_ref()?.phrase(state, Reader::new(viewer));
        let speaker = self.spoken.then(|| state.facts.identifier(&Type::Actor, subject));
        Some(match speaker {
            Some(speaker) => Phrase::Spoken(Arc::new((speaker, phrase))),
            None => phrase,
        })
    }
}

impl Told {
    /// Whether it says anything, and what it costs, go by the source's language, whichever it is read in.
    fn new(state: &mut State, line: Option<&LineCode>, mut phrase: Phrase) -> Option<Self> {
        let wording = state.languages().word(&phrase, 0, Style::Passage, limits::TEXT);
        if wording.is_cut_short {
            state.exceed(Excess::Text);
        }
        state.spend(wording.text.len());
        if state.world().languages.len() <= 1 {
            phrase = Phrase::Worded([(0, wording.spans())].into());
        }
        let (line, tags) = line.map(|line| (line.id.clone(), line.tags.clone())).unwrap_or_default();
        let labels = line.iter().chain(&tags).map(|label| size_of::<String>() + label.len()).sum::<usize>();
        let bytes = size_of::<Self>() + labels + wording.text.len() + 100 * phrase.weight();
        (!wording.text.trim().is_empty()).then_some(Self { line, tags, phrase, bytes })
    }
}

/// A sentence being built, as it would read if it were done; `None` if the verb has a `choice`.
pub(crate) fn preview(state: &mut State, deed: Sentence) -> Option<Phrase> {
    let texts = state.texts();
    let verb = texts.of(deed.verb);
    let lines = verb.lines(&state.facts, deed.subject).filter(|_| !verb.has_own_choice())?;
    state.as_text(deed.subject, state.facts.now.into(), |state| {
        let plan = Plan::new(deed.subject, deed.verb, deed.words, state.facts.now, NONE);
        let under_way = state.facts.under_way;
        state.enter_plan(&Plan { cause: under_way, ..plan }, state.facts.cast.location(deed.subject), state.facts.now);
        let phrase = pick(state, lines, |_| None)?.template.as_ref()?.phrase(state, Reader::previewing(deed));
        (!state.word(&phrase, Style::Passage).text.trim().is_empty()).then_some(phrase)
    })
}

/// Of the lines that hold, the lowest in rank come first, then those with a `when`, then the least recently used.
fn pick<'a>(state: &mut State, lines: &'a [LineCode], last_used: impl Fn(u64) -> Option<u64>) -> Option<&'a LineCode> {
    holding(state, lines).min_by_key(|line| (line.rank, line.when.is_none(), last_used(line.key)))
}

fn holding<'a>(state: &mut State, lines: &'a [LineCode]) -> impl Iterator<Item = &'a LineCode> {
    lines.iter().filter(|line| line.when.as_ref().is_none_or(|when| when.holds(state)))
}

impl LineUses {
    /// Whether these are the earlier uses, and then more.
    pub(crate) fn extends(&self, earlier: &Self) -> bool {
        let is_kept = |(line, then): (&(Raw, u64), &u64)| {
            self.last.get(line).is_some_and(|now| now == then || *now > earlier.shown)
        };
        let is_known = |(line, now): (&(Raw, u64), &u64)| *now > earlier.shown || earlier.last.contains_key(line);
        earlier.last.iter().all(is_kept) && self.last.iter().all(is_known)
    }

    pub(crate) fn note(&mut self, verb: Raw, key: u64) {
        self.shown += 1;
        self.last.insert((verb, key), self.shown);
    }
}
