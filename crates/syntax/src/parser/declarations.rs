//! What stands at the top of a file.

use super::{Parser, item_words};
use crate::{Fault, Kind, SyntaxError};

pub(super) const DECLARATIONS: &[&str] = &[
    "world",
    "use",
    "trait",
    "mood",
    "relation",
    "var",
    "words",
    "kind",
    "actor",
    "stage",
    "prop",
    "verb",
    "plotpoint",
    "scene",
    "ending",
    "on",
    "initiative",
    "fn",
    "options",
    "test",
    "role",
];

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
        token.starts_line && token.indent == 0 && word != "role" && DECLARATIONS.contains(&word)
    }

    fn declaration(&mut self) {
        if self.at_role() {
            return self.role();
        }
        if !self.at(Kind::Word) {
            return;
        }
        let mut word = self.spelling(0);
        if !DECLARATIONS.contains(&word) {
            word = self.unknown_declaration();
        }
        let of_traits = self.spelling(1) == "trait" && self.peek(2) == Kind::Word;
        let (kind, rest): (Kind, fn(&mut Self)) = match word {
            "actor" | "prop" | "stage" if of_traits => (Kind::Trait, |p| {
                p.bump_keyword();
                p.quality();
            }),
            "trait" => (Kind::Trait, Self::quality),
            "mood" => (Kind::Mood, Self::quality),
            "relation" => (Kind::Relation, Self::quality),
            "var" => (Kind::Var, Self::variable),
            "world" => (Kind::World, |p| p.titled(Self::setting)),
            "ending" => (Kind::Ending, |p| p.titled(Self::verb_item)),
            "use" => (Kind::Use, |p| while p.name("a library's name") && p.eat(Kind::Comma) {}),
            "words" => (Kind::Words, Self::words),
            "kind" => (Kind::ActorKind, Self::entity),
            "actor" => (Kind::Actor, Self::entity),
            "stage" => (Kind::Stage, Self::entity),
            "prop" => (Kind::Prop, Self::entity),
            "verb" => (Kind::Verb, Self::verb),
            "plotpoint" => (Kind::Plotpoint, Self::plotpoint),
            "scene" => (Kind::Scene, Self::scene),
            "on" => (Kind::On, |p| p.named("a verb or a tag", Self::verb_item)),
            "options" => (Kind::Options, |p| p.named("a name", Self::script_item)),
            "initiative" => (Kind::Initiative, Self::initiative),
            "fn" => (Kind::Function, Self::function),
            "test" => (Kind::Test, Self::test),
            "role" => return self.role(),
            _ => return,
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
        self.correct(DECLARATIONS, "does not start a declaration", help)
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

    fn params(&mut self) {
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
        self.block(Self::script_item);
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
