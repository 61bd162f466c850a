//! The files of `words/`, in which a line is `KEY = TEXT`.

use std::{collections::BTreeMap, sync::LazyLock};

const ENGLISH: &str = include_str!("../../words/en.txt");

const SHIPPED: [(&str, &str); 7] = [
    ("en", ENGLISH),
    ("ar", include_str!("../../words/ar.txt")),
    ("de", include_str!("../../words/de.txt")),
    ("es", include_str!("../../words/es.txt")),
    ("fr", include_str!("../../words/fr.txt")),
    ("ja", include_str!("../../words/ja.txt")),
    ("ru", include_str!("../../words/ru.txt")),
];

/// The key, the text and the note for translators, which may be empty, of each line of a file.
fn entries(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let with_line_above = file.lines().zip([""].into_iter().chain(file.lines()));
    with_line_above.filter(|(line, _)| !line.starts_with('#')).filter_map(|(line, above)| {
        let (key, text) = line.split_once(" = ")?;
        Some((key, text, above.strip_prefix("# ").unwrap_or_default()))
    })
}

fn shipped(tag: &str) -> Option<&'static str> {
    let language = tag.split('-').next()?;
    SHIPPED.iter().find(|(each, _)| each.eq_ignore_ascii_case(language)).map(|&(_, file)| file)
}

/// Each key with its text in the language with this tag, if that is shipped.
pub(super) fn texts(tag: &str) -> impl Iterator<Item = (&'static str, &'static str)> + use<> {
    entries(shipped(tag).unwrap_or_default()).map(|(key, text, _)| (key, text))
}

pub(super) fn in_english(key: &str) -> &'static str {
    static BY_KEY: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| texts("en").collect());
    BY_KEY.get(key).unwrap_or_else(|| panic!("words/en.txt has no `{key}`"))
}

/// Each key, with its English and its note for translators, which may be empty.
pub fn english() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    entries(ENGLISH)
}

/// Whether the players have words of their own in the language with this tag.
pub fn ships(tag: &str) -> bool {
    shipped(tag).is_some()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn placeholders(text: &str) -> BTreeSet<&str> {
        text.split('{').skip(1).filter_map(|rest| rest.split([':', '}']).next()).collect()
    }

    #[test]
    fn every_language_has_every_key_and_its_placeholders() {
        for (language, file) in SHIPPED {
            let lines = file.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
            assert_eq!(lines.count(), english().count(), "{language}");
            for ((key, text), (english_key, english, _)) in texts(language).zip(english()) {
                assert_eq!(key, english_key, "{language}");
                // This one is only there for the verb to agree with.
                let needed = |text| &placeholders(text) - &BTreeSet::from(["minutes"]);
                assert_eq!(needed(text), needed(english), "{language}: {key}");
            }
        }
    }

    #[test]
    fn a_commands_names_are_single_words_that_no_other_command_has() {
        for (language, _) in SHIPPED {
            let mut owners = BTreeMap::new();
            for (key, names) in texts("en").chain(texts(language)).filter(|(key, _)| key.starts_with("command.")) {
                for name in names.split(", ") {
                    assert!(!name.contains(char::is_whitespace), "{language}: {name}");
                    assert_eq!(*owners.entry(name).or_insert(key), key, "{language}: {name}");
                }
            }
        }
    }
}
