//! Statements.

use super::Parser;
use crate::{
    Kind,
    vocabulary::{Statement, clause_words},
};

impl Parser<'_> {
    /// Reads the statement that `word` starts.
    pub(super) fn statement(&mut self, word: Statement) {
        let (kind, rest): (Kind, fn(&mut Self)) = match word {
            Statement::Let => (Kind::Let, |p| _ = p.name("a name") && p.expect_clause("=")),
            Statement::Set => (Kind::Set, |p| p.place_then("=")),
            Statement::Adjust => (Kind::Adjust, |p| p.place_then("by")),
            Statement::Feel => (Kind::Feel, |p| {
                p.name("a mood");
                p.expr();
            }),
            Statement::If => (Kind::If, Self::branches),
            Statement::For => (Kind::For, |p| {
                _ = p.name("a name") && p.expect_clause("in");
                p.clause("where");
                p.block(Self::script_item);
            }),
            Statement::Move => (Kind::Move, |p| p.value_to("")),
            Statement::Reveal => (Kind::Reveal, |p| p.value_to("from")),
            Statement::Promise => (Kind::Promise, |p| p.value_to("within")),
            Statement::Alarm => (Kind::Alarm, |p| {
                p.operand();
                _ = p.clause("in") || p.clause("meets") || p.expected("`in` or `meets`");
            }),
            Statement::Prevent => (Kind::Prevent, Self::optional_value),
            Statement::End => (Kind::EndStory, Self::optional_value),
            Statement::Proceed => (Kind::Proceed, |_| ()),
            Statement::Release => (Kind::Release, Self::expr),
            Statement::Cancel => (Kind::Cancel, Self::expr),
            Statement::Skip => (Kind::Skip, |p| _ = p.expect_clause("to")),
            Statement::Spawn => (Kind::Spawn, Self::newcomer),
            Statement::Have => (Kind::Have, |p| {
                p.expr();
                if p.expect_word("do") {
                    p.verb_and_args();
                }
            }),
        };
        self.introduced(kind, rest);
    }

    /// Its clauses come in any order, once each.
    fn newcomer(&mut self) {
        _ = self.name("a name")
            && (self.eat(Kind::Colon) || self.expected("`:`"))
            && self.name("a kind, an actor or a prop");
        let mut unused = clause_words(Kind::Spawn).to_vec();
        while let Some(at) = unused.iter().position(|word| self.clause(word)) {
            unused.remove(at);
        }
        if self.token(0).kind == Kind::OpenBrace {
            self.block(Self::script_item);
        }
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
