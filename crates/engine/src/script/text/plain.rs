//! Values as they read outside any story text: by name, for tools, and the same in every language.

use dramaturg_wording::Lexicon;
use dramaturg_world::Type;

use crate::facts::Sentence;
use crate::limits;
use crate::raw::{NONE, Raw, TRUE, wide};
use crate::script::State;

/// A tale inside this many others prints as "…".
const DEEPEST_TALE: u32 = 32;

impl State {
    /// Any value. An event or sentence is its subject, `not`, verb and words, with "…" for a gap.
    pub(crate) fn plain(&self, ty: &Type, value: Raw) -> String {
        let mut text = String::new();
        self.write_plain(&mut text, ty, value, 0);
        text
    }

    pub(crate) fn plain_sentence(&self, sentence: Sentence) -> String {
        let mut text = String::new();
        self.write_sentence(&mut text, sentence, 0);
        text
    }

    fn write_plain(&self, text: &mut String, ty: &Type, value: Raw, tales: u32) {
        match ty {
            _ if value == NONE || tales > DEEPEST_TALE || text.len() > limits::TEXT => text.push('…'),
            Type::Number | Type::BNumber => text.push_str(&Lexicon::english().number(wide(value))),
            Type::Bool => text.push_str(if value == TRUE { "true" } else { "false" }),
            Type::Text => text.push_str(self.facts.heap.text(value).unwrap_or_default()),
            Type::Event | Type::Sentence => {
                let said = if *ty == Type::Event { self.facts.said_by(value) } else { self.facts.heap.sentence(value) };
                said.into_iter().for_each(|said| self.write_sentence(text, said, tales + 1));
            }
            Type::List(member) => {
                for (at, &each) in self.list(value).unwrap_or_default().iter().enumerate() {
                    if text.len() > limits::TEXT {
                        break;
                    }
                    text.push_str(if at == 0 { "" } else { ", " });
                    self.write_plain(text, member, each, tales);
                }
            }
            _ => text.push_str(self.facts.display_name(ty, value)),
        }
    }

    fn write_sentence(&self, text: &mut String, sentence: Sentence, tales: u32) {
        self.write_plain(text, &Type::Actor, sentence.subject, tales);
        text.push_str(if sentence.negated { " not " } else { " " });
        text.push_str(self.facts.display_name(&Type::Verb, sentence.verb));
        for (ty, word) in self.facts.spoken_words(sentence) {
            text.push(' ');
            self.write_plain(text, ty, word, tales);
        }
    }
}
