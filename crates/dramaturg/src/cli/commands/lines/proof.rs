//! The lines as a page to read through.

use dramaturg_compiler::translation::{ANYONE, Script};
use dramaturg_syntax::{Kind, Node, Piece, parse_text, pieces};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::{Row, count};
use crate::output::safe;

pub(super) fn page(script: &Script, rows: &[Row]) -> String {
    let files = rows.chunk_by(|one, other| one.line.file == other.line.file);
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (script.title) ": the lines" }
                style { (PreEscaped(include_str!("proof.css"))) }
            }
            body {
                h1 dir="auto" { (script.title) }
                table {
                    tr { th { "Speaker" } th { "Lines" } th { "Words" } }
                    @for each in count::by_speaker(rows) {
                        tr { td { (each.label) } td { (each.lines) } td { (each.words) } }
                    }
                }
                @for file in files {
                    h2 { (file[0].line.file) }
                    @for group in file.chunk_by(|one, other| one.line.context == other.line.context) {
                        @if !group[0].line.context.is_empty() { h3 { (group[0].line.context) } }
                        @for row in group { (entry(row, &script.language)) }
                    }
                }
            }
        }
    };
    safe(&page.into_string())
}

fn entry(Row { line, speakers, .. }: &Row, language: &str) -> Markup {
    let speakers: Vec<_> = speakers.iter().map(|&each| if each == ANYONE { "anyone" } else { each }).collect();
    html! {
        article id=(line.id) {
            header { @if speakers.is_empty() { (line.kind) } @else { b { (speakers.join(", ")) } } }
            div {
                p lang=(language) dir="auto" {
                    @match parse_text(&line.text).root().expr() {
                        Some(text) => (words(&text)),
                        None => (line.text),
                    }
                }
                footer {
                    (line.id) " · line " (line.line)
                    @if let Some(condition) = &line.condition { " · when " (condition) }
                    @if !line.tags.is_empty() { " · tags " (line.tags.join(", ")) }
                }
            }
        }
    }
}

/// Speech is marked for whoever reads it out, and other placeholders are set apart so that the eye can pass over them.
fn words(text: &Node) -> Markup {
    let (mut marked, mut open) = (String::new(), Vec::new());
    for piece in pieces(text) {
        let markup = match piece {
            Piece::Prose(words) | Piece::Forms(_, words) => html! { (words) },
            Piece::Hole(hole) => {
                open.extend(
                    Some(hole.kind()).filter(|kind| matches!(kind, Kind::HoleSay | Kind::HoleIf | Kind::HoleFor)),
                );
                match hole.kind() {
                    Kind::HoleSay => {
                        html! { code { (hole.expr().map(|who| who.to_string()).unwrap_or_default()) ": " } (PreEscaped("<q>")) }
                    }
                    Kind::HoleEnd if open.pop() == Some(Kind::HoleSay) => PreEscaped("</q>".to_owned()),
                    Kind::Hole => html! { var { (hole.to_string().trim_matches(['{', '}'])) } },
                    _ => html! { code { (hole) } },
                }
            }
            _ => continue,
        };
        marked += &markup.into_string();
    }
    PreEscaped(marked)
}
