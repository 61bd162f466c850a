//! Expressions.

use rowan::Checkpoint;

use super::Parser;
use crate::{Fault, Kind, SyntaxError, words};

/// How tightly an operator binds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Precedence {
    Loosest,
    Otherwise,
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Minus,
}

impl Parser<'_> {
    pub(super) fn expr(&mut self) {
        self.tighter_than(Precedence::Loosest);
    }

    /// A value with its dots and calls, and no operator but a leading minus.
    pub(super) fn operand(&mut self) {
        self.tighter_than(Precedence::Minus);
    }

    /// A value in a declaration, where the word after a name is another value.
    pub(super) fn constant(&mut self) {
        let alone = self.at(Kind::Word) && !matches!(self.peek(1), Kind::Dot);
        if alone && !words::is_reserved(self.spelling(0)) {
            self.node(Kind::Name, Self::bump);
            self.value_end = self.at;
        } else {
            self.operand();
        }
    }

    fn starts_value(&self, ahead: usize) -> bool {
        use Kind::{Number, OpenBracket, OpenParen, OpenQuote, Word};
        matches!(self.peek(ahead), Word | Number | OpenQuote | OpenParen | OpenBracket) || self.spelling(ahead) == "-"
    }

    pub(super) fn at_value(&self) -> bool {
        self.starts_value(0)
    }

    fn infix(&self) -> Option<Precedence> {
        Some(match self.spelling(0) {
            "otherwise" => Precedence::Otherwise,
            "or" | "||" => Precedence::Or,
            "and" | "&&" => Precedence::And,
            "in" | "is" | "matches" | "keeps" | "breaks" | "=" => Precedence::Comparison,
            "not" if self.spelling(1) == "in" => Precedence::Comparison,
            "+" | "-" => Precedence::Sum,
            "*" | "/" | "%" => Precedence::Product,
            _ if self.at(Kind::Operator) => Precedence::Comparison,
            _ => return None,
        })
    }

    fn tighter_than(&mut self, floor: Precedence) {
        self.nested(|p| p.chain(floor));
    }

    fn chain(&mut self, floor: Precedence) {
        if !self.at_value() {
            self.expected("a value");
            return;
        }
        let mark = self.mark();
        self.prefixed(mark);
        let mut compared = false;
        while let Some(precedence) = self.infix().filter(|precedence| *precedence > floor) {
            self.check_comparison(precedence, compared);
            compared = precedence == Precedence::Comparison;
            self.deepen();
            let is = self.spelling(0) == "is";
            self.eat_word("not");
            self.bump_keyword();
            self.go_on();
            if is {
                self.eat_word("not");
                self.name("a kind or a tag");
            } else {
                self.tighter_than(precedence);
            }
            self.wrap(mark, if is { Kind::Is } else { Kind::Binary });
        }
    }

    fn check_comparison(&mut self, precedence: Precedence, compared: bool) {
        let error = |p: &Self, message| SyntaxError::new(Fault::Unexpected, p.here(), message);
        if self.at(Kind::Assign) {
            self.error(error(self, "a single `=` does not compare").replace("=="));
        } else if compared && precedence == Precedence::Comparison {
            let help = "join them with `and`: `a < b and b < c`";
            self.error(error(self, "comparisons do not chain").help(help));
        }
    }

    /// Notes that what was read so far is about to become an operand.
    fn deepen(&mut self) {
        self.deepest += 1;
        self.check_depth();
    }

    fn prefixed(&mut self, mark: Checkpoint) {
        let word = self.spelling(0);
        let takes_value = self.starts_value(1) && !words::follows_value(self.spelling(1)) && self.spelling(1) != "-";
        let (kind, floor) = match word {
            "-" => (Kind::Unary, Precedence::Minus),
            "not" => (Kind::Unary, Precedence::Not),
            "exists" if takes_value || self.peek(2) == Kind::Dot || self.ends_at(2) && self.starts_value(1) => {
                (Kind::Unary, Precedence::Comparison)
            }
            "invent" if takes_value && !self.touches(1) => (Kind::Invent, Precedence::Minus),
            "if" => return self.if_then(mark),
            "ask" if self.peek(1) == Kind::OpenQuote => return self.ask(mark),
            _ if words::starts_query(word) && self.peek(1) == Kind::Word && self.spelling(2) == "in" => {
                return self.query(mark);
            }
            "best" if self.peek(1) == Kind::Number && self.spelling(3) == "in" => return self.query(mark),
            _ => return self.postfixed(mark),
        };
        self.bump_keyword();
        self.go_on();
        self.tighter_than(floor);
        self.wrap(mark, kind);
    }

    /// Whether no value starts that far ahead, so that the word before it cannot be an operator.
    fn ends_at(&self, ahead: usize) -> bool {
        !self.starts_value(ahead) || words::joins_lines(self.spelling(ahead))
    }

    fn if_then(&mut self, mark: Checkpoint) {
        self.bump_keyword();
        self.go_on();
        self.expr();
        self.then_else(mark);
    }

    pub(super) fn then_else(&mut self, mark: Checkpoint) {
        _ = self.expect_clause("then") && self.expect_clause("else");
        self.wrap(mark, Kind::IfThen);
    }

    fn ask(&mut self, mark: Checkpoint) {
        self.bump_keyword();
        self.text();
        self.expect_clause("otherwise");
        self.wrap(mark, Kind::Ask);
    }

    fn query(&mut self, mark: Checkpoint) {
        let word = self.spelling(0);
        self.bump_keyword();
        if self.at(Kind::Number) {
            self.node(Kind::Literal, Self::bump);
        }
        self.bump();
        self.clause("in");
        self.clause("where");
        match word {
            "sum" | "best" => _ = self.expect_clause("by"),
            "choose" => {
                self.clause("by");
                self.question();
            }
            _ => {}
        }
        self.wrap(mark, Kind::Query);
    }

    /// The `ask "…"` of a `choose`, which may start a line.
    fn question(&mut self) {
        if &self.text[self.here()] == "ask" && self.token(1).kind == Kind::OpenQuote {
            self.go_on();
        }
        if self.spelling(0) == "ask" {
            self.node(Kind::Clause, |p| {
                p.bump_keyword();
                p.quoted();
            });
        }
    }

    fn postfixed(&mut self, mark: Checkpoint) {
        self.primary(mark);
        loop {
            if self.at(Kind::Dot) {
                self.deepen();
                self.bump();
                if self.name("a name") && self.at(Kind::OpenParen) {
                    self.args();
                }
                self.wrap(mark, Kind::Member);
            } else if self.spelling(0) == "does" {
                self.deepen();
                self.bump_keyword();
                self.go_on();
                self.eat_word("not");
                self.verb_and_args();
                self.wrap(mark, Kind::Does);
            } else {
                break;
            }
        }
        self.value_end = self.at;
    }

    fn primary(&mut self, mark: Checkpoint) {
        let kind = match self.peek(0) {
            Kind::OpenQuote => return self.text(),
            Kind::OpenParen => return self.paren(mark),
            Kind::OpenBracket => {
                self.listing(true, |p| p.bracketed(Kind::CloseBracket, Self::expr));
                Kind::List
            }
            Kind::Number => {
                self.number();
                Kind::Literal
            }
            _ if matches!(self.spelling(0), "true" | "false" | "none") => {
                self.bump_keyword();
                Kind::Literal
            }
            _ if self.peek(1) == Kind::OpenParen => {
                self.bump();
                self.args();
                Kind::Call
            }
            _ => {
                self.bump();
                Kind::Name
            }
        };
        self.wrap(mark, kind);
    }

    /// Parentheses are counted apart, so that they do not halve the depth that is allowed.
    fn paren(&mut self, mark: Checkpoint) {
        let open = self.here();
        self.bump();
        self.parens += 1;
        self.check_depth();
        self.listing(false, |p| p.chain(Precedence::Loosest));
        self.parens -= 1;
        self.close(open, Kind::CloseParen);
        self.wrap(mark, Kind::Paren);
    }

    pub(super) fn listing(&mut self, in_list: bool, inside: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.in_list, in_list);
        inside(self);
        self.in_list = outer;
    }

    fn number(&mut self) {
        let split = self.peek(1) == Kind::Comma && self.peek(2) == Kind::Number;
        if split && !self.in_list && self.touches(1) && self.touches(2) {
            let (whole, part) = (self.spelling(0), self.spelling(2));
            let range = self.here().start..self.token(2).range().end;
            let message = format!("`{whole},{part}` has a comma where a number has a point");
            let mut error = SyntaxError::new(Fault::DecimalComma, range, message).replace(format!("{whole}.{part}"));
            if part.len() == 3 && whole != "0" {
                error.replacement = None;
                error = error.help(format!("write `{whole}.{part}`, or `{whole}{part}` for thousands"));
            }
            self.error(error);
            self.bump();
            self.bump();
        }
        self.bump();
    }

    pub(super) fn args(&mut self) {
        let arg = |p: &mut Self| {
            if p.at(Kind::Word) && p.peek(1) == Kind::Colon {
                p.bump();
                p.bump();
            }
            p.expr();
        };
        let mark = self.mark();
        self.listing(true, |p| p.bracketed(Kind::CloseParen, |p| p.node(Kind::Arg, arg)));
        self.wrap(mark, Kind::Args);
    }
}
