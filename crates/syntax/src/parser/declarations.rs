//! What stands at the top of a file.

use super::Parser;
use crate::vocabulary::{Declaration, item_words};
use crate::{Fault, Kind, SyntaxError};

impl Parser<'_> {
    pub(super) fn file(&mut self) {
        while self.token(0).kind != Kind::End {
            if self.token(0).kind == Kind::Semicolon {
                self.bump();
                continue;
            }
            self.item(Self::declaration);
            if std::mem::take(&mut self.abandoned) {
                self.node(Kind::Error, |p| {
                    while p.token(0).kind != Kind::End && !p.at_declaration() {
                        p.bump();
                    }
                });
            }
        }
    }

    /// Whether the next token is a declaration's keyword at the left margin.
    pub(super) fn at_declaration(&self) -> bool {
        let token = self.token(0);
        let word = &self.text[token.range()];
        token.starts_line && token.indent == 0 && word != "role" && Declaration::WORDS.contains(&word)
    }

    fn declaration(&mut self) {
        if self.at_role() {
            return self.role();
        }
        if !self.at(Kind::Word) {
            return;
        }
        let Some(word) = Declaration::of(self.spelling(0)).or_else(|| Declaration::of(self.unknown_declaration()))
        else {
            return;
        };
        let of_traits = self.spelling(1) == "trait" && self.peek(2) == Kind::Word;
        let (kind, rest): (Kind, fn(&mut Self)) = match word {
            Declaration::Actor | Declaration::Prop | Declaration::Stage if of_traits => (Kind::Trait, |p| {
                p.bump_keyword();
                p.quality();
            }),
            Declaration::Trait => (Kind::Trait, Self::quality),
            Declaration::Mood => (Kind::Mood, Self::quality),
            Declaration::Relation => (Kind::Relation, Self::quality),
            Declaration::Var => (Kind::Var, Self::variable),
            Declaration::World => (Kind::World, |p| p.titled(Self::setting)),
            Declaration::Ending => (Kind::Ending, |p| p.titled(Self::verb_item)),
            Declaration::Use => (Kind::Use, |p| while p.name("a library's name") && p.eat(Kind::Comma) {}),
            Declaration::Words => (Kind::Words, Self::words),
            Declaration::Kind => (Kind::ActorKind, Self::entity),
            Declaration::Actor => (Kind::Actor, Self::entity),
            Declaration::Stage => (Kind::Stage, Self::entity),
            Declaration::Prop => (Kind::Prop, Self::entity),
            Declaration::Verb => (Kind::Verb, Self::verb),
            Declaration::Plotpoint => (Kind::Plotpoint, Self::plotpoint),
            Declaration::Scene => (Kind::Scene, Self::scene),
            Declaration::On => (Kind::On, |p| p.named("a verb or a tag", Self::verb_item)),
            Declaration::Options => (Kind::Options, |p| p.named("a name", Self::script_item)),
            Declaration::Initiative => (Kind::Initiative, Self::initiative),
            Declaration::Want => (Kind::Want, Self::want),
            Declaration::Routine => (Kind::Routine, Self::routine),
            Declaration::Thread => (Kind::Thread, Self::thread),
            Declaration::Act => (Kind::Act, Self::act),
            Declaration::Fn => (Kind::Function, Self::function),
            Declaration::Test => (Kind::Test, Self::test),
            Declaration::Role => return self.role(),
        };
        self.introduced(kind, rest);
    }

    /// Reports the word here, and gives the keyword that was meant.
    fn unknown_declaration(&mut self) -> &'static str {
        let is_inner = [Kind::Verb, Kind::Role].iter().any(|holder| item_words(*holder).contains(&self.spelling(0)));
        if is_inner && self.token(0).indent > 0 {
            let help = "it belongs inside a block; has a `}` above closed that too early?";
            return self.correct(&[], "cannot stand outside every block", help);
        }
        let help = "a file holds declarations such as `actor`, `stage` and `verb`; a comment starts with `//`";
        self.correct(Declaration::WORDS, "does not start a declaration", help)
    }

    /// Reads a node that starts with the keyword here.
    pub(super) fn introduced(&mut self, kind: Kind, rest: fn(&mut Self)) {
        self.node(kind, |p| {
            p.bump_keyword();
            rest(p);
        });
    }

    pub(super) fn named(&mut self, what: &str, item: fn(&mut Self)) {
        self.name(what);
        self.block(item);
    }

    fn titled(&mut self, item: fn(&mut Self)) {
        self.quoted();
        self.block(item);
    }

    /// Reads any `was OLD`. Where commas part other things, each old name has its own `was`.
    pub(super) fn was(&mut self, commas: bool) {
        if self.spelling(0) == "was" {
            self.node(Kind::Was, |p| {
                while p.eat_word("was") || commas && p.eat(Kind::Comma) {
                    p.name("the old name");
                }
            });
        }
    }

    fn typed(&mut self) -> bool {
        let found = self.eat(Kind::Colon);
        if found {
            self.type_name();
        }
        found
    }

    fn type_name(&mut self) {
        self.nested(|p| {
            p.node(Kind::Type, |p| {
                let open = p.here();
                if p.eat(Kind::OpenBracket) {
                    p.type_name();
                    p.close(open, Kind::CloseBracket);
                } else {
                    p.name("a type");
                }
            });
        });
    }

    fn expect_type(&mut self) {
        if !self.typed() {
            self.expected("`:` and a type");
            if self.at(Kind::Word) {
                self.type_name();
            }
        }
    }

    /// The rest of a trait, mood or relation.
    fn quality(&mut self) {
        self.name("a name");
        self.was(true);
        if self.at(Kind::OpenParen) {
            self.node(Kind::Key, |p| {
                let open = p.here();
                p.bump();
                p.name("a `words` type");
                p.close(open, Kind::CloseParen);
            });
            self.was(true);
        }
        self.typed();
        _ = self.eat_word("hidden") || self.eat_word("secret");
        self.clause("=");
        if self.at(Kind::OpenBrace) {
            self.block(Self::setting);
        }
    }

    fn variable(&mut self) {
        self.name("a name");
        self.was(true);
        self.expect_type();
        self.clause("=");
    }

    fn words(&mut self) {
        self.name("a name");
        self.was(true);
        self.block(|p| {
            while p.at(Kind::Word) {
                p.node(Kind::WordsMember, |p| {
                    p.bump();
                    p.was(false);
                });
                if !p.eat(Kind::Comma) {
                    break;
                }
            }
        });
    }

    fn entity(&mut self) {
        self.name("a name");
        if self.eat(Kind::Colon) {
            self.name("a kind");
        }
        self.block(Self::setting);
    }

    pub(super) fn params(&mut self) {
        if !self.at(Kind::OpenParen) {
            return;
        }
        let param = |p: &mut Self| {
            p.name("a name");
            p.was(true);
            p.expect_type();
            p.clause("=");
        };
        self.node(Kind::Params, |p| p.bracketed(Kind::CloseParen, |p| p.node(Kind::Param, param)));
    }

    fn verb(&mut self) {
        self.name("a name");
        self.params();
        self.block(Self::verb_item);
    }

    fn plotpoint(&mut self) {
        self.name("a name");
        if !self.clause("at") && !self.clause("every") {
            self.expected("`at` or `every`, and a number of minutes,");
        }
        self.block(Self::verb_item);
    }

    fn scene(&mut self) {
        self.name("a name");
        let member = |p: &mut Self| {
            p.name("an actor");
            if p.eat(Kind::Colon) {
                p.expr();
            }
        };
        if self.expect_word("with") {
            self.node(Kind::Params, |p| {
                p.node(Kind::Param, member);
                while p.eat(Kind::Comma) {
                    p.node(Kind::Param, member);
                }
            });
        }
        self.clause("every");
        self.clause("when");
        self.block(Self::verb_item);
    }

    fn initiative(&mut self) {
        self.name("a name");
        self.was(true);
        self.clause("every");
        self.clause("when");
        self.block(Self::initiative_item);
    }

    fn function(&mut self) {
        self.name("a name");
        if !self.at(Kind::OpenParen) {
            self.expected("`(`");
        }
        self.params();
        self.typed();
        if self.token(0).kind == Kind::OpenBrace {
            self.block(Self::script_item);
        } else {
            self.expect_clause("=");
        }
    }

    fn test(&mut self) {
        self.quoted();
        if self.clause("over") {
            self.expect_word("stories");
        }
        self.block(Self::test_item);
    }

    /// Reads a text, where nothing else will do.
    pub(super) fn quoted(&mut self) {
        if self.at(Kind::OpenQuote) {
            self.text();
        } else if self.at(Kind::Word) {
            let error = SyntaxError::new(Fault::Unexpected, self.here(), "a text should come here");
            self.error(error.help("put it between quotes: `\"like this\"`"));
        } else {
            self.expected("a text in quotes");
        }
    }
}
