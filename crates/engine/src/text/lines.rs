//! Picks the `text` line that tells an event, and writes it for a reader.

use dramaturg_world::TextLine;

use super::{Prose, TemplateCode};
use crate::dice::Dice;
use crate::raw::{Map, NONE, Raw};
use crate::script::{Builder, Operand};
use crate::state::{Sentence, State, register};

pub(crate) struct LineCode {
    template: Option<TemplateCode>,
    when: Option<Operand>,
    /// A hash of its words, by which a save can know it however the lines are rearranged.
    key: u64,
}

/// When one player was last shown each line.
#[derive(Clone, Debug, Default)]
pub(crate) struct LineUses {
    /// By verb and the line's key: how many lines she had been shown by then.
    pub(crate) last: Map<(Raw, u64), u64>,
    pub(crate) shown: u64,
}

impl Builder<'_> {
    pub(crate) fn lines(&mut self, lines: &[TextLine]) -> Vec<LineCode> {
        let mut keys = crate::raw::Set::default();
        let line = |line: &TextLine| {
            let mut key = line.template.as_ref().map_or(0, wording_hash);
            while !keys.insert(key) {
                key = key.wrapping_add(1);
            }
            LineCode {
                template: line.template.as_ref().map(|template| self.template(template)),
                when: line.when.as_ref().map(|when| self.root(when)),
                key,
            }
        };
        lines.iter().map(line).collect()
    }
}

/// FNV-1a of a text's literal words. It is stored in saves, so it must never change.
fn wording_hash(template: &dramaturg_world::Template) -> u64 {
    let literals = template.0.iter().filter_map(|piece| match piece {
        dramaturg_world::Piece::Literal(words) => Some(words.bytes()),
        _ => None,
    });
    literals.flatten().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3))
}

impl State {
    /// Runs text scripts for a viewer, with random numbers that depend only on the occasion.
    pub(crate) fn as_text<T>(&mut self, viewer: Raw, occasion: u64, write: impl FnOnce(&mut Self) -> T) -> T {
        self.quietly(|state| {
            state.dice = Dice::for_occasion(state.seed, occasion);
            state.registers[register::VIEWER] = viewer;
            write(state)
        })
    }

    /// An event as `viewer` reads it, if it has text, with the key of the line that was used.
    /// `lines` replaces the verb's own.
    pub(crate) fn tell(
        &mut self,
        event: Raw,
        viewer: Raw,
        uses: &LineUses,
        lines: Option<&[LineCode]>,
    ) -> (Option<String>, Option<u64>) {
        let Some(&record) = self.history.event(event) else { return (None, None) };
        let (library, layout) = (self.library(), self.layout.clone());
        let own = || library.verbs[record.verb as usize].nearest(&layout, record.subject, lines_of);
        // Whether it happened must not show, even in the random numbers.
        let occasion = u64::from(record.minute) << 32 | if event < crate::raw::INVENTED { u64::from(event) } else { 0 };
        self.as_text(viewer, occasion, |state| {
            state.enter_event(event);
            state.registers[register::ME] = record.subject;
            let line =
                pick(state, lines.or_else(own).unwrap_or_default(), |key| uses.last.get(&(record.verb, key)).copied());
            let mut prose = Prose::for_viewer(viewer);
            match line {
                Some(line) => line.template.iter().for_each(|template| template.write(state, &mut prose)),
                None => drop(prose.default_text(state)),
            }
            (Some(prose.finish()).filter(|text| !text.trim().is_empty()), line.map(|line| line.key))
        })
    }

    /// A sentence being built, as it reads in its subject's menu: the text between its blanks.
    pub(crate) fn label(&mut self, deed: Sentence) -> Vec<String> {
        self.as_text(deed.subject, self.now.into(), |state| {
            let mut prose = Prose::for_viewer(deed.subject);
            prose.choice(state, deed);
            prose.into_pieces()
        })
    }

    /// A piece of text for a viewer's screen that is not the telling of an event.
    pub(crate) fn say(&mut self, viewer: Raw, write: impl FnOnce(&mut Self, &mut Prose)) -> String {
        self.as_text(viewer, self.now.into(), |state| {
            let mut prose = Prose::for_viewer(viewer);
            write(state, &mut prose);
            prose.finish()
        })
    }

    /// A sentence being built, as it would read if it were done; `None` if the verb has a `choice`.
    pub(crate) fn preview(&mut self, deed: Sentence) -> Option<Vec<String>> {
        let (library, layout) = (self.library(), self.layout.clone());
        let verb = &library.verbs[deed.verb as usize];
        let lines = verb.nearest(&layout, deed.subject, lines_of).filter(|_| verb.own.choice.is_none())?;
        self.as_text(deed.subject, self.now.into(), |state| {
            let plan = crate::state::Plan::new(deed.subject, deed.verb, deed.words, state.now, NONE);
            let under_way = state.under_way;
            state.enter_plan(
                &crate::state::Plan { cause: under_way, ..plan },
                state.cast.location(deed.subject),
                state.now,
            );
            let mut prose = Prose::for_viewer(deed.subject);
            prose.shows_gaps = true;
            prose.unchosen = deed.words.iter().rev().fold(0, |open, &word| open << 1 | u16::from(word == NONE));
            pick(state, lines, |_| None)?.template.as_ref()?.write(state, &mut prose);
            (!prose.text.trim().is_empty()).then(|| prose.into_pieces())
        })
    }
}

fn lines_of(manner: &crate::script::Manner) -> Option<&[LineCode]> {
    Some(&manner.text[..]).filter(|lines| !lines.is_empty())
}

/// Of the lines that hold, those with a `when` come first, and then the least recently used.
fn pick<'a>(state: &mut State, lines: &'a [LineCode], last_used: impl Fn(u64) -> Option<u64>) -> Option<&'a LineCode> {
    let holding = lines.iter().filter(|line| line.when.as_ref().is_none_or(|when| when.holds(state)));
    holding.min_by_key(|line| (line.when.is_none(), last_used(line.key)))
}

impl LineUses {
    pub(crate) fn note(&mut self, verb: Raw, key: u64) {
        self.shown += 1;
        self.last.insert((verb, key), self.shown);
    }
}
