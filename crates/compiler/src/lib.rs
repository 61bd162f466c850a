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
pub mod translation;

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
    compile_translated(sources, &[], file_exists)
}

/// Like [`compile`], with `.po` catalogues. Each is named for its language.
pub fn compile_translated(sources: &[Source], catalogues: &[Source], file_exists: &dyn Fn(&str) -> bool) -> Compiled {
    run(sources, file_exists, Job::Compile(catalogues)).compiled
}

/// Like [`compile`], and also tells an editor what each name means. `probe` is the position of one
/// of the sources and a byte in it: if an unknown name is there, the index lists what could be.
pub fn analyse(
    sources: &[Source],
    file_exists: &dyn Fn(&str) -> bool,
    probe: Option<(usize, usize)>,
) -> (Compiled, index::Index) {
    let Outcome { compiled, index, .. } = run(sources, file_exists, Job::Index(probe));
    (compiled, index)
}

#[derive(Clone, Copy)]
enum Job<'a> {
    /// With these catalogues.
    Compile(&'a [Source]),
    /// With this probe.
    Index(Option<(usize, usize)>),
    ListTexts,
}

struct Outcome {
    compiled: Compiled,
    index: index::Index,
    lines: Vec<translation::Line>,
}

fn run(sources: &[Source], exists: build::FileExists, job: Job) -> Outcome {
    if let Some(refusal) = oversized(sources) {
        let compiled = Compiled { world: None, diagnostics: vec![refusal] };
        return Outcome { compiled, index: index::Index::default(), lines: Vec::new() };
    }
    let files = files::Files::load(sources);
    let first_own = files.all.len() - sources.len();
    let recorder = match job {
        Job::Index(probe) => Some(index::Recorder::new(probe.map(|(source, at)| (first_own + source, at)))),
        _ => None,
    };
    let catalogues = if let Job::Compile(catalogues) = job { catalogues } else { &[] };
    let texts = translation::Texts::new(&files, catalogues, matches!(job, Job::ListTexts));
    let report = report::Report::new(&files, texts, recorder);
    let names = declare::Names::new(&report);
    let mut world = Some(build::build(&names, &report, exists)).filter(|_| !report.failed());
    let mut lines = Vec::new();
    if let Some(world) = &mut world {
        lints::check(world, &names, &report);
        lines = translation::finish(world, &report);
    }
    let of_catalogues = report.texts.diagnostics();
    let (mut diagnostics, index) = report.finish();
    diagnostics.extend(of_catalogues);
    let world = world.filter(|_| !diagnostics.iter().any(Diagnostic::is_error));
    Outcome { compiled: Compiled { world, diagnostics }, index, lines }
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
    let files = files::Files::load(std::slice::from_ref(source));
    report::Report::new(&files, translation::Texts::new(&files, &[], false), None).finish().0
}
