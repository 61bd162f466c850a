//! Picks the `text` line that tells an event, and writes it for a reader.

use crate::collections::Map;
use crate::facts::{Plan, Sentence};
use crate::raw::{INVENTED, NONE, Raw};
use crate::script::{LineCode, Overridable, Prose, State, register};

/// When one player was last shown each line.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineUses {
    /// By verb and the line's key: how many lines she had been shown by then.
    pub(crate) last: Map<(Raw, u64), u64>,
    pub(crate) shown: u64,
}

/// An event as `viewer` reads it, if it has text, with the key of the line that she saw.
/// `lines` replaces the verb's own.
pub(crate) fn tell(
    state: &mut State,
    event: Raw,
    viewer: Raw,
    uses: &LineUses,
    lines: Option<&[LineCode]>,
) -> (Option<String>, Option<u64>) {
    let Some(&record) = state.facts.history.event(event) else { return (None, None) };
    let verbs = state.machine.verbs.clone();
    let lines = lines.or_else(|| verbs[record.verb as usize].nearest(&state.facts, record.subject, lines_of));
    // Whether it happened must not show, even in the random numbers.
    let occasion = u64::from(record.minute) << 32 | if event < INVENTED { event } else { 0 };
    state.as_text(viewer, occasion, |state| {
        state.enter_event(event);
        state.machine.registers[register::ME] = record.subject;
        let line = pick(state, lines.unwrap_or_default(), |key| uses.last.get(&(record.verb, key)).copied());
        let mut prose = Prose::for_viewer(viewer);
        match line {
            Some(line) => line.template.iter().for_each(|template| template.write(state, &mut prose)),
            None => drop(prose.default_text(state)),
        }
        (
            Some(prose.finish()).filter(|text| !text.trim().is_empty()),
            line.filter(|line| line.template.is_some()).map(|line| line.key),
        )
    })
}

/// A sentence being built, as it would read if it were done; `None` if the verb has a `choice`.
pub(crate) fn preview(state: &mut State, deed: Sentence) -> Option<Vec<String>> {
    let verbs = state.machine.verbs.clone();
    let verb = &verbs[deed.verb as usize];
    let lines = verb.nearest(&state.facts, deed.subject, lines_of).filter(|_| verb.own.choice.is_none())?;
    state.as_text(deed.subject, state.facts.now.into(), |state| {
        let plan = Plan::new(deed.subject, deed.verb, deed.words, state.facts.now, NONE);
        let under_way = state.facts.under_way;
        state.enter_plan(&Plan { cause: under_way, ..plan }, state.facts.cast.location(deed.subject), state.facts.now);
        let mut prose = Prose::for_viewer(deed.subject);
        prose.shows_gaps = true;
        prose.unchosen = deed.words.iter().rev().fold(0, |open, &word| open << 1 | u16::from(word == NONE));
        pick(state, lines, |_| None)?.template.as_ref()?.write(state, &mut prose);
        (!prose.text.trim().is_empty()).then(|| prose.into_pieces())
    })
}

fn lines_of(scripts: &Overridable) -> Option<&[LineCode]> {
    Some(&scripts.text[..]).filter(|lines| !lines.is_empty())
}

/// Of the lines that hold, those with a `when` come first, and then the least recently used.
fn pick<'a>(state: &mut State, lines: &'a [LineCode], last_used: impl Fn(u64) -> Option<u64>) -> Option<&'a LineCode> {
    let holding = lines.iter().filter(|line| line.when.as_ref().is_none_or(|when| when.holds(state)));
    holding.min_by_key(|line| (line.when.is_none(), last_used(line.key)))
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
