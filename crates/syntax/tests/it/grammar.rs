//! The editors' TextMate grammar knows the same words as the parser.

use std::collections::BTreeSet;

use dramaturg_syntax::vocabulary::{OPERATORS, PREFIXES, QUERIES, ROLE_MARKS, meanings};

const GRAMMAR: &str = include_str!("../../../../editors/vscode/syntaxes/drama.tmLanguage.json");

/// The words in the patterns of one part of the grammar.
fn words_between(start: &str, end: &str) -> BTreeSet<&'static str> {
    let part = GRAMMAR.split_once(start).unwrap().1.split_once(end).unwrap().0;
    let patterns = part.lines().filter_map(|line| Some(line.split_once("\"match\":")?.1));
    let words =
        patterns.flat_map(|pattern| pattern.split(|letter: char| !letter.is_ascii_lowercase() && letter != '_'));
    words.filter(|word| word.len() > 1).collect()
}

#[test]
fn the_grammar_has_each_item_and_no_others() {
    // `if` is coloured wherever it stands.
    let items = meanings().map(|(word, _)| word).filter(|word| *word != "if").chain(ROLE_MARKS.iter().copied());
    let (items, coloured) = (items.collect(), words_between("\"items\": {", "\"value\": {"));
    assert_eq!(Vec::from_iter(coloured.symmetric_difference(&items)), [&""; 0]);
}

#[test]
fn the_grammar_has_each_word_of_an_expression() {
    let coloured = words_between("\"value\": {", "\"text\": {");
    let missing = [QUERIES, PREFIXES, OPERATORS].concat().into_iter().filter(|word| !coloured.contains(word));
    assert_eq!(Vec::from_iter(missing), [""; 0]);
}
