//! Text with its placeholders.

use super::Parser;
use crate::{Fault, Kind, SyntaxError, words};

impl Parser<'_> {
    pub(super) fn text(&mut self) {
        let mark = self.mark();
        self.bump();
        self.prose();
        self.eat(Kind::CloseQuote);
        self.eat(Kind::Stamp);
        self.value_end = self.at;
        self.wrap(mark, Kind::Text);
    }

    fn prose(&mut self) {
        loop {
            match self.token(0).kind {
                Kind::Prose | Kind::Forms => self.bump(),
                Kind::OpenHole => self.listing(false, Self::hole),
                _ => break,
            }
        }
    }

    /// What follows the value in a placeholder.
    fn inflection(&mut self) -> Kind {
        if self.eat(Kind::Colon) {
            while self.at(Kind::FormKey) {
                self.node(Kind::Form, |p| {
                    p.bump();
                    p.nested(Self::prose);
                });
            }
            return Kind::HoleSelect;
        }
        while self.eat_word("as") && self.name("the name of a form") {}
        Kind::Hole
    }

    fn hole(&mut self) {
        let mark = self.mark();
        self.bump();
        let outer = self.reading.replace(Kind::Hole);
        let kind = match self.spelling(0) {
            "endif" | "end" if self.spelling(0) == "endif" || self.spelling(1) == "if" => self.end_if(),
            "end" if self.peek(1) == Kind::CloseHole => {
                self.bump_keyword();
                Kind::HoleEnd
            }
            "else" => {
                self.bump_keyword();
                if self.eat_word("if") {
                    self.expr();
                }
                Kind::HoleElse
            }
            "if" => {
                let inner = self.mark();
                self.bump_keyword();
                self.expr();
                let is_value = self.spelling(0) == "then";
                if is_value {
                    self.then_else(inner);
                }
                if is_value { self.inflection() } else { Kind::HoleIf }
            }
            "say" if self.starts_speaker() => {
                self.bump_keyword();
                self.expr();
                Kind::HoleSay
            }
            "for" if self.peek(1) == Kind::Word && self.spelling(2) == "in" => {
                self.bump_keyword();
                self.bump();
                self.clause("in");
                self.clause("where");
                Kind::HoleFor
            }
            _ => {
                self.expr();
                self.inflection()
            }
        };
        if !self.eat(Kind::CloseHole) {
            self.expected("`}`");
            self.node(Kind::Error, Self::skip_hole);
        }
        self.reading = outer;
        self.wrap(mark, kind);
    }

    /// Whether the `say` here is no name of the world's.
    fn starts_speaker(&self) -> bool {
        let next = self.spelling(1);
        match self.peek(1) {
            Kind::Word => {
                self.peek(2) == Kind::CloseHole || !(words::follows_value(next) || matches!(next, "as" | "does"))
            }
            kind => kind == Kind::OpenParen && !self.touches(1),
        }
    }

    /// Reports `{endif}` and `{end if}`, and takes them for `{end}`.
    fn end_if(&mut self) -> Kind {
        let start = self.here().start;
        self.eat_word("end");
        let range = start..self.here().end;
        self.error(SyntaxError::new(Fault::Unexpected, range, "an `{if}` is closed by `{end}`").replace("end"));
        self.bump_keyword();
        Kind::HoleEnd
    }

    fn skip_hole(&mut self) {
        let mut open = 1;
        while open > 0 {
            match self.token(0).kind {
                Kind::End => break,
                Kind::OpenHole => open += 1,
                Kind::CloseHole => open -= 1,
                _ => {}
            }
            self.bump();
        }
    }
}
