//! Texts as values. Scripts see only their letters in the source's language; readers get what they were made of.

use dramaturg_wording::{Noun, Phrase, Style};
use dramaturg_world::{Type, term_key};

use super::{Reader, TemplateCode};
use crate::limits::{self, Excess};
use crate::raw::{NONE, Raw, entity};
use crate::script::{Operand, State};

/// A phrase that weighs more takes less memory in words.
const HEAVIEST_KEPT: usize = 64;

impl TemplateCode {
    /// The text as a value, which names everyone.
    pub(crate) fn value(&self, state: &mut State) -> Raw {
        let phrase = self.phrase(state, Reader::new(NONE));
        let wording = state.languages().word(&phrase, 0, Style::Value, limits::TEXT);
        if wording.is_cut_short {
            state.exceed(Excess::Text);
        }
        state.spend(wording.text.len() + phrase.weight());
        let handle = state.intern_text(&wording.text);
        if !wording.is_plain() || state.world().languages.len() > 1 {
            let kept = if phrase.weight() <= HEAVIEST_KEPT { phrase.clone() } else { state.worded(&phrase) };
            state.facts.heap.set_phrase(handle, kept);
        }
        state.machine.narrator.latest = Some((handle, phrase));
        handle
    }
}

impl State {
    fn made_text(&mut self, text: &str, phrase: Phrase) -> Raw {
        let handle = self.intern_text(text);
        self.facts.heap.set_phrase(handle, phrase.clone());
        self.machine.narrator.latest = Some((handle, phrase));
        handle
    }

    fn worded(&self, phrase: &Phrase) -> Phrase {
        Phrase::Worded(self.languages().word_in_all(phrase, Style::Inset, limits::TEXT))
    }

    /// `x.name`.
    pub(crate) fn name_value(&mut self, ty: &Type, value: Raw) -> Raw {
        let name = self.facts.display_name(ty, value).to_owned();
        if self.world().languages.is_empty() {
            return self.intern_text(&name);
        }
        self.made_text(&name, Noun { is_entity: false, ..self.noun(ty, value) }.into())
    }

    /// `x.about`.
    pub(crate) fn about_value(&mut self, ty: &Type, value: Raw) -> Raw {
        let about = self.facts.description(entity(ty, value)).1.about.clone();
        if self.world().languages.is_empty() {
            return self.intern_text(&about);
        }
        self.made_text(&about, self.background(ty, value))
    }

    pub(crate) fn background(&self, ty: &Type, value: Raw) -> Phrase {
        let text = self.facts.description(entity(ty, value)).1.about.clone();
        Noun { key: term_key::about(&self.noun(ty, value).key), text, ..Noun::default() }.into()
    }

    /// Evaluates a text for a placeholder. `None` for `none`.
    pub(super) fn printed_text(&mut self, text: &Operand) -> Option<Phrase> {
        self.machine.narrator.latest = None;
        let handle = text.get(self);
        match self.machine.narrator.latest.take() {
            _ if handle == NONE => None,
            Some((made, phrase)) if made == handle => Some(phrase),
            _ => Some(self.kept_text(handle)),
        }
    }

    /// A text that was made earlier. It is put into words at once, as a save would, so that texts that are made
    /// of one another do not pile up.
    pub(crate) fn kept_text(&mut self, handle: Raw) -> Phrase {
        let text = self.facts.heap.text(handle).unwrap_or_default();
        let (length, phrase) = match self.facts.heap.phrase(handle) {
            Some(phrase @ Phrase::Line(line)) if !line.1.is_empty() => {
                (text.len() + phrase.weight(), self.worded(phrase))
            }
            Some(phrase) => (text.len(), phrase.clone()),
            None => (text.len(), text.into()),
        };
        self.spend(1 + length);
        phrase
    }
}
