//! Values as they read outside any story text: by name, and the same for every reader.

use dramaturg_world::{Trait, Type};

use crate::facts::Sentence;
use crate::limits;
use crate::raw::{NONE, Raw, TRUE, wide};
use crate::script::State;

/// A tale inside this many others prints as "…".
const DEEPEST_TALE: u32 = 32;

/// A grade of a trait in words: "very honest". A low grade of `Low_High` speaks of the low pole.
/// `None` for what is not one of the eleven grades.
pub(crate) fn graded(of: &Trait, grade: Raw) -> Option<String> {
    const FROM_THE_MIDDLE: [&str; 5] = ["slightly", "somewhat", "quite", "very", "extremely"];
    const FROM_NOTHING: [&str; 11] = [
        "not at all",
        "hardly",
        "not very",
        "slightly",
        "somewhat",
        "moderately",
        "fairly",
        "quite",
        "very",
        "highly",
        "extremely",
    ];
    let name = of.name.display.to_lowercase();
    let degree = FROM_NOTHING.get(grade as usize)?;
    Some(match name.split_once('_').filter(|(_, high)| !high.contains('_')) {
        Some((low, high)) if grade == 5 => format!("neither {low} nor {high}"),
        Some((low, high)) => {
            format!("{} {}", FROM_THE_MIDDLE[grade.abs_diff(5) as usize - 1], if grade < 5 { low } else { high })
        }
        None => format!("{degree} {}", name.replace('_', " ")),
    })
}

/// At most two decimals, and no trailing zeros.
fn decimal(x: f64) -> String {
    let fixed = format!("{x:.2}");
    match fixed.trim_end_matches('0').trim_end_matches('.') {
        "-0" => "0".to_owned(),
        short => short.to_owned(),
    }
}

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
            Type::Number | Type::BNumber => text.push_str(&decimal(wide(value))),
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

#[cfg(test)]
mod tests {
    use super::decimal;

    #[test]
    fn numbers_have_no_needless_digits() {
        let printed = [100.0, 0.5, 1.239, -0.001, 0.0].map(decimal);
        assert_eq!(printed, ["100", "0.5", "1.24", "0", "0"]);
    }
}
