//! Tokens to a tree: the cursor, the builder and errors. The grammar is in the submodules.

mod blocks;
mod declarations;
mod drama;
mod expressions;
mod items;
mod layout;
mod slips;
mod statements;
mod texts;

use std::ops::Range;

use rowan::{Checkpoint, GreenNode, GreenNodeBuilder, Language};

use crate::{Fault, Kind, Node, SyntaxError, kind::Drama, lexer, lexer::Lexeme};
use layout::{Gap, Significant};

/// How deep blocks and expressions may nest. Each operator of a chain counts as a level.
pub const MAX_NESTING: usize = 200;

/// A parsed file.
#[derive(Clone, Debug)]
pub struct Parse {
    green: GreenNode,
    errors: Vec<SyntaxError>,
}

impl Parse {
    /// The node of kind [`Kind::File`].
    pub fn root(&self) -> Node {
        Node(rowan::SyntaxNode::new_root(self.green.clone()))
    }

    /// The errors in source order, at most one for a line.
    pub fn errors(&self) -> &[SyntaxError] {
        &self.errors
    }
}

/// Parses one file, which must be shorter than 4 GiB.
pub fn parse(text: &str) -> Parse {
    parse_as(text, false)
}

/// Parses what would stand between a text's quotation marks, as a catalogue holds it. The file has one [`Kind::Text`].
pub fn parse_text(text: &str) -> Parse {
    parse_as(text, true)
}

fn parse_as(text: &str, bare: bool) -> Parse {
    let (lexemes, errors) = lexer::lex(text, bare);
    let tokens = layout::significant(text, &lexemes);
    let count = |kind| tokens.iter().filter(|token| token.kind == kind).count();
    let unclosed = count(Kind::OpenBrace).saturating_sub(count(Kind::CloseBrace));
    let mut parser = Parser { text, lexemes, tokens, errors, unclosed, ..Parser::default() };
    parser.builder.start_node(Drama::kind_to_raw(Kind::File));
    if bare {
        parser.text();
        parser.abandoned = false;
        while parser.token(0).kind != Kind::End {
            parser.bump();
        }
    } else {
        parser.file();
    }
    parser.flush();
    parser.builder.finish_node();
    Parse { green: parser.builder.finish(), errors: layout::first_of_each_line(text, parser.errors) }
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}

#[derive(Default)]
struct Parser<'a> {
    text: &'a str,
    lexemes: Vec<Lexeme>,
    /// How many lexemes are in the tree.
    built: usize,
    tokens: Vec<Significant>,
    at: usize,
    builder: GreenNodeBuilder<'static>,
    errors: Vec<SyntaxError>,
    /// The item being read already has an error, so more would only be its echoes.
    item_has_error: bool,
    /// Nesting passed the limit: every rule sees the end of the file until the declaration is left.
    abandoned: bool,
    /// How many more `{` than `}` are still unaccounted for.
    unclosed: usize,
    /// The kind of the item being read, once it is known.
    reading: Option<Kind>,
    /// The first token of that item.
    item_start: usize,
    depth: usize,
    /// The deepest level in the expression being read, which grows as operators wrap it.
    deepest: usize,
    parens: usize,
    /// The position after the last whole value that was read.
    value_end: usize,
    /// A comma here parts two values, so `0,5` is not a slip.
    in_list: bool,
}

impl<'a> Parser<'a> {
    fn token(&self, ahead: usize) -> Significant {
        let last = self.tokens.len() - 1;
        self.tokens[if self.abandoned { last } else { last.min(self.at + ahead) }]
    }

    /// The kind of a coming token, or `End` if the line ends before it.
    fn peek(&self, ahead: usize) -> Kind {
        let ended = (0..=ahead).any(|step| self.token(step).gap >= Gap::Break);
        if ended { Kind::End } else { self.token(ahead).kind }
    }

    /// The text of a coming token, or nothing if the line ends before it.
    fn spelling(&self, ahead: usize) -> &'a str {
        match self.peek(ahead) {
            Kind::End | Kind::Prose => "",
            _ => &self.text[self.token(ahead).range()],
        }
    }

    fn at(&self, kind: Kind) -> bool {
        self.peek(0) == kind
    }

    /// Whether a coming token follows the one before it with no space.
    fn touches(&self, ahead: usize) -> bool {
        self.token(ahead).gap == Gap::Nothing
    }

    /// Lets the line go on with the next token, unless that clearly starts an item.
    fn go_on(&mut self) {
        if self.token(0).gap == Gap::Break && !self.abandoned {
            self.start_item();
        }
    }

    fn start_item(&mut self) {
        self.tokens[self.at].gap = Gap::Space;
    }

    /// Puts the spaces and comments before the next token into the tree.
    fn flush(&mut self) {
        while self.built < self.tokens[self.at].lexeme {
            self.build(self.lexemes[self.built].kind);
        }
    }

    fn build(&mut self, kind: Kind) {
        let Lexeme { start, end, .. } = self.lexemes[self.built];
        if start < end {
            self.builder.token(Drama::kind_to_raw(kind), &self.text[start..end]);
        }
        self.built += 1;
    }

    fn bump_as(&mut self, kind: Kind) {
        if self.token(0).kind != Kind::End {
            self.flush();
            self.build(kind);
            self.at += 1;
        }
    }

    fn bump(&mut self) {
        self.bump_as(self.token(0).kind);
    }

    fn bump_keyword(&mut self) {
        let kind = self.token(0).kind;
        self.bump_as(if kind == Kind::Word { Kind::Keyword } else { kind });
    }

    fn eat(&mut self, kind: Kind) -> bool {
        let found = self.at(kind);
        if found {
            self.bump();
        }
        found
    }

    fn eat_word(&mut self, word: &str) -> bool {
        let found = self.spelling(0) == word;
        if found {
            self.bump_keyword();
        }
        found
    }

    fn expect_word(&mut self, word: &str) -> bool {
        self.eat_word(word) || self.expected(&format!("`{word}`"))
    }

    fn name(&mut self, what: &str) -> bool {
        self.eat(Kind::Word) || self.expected(what)
    }

    fn mark(&mut self) -> Checkpoint {
        self.flush();
        self.builder.checkpoint()
    }

    /// Makes a node of everything since `mark`.
    fn wrap(&mut self, mark: Checkpoint, kind: Kind) {
        self.builder.start_node_at(mark, Drama::kind_to_raw(kind));
        self.builder.finish_node();
    }

    fn node(&mut self, kind: Kind, inside: impl FnOnce(&mut Self)) {
        let mark = self.mark();
        self.reading = self.reading.or(Some(kind));
        inside(self);
        self.wrap(mark, kind);
    }

    fn error(&mut self, error: SyntaxError) {
        if !std::mem::replace(&mut self.item_has_error, true) && !self.abandoned {
            self.errors.push(error);
        }
    }

    fn here(&self) -> Range<usize> {
        self.token(0).range()
    }

    /// Reports that `what` should come next, and gives false.
    fn expected(&mut self, what: &str) -> bool {
        if self.item_has_error {
            return false;
        }
        let (range, message) = if self.at(Kind::End) || self.here().is_empty() {
            let range = self.tokens[self.at.saturating_sub(1)].range();
            (range.clone(), format!("{what} should come after `{}`", shortened(&self.text[range])))
        } else {
            (self.here(), format!("{what} should come here, not {}", self.found()))
        };
        self.unexpected(range, message);
        false
    }

    fn unexpected(&mut self, range: Range<usize>, message: String) {
        let help = match self.reading {
            Some(kind) => format!("it is written {}", kind.form()),
            None => "each item starts with a word, and ends with a line break or `;`".to_owned(),
        };
        let error = SyntaxError::new(Fault::Unexpected, range, message).help(help);
        self.error(self.recognise(&error).unwrap_or(error));
    }

    /// The next token, as a message calls it.
    fn found(&self) -> String {
        if self.at(Kind::OpenQuote) {
            "a text in quotes".to_owned()
        } else {
            format!("`{}`", shortened(self.spelling(0)))
        }
    }

    /// Reports the word here, which is none of `known`, and gives the one that was meant.
    fn correct(&mut self, known: &[&'static str], message: &str, help: &str) -> &'static str {
        let word = self.spelling(0);
        let error = SyntaxError::new(Fault::Unexpected, self.here(), format!("`{word}` {message}"));
        let meant = crate::nearest(word, known.iter().copied());
        self.error(match meant {
            Some(meant) => error.replace(meant).help(format!("did you mean `{meant}`?")),
            None => error.help(help),
        });
        meant.unwrap_or_default()
    }

    fn check_depth(&mut self) {
        if self.deepest.max(self.parens) > MAX_NESTING + 1 && !self.abandoned {
            let message = format!("this nests more than {MAX_NESTING} levels deep");
            let help = "name some of its parts with `let` or `fn`; each operator in a chain is a level";
            self.errors.push(SyntaxError::new(Fault::TooDeep, self.here(), message).help(help));
            self.abandoned = true;
        }
    }

    /// Reads something one level further in.
    fn nested(&mut self, inside: impl FnOnce(&mut Self)) {
        self.depth += 1;
        let outer = std::mem::replace(&mut self.deepest, self.depth);
        self.check_depth();
        if !self.abandoned {
            inside(self);
        }
        self.deepest = self.deepest.max(outer);
        self.depth -= 1;
    }

    /// Reads `word EXPR`, if `word` comes next.
    fn clause(&mut self, word: &str) -> bool {
        let found = self.spelling(0) == word;
        if found {
            self.node(Kind::Clause, |p| {
                p.bump_keyword();
                p.go_on();
                p.expr();
            });
        }
        found
    }

    fn expect_clause(&mut self, word: &str) -> bool {
        self.clause(word) || self.expected(&format!("`{word}`"))
    }
}
