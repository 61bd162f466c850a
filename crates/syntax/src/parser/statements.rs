//! Statements.

use super::Parser;
use crate::Kind;

impl Parser<'_> {
    /// Reads the statement that `word` starts, if it starts one.
    pub(super) fn statement(&mut self, word: &str) {
        let (kind, rest): (Kind, fn(&mut Self)) = match word {
            "let" => (Kind::Let, |p| _ = p.name("a name") && p.expect_clause("=")),
            "set" => (Kind::Set, |p| p.place_then("=")),
            "adjust" => (Kind::Adjust, |p| p.place_then("by")),
            "feel" => (Kind::Feel, |p| {
                p.name("a mood");
                p.expr();
            }),
            "if" => (Kind::If, Self::branches),
            "for" => (Kind::For, |p| {
                _ = p.name("a name") && p.expect_clause("in");
                p.clause("where");
                p.block(Self::script_item);
            }),
            "move" => (Kind::Move, |p| p.value_to("")),
            "reveal" => (Kind::Reveal, |p| p.value_to("from")),
            "promise" => (Kind::Promise, |p| p.value_to("within")),
            "alarm" => (Kind::Alarm, |p| {
                p.operand();
                _ = p.clause("in") || p.clause("meets") || p.expected("`in` or `meets`");
            }),
            "prevent" => (Kind::Prevent, Self::optional_value),
            "end" => (Kind::EndStory, Self::optional_value),
            "proceed" => (Kind::Proceed, |_| ()),
            "release" => (Kind::Release, Self::expr),
            "cancel" => (Kind::Cancel, Self::expr),
            "have" => (Kind::Have, |p| {
                p.expr();
                if p.expect_word("do") {
                    p.verb_and_args();
                }
            }),
            _ => return,
        };
        self.introduced(kind, rest);
    }

    fn place_then(&mut self, word: &str) {
        self.operand();
        self.expect_clause(word);
    }

    /// `EXPR to EXPR`, and a last clause if there is a word for one.
    fn value_to(&mut self, last: &str) {
        self.expr();
        if self.expect_clause("to") && !last.is_empty() {
            self.clause(last);
        }
    }

    fn optional_value(&mut self) {
        if self.at_value() {
            self.expr();
        }
    }

    fn branches(&mut self) {
        self.expr();
        self.block(Self::script_item);
        if !self.eat_word("else") {
            return;
        }
        if self.spelling(0) == "if" {
            self.nested(|p| p.introduced(Kind::If, Self::branches));
        } else {
            self.block(Self::script_item);
        }
    }
}
