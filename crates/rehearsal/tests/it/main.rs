mod chronicles;
mod consequences;
mod drama;
mod maps;
mod merging;
mod properties;
mod reports;
mod scenes;
mod testing;
mod why;

use dramaturg_compiler::{Source, compile, library_file, render};
use dramaturg_rehearsal::{Inspector, Rehearsal, Report};

const BRAWL: &str = include_str!("worlds/brawl.drama");
const CELLAR: &str = include_str!("worlds/cellar.drama");
const FLAWED: &str = include_str!("worlds/flawed.drama");
const VILLAGE: &str = include_str!("worlds/village.drama");

/// Every text that a world can supply tries to break out of where it is put.
const HOSTILE: &str = r#"world "</title></style><script>alert(1)</script> \"&amp;\\" { protagonist Ada }
stage Hall { }
actor Ada { name "<b>Ada</b>\nforged line"; location Hall }
scene opening with Ada { reply "\"]; x -> y <img src=x> \\" { do { end "<i>end</i>\nforged line" } } }
"#;

fn book_named(name: &str, text: &str) -> Inspector {
    let sources = [Source { name: name.to_owned(), text: text.to_owned() }];
    let compiled = compile(&sources, &|_| true);
    let world = compiled.world.unwrap_or_else(|| panic!("{}", render(&compiled.diagnostics, &sources, false)));
    let book = Inspector::new(&dramaturg_engine::tooling::load(world), name);
    book.with_sources(|file| if file == name { Some(text) } else { library_file(file) })
}

fn book(text: &str) -> Inspector {
    book_named("w.drama", text)
}

/// A report without its one figure that varies.
fn timeless(book: &Inspector, rehearsal: Rehearsal) -> Report {
    Report { seconds: 0.0, ..book.rehearse(&rehearsal).unwrap() }
}

fn stories(seed: u64, runs: u64) -> Rehearsal {
    Rehearsal { seed, runs, jobs: 1, ..Rehearsal::default() }
}
