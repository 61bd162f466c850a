//! A world's texts: their ids, the list of them, and the `.po` catalogues that translate them.

mod catalogue;
mod languages;
mod listing;
mod locales;
mod speakers;
mod texts;
mod update;

pub(crate) use catalogue::Complaint;
pub(crate) use languages::finish;
pub use listing::{Line, Provenance};
pub use locales::{is_shipped, language_tag};
pub use speakers::{ANYONE, Speech};
pub(crate) use texts::Texts;
pub use update::{Tally, Wanted, update};

use crate::{Compiled, Diagnostic, Job, Outcome, Source};

/// All that a player of one world could read.
#[derive(Debug)]
#[non_exhaustive]
pub struct Script {
    /// The world's title.
    pub title: String,
    /// The language that it is written in.
    pub language: String,
    /// The world's own first, in the order of its files.
    pub lines: Vec<Line>,
}

/// Lists a world's texts, or gives its errors.
pub fn script(sources: &[Source], file_exists: &dyn Fn(&str) -> bool) -> Result<Script, Vec<Diagnostic>> {
    let Outcome { compiled: Compiled { world, diagnostics }, lines, .. } =
        crate::run(sources, file_exists, Job::ListTexts);
    let world = world.ok_or(diagnostics)?;
    let language = world.languages.first().map_or("en", |language| &language.tag).to_owned();
    Ok(Script { title: world.title, language, lines })
}
