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
    /// A placeholder: a node of kind `Hole`, or of another that is named so.
    Hole(Node),
    /// So many asterisks in a row, none of them escaped.
    Asterisks(usize),
}

/// The parts of a node of kind [`Kind::Text`] or [`Kind::Form`], with asterisks as prose.
pub fn pieces(text: &Node) -> Vec<Piece> {
    split(text, false)
}

/// The same, with the asterisks that may be emphasis set apart.
pub fn marked_pieces(text: &Node) -> Vec<Piece> {
    split(text, true)
}

/// A text as a catalogue holds it: what [`parse_text`](crate::parse_text) reads as the same, however it is laid out.
pub fn spelling(text: &Node) -> String {
    let mut spelt = String::new();
    for piece in marked_pieces(text) {
        match piece {
            Piece::Prose(words) if words.contains(['\\', '{', '}', '*']) => {
                spelt.extend(words.chars().flat_map(|c| "\\{}*".contains(c).then_some('\\').into_iter().chain([c])));
            }
            Piece::Prose(words) => spelt += &words,
            Piece::Asterisks(count) => spelt += &"*".repeat(count),
            Piece::Forms(first, second) => spelt.extend(["{", &first, "/", &second, "}"]),
            Piece::Hole(hole) => {
                for token in hole.all_tokens() {
                    match token.kind() {
                        Kind::Space if spelt.ends_with(' ') => {}
                        Kind::Space => spelt.push(' '),
                        _ => spelt += &token.name(),
                    }
                }
            }
        }
    }
    spelt
}

fn split(text: &Node, has_marks: bool) -> Vec<Piece> {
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
    if text.head().is_some_and(|quote| !quote.text().is_empty()) {
        dedent(&mut pieces);
    }
    let mut plain = Vec::with_capacity(pieces.len());
    for piece in pieces {
        match piece {
            Piece::Prose(prose) if prose.contains(['\\', '*']) => unescape(&prose, has_marks, &mut plain),
            _ => plain.push(piece),
        }
    }
    plain.retain(|piece| !matches!(piece, Piece::Prose(prose) if prose.is_empty()));
    plain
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

fn unescape(prose: &str, has_marks: bool, pieces: &mut Vec<Piece>) {
    let mut chars = prose.chars();
    let mut plain = String::with_capacity(prose.len());
    while let Some(c) = chars.next() {
        match (c == '\\').then(|| chars.next()) {
            None if c == '*' && has_marks => {
                let rest = chars.as_str().trim_start_matches('*');
                let count = 1 + chars.as_str().len() - rest.len();
                pieces.extend([Piece::Prose(std::mem::take(&mut plain)), Piece::Asterisks(count)]);
                chars = rest.chars();
            }
            None => plain.push(c),
            // At the end of a line, a backslash joins it to the next.
            Some(Some('\n') | None) => chars = chars.as_str().trim_start_matches([' ', '\t']).chars(),
            Some(Some(next)) => plain.push(if next == 'n' { '\n' } else { next }),
        }
    }
    pieces.push(Piece::Prose(plain));
}
