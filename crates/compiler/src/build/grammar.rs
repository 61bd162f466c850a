//! The items that give a name its gender, its number and its forms.

use dramaturg_world::{Grammar, Pronouns};

use super::setting::{Setting, word_of};
use crate::{declare::Owner, script::Script};

pub(super) fn pronouns(script: &Script, setting: &Setting) -> Option<Pronouns> {
    setting.only_keyword(script, &Pronouns::ALL.map(|each| (each.word(), each)))
}

/// Applies `form`, `plural`, or a prop's or stage's `pronouns`. Gives false for anything else, and for a trait so named.
pub(super) fn apply(script: &mut Script, setting: &Setting, owner: Owner, grammar: &mut Grammar) -> bool {
    let is_free = |script: &Script| script.names.quality_token(owner, &setting.word, script.report).is_none();
    match setting.word.text() {
        "form" if is_free(script) => grammar.forms.extend(form(script, setting)),
        "plural" if is_free(script) => grammar.plural = setting.flag(script),
        "pronouns" if owner != Owner::Actor && is_free(script) => grammar.pronouns = pronouns(script, setting),
        _ => return false,
    }
    true
}

fn form(script: &mut Script, setting: &Setting) -> Option<(String, String)> {
    const SHAPE: &str = "NAME \"…\"";
    let [name, text] = setting.take(script, SHAPE)?;
    let name = word_of(name).or_else(|| setting.malformed(script, SHAPE))?;
    Some((name.name().into_owned(), script.string(text)?))
}
