//! Text to tokens. Code is lexed by `logos`; a stack of modes handles text and its placeholders.

use logos::Logos;

use crate::{Fault, Kind, SyntaxError, lookalike, words};

/// A token and the bytes that it covers.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub(crate) kind: Kind,
    pub(crate) start: usize,
    pub(crate) end: usize,
}

#[derive(Logos)]
enum Sign {
    #[regex(r"\r\n|\r|\n", |_| Kind::Newline)]
    #[regex(r"//[^\r\n]*", |_| Kind::Comment)]
    #[regex(r"([0-9]+(\.[0-9]+)?|\.[0-9]+)([eE][+-]?[0-9]+)?", |_| Kind::Number)]
    #[regex(r"[-+*/%<>]|[=!<>]=", |_| Kind::Operator)]
    #[regex(r"&&|\|\||<>|[=!]==|=[<>]", |_| Kind::Unknown)]
    #[token("{", |_| Kind::OpenBrace)]
    #[token("}", |_| Kind::CloseBrace)]
    #[token("(", |_| Kind::OpenParen)]
    #[token(")", |_| Kind::CloseParen)]
    #[token("[", |_| Kind::OpenBracket)]
    #[token("]", |_| Kind::CloseBracket)]
    #[token(",", |_| Kind::Comma)]
    #[token(";", |_| Kind::Semicolon)]
    #[token(":", |_| Kind::Colon)]
    #[token(".", |_| Kind::Dot)]
    #[token("=", |_| Kind::Assign)]
    Of(Kind),
}

/// A text that is still open.
#[derive(Clone, Copy)]
struct Open {
    start: usize,
    triple: bool,
    /// Where the placeholder that we are in started.
    hole: Option<usize>,
    /// Brackets that are open in that placeholder.
    brackets: usize,
    /// Whether it has no quotation marks, and so ends only with its file.
    is_bare: bool,
    /// Whether it is only the forms of `{x: …}`, inside the text before it.
    is_forms: bool,
}

impl Open {
    fn new(start: usize, triple: bool) -> Self {
        Self { start, triple, hole: None, brackets: 0, is_bare: false, is_forms: false }
    }
}

struct Lexer<'a> {
    text: &'a str,
    at: usize,
    open: Vec<Open>,
    tokens: Vec<Lexeme>,
    errors: Vec<SyntaxError>,
    /// The start of the line that has the last error, since one is enough for a line.
    faulty_line: Option<usize>,
    line: usize,
}

/// A `bare` text is all that would stand between quotation marks.
pub(crate) fn lex(text: &str, bare: bool) -> (Vec<Lexeme>, Vec<SyntaxError>) {
    // Code has about one token to three bytes, counting spaces.
    let (open, tokens, errors) = (Vec::new(), Vec::with_capacity(text.len() / 2), Vec::new());
    let mut lexer = Lexer { text, at: 0, open, tokens, errors, faulty_line: None, line: 0 };
    if bare {
        lexer.open.push(Open { is_bare: true, ..Open::new(0, true) });
        lexer.push(Kind::OpenQuote, 0);
    }
    while lexer.at < text.len() {
        match lexer.open.last().copied() {
            Some(open) if open.hole.is_none() => lexer.prose(open),
            open => lexer.code(open),
        }
    }
    lexer.give_up_texts();
    (lexer.tokens, lexer.errors)
}

/// Spaces of every sort, the no-break space among them, and marks that take no room.
fn is_space(c: char) -> bool {
    c.is_whitespace() && !matches!(c, '\n' | '\r')
        || matches!(c, '\u{feff}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}')
}

/// The length of the time of day, such as `20:30`, that `text` starts with.
fn time_length(text: &str) -> Option<usize> {
    let digits = |from: usize| text.bytes().skip(from).take(3).take_while(u8::is_ascii_digit).count();
    let hour = digits(0);
    (matches!(hour, 1 | 2) && text[hour..].starts_with(':') && digits(hour + 1) == 2).then_some(hour + 3)
}

fn sign(text: &str) -> (Kind, usize) {
    if let Some(length) = time_length(text) {
        return (Kind::Number, length);
    }
    let mut lexer = Sign::lexer(text);
    match lexer.next() {
        Some(Ok(Sign::Of(kind))) => (kind, lexer.span().end),
        _ => (Kind::Unknown, text.chars().next().map_or(0, char::len_utf8)),
    }
}

/// The length of the `{sneer/sneers}` that `text` starts with.
fn forms_length(text: &str) -> Option<usize> {
    let letter = |c: char| {
        c.is_alphabetic()
            || unicode_normalization::char::is_combining_mark(c)
            || matches!(c, '\'' | '’' | '-' | ' ' | '/')
    };
    let length = text[1..].find(|c| !letter(c))?;
    let (first, second) = text[1..=length].split_once('/')?;
    let tight = !first.ends_with(' ') && !second.starts_with(' ') && !second.contains('/');
    (tight && text[length + 1..].starts_with('}')).then_some(length + 2)
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn push(&mut self, kind: Kind, length: usize) {
        self.tokens.push(Lexeme { kind, start: self.at, end: self.at + length });
        self.at += length;
        if kind == Kind::Newline {
            self.line = self.at;
        }
    }

    fn error(&mut self, error: SyntaxError) {
        if self.faulty_line.replace(self.line) != Some(self.line) {
            self.errors.push(error);
        }
    }

    fn code(&mut self, open: Option<Open>) {
        let rest = self.rest();
        let spaces = rest.find(|c| !is_space(c)).unwrap_or(rest.len());
        if spaces > 0 {
            return self.push(Kind::Space, spaces);
        }
        let word = words::word_length(rest);
        if word > 0 {
            return self.push(Kind::Word, word);
        }
        if rest.starts_with("/*") && open.is_none() {
            let error = SyntaxError::new(Fault::OddCharacter, self.at..self.at + 2, "`/*` does not start a comment");
            self.error(error.help("put `//` at the start of each line of the comment"));
            return self.push(Kind::Comment, rest.find("*/").map_or(rest.len(), |end| end + 2));
        }
        if rest.starts_with('"') {
            if open.is_some() && !self.value_may_follow() {
                return self.give_up_hole();
            }
            let triple = rest.starts_with("\"\"\"");
            self.open.push(Open::new(self.at, triple));
            return self.push(Kind::OpenQuote, if triple { 3 } else { 1 });
        }
        match (sign(rest), open) {
            ((Kind::CloseBrace, _), Some(_)) => {
                self.set_hole(None);
                self.push(Kind::CloseHole, 1);
            }
            ((Kind::Colon, length), Some(open)) if open.brackets == 0 => {
                self.push(Kind::Colon, length);
                self.open.push(Open { is_forms: true, hole: None, ..open });
                self.form_key(0);
            }
            (
                (kind @ (Kind::OpenParen | Kind::OpenBracket | Kind::CloseParen | Kind::CloseBracket), length),
                Some(open),
            ) => {
                let change = if matches!(kind, Kind::OpenParen | Kind::OpenBracket) { 1 } else { -1 };
                self.open
                    .last_mut()
                    .into_iter()
                    .for_each(|last| last.brackets = open.brackets.saturating_add_signed(change));
                self.push(kind, length);
            }
            ((Kind::Newline, length), Some(open)) if open.triple => self.push(Kind::Space, length),
            ((Kind::Newline | Kind::Comment | Kind::OpenBrace, _), Some(_)) => self.give_up_hole(),
            ((Kind::Unknown, length), _) => self.odd(length, open.is_some()),
            ((kind, length), _) => self.push(kind, length),
        }
    }

    /// Whether a `"` in a placeholder starts a text, rather than ending the one around it.
    fn value_may_follow(&self) -> bool {
        self.tokens.iter().rfind(|token| !token.kind.is_trivia()).is_some_and(|token| {
            let text = &self.text[token.start..token.end];
            match token.kind {
                Kind::Word => words::joins_lines(text) || matches!(text, "if" | "not" | "in" | "exists" | "ask"),
                Kind::Operator | Kind::OpenParen | Kind::OpenBracket | Kind::Comma | Kind::Colon => true,
                Kind::OpenHole => self.rest()[1..].chars().next().is_some_and(|next| !matches!(next, '\n' | '\r')),
                _ => false,
            }
        })
    }

    fn set_hole(&mut self, hole: Option<usize>) -> Option<usize> {
        self.open.last_mut().and_then(|open| {
            open.brackets = 0;
            std::mem::replace(&mut open.hole, hole)
        })
    }

    /// The `KEY=` that starts a form, after a bar of this length.
    fn form_key(&mut self, bar: usize) {
        let rest = &self.rest()[bar..];
        let end = rest.find(['=', '|', '{', '}', '"', '\n', '\r']).unwrap_or(rest.len());
        if rest[end..].starts_with('=') {
            return self.push(Kind::FormKey, bar + end + 1);
        }
        let error = SyntaxError::new(Fault::Unexpected, self.at..self.at + bar + end, "this form has no key");
        self.error(error.help("write the forms as in `{n: one=coin|other=coins}`; a number has two decimals at most"));
        self.push(Kind::FormKey, bar);
    }

    /// The id that may follow a text.
    fn stamp(&mut self) {
        let rest = self.rest();
        let spaces = rest.find(|c| !is_space(c)).unwrap_or(rest.len());
        let Some(id) = rest[spaces..].strip_prefix('#').filter(|_| self.open.is_empty()) else { return };
        let length = id.find(|c| !unicode_ident::is_xid_continue(c) && !matches!(c, '.' | '-')).unwrap_or(id.len());
        if length > 0 {
            (spaces > 0).then(|| self.push(Kind::Space, spaces));
            self.push(Kind::Stamp, 1 + length);
        }
    }

    fn give_up_hole(&mut self) {
        if let Some(start) = self.set_hole(None) {
            let message = "this placeholder is never closed";
            let help = "end it with `}`, or write `\\{` for a brace that is only a brace";
            self.error(SyntaxError::new(Fault::Unclosed, start..start + 1, message).help(help));
            self.push(Kind::CloseHole, 0);
        }
    }

    fn give_up_texts(&mut self) {
        self.give_up_hole();
        while let Some(Open { start, triple, is_bare, is_forms, .. }) = self.open.pop() {
            if is_forms {
                self.give_up_hole();
                continue;
            } else if is_bare {
                return self.push(Kind::CloseQuote, 0);
            }
            let inside = &self.text[start..self.at];
            let error = SyntaxError::new(Fault::Unclosed, start..start + 1, "this text is never closed");
            let error = if triple {
                error.help("end it with `\"\"\"`")
            } else if let Some(at) = self.open.is_empty().then(|| inside.rfind('”')).flatten() {
                let message = format!("{} does not close a text", lookalike::describe("”"));
                let range = start + at..start + at + '”'.len_utf8();
                SyntaxError::new(Fault::OddCharacter, range, message).replace("\"")
            } else {
                error.help("end it with `\"` on this line, or use `\"\"\"` for several lines")
            };
            self.error(error);
            self.push(Kind::CloseQuote, 0);
            self.give_up_hole();
        }
    }

    /// A text in `"` has met the end of its line. If the next `"` looks like its end, all up to there is its own.
    fn overrun(&mut self, open: Open) {
        let rest = self.rest();
        let ends_prose = |at: &usize| {
            !rest[..*at].ends_with([' ', '\t', '\n', '\r', '(', '[', '{', ',', '=', '"', '\\'])
                && rest[at + 1..].chars().next().is_none_or(|next| next.is_whitespace() || matches!(next, ';' | '}'))
        };
        let Some(length) = rest.find('"').filter(|at| self.open.len() == 1 && ends_prose(at)) else {
            return self.give_up_texts();
        };
        let error = SyntaxError::new(Fault::Unclosed, open.start..open.start + 1, "this text runs past its line");
        self.error(error.help("put `\"\"\"` around a text of several lines"));
        self.open.pop();
        self.push(Kind::Prose, length);
        self.push(Kind::CloseQuote, 1);
    }

    fn prose(&mut self, open: Open) {
        let rest = self.rest();
        let closer = if open.triple { "\"\"\"" } else { "\"" };
        // In `"""He said "no""""` the first of the four marks is part of the text.
        let closes = |text: &str| {
            !open.is_bare && text.starts_with(closer) && !(open.triple && text[closer.len()..].starts_with('"'))
        };
        let mut chars = rest.char_indices();
        let length = loop {
            match chars.next() {
                None => break rest.len(),
                Some((at, '{')) => break at,
                Some((at, '"')) if closes(&rest[at..]) => break at,
                Some((at, '|' | '}')) if open.is_forms => break at,
                Some((at, '\n' | '\r')) if !open.triple || open.is_forms => break at,
                Some((at, '\\')) if rest[at + 1..].starts_with(['"', '\\', 'n', '{', '}', '*', '|']) => {
                    chars.next();
                }
                Some((at, '\\'))
                    if open.triple && rest[at + 1..].trim_start_matches([' ', '\t']).starts_with(['\n', '\r']) => {}
                Some((at, '\\')) => {
                    let message = "a backslash can only come before `\"`, `\\`, `n`, `{`, `}`, `*` or `|`";
                    let range = self.at + at..self.at + at + 1;
                    self.error(SyntaxError::new(Fault::BadEscape, range, message).replace("\\\\"));
                }
                Some((at, '\n' | '\r')) => self.line = self.at + at,
                Some(_) => {}
            }
        };
        if length > 0 {
            self.push(Kind::Prose, length);
        } else if open.is_forms && rest.starts_with('|') {
            self.form_key(1);
        } else if open.is_forms && rest.starts_with('}') {
            self.open.pop();
            self.set_hole(None);
            self.push(Kind::CloseHole, 1);
        } else if open.is_forms && !rest.starts_with('{') {
            self.open.pop();
            self.give_up_hole();
        } else if rest.starts_with('"') {
            self.open.pop();
            self.push(Kind::CloseQuote, closer.len());
            self.stamp();
        } else if !rest.starts_with('{') {
            self.overrun(open);
        } else if let Some(length) = forms_length(rest) {
            self.push(Kind::Forms, length);
        } else {
            self.set_hole(Some(self.at));
            self.push(Kind::OpenHole, 1);
        }
    }

    /// Reports a sign that is not ours, and goes on as if it were the one that was meant.
    fn odd(&mut self, length: usize, in_text: bool) {
        let (rest, at) = (self.rest(), self.at);
        let found = &rest[..length];
        if self.faulty_line == Some(self.line) && lookalike::meant(found).is_none() {
            return self.push(Kind::Unknown, length);
        }
        let line = || &rest[..rest.find(['\n', '\r']).unwrap_or(rest.len())];
        let fault = |length: usize, what: &str| {
            let message = format!("{} {what}", lookalike::describe(found));
            SyntaxError::new(Fault::OddCharacter, at..at + length, message)
        };
        let closers = found.chars().next().and_then(lookalike::closers).filter(|_| !in_text);
        // An apostrophe inside a word closes nothing.
        let ends_word =
            |(end, mark): &(usize, &str)| !rest[length + end + mark.len()..].starts_with(char::is_alphanumeric);
        if let Some((end, closer)) = closers.and_then(|c| line()[length..].match_indices(c).find(ends_word)) {
            let error = fault(length + end + closer.len(), "cannot start a text")
                .replace(format!("\"{}\"", &rest[length..length + end]));
            self.error(error.help("put straight quotes, `\"`, around a text"));
            self.push(Kind::OpenQuote, length);
            self.push(Kind::Prose, end);
            self.push(Kind::CloseQuote, closer.len());
        } else if found == "#" && !in_text {
            self.error(fault(length, "does not start a comment").replace("//"));
            self.push(Kind::Comment, line().len());
        } else if found == "|" && in_text {
            self.error(fault(length, "does not part two forms").replace("/").help("write them as in `{beg/begs}`"));
            self.push(Kind::Operator, length);
        } else if let Some(meant) = lookalike::meant(found) {
            let is_word = words::word_length(&meant) > 0;
            let kind = if is_word { Kind::Unknown } else { sign(&meant).0 };
            let pad = |is_tight: bool| if is_word && is_tight { " " } else { "" };
            let before = pad(!self.text[..at].ends_with([' ', '(']));
            let meant = format!("{before}{meant}{}", pad(!rest[length..].starts_with(' ')));
            if self.faulty_line != Some(self.line) {
                self.error(fault(length, "is not part of the language").replace(meant));
            }
            self.push(kind, length);
        } else {
            let error = fault(length, "is not part of the language");
            self.error(error.help(match found {
                "'" | "’" => {
                    "a name holds only letters, digits and `_`; for what someone has, write a dot: `me.Angry`"
                }
                "^" => "for a power, write `power(base, exponent)`",
                "?" => "to pick between two values, write `if CONDITION then a else b`; words go inside a text",
                _ => "remove it, or put it inside a text",
            }));
            self.push(Kind::Unknown, length);
        }
    }
}
