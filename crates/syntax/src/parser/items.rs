//! What stands inside the block of a declaration.
//!
//! Verbs and scripts share one grammar, so that the compiler can say where a misplaced item belongs.

use super::Parser;
use crate::vocabulary::{ROLE_MARKS, Statement, TestItem, VerbItem, VerbSetting};
use crate::{Fault, Kind, SyntaxError, words};

impl Parser<'_> {
    /// An item of a world, an actor, a stage, a prop or a trait.
    pub(super) fn setting(&mut self) {
        if self.spelling(0) == "override" && self.token(2).kind == Kind::OpenBrace {
            self.introduced(Kind::Override, |p| p.named("a verb", Self::verb_item));
        } else if self.at(Kind::Word) {
            self.node(Kind::Setting, Self::values);
        }
    }

    /// A word, then values that may have commas between them.
    fn values(&mut self) {
        let word = self.spelling(0);
        self.bump();
        if matches!(self.peek(0), Kind::Colon | Kind::Assign) {
            let message = format!("`{}` is not needed after `{word}`", self.spelling(0));
            let error = SyntaxError::new(Fault::Unexpected, self.here(), message).replace("");
            self.error(error.help(format!("write the value straight after the word: `{word} …`")));
            self.bump();
        }
        self.in_list = word == "at";
        // `male false` and `tags by` are values; `picture "…" when Angry` has a clause.
        while self.at_value() && !(word == "picture" && self.spelling(0) == "when") {
            if matches!(word, "notify" | "importance") {
                self.expr()
            } else {
                self.constant()
            }
            self.eat(Kind::Comma);
        }
        self.in_list = false;
        if matches!(word, "perceives" | "confidence") && self.at(Kind::OpenBrace) {
            self.block(Self::setting);
        }
        self.clause("when");
    }

    pub(super) fn verb_item(&mut self) {
        self.body_item(false);
    }

    pub(super) fn script_item(&mut self) {
        self.body_item(true);
    }

    fn body_item(&mut self, in_script: bool) {
        if self.at_role() {
            return self.role();
        }
        if !self.at(Kind::Word) {
            return;
        }
        let mut word = self.spelling(0);
        if word == "first" && self.spelling(1) == "include" {
            return self.introduced(Kind::Include, |p| {
                p.bump_keyword();
                p.name("a shared role's name");
            });
        }
        let known = VerbSetting::WORDS.contains(&word) || VerbItem::WORDS.contains(&word);
        let called = self.peek(1) == Kind::OpenParen && self.touches(1);
        // A world may have a procedure called `skip` or `spawn`.
        if !Statement::WORDS.contains(&word) || (matches!(word, "skip" | "spawn") && self.peek(1) == Kind::OpenParen) {
            if called && (in_script || !known) {
                return self.node(Kind::Run, |p| {
                    p.bump();
                    p.args();
                });
            }
            if !known {
                word = self.unknown_item(in_script);
            }
        }
        if let Some(item) = VerbItem::of(word) {
            self.known_item(item);
        } else if let Some(statement) = Statement::of(word) {
            self.statement(statement);
        } else if VerbSetting::of(word).is_some() {
            self.node(Kind::Setting, Self::values);
        }
    }

    fn known_item(&mut self, item: VerbItem) {
        let (kind, rest): (Kind, fn(&mut Self)) = match item {
            VerbItem::Text | VerbItem::Say => (Kind::TextLine, Self::line),
            VerbItem::Choice => (Kind::Choice, Self::quoted),
            VerbItem::Report => (Kind::Report, Self::quoted),
            VerbItem::Abort => (Kind::Abort, |p| _ = p.expect_clause("when")),
            VerbItem::Worth => (Kind::Worth, Self::weighed),
            VerbItem::Inclination => (Kind::Inclination, Self::weighed),
            VerbItem::Before => (Kind::Before, Self::notice),
            VerbItem::During => (Kind::During, Self::notice),
            VerbItem::After => (Kind::After, Self::notice),
            VerbItem::Do => (Kind::Do, |p| p.block(Self::script_item)),
            VerbItem::Extend => (Kind::Extend, |p| p.named("a role's name", Self::script_item)),
            VerbItem::Include => (Kind::Include, |p| _ = p.name("the name of what to include")),
            VerbItem::Without => (Kind::Without, |p| while p.name("a verb") && p.eat(Kind::Comma) {}),
            VerbItem::Option => (Kind::Option, Self::option),
            VerbItem::Reply => (Kind::Reply, |p| {
                p.quoted();
                p.clause("when");
                p.optional_block();
            }),
            VerbItem::Role => return self.role(),
        };
        self.introduced(kind, rest);
    }

    /// Reports the word here, and gives the keyword that was meant.
    fn unknown_item(&mut self, in_script: bool) -> &'static str {
        let word = self.spelling(0);
        if matches!(self.peek(1), Kind::Assign | Kind::Dot) {
            let error = SyntaxError::new(Fault::Unexpected, self.here(), "a change starts with `set`");
            self.error(error.replace(format!("set {word}")).help("write `set … = …` or `adjust … by …`"));
            ""
        } else if matches!(word, "while" | "repeat" | "loop") {
            self.correct(&[], "is not a statement", "the only loop is `for x in LIST { … }`")
        } else if word == "return" {
            self.correct(&[], "is not a statement", "a function that gives a value is written `fn NAME(…) = VALUE`")
        } else if in_script {
            let known = [Statement::WORDS, &["option", "include", "without"]].concat();
            let help = "statements start with words such as `set`, `adjust`, `feel`, `if` and `option`";
            self.correct(&known, "does not start a statement", help)
        } else {
            let help = "a verb holds items such as `text`, `do`, `role` and `audience`";
            self.correct(&[VerbItem::WORDS, VerbSetting::WORDS].concat(), "is not an item that can stand here", help)
        }
    }

    fn line(&mut self) {
        self.expr();
        let has_condition = self.clause("when");
        if self.spelling(0) == "tags" {
            self.node(Kind::Tags, |p| {
                p.bump_keyword();
                while p.name("a tag") && p.eat(Kind::Comma) {}
            });
            _ = has_condition || self.clause("when");
        }
    }

    fn weighed(&mut self) {
        self.expr();
        self.clause("when");
        self.clause("because");
    }

    fn notice(&mut self) {
        self.clause("when");
        self.block(Self::script_item);
    }

    fn optional_block(&mut self) {
        if self.token(0).kind == Kind::OpenBrace {
            self.block(Self::verb_item);
        }
    }

    pub(super) fn at_role(&self) -> bool {
        let marks = (0..ROLE_MARKS.len()).take_while(|at| ROLE_MARKS.contains(&self.spelling(*at)));
        let marks = marks.count();
        self.spelling(marks) == "role" && self.peek(marks + 1) != Kind::OpenParen
    }

    pub(super) fn role(&mut self) {
        self.node(Kind::Role, |p| {
            while ROLE_MARKS.contains(&p.spelling(0)) {
                p.bump_keyword();
            }
            p.bump_keyword();
            if p.spelling(0) == "when" && p.spelling(1) != "when" && p.peek(1) != Kind::OpenBrace {
                p.expected("a name for the role");
            } else {
                p.name("a name for the role");
            }
            p.was(true);
            p.notice();
        });
    }

    fn option(&mut self) {
        let argument = match self.peek(1) {
            Kind::Word => !words::joins_lines(self.spelling(1)),
            kind => kind == Kind::OpenParen && !self.touches(1),
        };
        if argument && self.eat_word("perform") {
            self.expr();
        } else if self.peek(1) == Kind::OpenParen || !self.eat_word("nothing") {
            self.verb_and_args();
        }
        self.clause("when");
        self.optional_block();
    }

    pub(super) fn verb_and_args(&mut self) {
        if self.name("a verb") && self.at(Kind::OpenParen) {
            self.args();
        }
    }

    pub(super) fn test_item(&mut self) {
        let Some(item) = TestItem::of(self.spelling(0)) else {
            return if self.spelling(0) == "do" { self.verb_item() } else { self.setting() };
        };
        match item {
            TestItem::Choose => {
                self.introduced(Kind::Pick, |p| if p.at(Kind::OpenQuote) { p.text() } else { p.verb_and_args() })
            }
            TestItem::Play => self.introduced(Kind::Play, |p| {
                if p.eat_word("to") {
                    _ = p.expect_word("the") && p.expect_word("end");
                } else if !p.clause("until") {
                    p.expr();
                }
            }),
            TestItem::Expect | TestItem::Always | TestItem::Never | TestItem::Sometimes => {
                self.introduced(Kind::Claim, Self::expr)
            }
            TestItem::Odds => self.introduced(Kind::Claim, |p| {
                p.expr();
                if p.expect_word("between") {
                    p.constant();
                    p.expect_word("and");
                    p.constant();
                }
            }),
        }
    }
}
