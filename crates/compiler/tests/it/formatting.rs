//! The formatter, as far as it takes a compiler to judge it.

use std::{
    fs,
    path::{Path, PathBuf},
};

use dramaturg_compiler::{Source, compile};
use dramaturg_syntax::{Kind, format, parse};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{RngCore, SeedableRng},
};

use crate::{BASE, source};

fn sources_below(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let below = paths.flat_map(|path| if path.is_dir() { sources_below(&path) } else { vec![path] });
    below.filter(|path| path.extension() == Some("drama".as_ref())).collect()
}

#[test]
fn all_the_source_that_ships_is_formatted() {
    let crates = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders = ["../libraries", "compiler/prelude", "../worlds"];
    let files: Vec<_> = folders.iter().flat_map(|folder| sources_below(&crates.join(folder))).collect();
    assert!(files.len() > 20);
    let is_untidy = |path: &&PathBuf| {
        let text = fs::read_to_string(path).unwrap();
        format(&text) != Ok(text)
    };
    let untidy: Vec<_> = files.iter().filter(is_untidy).collect();
    assert!(untidy.is_empty(), "run `dramaturg fmt` on {untidy:#?}");
}

/// The compiled world, without its source positions.
fn story(sources: &[Source]) -> Option<String> {
    let shown = format!("{:?}", compile(sources, &|_| true).world?);
    Some(shown.split("Spot {").map(|part| part.split_once('}').map_or(part, |(_, rest)| rest)).collect())
}

/// The text with some of its spaces and line breaks changed, which may change its meaning.
fn disturbed(text: &str, random: &mut SplitMix64) -> String {
    let mut changed = String::new();
    for token in parse(text).root().all_tokens() {
        let goes_on = matches!(token.kind(), Kind::Comma | Kind::Operator | Kind::OpenBrace | Kind::OpenParen);
        let in_text = token.parent().unwrap().ancestors().any(|above| above.kind() == Kind::Text);
        changed += token.text();
        changed += match (token.kind(), random.next_u32() % 8) {
            _ if in_text => "",
            (Kind::Space, 0) => " \t ",
            (Kind::Newline, 0) => "\n\n      ",
            (_, 1) if goes_on => "\n",
            (_, 2) if goes_on => " // a note\r\n",
            _ => "",
        };
    }
    changed
}

#[test]
fn formatting_never_changes_the_compiled_world() {
    let mut random = SplitMix64::seed_from_u64(3);
    let sample = include_str!("../../../syntax/tests/it/sample.drama");
    let library = |name| format!("{BASE}\n{}", dramaturg_compiler::library(name).unwrap());
    let texts = std::iter::repeat_n(sample.to_owned(), 40).chain(dramaturg_compiler::libraries().map(library));
    let mut compared = 0;
    for text in texts.map(|text| disturbed(&text, &mut random)) {
        let Some(before) = story(&[source(&text)]) else { continue };
        let laid_out = format(&text).unwrap();
        assert_ne!(laid_out, text);
        assert_eq!(format(&laid_out).as_ref(), Ok(&laid_out));
        assert!(story(&[source(&laid_out)]) == Some(before), "{text}");
        compared += 1;
    }
    assert!(compared > 40, "only {compared} compiled");
}
