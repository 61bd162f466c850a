//! Expressions, with what the translation knows about each.

use super::add_notes;
use crate::sappho::{Kind, Type};

/// A socket whose name is still to be chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Slot {
    /// `None` where the sentence may have any verb.
    pub verb: Option<usize>,
    pub index: usize,
    pub kind: Kind,
}

/// `WORD NAME in COLLECTION [where TEST] [by SCORE]`, whose arguments are those that it has of the three.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Query {
    pub word: &'static str,
    pub name: String,
    pub tested: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Form {
    Name(String),
    /// A parameter, or the member that a query is looking at.
    Local(String),
    /// A word of the world, with its index.
    Word(String, usize),
    /// The bits of an `f32`.
    Number(u32),
    /// A socket of the event, or of the sentence that is its argument.
    Socket(Slot),
    /// `a.name`, or with more arguments `a.name(b, …)`.
    Member(String),
    Call(String),
    /// A verb or procedure with its arguments, which is not a value.
    Act(String),
    Prefix(&'static str),
    /// `and` and `or` may have more than two operands.
    Infix(&'static str),
    If,
    List,
    Query(Query),
    /// Text in quotation marks. Its arguments are the forms below, and placeholders.
    Template,
    Prose(String),
    /// `{if a}b{else}c{end}`, where b and c are templates.
    Branch,
    /// `{sneer/sneers}`.
    Agreement(String, String),
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub form: Form,
    pub args: Vec<Expr>,
    pub ty: Type,
    pub notes: Vec<String>,
    /// About how much source it makes, counted in tokens.
    pub size: usize,
    /// Whether it may draw a random number.
    pub draws: bool,
    /// Whether it may be `none`.
    pub fallible: bool,
    /// Whether that `none` may stand for Storytron's index −1, which compares as unequal where poison spreads.
    pub blank: bool,
}

/// How many tokens a text or a note counts as.
pub(crate) fn size_of_text(text: &str) -> usize {
    text.len() / 32
}

impl Expr {
    pub(crate) fn new(form: Form, ty: Type, args: Vec<Self>) -> Self {
        let (draws, fallible) = (args.iter().any(|arg| arg.draws), args.iter().any(|arg| arg.fallible));
        let text = if let Form::Prose(prose) = &form { size_of_text(prose) } else { 0 };
        let size = 1 + text + args.iter().map(|arg| arg.size).sum::<usize>();
        Self { form, args, ty, notes: Vec::new(), size, draws, fallible, blank: false }
    }

    pub(crate) fn name(name: &str, ty: Type) -> Self {
        Self::new(Form::Name(name.to_owned()), ty, vec![])
    }

    pub(crate) fn local(name: &str, ty: Type) -> Self {
        Self::new(Form::Local(name.to_owned()), ty, vec![])
    }

    /// A bnumber is kept inside the language's range.
    pub(crate) fn number(value: f32, ty: Type) -> Self {
        let value = if ty == Type::BNumber { value.clamp(-0.9999, 0.9999) } else { value };
        // Adding 0 turns -0 into 0.
        Self::new(Form::Number((value + 0.0).to_bits()), ty, vec![])
    }

    pub(crate) fn call(name: &str, ty: Type, args: Vec<Self>) -> Self {
        Self::new(Form::Call(name.to_owned()), ty, args)
    }

    pub(crate) fn act(name: &str, args: Vec<Self>) -> Self {
        Self::new(Form::Act(name.to_owned()), Type::Procedure, args)
    }

    pub(crate) fn member(self, name: &str, ty: Type) -> Self {
        Self::read(name, ty, vec![self])
    }

    /// `a.name`, or `a.name(b)`.
    pub(crate) fn read(name: &str, ty: Type, args: Vec<Self>) -> Self {
        Self::new(Form::Member(name.to_owned()), ty, args)
    }

    pub(crate) fn list(kind: Kind, members: Vec<Self>) -> Self {
        Self::new(Form::List, Type::Group(kind), members)
    }

    pub(crate) fn arithmetic(self, operator: &'static str, other: Self) -> Self {
        let by_zero = operator == "/" && other.literal().is_none_or(|divisor| divisor == 0.0);
        Self::new(Form::Infix(operator), self.ty, vec![self, other]).failing(by_zero)
    }

    pub(crate) fn conditional(test: Self, then: Self, otherwise: Self) -> Self {
        let fallible = then.fallible || otherwise.fallible;
        Self { fallible, ..Self::new(Form::If, then.ty, vec![test, then, otherwise]) }
    }

    /// `self otherwise fallback`, if `self` can be `none` at all.
    pub(crate) fn or_else(mut self, fallback: Self) -> Self {
        if !self.fallible {
            return self;
        }
        let notes = std::mem::take(&mut self.notes);
        Self { fallible: false, notes, ..Self::new(Form::Infix("otherwise"), self.ty, vec![self, fallback]) }
    }

    /// A query, which absorbs the `none`s of its test and score. A test that always holds is left out.
    pub(crate) fn query(word: &'static str, member: &Self, within: Self, test: Self, score: Option<Self>) -> Self {
        let ty = match word {
            "any" => Type::Boolean,
            "count" => Type::Number,
            "sum" => Type::BNumber,
            "each" => within.ty,
            _ => member.ty,
        };
        let fallible = within.fallible || matches!(word, "best" | "first" | "last" | "choose");
        let tested = test.truth() != Some(true);
        let notes = if tested { vec![] } else { test.notes.clone() };
        let name = if let Form::Local(name) = &member.form { name.clone() } else { String::new() };
        let args = [Some(within), tested.then_some(test), score.map(Self::typed)].into_iter().flatten().collect();
        Self { fallible, notes, ..Self::new(Form::Query(Query { word, name, tested }), ty, args) }
    }

    pub(crate) fn failing(self, may: bool) -> Self {
        Self { fallible: self.fallible || may, ..self }
    }

    pub(crate) fn maybe_blank(self) -> Self {
        Self { fallible: true, blank: true, ..self }
    }

    pub(crate) fn noted(mut self, notes: impl IntoIterator<Item = String>) -> Self {
        add_notes(&mut self.notes, notes);
        self
    }

    /// Every note in it, for when it is simplified away.
    pub(crate) fn into_notes(self) -> Vec<String> {
        self.notes.into_iter().chain(self.args.into_iter().flat_map(Self::into_notes)).collect()
    }

    pub(crate) fn literal(&self) -> Option<f32> {
        if let Form::Number(bits) = self.form { Some(f32::from_bits(bits)) } else { None }
    }

    pub(crate) fn word(&self) -> Option<usize> {
        if let Form::Word(_, index) = self.form { Some(index) } else { None }
    }

    pub(crate) fn is_name(&self, wanted: &str) -> bool {
        matches!(&self.form, Form::Name(name) if name == wanted)
    }

    /// Whether the two differ in their notes at most.
    pub(crate) fn same(&self, other: &Self) -> bool {
        let same_args =
            || self.args.len() == other.args.len() && self.args.iter().zip(&other.args).all(|(a, b)| a.same(b));
        self.form == other.form && self.ty == other.ty && same_args()
    }

    pub(crate) fn mentions(&self, leaf: &Self) -> bool {
        self.form == leaf.form || self.args.iter().any(|arg| arg.mentions(leaf))
    }

    /// Whether it is sure to be `none` when `leaf` is.
    pub(crate) fn fails_with(&self, leaf: &Self) -> bool {
        let always_read = match &self.form {
            Form::Infix("otherwise") | Form::Prefix("exists ") | Form::If | Form::Template => 0,
            Form::Infix("and" | "or") | Form::Query(_) => 1,
            _ => self.args.len(),
        };
        self.form == leaf.form || self.args[..always_read].iter().any(|arg| arg.fails_with(leaf))
    }

    /// The operands from which it takes its type, if it takes it from any.
    fn type_sources(&self) -> Option<std::ops::Range<usize>> {
        match &self.form {
            Form::Prefix("-") | Form::Infix("+" | "-" | "*" | "/" | "otherwise") => Some(0..self.args.len()),
            Form::Call(name) if matches!(name.as_str(), "abs" | "min" | "max") => Some(0..self.args.len()),
            Form::Call(name) if name == "blend" => Some(0..2),
            Form::If => Some(1..3),
            _ => None,
        }
    }

    /// Whether it is a bnumber that the language would take for a number in a place that wants neither.
    pub(crate) fn is_untyped(&self) -> bool {
        let from_literals = |sources: std::ops::Range<usize>| self.args[sources].iter().all(Self::is_untyped);
        self.ty == Type::BNumber && (self.literal().is_some() || self.type_sources().is_some_and(from_literals))
    }

    /// The same, made a bnumber in any place.
    pub(crate) fn typed(mut self) -> Self {
        if !self.is_untyped() {
            return self;
        }
        let Some(sources) = self.type_sources() else { return Self::call("bnumber", Type::BNumber, vec![self]) };
        let first = self.args.remove(sources.start);
        self.args.insert(sources.start, first.typed());
        self
    }

    pub(crate) fn visit_mut(&mut self, visit: &mut impl FnMut(&mut Self)) {
        visit(self);
        self.args.iter_mut().for_each(|arg| arg.visit_mut(visit));
    }
}
