//! Translates a verb's `text` lines, and runs text for a reader.

use dramaturg_wording::{Phrase, Style};
use dramaturg_world::{TextLine, Type, Verb, term_key};

use super::{Reader, TemplateCode};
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
    pub(crate) id: Option<String>,
    pub(crate) tags: Vec<String>,
    pub(crate) spoken: bool,
    pub(crate) rank: u32,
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
                id: Some(line.id.clone()).filter(|id| !id.is_empty()),
                tags: line.tags.clone(),
                spoken: line.spoken,
                rank: line.rank,
            }
        };
        lines.iter().map(line).collect()
    }
}

/// FNV-1a of a text's literal words. It is stored in saves, so it must never change.
pub(super) fn wording_hash(template: &dramaturg_world::Template) -> u64 {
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
            let was_reading = std::mem::replace(&mut state.machine.narrator.is_reading, true);
            let written = write(state);
            state.machine.narrator.is_reading = was_reading;
            written
        })
    }

    /// A sentence being built, as its subject's menu has it.
    pub(crate) fn label(&mut self, deed: Sentence) -> Phrase {
        self.say(deed.subject, |state, reader| state.choice(reader, deed))
    }

    /// The author's help for a verb, in the host's language.
    pub(crate) fn about(&self, verb: &Verb) -> String {
        if verb.about.is_empty() {
            return String::new();
        }
        let key = term_key::about(&term_key::name(self.world(), &Type::Verb, &verb.name.id));
        self.lexicon().term(&key).map_or(&verb.about, |term| &term.text).clone()
    }

    pub(crate) fn caption(&self, phrase: &Phrase) -> String {
        self.word(phrase, Style::Label).text
    }

    /// A template as a viewer reads it inside a sentence.
    pub(crate) fn clause(&mut self, viewer: Raw, template: &TemplateCode) -> String {
        let phrase = self.say(viewer, |state, reader| template.phrase(state, reader));
        self.word(&phrase, Style::Inset).text.trim_end().to_owned()
    }

    /// Something for a viewer's screen that is not the telling of an event.
    pub(crate) fn say(&mut self, viewer: Raw, phrase: impl FnOnce(&mut Self, Reader) -> Phrase) -> Phrase {
        self.as_text(viewer, self.facts.now.into(), |state| phrase(state, Reader::new(viewer)))
    }
}
