//! Gives a world its languages: the names, the plain texts and the engine's words of each.

use std::collections::BTreeMap;

use dramaturg_syntax::Kind;
use dramaturg_wording::{Pattern, Sort, Word, parse_term};
use dramaturg_world::{Grammar, Language, Storyworld, language::Term};

use super::catalogue::{Catalogue, Complaint};
use super::listing::{self, Line, Provenance, Role};
use super::{Texts, locales};
use crate::{Severity, codes::Code, report::Report};

/// Adds the languages to a world that is otherwise whole. Gives its lines, if all were wanted.
pub(crate) fn finish(world: &mut Storyworld, report: &Report) -> Vec<Line> {
    let texts = &report.texts;
    if !texts.lists_all && texts.languages[0].tag == "en" && texts.grammars.borrow().is_empty() {
        return Vec::new();
    }
    let lines = if texts.lists_all { listing::lines(world, report) } else { listing::without_texts(world, report) };
    world.languages = (0..texts.languages.len()).map(|at| language(texts, at, &lines)).collect();
    let own = &texts.languages[0];
    if !locales::is_shipped(&own.tag)
        && own.catalogue.is_none()
        && let Some(tag) = report.files.world_setting("language").filter(|tag| tag.kind() == Kind::Text)
    {
        let message = format!("the engine's own words, such as “you”, do not come in `{}`", own.tag);
        let help = format!("run `dramaturg translate` with `--language {}`, and fill in the catalogue", own.tag);
        report.tell(Code::MissingTranslation, &tag, message, help);
    }
    lines
}

/// The keys under which a language has what it is given as a catalogue spells it.
fn is_passed_on(id: &str) -> bool {
    id.starts_with("player.") || id.starts_with("form.")
}

fn language(texts: &Texts, at: usize, lines: &[Line]) -> Language {
    let edition = &texts.languages[at];
    let shipped = locales::shipped(&edition.tag).map(Catalogue::read).unwrap_or_default();
    let (mut words, mut terms) = (BTreeMap::new(), BTreeMap::new());
    let (mut wanted, mut missing) = (0, 0);
    for line in lines.iter().filter(|line| line.is_translatable()) {
        let is_own = line.provenance == Provenance::World;
        let built_in = shipped.find(&line.id, &line.text).filter(|_| line.provenance == Provenance::BuiltIn);
        let built_in = built_in.map(|entry| (None, shipped.entries[entry].text())).filter(|(_, text)| !text.is_empty());
        if !texts.is_native(at, is_own) && built_in.is_none() && !line.is_optional() {
            wanted += 1;
            missing += usize::from(texts.translation(at, &line.id, &line.text, is_own).is_none());
        }
        let outcome = match (&line.role, texts.translation(at, &line.id, &line.text, is_own).or(built_in)) {
            (Role::Word(word), Some((entry, text))) => check_word(*word, text)
                .map(|()| _ = words.insert(line.id.clone(), text.to_owned()))
                .map_err(|fault| (entry, fault)),
            (Role::Term(key, _, has_poles), Some((entry, text))) => term(text, *has_poles)
                .map(|term| _ = terms.entry(key.clone()).or_insert(term))
                .map_err(|fault| (entry, fault)),
            (Role::Term(key, grammar, _), None) if at == 0 && *grammar != Grammar::default() => {
                let text = parse_term(&line.text).unwrap_or_default().text;
                terms.insert(key.clone(), Term { text, grammar: grammar.clone() });
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err((entry, complaint)) = outcome {
            texts.complain(at, entry, complaint);
        }
    }
    if let Some((file, catalogue)) = &edition.catalogue {
        let live = catalogue.entries.iter().enumerate().filter(|(_, entry)| !entry.item.obsolete);
        for (position, entry) in live.filter(|(_, entry)| is_passed_on(entry.id())) {
            let is_players = entry.id().starts_with("player.");
            if is_players && !locales::is_shipped(&edition.tag) {
                (wanted, missing) = (wanted + 1, missing + usize::from(!entry.is_usable()));
            }
            let names = if is_players { placeholders(&entry.item.msgid) } else { vec!["x"] };
            match check_pattern(entry.text(), &names) {
                _ if !entry.is_usable() => {}
                Ok(()) => _ = words.insert(entry.id().to_owned(), entry.text().to_owned()),
                Err(complaint) => texts.complain(at, Some(position), complaint),
            }
        }
        if missing > 0 {
            let message = format!("{missing} of {wanted} texts have no translation into `{}`", edition.tag);
            let help = format!(
                "they read as their originals; `dramaturg translate` with `--language {}` adds any that are new",
                edition.tag
            );
            texts.note(*file, 0..0, Severity::Warning, Code::MissingTranslation.name(), Complaint { message, help });
        }
    }
    Language { words: Vec::from_iter(words), terms: Vec::from_iter(terms), ..locales::language(&edition.tag) }
}

fn term(text: &str, has_poles: bool) -> Result<Term, Complaint> {
    let term = parse_term(text).map_err(Complaint::about_forms)?;
    let lacks_poles = |text: &str| text.matches('_').count() != 1;
    if has_poles && (lacks_poles(&term.text) || term.grammar.forms.iter().any(|(_, form)| lacks_poles(form))) {
        let help = "join them with one `_`, as the original does".to_owned();
        return Err(Complaint { message: "this name needs two poles".to_owned(), help });
    }
    Ok(term)
}

/// The names that the placeholders of a text start with.
fn placeholders(text: &str) -> Vec<&str> {
    text.split('{').skip(1).filter_map(|rest| rest.split(|c: char| !c.is_alphanumeric() && c != '_').next()).collect()
}

fn check_pattern(text: &str, names: &[&str]) -> Result<(), Complaint> {
    Pattern::parse(text, names).map(drop).map_err(|message| {
        let mut names: Vec<_> = names.iter().map(|name| format!("`{{{name}}}`")).collect();
        names.dedup();
        let help = if names.is_empty() {
            "it can have no placeholder".to_owned()
        } else {
            format!("it can use {}", names.join(", "))
        };
        Complaint { message, help }
    })
}

fn check_word(word: Word, text: &str) -> Result<(), Complaint> {
    match word.sort() {
        Sort::Term => term(text, false).map(drop),
        _ if matches!(word, Word::Quotes | Word::InnerQuotes) && text.matches("{speech}").count() != 1 => {
            Err(Complaint {
                message: "this needs `{speech}` once".to_owned(),
                help: "put the marks around it".to_owned(),
            })
        }
        Sort::Text | Sort::Rule => check_pattern(text, word.arguments()),
    }
}
