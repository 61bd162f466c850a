//! The players' own words: all that the sitting, the terminal and the page add to a world's.
//!
//! They are the files of `words/`, in which a line is `KEY = TEXT`.

const ENGLISH: &str = include_str!("../words/en.txt");

const SHIPPED: [(&str, &str); 7] = [
    ("en", ENGLISH),
    ("ar", include_str!("../words/ar.txt")),
    ("de", include_str!("../words/de.txt")),
    ("es", include_str!("../words/es.txt")),
    ("fr", include_str!("../words/fr.txt")),
    ("ja", include_str!("../words/ja.txt")),
    ("ru", include_str!("../words/ru.txt")),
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

/// Each key, with its English and its note for translators, which may be empty.
pub fn english() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    entries(ENGLISH)
}

/// Whether the players have words of their own in the language with this tag.
pub fn ships(tag: &str) -> bool {
    shipped(tag).is_some()
}
