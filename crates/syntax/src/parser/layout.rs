//! Which line breaks end an item.

use std::ops::Range;

use crate::{Kind, LineIndex, SyntaxError, Unit, lexer::Lexeme, words};

/// What lies between a token and the one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    Nothing,
    /// Spaces, or a line break that does not count.
    Space,
    /// A line break that ends the item, unless a word operator came before it.
    Break,
    /// A line break before what can only be a new item. It stops a line that was left unfinished
    /// from swallowing the next.
    NewItem,
}

/// A token that is not a space or a comment.
#[derive(Clone, Copy, Debug)]
pub(super) struct Significant {
    pub(super) kind: Kind,
    pub(super) lexeme: usize,
    pub(super) gap: Gap,
    pub(super) starts_line: bool,
    /// The indentation of the line on which its item started.
    pub(super) indent: usize,
    start: usize,
    end: usize,
}

impl Significant {
    pub(super) fn range(&self) -> Range<usize> {
        self.start..self.end
    }
}

/// The tokens that the grammar sees, and one of kind `End`.
pub(super) fn significant(text: &str, lexemes: &[Lexeme]) -> Vec<Significant> {
    let mut tokens = Vec::with_capacity(lexemes.len() + 1);
    let (mut gap, mut line) = (Gap::NewItem, 0);
    let last = Lexeme { kind: Kind::End, start: text.len(), end: text.len() };
    for (lexeme, &Lexeme { kind, start, end }) in lexemes.iter().chain([&last]).enumerate() {
        match kind {
            Kind::Newline => (gap, line) = (Gap::Break, end),
            Kind::Space | Kind::Comment => gap = gap.max(Gap::Space),
            _ => {
                let (starts_line, indent) = (gap >= Gap::Break, start - line);
                tokens.push(Significant { kind, lexeme, gap, starts_line, indent, start, end });
                gap = Gap::Nothing;
            }
        }
    }
    let mut brackets = 0_usize;
    for at in 1..tokens.len() {
        let (before, token) = (tokens[at - 1], tokens[at]);
        let after_operator = matches!(before.kind, Kind::Operator | Kind::Assign | Kind::Comma);
        let joins = token.kind == Kind::Word && words::joins_lines(&text[token.range()]);
        if token.starts_line && starts_item(text, &tokens[at..]) {
            (tokens[at].gap, brackets) = (Gap::NewItem, 0);
        } else if !token.starts_line || brackets > 0 || after_operator || joins {
            tokens[at].gap = token.gap.min(Gap::Space);
            tokens[at].indent = before.indent;
        }
        match token.kind {
            Kind::OpenParen | Kind::OpenBracket => brackets += 1,
            Kind::CloseParen | Kind::CloseBracket => brackets = brackets.saturating_sub(1),
            Kind::OpenBrace | Kind::CloseBrace => brackets = 0,
            _ => {}
        }
    }
    tokens
}

/// Whether these tokens start in a way that no part of an expression or a heading can.
fn starts_item(text: &str, tokens: &[Significant]) -> bool {
    let [first, second, ..] = tokens else { return true };
    let word = &text[first.range()];
    let leads = words::follows_value(word) || words::starts_query(word) || crate::vocabulary::PREFIXES.contains(&word);
    let is_quoted = tokens.get(2).is_some_and(|third| third.kind == Kind::OpenQuote);
    let follows = match second.kind {
        Kind::Word if is_quoted && &text[second.range()] == "ask" => false,
        Kind::Word => !words::follows_value(&text[second.range()]),
        kind => matches!(kind, Kind::Number | Kind::OpenQuote),
    };
    first.kind == Kind::CloseBrace || first.kind == Kind::Word && !leads && follows && !second.starts_line
}

/// Sorts the errors and keeps one for each line: the one found first, which caused the others.
pub(super) fn first_of_each_line(text: &str, mut errors: Vec<SyntaxError>) -> Vec<SyntaxError> {
    if errors.len() > 1 {
        let index = LineIndex::new(text, Unit::Character);
        let line = |error: &SyntaxError| index.line(error.range.start);
        errors.sort_by_key(line);
        errors.dedup_by_key(|error| line(error));
    }
    errors
}
