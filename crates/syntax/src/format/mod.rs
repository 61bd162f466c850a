//! The formatter.
//!
//! It sets all spacing and indentation, keeps the writer's comments, blank lines and line breaks,
//! and breaks lines that are too long. `atoms` lists what is printed, and `lines` lays it out.

mod atoms;
mod lines;

use crate::{Kind, Node, Piece, SyntaxError, parse, pieces};

/// The source in its standard layout, with the line ends of its first line. Source with syntax
/// errors has no certain meaning to keep, so they are given instead.
pub fn format(source: &str) -> Result<String, Vec<SyntaxError>> {
    let before = parse(source);
    if !before.errors().is_empty() {
        return Err(before.errors().to_vec());
    }
    let laid_out = lines::print(atoms::list(&before.root()));
    let after = parse(&laid_out);
    // A line break means something in this language, so the result is checked, not trusted.
    if !after.errors().is_empty() || !meaning(&before.root()).eq(meaning(&after.root())) {
        return Ok(source.to_owned());
    }
    let is_crlf = source.find(['\r', '\n']).is_some_and(|at| source[at..].starts_with("\r\n"));
    Ok(if is_crlf { laid_out.replace('\n', "\r\n") } else { laid_out })
}

/// Each node with its number of children and its own words.
fn meaning(root: &Node) -> impl Iterator<Item = (Kind, usize, Vec<String>)> {
    let spelt = |piece| match piece {
        Piece::Prose(words) => words,
        Piece::Forms(first, second) => format!("{first}/{second}"),
        Piece::Hole(_) | Piece::Asterisks(_) => String::new(),
    };
    root.descendants().map(move |node| {
        let words = match node.kind() {
            Kind::Text => pieces(&node).into_iter().map(spelt).collect(),
            _ => {
                node.tokens().filter(|token| token.kind() != Kind::Semicolon).map(|token| token.text().into()).collect()
            }
        };
        (node.kind(), node.nodes().count(), words)
    })
}
