//! Checks scripts and lowers them to typed expressions and statements.
//!
//! A method that gives `None` has reported why, or has met a gap that the parser reported. It
//! checks all of a node's parts before it gives up, so that one error hides no other.

mod arguments;
pub(crate) mod builtins;
mod calls;
mod constants;
mod emphasis;
mod expressions;
mod members;
mod names;
mod operators;
mod options;
mod placeholders;
mod places;
mod sentences;
mod spawning;
mod statements;
mod text;
mod translations;
mod types;

use dramaturg_syntax::{Node, Token};
use dramaturg_world::{Binding, Condition, Expr, Fill, Local, Op, Rules, Type, VerbId, limits};

pub(crate) use constants::advice_for_constant;
pub(crate) use types::excerpt;

use crate::{
    codes::Code,
    declare::{Names, Slot},
    index::SymbolKind,
    report::{Placed, Report},
};

/// A set of the things that exist only in some scripts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Givens(u8);

impl Givens {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ME: Self = Self(1);
    pub(crate) const EVENT: Self = Self(2);
    pub(crate) const HERE: Self = Self(4);
    pub(crate) const VIEWER: Self = Self(8);
    pub(crate) const TELLER: Self = Self(16);
    pub(crate) const PLAN: Self = Self(32);
    pub(crate) const INVENT: Self = Self(64);
    const ALL: Self = Self(127);

    fn has(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::ops::BitOr for Givens {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Each given, with where it exists.
const WHERE_GIVEN: [(Givens, &str, &str); 7] = [
    (Givens::ME, "`me`", "`me` exists in roles, notices, `choice` and initiatives; the one who acts is `subject`"),
    (Givens::EVENT, "an event", "there is an event only inside a verb; the one who decides is `me`"),
    (Givens::HERE, "`here`", "name a stage, or write someone's `.location`"),
    (Givens::VIEWER, "`viewer`", "`viewer` exists only in a verb's `text` and its `when`"),
    (Givens::TELLER, "`teller`", "`teller` exists only in a `hearsay role`"),
    (Givens::PLAN, "`plan`", "`plan` exists in an option's arguments and `inclination` lines"),
    (Givens::INVENT, "`invent`", "a lie is made up in an option's arguments, or in those of a `have`"),
];

/// The place of a script whose values must be known before the story starts.
const DECLARATION: &str = "a declaration";

/// An expression with its type.
#[derive(Clone)]
pub(crate) struct Typed {
    pub(crate) expr: Expr,
    pub(crate) ty: Type,
}

impl Typed {
    fn new(expr: Expr, ty: Type) -> Self {
        Self { expr, ty }
    }

    fn apply(op: Op, operands: Vec<Expr>, ty: Type) -> Self {
        Self::new(Expr::Apply(op, operands), ty)
    }
}

fn apply(op: Op, operand: Expr) -> Expr {
    Expr::Apply(op, vec![operand])
}

#[derive(Clone)]
pub(crate) struct LocalName {
    slot: Slot,
    local: Local,
    /// From an earlier `choose` of this option: it is seen only if nothing else has its name.
    is_earlier_choice: bool,
}

/// The verb that `plan` is known to have.
#[derive(Clone, Copy)]
pub(crate) struct Planned {
    pub(crate) verb: VerbId,
    /// How many of its sockets are filled, in an option; `None` in an `on`.
    pub(crate) filled: Option<usize>,
}

/// The checker for one script.
pub(crate) struct Script<'a> {
    pub(crate) names: &'a Names,
    pub(crate) report: &'a Report<'a>,
    /// Where the script stands, as in "there is no `me` in …".
    pub(crate) place: &'static str,
    pub(crate) givens: Givens,
    /// The givens that it has used.
    pub(crate) needs: Givens,
    pub(crate) verb: Option<VerbId>,
    /// The sockets that can be named.
    pub(crate) sockets: &'a [Slot],
    pub(crate) planned: Option<Planned>,
    pub(crate) locals: Vec<LocalName>,
    pub(crate) in_function: bool,
    pub(crate) may_prevent: bool,
    pub(crate) may_proceed: bool,
    /// Whether a `does` here could lead to its verb, rather than only test for it.
    pub(crate) deeds_count: bool,
    /// The steps of the option being checked.
    fills: Vec<Fill>,
    /// What a text in quotes is here.
    quoting: text::Quoting,
    open_expressions: usize,
    /// Levels of statements and of `{if}` around this point.
    depth: usize,
}

impl<'a> Script<'a> {
    pub(crate) fn new(names: &'a Names, report: &'a Report<'a>, place: &'static str, givens: Givens) -> Self {
        Self {
            names,
            report,
            place,
            givens,
            needs: Givens::NONE,
            verb: None,
            sockets: &[],
            planned: None,
            locals: Vec::new(),
            in_function: false,
            may_prevent: false,
            may_proceed: false,
            deeds_count: true,
            fills: Vec::new(),
            quoting: text::Quoting::Line,
            open_expressions: 0,
            depth: 0,
        }
    }

    /// For the values in a declaration.
    pub(crate) fn declaration(names: &'a Names, report: &'a Report<'a>) -> Self {
        Self::new(names, report, DECLARATION, Givens::NONE)
    }

    /// For a function's body. It may use any given, and its callers must then have it.
    pub(crate) fn function(names: &'a Names, report: &'a Report<'a>) -> Self {
        Self { in_function: true, ..Self::new(names, report, "a function", Givens::ALL) }
    }

    /// A script of the same world that belongs to `verb`, and so has its event.
    pub(crate) fn of_verb(&self, verb: VerbId, place: &'static str, givens: Givens) -> Self {
        let script = Self::new(self.names, self.report, place, givens | Givens::EVENT | Givens::HERE);
        Self { verb: Some(verb), sockets: &self.names.verbs[verb.index()].sockets, ..script }
    }

    pub(crate) fn is_classic(&self) -> bool {
        self.report.files.rules == Rules::Classic
    }

    /// Refuses `what` under the classic rules.
    pub(crate) fn standard_only(&self, at: &impl Placed, what: &str) {
        if self.is_classic() {
            let message = format!("the classic rules have no {what}");
            self.report.tell(Code::NotClassic, at, message, "leave it out, or use `rules standard`");
        }
    }

    /// Checks that the givens exist here. `user` is the word that needs them.
    fn need(&mut self, needed: Givens, user: &Token) -> Option<()> {
        self.needs = self.needs | needed;
        let Some((_, what, help)) = WHERE_GIVEN.iter().find(|(one, ..)| needed.has(*one) && !self.givens.has(*one))
        else {
            return Some(());
        };
        let (word, place) = (user.text(), self.place);
        let message = if what.trim_matches('`') == word {
            format!("there is no `{word}` in {place}")
        } else {
            format!("`{word}` needs {what}, and there is none in {place}")
        };
        self.report.refuse(Code::NotAvailable, user, message, help)
    }

    /// Brings a local name into scope. Without a type, its uses are passed over in silence.
    pub(crate) fn bind(&mut self, token: &Token, ty: Option<Type>) -> Binding {
        let (name, local) = (token.name().into_owned(), self.names.fresh_local());
        self.names.note_type(token, SymbolKind::Local, ty.as_ref(), self.report);
        if self.locals.len() == limits::LOCALS {
            self.too_many_locals(token);
        }
        let binding = Binding { local, name: name.clone(), ty: ty.clone().unwrap_or(Type::Number) };
        // Past the limit the newest takes the place of the last, so that looking one up stays cheap.
        self.locals.truncate(2 * limits::LOCALS + dramaturg_syntax::MAX_NESTING);
        self.locals.push(LocalName { slot: Slot { name, token: token.clone(), ty }, local, is_earlier_choice: false });
        binding
    }

    fn too_many_locals(&self, at: &impl Placed) {
        let message = format!("more than {} local names are in use here", limits::LOCALS);
        self.report.tell(Code::TooLarge, at, message, "move part of this script into a function");
    }

    /// Runs `inside`, then forgets the names that it bound.
    fn scoped<T>(&mut self, inside: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.locals.len();
        let result = inside(self);
        self.locals.truncate(outer);
        result
    }

    /// The condition in a node's clause, if it has that clause.
    pub(crate) fn test(&mut self, node: &Node, word: &str) -> Option<Expr> {
        self.check(&node.clause(word)?, &Type::Bool)
    }

    pub(crate) fn when(&mut self, node: &Node) -> Option<Condition> {
        self.condition(&node.clause("when")?)
    }

    pub(crate) fn condition(&mut self, node: &Node) -> Option<Condition> {
        Some(Condition { test: self.check(node, &Type::Bool)?, spot: self.report.spot(node) })
    }

    /// Reports an item that is sound in itself, but stands in the wrong block.
    pub(crate) fn misplaced(&self, item: &Node, place: &str) {
        use dramaturg_syntax::Kind;
        let Some(word) = item.head() else { return };
        let help = match item.kind() {
            Kind::Option => "an option stands in a `role` or an `initiative`, outside any `if`: give it a `when`",
            Kind::Inclination => "it goes between an option's braces, `option … { inclination … }`, or in an `on`",
            Kind::TextLine => "only a verb has text: put it there, or plan a verb that has it with an `option`",
            Kind::Without => "`without` stands in an `extend`",
            Kind::Reply => "a reply stands in a `scene`, or in another reply",
            Kind::Override => "only an actor or a kind can override a verb",
            kind if kind.is_statement() => "a statement stands in a role, or in a verb's `do { … }`",
            _ => "it belongs directly inside a `verb`, or an `on` for one",
        };
        self.report.tell(Code::Misplaced, &word, format!("`{}` cannot stand in {place}", word.text()), help);
    }
}
