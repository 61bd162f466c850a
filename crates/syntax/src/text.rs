//! What a text says, once its escapes and indentation are dealt with.

use rowan::NodeOrToken;

use crate::{Kind, Node, kind::Drama, nfc};

/// A part of a text.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Piece {
    /// Characters to print, with `\n` for every line end.
    Prose(String),
    /// The two forms of `{sneer/sneers}`.
    Forms(String, String),
    /// A placeholder: a node of kind `Hole`, `HoleIf`, `HoleElse` or `HoleEnd`.
    Hole(Node),
}

/// The parts of a node of kind [`Kind::Text`].
pub fn pieces(text: &Node) -> Vec<Piece> {
    let piece = |part: rowan::api::SyntaxElement<Drama>| match part {
        NodeOrToken::Node(hole) => (hole.kind() != Kind::Error).then(|| Piece::Hole(Node(hole))),
        NodeOrToken::Token(token) if token.kind() == Kind::Prose => {
            Some(Piece::Prose(nfc(token.text()).replace("\r\n", "\n").replace('\r', "\n")))
        }
        NodeOrToken::Token(token) if token.kind() == Kind::Forms => {
            let forms = nfc(token.text());
            let (first, second) = forms[1..forms.len() - 1].split_once('/')?;
            Some(Piece::Forms(first.into(), second.into()))
        }
        NodeOrToken::Token(_) => None,
    };
    let mut pieces: Vec<Piece> = text.0.children_with_tokens().filter_map(piece).collect();
    dedent(&mut pieces);
    for piece in &mut pieces {
        if let Piece::Prose(prose) = piece {
            *prose = unescape(prose);
        }
    }
    pieces.retain(|piece| !matches!(piece, Piece::Prose(prose) if prose.is_empty()));
    pieces
}

/// Source for a text that says exactly `text`, with no placeholders.
pub fn quote(text: &str) -> String {
    let mut source = String::from('"');
    for c in text.replace("\r\n", "\n").chars() {
        match c {
            '\n' | '\r' => source.push_str("\\n"),
            '"' | '\\' | '{' | '}' => source.extend(['\\', c]),
            _ => source.push(c),
        }
    }
    source + "\""
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches([' ', '\t']).len()
}

/// Removes the common indentation, spaces at the ends of lines, and the line breaks that only set
/// the text apart from its quotation marks.
fn dedent(pieces: &mut [Piece]) {
    let count = pieces.len();
    let mut common = usize::MAX;
    for (index, piece) in pieces.iter().enumerate() {
        let Piece::Prose(prose) = piece else { continue };
        let mut lines = prose.split('\n').skip(1).peekable();
        while let Some(line) = lines.next() {
            let goes_on = lines.peek().is_none() && index + 1 < count;
            if goes_on || indent(line) < line.len() {
                common = common.min(indent(line));
            }
        }
    }
    for (index, piece) in pieces.iter_mut().enumerate() {
        let Piece::Prose(prose) = piece else { continue };
        let mut lines: Vec<&str> = prose.split('\n').collect();
        let last = lines.len() - 1;
        if last == 0 {
            continue;
        }
        for (number, line) in lines.iter_mut().enumerate() {
            if number > 0 {
                *line = &line[indent(line).min(common)..];
            }
            if number < last {
                *line = line.trim_end_matches([' ', '\t']);
            }
        }
        if index + 1 == count && indent(lines[last]) == lines[last].len() {
            lines.pop();
        }
        let first = usize::from(index == 0 && lines[0].is_empty());
        *prose = lines[first..].join("\n");
    }
}

fn unescape(prose: &str) -> String {
    let mut chars = prose.chars();
    let mut plain = String::with_capacity(prose.len());
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next()) {
            None => plain.push(c),
            // At the end of a line, a backslash joins it to the next.
            Some(Some('\n') | None) => chars = chars.as_str().trim_start_matches([' ', '\t']).chars(),
            Some(Some(next)) => plain.push(if next == 'n' { '\n' } else { next }),
        }
    }
    plain
}
