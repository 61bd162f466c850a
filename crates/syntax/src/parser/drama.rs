//! Wants, routines, threads and acts. Their words mean something only in their own blocks.

use super::Parser;
use crate::Kind;
use crate::vocabulary::{ActItem, ThreadItem, WantItem, item_words};

impl Parser<'_> {
    pub(super) fn want(&mut self) {
        self.name("a name");
        self.was(true);
        self.clause("when");
        self.block(Self::want_item);
    }

    fn want_item(&mut self) {
        match WantItem::of(self.own_word(Kind::Want)) {
            Some(WantItem::Until) => self.introduced(Kind::Until, Self::expr),
            Some(WantItem::Cause) => self.introduced(Kind::Cause, Self::expr),
            Some(WantItem::Steps) => self.setting(),
            None => self.script_item(),
        }
    }

    pub(super) fn initiative_item(&mut self) {
        match self.spelling(0) {
            "cause" => self.introduced(Kind::Cause, Self::expr),
            _ => self.script_item(),
        }
    }

    /// The word here. If no block knows it, it is reported, and the word that was meant is given.
    fn own_word(&mut self, holder: Kind) -> &'static str {
        let (word, own) = (self.spelling(0), item_words(holder));
        let is_known = |holder| item_words(holder).contains(&word);
        match own.iter().find(|each| **each == word) {
            Some(word) => word,
            None if !self.at(Kind::Word) || [Kind::On, Kind::Scene, Kind::Extend].into_iter().any(is_known) => "",
            None => {
                let help = format!("the usual ones here are {}", own[..7].join(", "));
                self.correct(&own, "is not an item that can stand here", &help)
            }
        }
    }

    pub(super) fn routine(&mut self) {
        self.name("a name");
        self.was(true);
        // A whole expression would take `in` for an operator.
        for word in ["from", "to", "in"] {
            if self.spelling(0) != word {
                self.expected(&format!("`{word}`"));
                return;
            }
            self.introduced(Kind::Clause, Self::operand);
        }
        self.clause("when");
    }

    pub(super) fn thread(&mut self) {
        self.name("a name");
        self.params();
        self.block(|p| match ThreadItem::of(p.own_word(Kind::Thread)) {
            Some(ThreadItem::Beat) => p.introduced(Kind::Beat, |p| {
                _ = p.name("a name for the beat") && (p.eat(Kind::Colon) || p.expected("`:`"));
                p.expr();
                p.clause("where");
                p.clause("within");
            }),
            Some(ThreadItem::Unless) => p.introduced(Kind::Unless, |p| {
                p.expr();
                p.clause("where");
            }),
            None => p.verb_item(),
        });
    }

    pub(super) fn act(&mut self) {
        self.name("a name");
        self.clause("until");
        self.block(|p| match ActItem::of(p.own_word(Kind::Act)) {
            Some(ActItem::Favour) => p.introduced(Kind::Favour, |p| {
                _ = p.name("a thread, a verb or a tag") && p.expect_clause("by");
                p.clause("when");
                p.clause("because");
            }),
            None => p.verb_item(),
        });
    }
}
