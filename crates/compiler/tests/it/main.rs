//! Tests of the compiler.

mod compiled;
mod diagnostics;
mod docs;
mod formatting;
mod limits;
mod lowering;
mod properties;
mod society;
mod translation;

use dramaturg_compiler::{Compiled, Source, compile, render};
use dramaturg_world::Storyworld;

/// The least that a world needs, on one line.
const BASE: &str = "world \"Test\" { protagonist Ann }; stage Hall { }; actor Ann { location Hall }";

fn source(text: &str) -> Source {
    Source { name: "test.drama".into(), text: text.into() }
}

/// Compiles source after [`BASE`], which is in a file of its own.
fn with_base(text: &str) -> Compiled {
    compile(&[Source { name: "base.drama".into(), text: BASE.into() }, source(text)], &|_| false)
}

#[track_caller]
fn world(text: &str) -> Storyworld {
    let Compiled { world, diagnostics, .. } = with_base(text);
    world.unwrap_or_else(|| panic!("{}", render(&diagnostics, &[source(text)], false)))
}
