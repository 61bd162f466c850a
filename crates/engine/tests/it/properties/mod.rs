//! What must hold in every world, tried on generated ones.
//!
//! `DRAMATURG_SEEDS=100..5000` tries other seeds than the usual few. A world that fails is left in
//! `target/tmp`, and with `DRAMATURG_KEEP` set, so are inputs for the fuzzers to start from.

pub(crate) mod dice;
pub(crate) mod generator;
mod hiding;
pub(crate) mod host;
mod languages;
mod library_secrets;
mod picks;
mod plans;
mod secrets;
mod stories;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::Path;

use dramaturg_compiler::Source;
use dramaturg_engine::{World, tooling};
use dramaturg_world::Storyworld;

pub(crate) use self::generator::Generator;

pub(crate) fn compile_all(sources: &[Source]) -> Storyworld {
    let compiled = dramaturg_compiler::compile(sources, &|_| true);
    let errors = compiled.diagnostics.iter().filter(|each| each.severity == dramaturg_compiler::Severity::Error);
    let errors: Vec<_> =
        errors.take(3).map(|each| format!("{}:{}: {}", each.line, each.column, each.message)).collect();
    compiled.world.unwrap_or_else(|| panic!("{errors:#?}"))
}

pub(crate) fn compile(source: &str) -> Storyworld {
    compile_all(&[Source { name: "world.drama".to_owned(), text: source.to_owned() }])
}

pub(crate) fn load(source: &str) -> World {
    tooling::load(compile(source))
}

#[expect(clippy::disallowed_methods, reason = "a test may write files")]
pub(crate) fn leave(name: &str, bytes: &[u8]) -> String {
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, bytes).unwrap();
    path.display().to_string()
}

#[expect(clippy::disallowed_methods, reason = "a test may have surroundings")]
pub(crate) fn keep_as_seed(name: &str, bytes: impl FnOnce() -> Vec<u8>) {
    if std::env::var("DRAMATURG_KEEP").is_ok() {
        leave(&format!("seeds/{name}"), &bytes());
    }
}

/// Checks a property of the worlds with the first `count` seeds.
#[expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a test may have surroundings")]
pub(crate) fn for_worlds(count: u64, write: fn(Generator) -> Generator, mut check: impl FnMut(u64, Storyworld)) {
    let seeds = std::env::var("DRAMATURG_SEEDS").map_or(0..count, |seeds| {
        let (first, end) = seeds.split_once("..").expect("FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    });
    let mut failures = Vec::new();
    for seed in seeds {
        let source = write(Generator::new(seed)).source();
        let has_failed = catch_unwind(AssertUnwindSafe(|| check(seed, compile(&source)))).is_err();
        if has_failed {
            eprintln!("that was {}", leave(&format!("generated-{seed}.drama"), source.as_bytes()));
        }
        keep_as_seed(&format!("source/{seed}"), || source.into_bytes());
        failures.extend(has_failed.then_some(seed));
        assert!(failures.len() < 8, "seeds {failures:?} have failed, so the rest were not tried");
    }
    assert!(failures.is_empty(), "seeds {failures:?} have failed");
}
