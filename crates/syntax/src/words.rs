//! Words: which are names, and which join lines.

use std::borrow::Cow;

use unicode_normalization::{UnicodeNormalization, is_nfc};

/// The text in Unicode's composed form, in which names are compared.
pub fn nfc(text: &str) -> Cow<'_, str> {
    if text.is_ascii() || is_nfc(text) { text.into() } else { text.nfc().collect::<String>().into() }
}

/// The length in bytes of the word that `text` starts with.
pub(crate) fn word_length(text: &str) -> usize {
    if !text.starts_with(|c| c == '_' || unicode_ident::is_xid_start(c)) {
        return 0;
    }
    text.find(|c| !unicode_ident::is_xid_continue(c)).unwrap_or(text.len())
}

/// Whether `text` is one word that can name something.
pub fn is_name(text: &str) -> bool {
    !text.is_empty() && word_length(text) == text.len() && !is_reserved(text)
}

/// Whether an expression could not use `word` as a name. All other keywords are contextual.
pub fn is_reserved(word: &str) -> bool {
    matches!(word, "true" | "false" | "none" | "not" | "if")
}

/// Whether a line that starts with `word` goes on with the line before.
pub(crate) fn joins_lines(word: &str) -> bool {
    matches!(word, "and" | "or" | "then" | "else" | "where" | "by" | "when" | "because" | "otherwise")
}

/// Whether `word` can come straight after an expression or a name.
pub(crate) fn follows_value(word: &str) -> bool {
    joins_lines(word)
        || crate::vocabulary::OPERATORS.contains(&word)
        || matches!(word, "not" | "to" | "from" | "within" | "was" | "every" | "between" | "meets" | "do")
}

/// Whether `word` starts a query when `NAME in` follows.
pub(crate) fn starts_query(word: &str) -> bool {
    crate::vocabulary::QUERIES.contains(&word)
}

/// The two halves of a name such as `Sad_Happy`.
pub fn poles(name: &str) -> Option<(&str, &str)> {
    name.split_once('_').filter(|(low, high)| !low.is_empty() && !high.is_empty() && !high.contains('_'))
}
