//! The mistakes that writers make most, told apart so that each gets its own advice.
//!
//! Nothing here is asked until the grammar has failed, so none of it changes what is accepted.

use super::Parser;
use crate::{Fault, Kind, SyntaxError, words};

impl<'a> Parser<'a> {
    /// Improves on an error at the next token, if it is a well-known slip.
    pub(super) fn recognise(&self, error: &SyntaxError) -> Option<SyntaxError> {
        self.wrong_word()
            .or_else(|| self.broken_name())
            .or_else(|| Some(error.clone().help(self.advice_on_value().or_else(|| self.advice())?)))
    }

    /// The text of the item's token at this position.
    fn word_of_item(&self, position: usize) -> &'a str {
        self.tokens.get(self.item_start + position).map_or("", |token| &self.text[token.range()])
    }

    /// A word that stands where another is meant.
    fn wrong_word(&self) -> Option<SyntaxError> {
        use Kind::*;
        let (word, lower) = (self.spelling(0), self.spelling(0).to_lowercase());
        let meant = match (self.reading?, word) {
            (TextLine | Role | Option | Inclination | Worth | Reply | Abort | Initiative | Scene, "if") => "when",
            (Before | During | After, "if") => "when",
            (For, "if" | "when") => "where",
            (Set | Let, "to" | "==") => "=",
            (Adjust, "=") => "by",
            (If, "elif" | "elseif" | "elsif") => "else if",
            (Actor | ActorKind, "is") => ":",
            (Scene, "and") => ",",
            _ if word != lower && words::follows_value(&lower) => &lower,
            _ => return None,
        };
        let message = format!("`{meant}` should come here, not `{word}`");
        Some(SyntaxError::new(Fault::Unexpected, self.here(), message).replace(meant))
    }

    /// `actor Old Tom`, `stage "The Yard"` and `verb walk-out`.
    fn broken_name(&self) -> Option<SyntaxError> {
        use Kind::*;
        self.reading.filter(|kind| matches!(kind, Actor | Stage | Prop | ActorKind | Verb))?;
        let rest = self.tokens.get(self.item_start + 1..)?;
        let length = rest.iter().take(12).position(|token| matches!(token.kind, OpenBrace | OpenParen | Colon))?;
        if self.at > self.item_start + length || rest[..=length].iter().any(|token| token.starts_line) {
            return None;
        }
        let range = rest[0].range().start..rest[..length].last()?.range().end;
        let written = &self.text[range.clone()];
        let parts = written.split(|c| !unicode_ident::is_xid_continue(c)).filter(|part| !part.is_empty());
        let name = parts.collect::<Vec<_>>().join("_");
        let error =
            SyntaxError::new(Fault::Unexpected, range, format!("`{}` is not a name", super::shortened(written)));
        Some(if words::is_name(&name) {
            error.replace(&name).help(format!("a name is one word: write `{name}`, and players see spaces for `_`"))
        } else {
            error
                .help("a name is one word, which starts with a letter; `name \"…\"` in the block says what players see")
        })
    }

    /// For a fault inside a value, of which the form of the item around it would say nothing.
    fn advice_on_value(&self) -> Option<&'static str> {
        use Kind::*;
        let (word, last) = (self.spelling(0), self.tokens[self.at.checked_sub(1)?]);
        let before = &self.text[last.range()];
        let after_value = self.value_end == self.at;
        let in_setting = self.reading == Some(Setting);
        let is_statement = self.reading.is_some_and(|kind| kind.is_statement() && !matches!(kind, If | For));
        let is_sign = word == "+" && self.touches(1) && !self.touches(0) || word == "%" && self.touches(0);
        Some(match word {
            "[" if after_value && self.touches(0) => {
                "`[ ]` picks nothing out: take from a list with `first x in LIST where …`, and give a key in `( )`"
            }
            _ if in_setting
                && after_value
                && (word == "," || self.at(Operator) && !is_sign)
                && !self.is_unquoted_prose()
                && (last.kind == Number || self.peek(1) == Number) =>
            {
                "an item takes a plain value, with no arithmetic or call: write the result"
            }
            "*" if before == "*" => "write `power(base, exponent)`",
            "mod" if after_value => "write `%` for a remainder",
            _ if before == "." && word.starts_with('.') => "there are no ranges: write a list, such as `[1, 2, 3]`",
            "when" | "if" | "unless" if after_value && is_statement => {
                "a statement has no condition of its own: put it inside `if CONDITION { … }`"
            }
            "when" if after_value && matches!(self.reading, Some(Choice | Report)) => "vary it with `{if …}…{end}`",
            "," if after_value && is_statement => {
                "a statement takes one of each; for several, write `for x in [a, b] { … }`"
            }
            "+" | "-" | "*" | "/" if self.reading == Some(Set) && after_value => {
                "to add to a value, write `adjust … by …`; for anything else, `set x = x * 2`"
            }
            ":" if self.reading == Some(Let) => "a `let` has the type of its value: leave out the type",
            "|" if self.reading == Some(Hole) && self.peek(1) == Number => {
                "a placeholder has no format: a number is printed with at most two decimals"
            }
            "hidden" | "secret" if matches!(before, "hidden" | "secret") => "write just one: `secret` is also hidden",
            _ if last.kind == Operator && !self.at_value() && !in_setting => {
                "finish the formula, or leave out its last sign"
            }
            _ if after_value
                && (self.at(Number)
                    || self.at(OpenParen)
                    || last.kind == Number && self.touches(0) && self.at(Word))
                && !in_setting =>
            {
                "two values need a sign between them, such as `*`; only a function's name takes `( )`"
            }
            _ => return None,
        })
    }

    fn advice(&self) -> Option<&'static str> {
        use Kind::*;
        let (word, next) = (self.spelling(0), self.spelling(1));
        let before = &self.text[self.tokens[self.at.checked_sub(1)?].range()];
        Some(match (self.reading, word) {
            (Some(Hole), _) => "a placeholder holds one value, as in `{subject}`, or two forms, as in `{beg/begs}`",
            (Some(Feel), ".") => {
                "`feel` is always about `me`: write `feel Angry 0.2`, or `adjust someone.Angry by 0.2`"
            }
            (Some(Feel), _) => "name the mood, and then how much, from -1 to 1: `feel Angry 0.2`",
            (Some(If), "then") => "what happens goes between braces: `if CONDITION { … }`",
            (Some(For), _) if before == "each" || before == "every" => "write just `for x in LIST { … }`",
            (Some(Inclination), "when") => "`when` comes before `because`",
            (Some(Option), "inclination") => "an option's inclination goes between braces: `{ inclination … }`",
            (Some(Option), "\"") if before == "option" => "an option names a verb, whose `choice \"…\"` is its label",
            (Some(Option), _) if before == "choose" => "write `choose x in LIST where CONDITION by SCORE`",
            (Some(Option), _) if self.at == self.item_start + 2 && self.at(Word) => {
                "the verb's words go in brackets: `option greet(subject)`"
            }
            (Some(Verb | Function), _) if matches!(before, "actor" | "prop" | "stage") => {
                "the name comes first, and then its type: `(friend: actor)`"
            }
            (Some(Plotpoint), _) => "time is counted in minutes from the start: `at 90`, or `every 30`",
            (Some(Setting), _) if self.is_unquoted_prose() => "put the words between quotes: `\"like this\"`",
            (Some(Setting), "%") => "write a share as a number up to 1: `0.5` for 50%",
            (Some(Setting), "+") => "leave out the `+`",
            (Some(Setting), _) if self.word_of_item(0) == "pronouns" => "write one of `he`, `she`, `they` and `it`",
            (Some(Setting), _) if self.word_of_item(0) == "at" => "it is written `at X, Y`",
            (_, ":") if self.at == self.item_start + 1 => "leave out the `:`",
            (None, "\"") => {
                "a word says what a text is for: `text \"…\"`, `about \"…\"`; in `words`, leave out the quotes"
            }
            (None, "-") if next == "-" => "a comment starts with `//`",
            _ => return None,
        })
    }

    fn is_unquoted_prose(&self) -> bool {
        matches!(self.word_of_item(0), "about" | "name" | "picture") && words::is_name(self.word_of_item(1))
    }
}
