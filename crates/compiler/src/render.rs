//! Diagnostics as a person reads them, each under its source line.

use std::collections::HashMap;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use crate::{Diagnostic, Source, library::library_file};

/// How much of a long line is shown on either side of the fault, in bytes.
const REACH: usize = 400;

/// Writes the diagnostics out for a terminal, with colours if asked. Control characters in the
/// source are shown, never sent.
pub fn render(diagnostics: &[Diagnostic], sources: &[Source], coloured: bool) -> String {
    let renderer = if coloured { Renderer::styled() } else { Renderer::plain() };
    let texts: HashMap<_, _> = sources.iter().map(|s| (s.name.as_str(), s.text.as_str())).collect();
    let one = |diagnostic: &Diagnostic| {
        let file = diagnostic.file.as_str();
        let text = texts.get(file).copied().or_else(|| library_file(file)).unwrap_or_default();
        renderer.render(&[group(diagnostic, text)]) + "\n\n"
    };
    diagnostics.iter().map(one).collect()
}

fn group(diagnostic: &Diagnostic, text: &str) -> Group<'static> {
    let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
    let title = level.primary_title(harmless(&diagnostic.message)).id(diagnostic.code);
    let path = harmless(&diagnostic.file);
    let start = text.floor_char_boundary(diagnostic.range.start);
    let before = text[text.floor_char_boundary(start.saturating_sub(REACH))..start]
        .rsplit(['\n', '\r', '\u{feff}'])
        .next()
        .unwrap_or_default();
    let after = text[start..text.floor_char_boundary(start + REACH)].split(['\n', '\r']).next().unwrap_or_default();
    let (fault, after) = after.split_at(after.floor_char_boundary(diagnostic.range.len()));
    let whole = before.chars().count() + 1 == diagnostic.column;
    let [before, fault, after] = [before, fault, after].map(harmless);
    let marked = AnnotationKind::Primary.span(before.len()..before.len() + fault.len());
    let snippet = Snippet::source(before + &fault + &after).line_start(diagnostic.line).annotation(marked);
    let mut group = Group::with_title(title);
    group = if text.is_empty() {
        group.element(Origin::path(path))
    } else if whole {
        group.element(snippet.path(path))
    } else {
        let origin = Origin::path(path).line(diagnostic.line).char_column(diagnostic.column);
        group.element(origin).element(snippet)
    };
    group.elements(diagnostic.help.iter().map(|help| Level::HELP.message(harmless(help))))
}

/// Replaces what a terminal would obey, and what would reorder the line, with a visible sign.
fn harmless(text: &str) -> String {
    let obeyed =
        |c: char| c.is_control() && c != '\t' || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.replace(obeyed, "\u{fffd}")
}
