//! Lines of source, with their faults in place. They come from what was compiled, never from a path that a page gives.

use dramaturg_compiler::{Diagnostic, Source, library_file};
use serde::{Deserialize, Serialize};

use crate::{Draft, Refusal};

/// Lines that are sent on each side of the one asked for, and characters of each.
const REACH: usize = 300;
const LONGEST_LINE: usize = 1000;

pub(crate) fn text_of<'a>(sources: &'a [Source], file: &str) -> Option<&'a str> {
    sources.iter().find(|source| source.name == file).map(|source| &*source.text).or_else(|| library_file(file))
}

/// As the compiler counts them: LF, CRLF and a lone CR each end one.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn cut(line: &str) -> String {
    crate::shortened(line, LONGEST_LINE)
}

/// A diagnostic, with its line.
#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Problem {
    #[cfg_attr(feature = "typescript", ts(type = "'error' | 'warning'"))]
    severity: dramaturg_compiler::Severity,
    code: String,
    message: String,
    help: Option<String>,
    file: String,
    line: usize,
    column: usize,
    text: Option<String>,
    /// How many characters of that are at fault.
    length: usize,
}

impl Problem {
    /// Something in a game's recording that does not fit the world.
    pub(crate) fn of_recording(file: &str, message: &str) -> Self {
        Self {
            severity: dramaturg_compiler::Severity::Warning,
            code: "recording".to_owned(),
            message: message.to_owned(),
            help: None,
            file: file.to_owned(),
            line: 0,
            column: 0,
            text: None,
            length: 0,
        }
    }

    pub(crate) fn of(diagnostic: &Diagnostic, sources: &[Source]) -> Self {
        let Diagnostic { severity, code, message, help, file, line, column, range, .. } = diagnostic.clone();
        let source = text_of(sources, &file).unwrap_or_default();
        let length = source.get(range).and_then(|part| lines(part).next()).unwrap_or_default().chars().count();
        let text = lines(source).nth(line.saturating_sub(1)).map(cut);
        Self { severity, code: code.to_owned(), message, help, file, line, column, text, length }
    }
}

#[derive(Deserialize)]
pub(crate) struct SourceQuery {
    file: String,
    line: usize,
    /// The file as last saved, rather than as it was when the story's world was compiled.
    #[serde(default)]
    pub(crate) latest: bool,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Excerpt {
    /// The number of its first line, and how many the file has.
    first: usize,
    count: usize,
    lines: Vec<String>,
    problems: Vec<Problem>,
    /// Where an editor can open it.
    path: Option<String>,
}

pub(crate) fn excerpt(draft: &Draft, SourceQuery { file, line, .. }: &SourceQuery) -> Result<Excerpt, Refusal> {
    let text = text_of(&draft.sources, file).ok_or_else(|| format!("the source of `{file}` is not at hand"))?;
    let count = lines(text).count();
    let (first, last) = (count.min(*line).saturating_sub(REACH).max(1), line.saturating_add(REACH).min(count));
    let problems = draft.diagnostics.iter().filter(|each| each.file == *file && (first..=last).contains(&each.line));
    Ok(Excerpt {
        first,
        count,
        lines: lines(text).take(last).skip(first - 1).map(cut).collect(),
        problems: problems.take(REACH).map(|problem| Problem::of(problem, &draft.sources)).collect(),
        path: draft.paths.get(file).cloned(),
    })
}
