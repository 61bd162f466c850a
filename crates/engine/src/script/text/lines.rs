//! Translates a verb's `text` lines, and runs text for a reader.

use dramaturg_world::TextLine;

use super::{Prose, TemplateCode};
use crate::dice::Dice;
use crate::facts::Sentence;
use crate::raw::Raw;
use crate::script::{Builder, Operand};
use crate::script::{State, register};

pub(crate) struct LineCode {
    pub(crate) template: Option<TemplateCode>,
    pub(crate) when: Option<Operand>,
    /// A hash of its words, by which a save can know it however the lines are rearranged.
    pub(crate) key: u64,
}

impl Builder<'_> {
    pub(crate) fn lines(&mut self, lines: &[TextLine]) -> Vec<LineCode> {
        let mut keys = crate::collections::Set::default();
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
            state.facts.dice = Dice::for_occasion(state.facts.seed, occasion);
            state.machine.registers[register::VIEWER] = viewer;
            write(state)
        })
    }

    /// A sentence being built, as it reads in its subject's menu: the text between its blanks.
    pub(crate) fn label(&mut self, deed: Sentence) -> Vec<String> {
        self.as_text(deed.subject, self.facts.now.into(), |state| {
            let mut prose = Prose::for_viewer(deed.subject);
            prose.choice(state, deed);
            prose.into_pieces()
        })
    }

    /// A template as a viewer reads it inside a sentence.
    pub(crate) fn clause(&mut self, viewer: Raw, template: &TemplateCode) -> String {
        self.as_text(viewer, self.facts.now.into(), |state| {
            let mut prose = Prose::fragment(viewer);
            template.write(state, &mut prose);
            prose.finish()
        })
    }

    /// A piece of text for a viewer's screen that is not the telling of an event.
    pub(crate) fn say(&mut self, viewer: Raw, write: impl FnOnce(&mut Self, &mut Prose)) -> String {
        self.as_text(viewer, self.facts.now.into(), |state| {
            let mut prose = Prose::for_viewer(viewer);
            write(state, &mut prose);
            prose.finish()
        })
    }
}
