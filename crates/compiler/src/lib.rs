//! Checks Dramaturg source and turns it into a storyworld.
//!
//! `files` parses the sources and their libraries, `declare` gives every name its meaning, `build`
//! makes each declaration into its part of the world, with `script` for whatever is evaluated, and
//! `lints` looks over the result. All of them send what they find to one `report`.
//!
//! This crate is internal to Dramaturg, and its API may change in any release.

mod advice;
mod build;
mod codes;
mod declare;
mod diagnostic;
mod files;
pub mod index;
mod library;
pub mod limits;
mod lints;
mod means;
mod render;
mod report;
mod script;

pub use codes::{Explanation, explain, explanations};
pub use diagnostic::{Diagnostic, Fix, Severity};
use dramaturg_world::Storyworld;
pub use library::{libraries, library, library_file};
pub use render::render;

/// One file of a world.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// What diagnostics call the file.
    pub name: String,
    /// Its text.
    pub text: String,
}

/// The result of [`compile`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Compiled {
    /// The world, unless there were errors.
    pub world: Option<Storyworld>,
    /// Every error and warning, in the order of the files and their lines.
    pub diagnostics: Vec<Diagnostic>,
}

/// Compiles the files of one world, given in path order. `file_exists` is asked about each picture
/// and style sheet, by the path that the source gives.
pub fn compile(sources: &[Source], file_exists: &dyn Fn(&str) -> bool) -> Compiled {
    run(sources, file_exists, None).0
}

/// Like [`compile`], and also tells an editor what each name means. `probe` is the position of one
/// of the sources and a byte in it: if an unknown name is there, the index lists what could be.
pub fn analyse(
    sources: &[Source],
    file_exists: &dyn Fn(&str) -> bool,
    probe: Option<(usize, usize)>,
) -> (Compiled, index::Index) {
    run(sources, file_exists, Some(probe))
}

fn run(
    sources: &[Source],
    exists: build::FileExists,
    indexing: Option<Option<(usize, usize)>>,
) -> (Compiled, index::Index) {
    if let Some(refusal) = oversized(sources) {
        return (Compiled { world: None, diagnostics: vec![refusal] }, index::Index::default());
    }
    let files = files::Files::load(sources);
    let first_own = files.all.len() - sources.len();
    let recorder = indexing.map(|probe| index::Recorder::new(probe.map(|(source, at)| (first_own + source, at))));
    let report = report::Report::new(&files, recorder);
    let names = declare::Names::new(&report);
    let world = Some(build::build(&names, &report, exists)).filter(|_| !report.failed());
    if let Some(world) = &world {
        lints::check(world, &names, &report);
    }
    let (diagnostics, index) = report.finish();
    (Compiled { world, diagnostics }, index)
}

fn oversized(sources: &[Source]) -> Option<Diagnostic> {
    let mut total = 0;
    let last = sources.iter().find(|source| {
        total += source.text.len();
        total > limits::SOURCE_BYTES
    })?;
    let message = format!("the world has more than {} MB of source", limits::SOURCE_BYTES >> 20);
    Some(Diagnostic::error(codes::Code::TooLarge.name(), message, last, 0..0).with_help("split it into several worlds"))
}

/// The errors in the shape of one file's text, which need no other file to be seen.
pub fn syntax_errors(source: &Source) -> Vec<Diagnostic> {
    report::Report::new(&files::Files::load(std::slice::from_ref(source)), None).finish().0
}
