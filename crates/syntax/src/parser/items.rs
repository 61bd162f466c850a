//! What stands inside the block of a declaration.
//!
//! Verbs and scripts share one grammar, so that the compiler can say where a misplaced item belongs.

use super::Parser;
use crate::{Fault, Kind, SyntaxError, words};

/// A verb's items that are only a word and its values.
const HEADER: &[&str] = &[
    "name",
    "about",
    "expression",
    "tags",
    "prepare",
    "takes",
    "expires",
    "cooldown",
    "occupies",
    "importance",
    "hijackable",
    "present",
    "absent",
    "alone",
    "witnessed",
    "audience",
    "notify",
    "was",
];
const VERB_ITEMS: &[&str] = &[
    "text",
    "choice",
    "report",
    "abort",
    "worth",
    "inclination",
    "before",
    "during",
    "after",
    "do",
    "role",
    "extend",
    "include",
    "without",
    "option",
    "reply",
];
const STATEMENTS: &[&str] = &[
    "let", "set", "adjust", "feel", "if", "for", "move", "reveal", "alarm", "prevent", "proceed", "end", "promise",
    "release", "have", "cancel",
];
const ROLE_MARKS: &[&str] = &["first", "fate", "any", "urgent", "hearsay"];

/// The words that can start an item in the block of a node of this kind, or in a file. It is empty
/// for the blocks whose items depend on what the world declares.
pub fn item_words(holder: Kind) -> Vec<&'static str> {
    match holder {
        Kind::File => super::declarations::DECLARATIONS.to_vec(),
        Kind::Verb | Kind::Plotpoint | Kind::Scene | Kind::Reply | Kind::On => {
            let fits = |word: &&str| match *word {
                "option" | "without" => false,
                "reply" => matches!(holder, Kind::Scene | Kind::Reply),
                "inclination" => matches!(holder, Kind::On | Kind::Reply),
                "extend" | "first" => holder == Kind::On,
                _ => true,
            };
            [VERB_ITEMS, HEADER, ROLE_MARKS].concat().into_iter().filter(fits).collect()
        }
        Kind::Role => [&["option", "include"], STATEMENTS].concat(),
        Kind::Extend => [&["option", "include", "without"], STATEMENTS].concat(),
        Kind::Initiative => vec!["option", "include", "let"],
        Kind::Options => vec!["option", "include"],
        Kind::Option => vec!["inclination"],
        Kind::Override => vec!["text", "choice", "takes", "do"],
        Kind::Ending => vec!["text"],
        Kind::Do | Kind::Before | Kind::During | Kind::After | Kind::If | Kind::For | Kind::Function => {
            STATEMENTS.to_vec()
        }
        _ => Vec::new(),
    }
}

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
        let known = HEADER.contains(&word) || VERB_ITEMS.contains(&word);
        if !STATEMENTS.contains(&word) {
            let called = self.peek(1) == Kind::OpenParen && self.touches(1);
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
        let (kind, rest): (Kind, fn(&mut Self)) = match word {
            "text" => (Kind::TextLine, |p| {
                p.expr();
                p.clause("when");
            }),
            "choice" => (Kind::Choice, Self::quoted),
            "report" => (Kind::Report, Self::quoted),
            "abort" => (Kind::Abort, |p| _ = p.expect_clause("when")),
            "worth" => (Kind::Worth, Self::weighed),
            "inclination" => (Kind::Inclination, Self::weighed),
            "before" => (Kind::Before, Self::notice),
            "during" => (Kind::During, Self::notice),
            "after" => (Kind::After, Self::notice),
            "do" => (Kind::Do, |p| p.block(Self::script_item)),
            "extend" => (Kind::Extend, |p| p.named("a role's name", Self::script_item)),
            "include" => (Kind::Include, |p| _ = p.name("the name of what to include")),
            "without" => (Kind::Without, |p| while p.name("a verb") && p.eat(Kind::Comma) {}),
            "option" => (Kind::Option, Self::option),
            "reply" => (Kind::Reply, |p| {
                p.quoted();
                p.clause("when");
                p.optional_block();
            }),
            "role" => return self.role(),
            _ if HEADER.contains(&word) => return self.node(Kind::Setting, Self::values),
            _ => return self.statement(word),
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
        } else if word == "return" {
            self.correct(&[], "is not a statement", "a function that gives a value is written `fn NAME(…) = VALUE`")
        } else if in_script {
            let known = [STATEMENTS, &["option", "include", "without"]].concat();
            let help = "statements start with words such as `set`, `adjust`, `feel`, `if` and `option`";
            self.correct(&known, "does not start a statement", help)
        } else {
            let help = "a verb holds items such as `text`, `do`, `role` and `audience`";
            self.correct(&[VERB_ITEMS, HEADER].concat(), "is not an item that can stand here", help)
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
        match self.spelling(0) {
            "choose" => {
                self.introduced(Kind::Pick, |p| if p.at(Kind::OpenQuote) { p.text() } else { p.verb_and_args() })
            }
            "play" => self.introduced(Kind::Play, |p| {
                if p.eat_word("to") {
                    _ = p.expect_word("the") && p.expect_word("end");
                } else if !p.clause("until") {
                    p.expr();
                }
            }),
            "expect" | "always" | "never" | "sometimes" => self.introduced(Kind::Claim, Self::expr),
            "odds" => self.introduced(Kind::Claim, |p| {
                p.expr();
                if p.expect_word("between") {
                    p.constant();
                    p.expect_word("and");
                    p.constant();
                }
            }),
            "do" => self.verb_item(),
            _ => self.setting(),
        }
    }
}
