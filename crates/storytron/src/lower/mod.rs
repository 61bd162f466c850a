//! Sappho scripts to Dramaturg expressions and statements.
//!
//! Poison becomes `none`. Every random draw that the original makes is made, in the same order.

mod conditions;
mod extras;
mod functions;
mod listing;
mod loops;
mod roles;
mod sockets;
mod statements;
mod text;
mod values;

use std::collections::BTreeMap;

use indexmap::IndexMap;

pub(crate) use extras::Extra;
pub(crate) use functions::Function;
use listing::Listing;

use crate::limits;
use crate::names::Names;
use crate::refusal::{Fault, Result};
use crate::sappho::{Kind, Needs, Op, Rule, Token, Type, needs_of_operators};
use crate::source::{Expr, Form, size_of_text};
use crate::stw::Storyworld;

/// Which sort of script is running.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    #[default]
    Role,
    Consequence,
    Abort,
    Text,
    Suffix,
}

/// Where a script stands. A function that is written once for many callers knows less of it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Situation {
    place: Place,
    /// The verb of the event.
    verb: Option<usize>,
    /// The verb of the option.
    planned: Option<usize>,
    /// The socket that the script belongs to.
    socket: Option<usize>,
    fate_may_react: bool,
    in_function: bool,
}

/// The member that a loop is looking at.
#[derive(Clone)]
struct Candidate {
    local: Expr,
    /// For an event, the verbs to which the loop's own test confines it.
    verbs: Option<Vec<usize>>,
}

#[derive(Clone, Default)]
pub(crate) struct Scope {
    situation: Situation,
    candidates: Vec<Candidate>,
    parameters: Vec<Expr>,
}

impl Scope {
    pub(crate) fn of_verb(verb: usize, place: Place) -> Self {
        Self { situation: Situation { place, verb: Some(verb), ..Situation::default() }, ..Self::default() }
    }

    fn at(&self, situation: Situation) -> Self {
        Self { situation, ..self.clone() }
    }

    /// The innermost candidate of this kind.
    fn candidate(&self, kind: Kind, token: &Token) -> Result<&Candidate> {
        self.candidates.iter().rfind(|candidate| candidate.local.ty == Type::Word(kind)).ok_or_else(|| {
            Fault::new(token.at, format!("this needs a `Candidate{kind:?}`, but is outside any loop over them"))
        })
    }

    /// Outside roles and text the original reads whoever reacted last, who is nearly always the subject.
    fn reactor(&self) -> Expr {
        let name = match self.situation.place {
            Place::Role => "me",
            Place::Text | Place::Suffix => "viewer",
            Place::Consequence | Place::Abort => "subject",
        };
        Expr::name(name, Type::ACTOR)
    }
}

pub(crate) struct Lowering<'a> {
    pub world: &'a Storyworld,
    pub names: Names,
    /// The declarations that the scripts turned out to need, with their names.
    pub extras: BTreeMap<Extra, String>,
    pub functions: Vec<Function>,
    instances: IndexMap<functions::Instance, usize>,
    needs: Vec<Needs>,
    listing: Listing,
    tokens: usize,
    depth: usize,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(world: &'a Storyworld) -> Result<Self> {
        let needs = needs_of_operators(&world.operators)?;
        Ok(Self {
            world,
            names: Names::new(world),
            extras: BTreeMap::new(),
            functions: Vec::new(),
            instances: IndexMap::new(),
            listing: Listing::new(world, &needs)?,
            needs,
            tokens: 0,
            depth: 0,
        })
    }

    fn value(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        self.lower(token, scope, false)
    }

    /// A condition in a place where `none` counts as false.
    pub(crate) fn test(&mut self, token: &Token, scope: &Scope) -> Result<Expr> {
        self.lower(token, scope, true)
    }

    fn arguments(&mut self, token: &Token, scope: &Scope) -> Result<Vec<Expr>> {
        token.args.iter().map(|arg| self.value(arg, scope)).collect()
    }

    /// The arguments of an operator whose signature gives it this many.
    fn exactly<const N: usize>(&mut self, token: &Token, scope: &Scope) -> Result<[Expr; N]> {
        self.arguments(token, scope)?.try_into().map_err(|_| untranslatable(token))
    }

    fn lower(&mut self, token: &Token, scope: &Scope, as_test: bool) -> Result<Expr> {
        let before = self.tokens;
        limits::NESTING.check(self.depth + 1, token.at)?;
        self.depth += 1;
        let lowered = self.dispatch(token, scope, as_test);
        self.depth -= 1;
        let mut expr = lowered?.noted(token.notes.iter().cloned());
        // Some operators write an argument twice, so what is made counts, where that is more than what was read.
        expr.size += self.count(token)?;
        self.tokens = self.tokens.max(before + expr.size);
        Ok(if token.ty == Type::Text { Expr::template([expr]) } else { expr })
    }

    /// Counts a token against the limit, and gives what its notes add.
    fn count(&mut self, token: &Token) -> Result<usize> {
        let notes = token.notes.iter().map(|note| 1 + size_of_text(note)).sum();
        self.tokens += 1 + notes;
        limits::EXPANSION.check(self.tokens, token.at)?;
        Ok(notes)
    }

    fn dispatch(&mut self, token: &Token, scope: &Scope, as_test: bool) -> Result<Expr> {
        match (&token.op, token.ty) {
            (Op::Fixed(_, Rule::And | Rule::Or | Rule::Logic) | Op::Same, _) => self.condition(token, scope, as_test),
            (Op::Fixed(_, Rule::History), _) => self.search(token, scope),
            (Op::Fixed(_, Rule::Text) | Op::WordName | Op::GradedText, _) => self.text(token, scope),
            (Op::Fixed(_, Rule::Arithmetic), _) => self.arithmetic(token, scope),
            (Op::Fixed(_, Rule::State), _) => self.state(token, scope),
            (Op::Fixed(_, rule), _) => self.by_rule(*rule, token, scope),
            (Op::Number(value), ty) => Ok(Expr::number(*value, ty)),
            (Op::Text(text), _) => Ok(Expr::prose(text)),
            (Op::Word(index), Type::Word(kind)) => Ok(self.word(kind, *index)),
            (Op::Blank, ty) => Ok(self.missing(ty)),
            (Op::Parameter(index), _) => Ok(scope.parameters[*index].clone()),
            (Op::Custom(index), _) => self.custom_call(*index, token, scope, as_test),
            (Op::Socket(sentence, index), Type::Word(kind)) => self.socket(*sentence, *index, kind, token, scope),
            (Op::Candidate, Type::Word(kind)) => Ok(scope.candidate(kind, token)?.local.clone()),
            (Op::PickBest, Type::Word(kind)) => self.pick_best(kind, token, scope),
            (Op::All, Type::Group(kind)) => self.all(kind, token, scope),
            (Op::Tally(kind) | Op::Sum(kind) | Op::Average(kind), _) => self.total(*kind, token, scope),
            (Op::Group, Type::Group(kind)) => Ok(Expr::list(kind, self.arguments(token, scope)?)),
            (Op::Join, _) => {
                let joined = self.arguments(token, scope)?.into_iter().reduce(|all, more| all.arithmetic("+", more));
                joined.ok_or_else(|| untranslatable(token))
            }
            (Op::Box(reach), ty) => Ok(self.story_box(reach, ty)),
            (Op::Trait(how, kind, index), _) => {
                let args = self.arguments(token, scope)?;
                Ok(self.quality(*how, *kind, *index, args))
            }
            (Op::TextTrait(owner, index), ty) => {
                let args = self.arguments(token, scope)?;
                Ok(Expr::read(self.names.text_trait(*owner, *index), ty, args))
            }
            _ => Err(untranslatable(token)),
        }
    }

    pub(crate) fn word(&mut self, kind: Kind, index: usize) -> Expr {
        if (kind, index) == (Kind::Prop, 0) {
            self.need(Extra::Nothing);
        }
        Expr::new(Form::Word(self.names.word(kind, index).to_owned(), index), Type::Word(kind), vec![])
    }

    fn needs(&self, token: &Token) -> Needs {
        Needs::of(token, &self.needs)
    }
}

/// For an operator in a place that its checked signature rules out.
fn untranslatable(token: &Token) -> Fault {
    Fault::new(token.at, "this operator cannot stand here")
}
