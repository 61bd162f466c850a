//! A name with its grammar, as a catalogue spells it: `das Tor {forms: it|dative=dem Tor}`.

use dramaturg_world::{Grammar, Pronouns, language::Term};

use crate::is_selector;

const OPENING: &str = "{forms:";

/// What a language has the translation of a plain text under.
pub fn key_of_text(text: &str) -> String {
    format!("={text}")
}

/// A text without the `{forms: …}` that ends it, and what that says.
pub fn split_grammar(text: &str) -> Result<(&str, Grammar), String> {
    let mut grammar = Grammar::default();
    let Some(at) = text.rfind(OPENING).filter(|&at| !text[..at].ends_with('\\')) else { return Ok((text, grammar)) };
    let inside = text[at + OPENING.len()..].trim_end().strip_suffix('}');
    let inside = inside.ok_or("`{forms: …}` must come last, and end in `}`")?;
    let mut is_escaped = false;
    let is_bar = |letter| {
        let was_escaped = is_escaped;
        is_escaped = letter == '\\' && !was_escaped;
        letter == '|' && !was_escaped
    };
    for item in inside.split(is_bar).map(str::trim) {
        match (item.split_once('='), Pronouns::of(item)) {
            (Some((key, form)), _) if is_selector(key.trim()) => {
                grammar.forms.push((key.trim().to_owned(), unescaped(form.trim())?));
            }
            (_, pronouns @ Some(_)) => grammar.pronouns = pronouns,
            _ if matches!(item, "plural" | "singular") => grammar.plural = Some(item == "plural"),
            _ => {
                return Err(format!(
                    "`{item}` is not he, she, it, they, plural, singular, or a form such as `dative=…`"
                ));
            }
        }
    }
    Ok((text[..at].strip_suffix(' ').unwrap_or(&text[..at]), grammar))
}

/// A text that can have no placeholders, with its grammar.
pub fn parse_term(text: &str) -> Result<Term, String> {
    let (text, grammar) = split_grammar(text)?;
    Ok(Term { text: unescaped(text)?, grammar })
}

fn unescaped(text: &str) -> Result<String, String> {
    let (mut letters, mut plain) = (text.chars(), String::new());
    while let Some(letter) = letters.next() {
        match letter {
            '\\' => plain.extend(letters.next()),
            '{' => return Err("this text can have no placeholder but `{forms: …}`".to_owned()),
            _ => plain.push(letter),
        }
    }
    Ok(plain)
}

/// What [`parse_term`] reads as this text with these forms.
pub fn spell_forms(text: &str, forms: &[(String, String)]) -> String {
    let escaped = |text: &str| text.replace('\\', "\\\\").replace('{', "\\{").replace('}', "\\}");
    let forms: Vec<_> =
        forms.iter().map(|(key, form)| format!("{key}={}", escaped(form).replace('|', "\\|"))).collect();
    if forms.is_empty() { escaped(text) } else { format!("{} {OPENING} {}}}", escaped(text), forms.join("|")) }
}
