//! What holds for any source, tried on damaged copies of a sample.

use dramaturg_compiler::{analyse, compile, render};
use dramaturg_syntax::{Kind, parse};
use rand_xoshiro::{
    SplitMix64,
    rand_core::{RngCore, SeedableRng},
};

use crate::source;

const SAMPLE: &str = include_str!("../../../syntax/tests/it/sample.drama");

#[test]
fn damaged_source_gives_a_world_or_an_error() {
    let tokens: Vec<_> = parse(SAMPLE).root().all_tokens().filter(|token| token.kind() != Kind::Space).collect();
    let mut random = SplitMix64::seed_from_u64(2);
    let mut pick = || &tokens[random.next_u32() as usize % tokens.len()];
    for round in 0..300 {
        let (mut text, place) = (SAMPLE.to_owned(), pick());
        text.replace_range(place.range(), if round % 4 == 0 { "" } else { pick().text() });
        let sources = [source(&text)];
        let (compiled, _) = analyse(&sources, &|_| true, Some((0, place.range().start)));
        let errors = compiled.diagnostics.iter().filter(|each| each.is_error()).count();
        assert_eq!(compiled.world.is_none(), errors > 0, "{text}");
        assert_eq!(render(&compiled.diagnostics, &sources, false).matches("--> ").count(), compiled.diagnostics.len());
    }
}

/// A name that is dropped without a word would change the story in silence.
#[test]
fn every_name_that_is_used_is_looked_up() {
    let (_, index) = analyse(&[source(SAMPLE)], &|_| true, None);
    let uses = index.occurrences.iter().filter(|each| each.site.file == index.files.len() - 1);
    let uses: Vec<_> = uses.filter(|each| index.symbols[each.symbol].definition.as_ref() != Some(&each.site)).collect();
    assert!(uses.len() > 100);
    for each in uses {
        let mut text = SAMPLE.to_owned();
        text.replace_range(each.site.range.clone(), "undeclared");
        let found = compile(&[source(&text)], &|_| true).diagnostics;
        let line = &SAMPLE[each.site.range.start..].lines().next().unwrap();
        assert!(found.iter().any(|found| found.is_error() && found.range.start == each.site.range.start), "{line}");
    }
}
