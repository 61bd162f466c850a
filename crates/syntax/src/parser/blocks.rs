//! Items, blocks and brackets, and how reading goes on after a fault in one.

use std::ops::Range;

use super::{Parser, layout::Gap};
use crate::{Fault, Kind, SyntaxError};

impl Parser<'_> {
    /// Reads one item, then skips whatever is left of its line, with any blocks that start there.
    pub(super) fn item(&mut self, item: impl FnOnce(&mut Self)) {
        let start = self.at;
        self.start_item();
        (self.item_has_error, self.reading, self.item_start) = (false, None, start);
        item(self);
        let ended = |p: &Self| matches!(p.peek(0), Kind::End | Kind::Semicolon | Kind::CloseBrace);
        if self.abandoned || self.at > start && ended(self) {
            return;
        }
        let message = format!("{} was not expected here", self.found());
        if matches!(self.peek(0), Kind::CloseBrace | Kind::CloseParen | Kind::CloseBracket) {
            self.error(
                SyntaxError::new(Fault::Unexpected, self.here(), message)
                    .help("nothing is open for it to close: look for one too many, here or above"),
            );
        } else {
            self.unexpected(self.here(), message);
        }
        self.node(Kind::Error, |p| {
            let mut open = 0_usize;
            while p.at == start || (open > 0 || !ended(p)) && p.token(0).kind != Kind::End {
                match p.token(0).kind {
                    Kind::OpenBrace => open += 1,
                    Kind::CloseBrace => open = open.saturating_sub(1),
                    _ => {}
                }
                p.bump();
            }
        });
    }

    /// Reads `{ items }`.
    pub(super) fn block(&mut self, item: fn(&mut Self)) {
        let heading = self.tokens[self.at.saturating_sub(1)].indent;
        if !self.find_brace() {
            return;
        }
        let (mark, brace) = (self.mark(), self.here());
        self.bump();
        let first = self.token(0);
        let (reading, item_start) = (self.reading, self.item_start);
        let indented = !first.starts_line || first.indent > heading;
        self.nested(|p| {
            loop {
                let next = p.token(0);
                // With a `}` missing somewhere, the indentation tells which.
                let outdented = next.indent < heading
                    || next.indent == heading && next.kind != Kind::CloseBrace && (indented || p.at_declaration());
                if next.kind == Kind::End || p.unclosed > 0 && next.starts_line && outdented {
                    p.unclosed = p.unclosed.saturating_sub(1);
                    p.item_has_error = false;
                    let error = SyntaxError::new(Fault::Unclosed, brace, "this `{` is never closed");
                    break p.error(error.help("end the block with `}`"));
                }
                match next.kind {
                    Kind::CloseBrace => break p.bump(),
                    Kind::Semicolon => p.bump(),
                    _ => p.item(item),
                }
            }
        });
        (self.item_has_error, self.reading, self.item_start) = (false, reading, item_start);
        self.wrap(mark, Kind::Block);
    }

    /// Moves to the `{` of a heading, past anything that is wrong with the heading.
    fn find_brace(&mut self) -> bool {
        if self.at(Kind::OpenBrace) {
            return true;
        }
        if self.token(0).kind == Kind::OpenBrace {
            let message = "`{` goes on the line of its heading";
            let error = SyntaxError::new(Fault::Unexpected, self.here(), message);
            self.error(error.help("move it to the end of the line above"));
            return true;
        }
        self.expected("`{`");
        let stops = [Kind::End, Kind::OpenBrace, Kind::CloseBrace, Kind::Semicolon];
        if !stops.contains(&self.peek(0)) {
            self.node(Kind::Error, |p| {
                while !stops.contains(&p.peek(0)) {
                    p.bump();
                }
            });
        }
        self.at(Kind::OpenBrace)
    }

    /// Reads `( a, b )` or `[ a, b ]`, at its opening bracket.
    pub(super) fn bracketed(&mut self, close: Kind, mut one: impl FnMut(&mut Self)) {
        let open = self.here();
        self.bump();
        while !self.at(close) && !self.at(Kind::End) {
            let start = self.at;
            one(self);
            let is_stray = |p: &Self| matches!(p.peek(0), Kind::Word | Kind::Number | Kind::OpenQuote);
            if self.at > start && is_stray(self) && self.token(0).gap == Gap::Space && !self.token(0).starts_line {
                // Reading on keeps the later sockets or values, so that their uses draw no errors.
                self.expected("a comma");
            } else if !self.eat(Kind::Comma) {
                break;
            }
        }
        self.close(open, close);
    }

    pub(super) fn close(&mut self, open: Range<usize>, close: Kind) {
        let sign = if close == Kind::CloseParen { "`)`" } else { "`]`" };
        if self.eat(close) {
            return;
        }
        if matches!(self.peek(0), Kind::End | Kind::OpenBrace | Kind::CloseBrace | Kind::CloseHole) {
            let message = format!("this `{}` is never closed", &self.text[open.clone()]);
            self.error(SyntaxError::new(Fault::Unclosed, open, message).help(format!("add {sign}")));
        } else {
            self.expected(sign);
        }
    }
}
