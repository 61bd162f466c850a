//! Lines of source, with their faults in place. They come from what was compiled, never from a path that a page gives.

use axum::{
    extract::{Query, State},
    response::Response,
};
use dramaturg_compiler::{Diagnostic, Source, library_file};
use dramaturg_project::Origin;
use serde::Deserialize;
use serde_json::{Value as Json, json};

use super::{Shared, answer};

/// Lines that are sent on each side of the one asked for, and characters of each.
const REACH: usize = 300;
const LONGEST_LINE: usize = 1000;

pub(super) fn text_of<'a>(sources: &'a [Source], file: &str) -> Option<&'a str> {
    sources.iter().find(|source| source.name == file).map(|source| &*source.text).or_else(|| library_file(file))
}

/// As the compiler counts them: LF, CRLF and a lone CR each end one.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn cut(line: &str) -> String {
    super::shortened(line, LONGEST_LINE)
}

/// A diagnostic with its line, and how many characters of that are at fault.
pub(super) fn in_place(diagnostic: &Diagnostic, sources: &[Source]) -> Json {
    let text = text_of(sources, &diagnostic.file).unwrap_or_default();
    let at_fault = text.get(diagnostic.range.clone()).and_then(|part| lines(part).next()).unwrap_or_default();
    let mut problem = json!(diagnostic);
    problem["text"] = json!(lines(text).nth(diagnostic.line.saturating_sub(1)).map(cut));
    problem["length"] = json!(at_fault.chars().count());
    problem
}

#[derive(Deserialize)]
pub(super) struct Wanted {
    file: String,
    line: usize,
    /// The file as last saved, rather than as it was when the story's world was compiled.
    #[serde(default)]
    latest: bool,
}

pub(super) async fn excerpt(State(studio): Shared, Query(Wanted { file, line, latest }): Query<Wanted>) -> Response {
    answer(move || {
        let mut desk = studio.desk();
        let production = desk.production();
        let (project, diagnostics) = match production.as_ref().ok().filter(|_| !latest) {
            Some(production) => (Some(&production.edition.project), &production.warnings),
            None => (desk.draft.project.as_ref(), &desk.draft.diagnostics),
        };
        let sources = project.map_or(&[][..], |project| project.sources());
        let text = text_of(sources, &file).ok_or_else(|| format!("the source of `{file}` is not at hand"))?;
        let count = lines(text).count();
        let shown = line.min(count).saturating_sub(REACH).max(1)..=line.saturating_add(REACH).min(count);
        let problems = diagnostics.iter().filter(|each| each.file == file && shown.contains(&each.line)).take(REACH);
        let is_on_disk = project.is_some_and(|project| matches!(project.origin(), Origin::File | Origin::Folder))
            && library_file(&file).is_none();
        Ok(json!({
            "first": shown.start(),
            "count": count,
            "lines": lines(text).take(*shown.end()).skip(shown.start() - 1).map(cut).collect::<Vec<_>>(),
            "problems": problems.map(|problem| in_place(problem, sources)).collect::<Vec<_>>(),
            "path": std::path::absolute(&file).ok().filter(|_| is_on_disk).map(|path| path.display().to_string()),
        }))
    })
    .await
}
