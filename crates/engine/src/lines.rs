//! Picks the `text` line that tells an event, and its arguments.

use std::sync::Arc;

use dramaturg_wording::{Phrase, Style};
use dramaturg_world::Type;

use crate::collections::Map;
use crate::facts::{Plan, Sentence};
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

/// An event as `viewer` is told of it, if it has text, with the key of the line that she saw.
/// `lines` replaces the verb's own.
pub(crate) fn tell(
    state: &mut State,
    event: Raw,
    viewer: Raw,
    uses: &LineUses,
    lines: Option<&[LineCode]>,
) -> (Option<Arc<Told>>, Option<u64>) {
    let Some(&record) = state.facts.history.event(event) else { return (None, None) };
    let texts = state.texts();
    let lines = lines.or_else(|| texts.of(record.verb).lines(&state.facts, record.subject));
    // Whether it happened must not show, even in the random numbers.
    let occasion = u64::from(record.minute) << 32 | if event < INVENTED { event } else { 0 };
    state.as_text(viewer, occasion, |state| {
        state.enter_event(event);
        state.machine.registers[register::ME] = record.subject;
        let line = pick(state, lines.unwrap_or_default(), |key| uses.last.get(&(record.verb, key)).copied());
        let phrase = match line {
            Some(line) => line.template.as_ref().map(|template| template.phrase(state, Reader::new(viewer))),
            None => state.default_text(Reader::new(viewer)),
        };
        let told = phrase.and_then(|phrase| Told::new(state, line, record.subject, phrase));
        (told.map(Arc::new), line.filter(|line| line.template.is_some()).map(|line| line.key))
    })
}

impl Told {
    /// Whether it says anything, and what it costs, go by the source's language, whichever it is read in.
    fn new(state: &mut State, line: Option<&LineCode>, subject: Raw, mut phrase: Phrase) -> Option<Self> {
        if line.is_some_and(|line| line.spoken) {
            phrase = Phrase::Spoken(Arc::new((state.facts.identifier(&Type::Actor, subject), phrase)));
        }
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
    let holding = lines.iter().filter(|line| line.when.as_ref().is_none_or(|when| when.holds(state)));
    holding.min_by_key(|line| (line.rank, line.when.is_none(), last_used(line.key)))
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
