//! The story state that an expression reads, spelled as an author would.

mod blame;

use std::collections::BTreeSet;
use std::fmt;

use dramaturg_engine::tooling::{NONE, OptionRef, Probe, Raw, readable};
use dramaturg_world::{
    Effect, Expr, FunctionId, Given, Local, Op, Place, Randomness, Statement, Storyworld, TraitSort, Type,
};
use serde::{Deserialize, Serialize};

use crate::paths::spelled;
use crate::prose::{decimal, shortened};

/// Parts of expressions that one search looks at. Calls can double them at each level.
const EFFORT: u32 = 2000;
/// Levels of calls and operators that it follows.
const DEPTH: u32 = 100;
const MOST_INPUTS: usize = 40;
const LONGEST_VALUE: usize = 80;

/// One value that was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Input {
    /// Such as `Tom.Fearful_Angry`, `Tom.Fondness(Mara)` or `score`.
    pub path: String,
    /// The value in words.
    pub shown: String,
    /// The value, if it is a number or bnumber that can be supposed otherwise.
    pub value: Option<f64>,
    /// Whether it is a bnumber.
    pub bounded: bool,
}

impl fmt::Display for Input {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "{} = {}", self.path, self.shown)
    }
}

/// Where an expression stands.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope<'a> {
    /// The option whose names it can see.
    pub(crate) option: Option<OptionRef>,
    /// The statements whose `let`s it can see.
    pub(crate) lets: &'a [Statement],
}

/// What these expressions read, through `let`s and calls. What depends on the member of a query, or
/// on a random draw, has no one value and is left out.
pub(crate) fn inputs_of<'a>(
    probe: &mut Probe,
    exprs: impl IntoIterator<Item = &'a Expr>,
    scope: Scope<'a>,
) -> Vec<Input> {
    let mut finder = InputFinder::new(probe, scope);
    for expr in exprs {
        finder.walk(expr, &Names::default(), 0);
    }
    finder.found
}

/// If an expression is `none`, the part of it that first was.
pub(crate) fn source_of_none(probe: &mut Probe, expr: &Expr, scope: Scope) -> Option<String> {
    InputFinder::new(probe, scope).blame(expr, &Names::default(), 0)
}

/// Whether an expression draws no random number, and so can be evaluated again.
pub(crate) fn is_steady(world: &Storyworld, expr: &Expr) -> bool {
    !Randomness::of(world).may_draw(expr)
}

/// What the names that were bound on the way down stand for, in terms of the outermost scope.
/// A name without a meaning has no one value.
#[derive(Clone, Default)]
struct Names(Vec<(Local, Option<Expr>)>);

struct InputFinder<'p, 'w, 'a> {
    world: &'a Storyworld,
    probe: &'p mut Probe<'w>,
    scope: Scope<'a>,
    effort: u32,
    randomness: Randomness,
    followed: BTreeSet<Local>,
    found: Vec<Input>,
}

impl<'p, 'w: 'a, 'a> InputFinder<'p, 'w, 'a> {
    fn new(probe: &'p mut Probe<'w>, scope: Scope<'a>) -> Self {
        let (world, (followed, found)) = (probe.world(), Default::default());
        Self { world, probe, scope, effort: EFFORT, randomness: Randomness::of(world), followed, found }
    }

    fn walk(&mut self, expr: &'a Expr, names: &Names, depth: u32) {
        if self.effort == 0 || depth > DEPTH || self.found.len() >= MOST_INPUTS {
            return;
        }
        self.effort -= 1;
        let with = |local, meaning| Names(names.0.iter().cloned().chain([(local, meaning)]).collect());
        match expr {
            Expr::Local(local) if names.0.iter().all(|(bound, _)| bound != local) => return self.follow(*local, depth),
            Expr::Let(local, parts) => {
                self.walk(&parts[0], names, depth + 1);
                let meaning = self.closed(&parts[0], names);
                return self.walk(&parts[1], &with(*local, meaning), depth + 1);
            }
            Expr::Query(query) => {
                self.walk(&query.from, names, depth + 1);
                let names = with(query.local, None);
                return query.filter.iter().chain(&query.score).for_each(|part| self.walk(part, &names, depth + 1));
            }
            _ => expr.for_each_child(&mut |child| self.walk(child, names, depth + 1)),
        }
        match expr {
            Expr::Call(id, arguments) => {
                let inner = self.parameters(*id, arguments, names);
                self.walk(&self.world.functions[id.index()].body, &inner, depth + 1);
                self.look_up(expr, names);
            }
            Expr::Apply(Op::Weight | Op::Accordance | Op::Esteem | Op::Played, _)
            | Expr::Apply(Op::Wants(_) | Op::Appointment, _) => _ = self.look_up(expr, names),
            Expr::Apply(Op::Advances(thread), _) => {
                let value = self.probe.evaluate(expr, self.scope.option);
                let path = format!("the next beat of an open `{}`", self.world.verbs[thread.index()].name.id);
                self.add(path, &Type::Bool, value, false);
            }
            Expr::Apply(Op::Read(place), operands) => drop(self.read(place, operands, names)),
            Expr::Given(given @ (Given::Now | Given::Ending | Given::Ended)) => {
                let (path, ty) = match given {
                    Given::Now => ("now", Type::Number),
                    Given::Ending => ("ending", Type::Text),
                    _ => ("ended", Type::Bool),
                };
                let value = self.probe.evaluate(expr, None);
                self.add(path.to_owned(), &ty, value, false);
            }
            _ => {}
        }
    }

    /// Goes on into the `let` that gave a name its value.
    fn follow(&mut self, local: Local, depth: u32) {
        if let Some(value) = self.definition(local).filter(|_| self.followed.insert(local)) {
            self.walk(value, &Names::default(), depth + 1);
        }
    }

    fn definition(&self, local: Local) -> Option<&'a Expr> {
        self.scope.lets.iter().find_map(|statement| match &statement.effect {
            Effect::Let(binding, value) if binding.local == local => Some(value),
            _ => None,
        })
    }

    fn parameters(&mut self, function: FunctionId, arguments: &[Expr], names: &Names) -> Names {
        let parameters = self.world.functions[function.index()].parameters.iter().zip(arguments);
        Names(parameters.map(|(name, argument)| (name.local, self.closed(argument, names))).collect())
    }

    /// The expression with its names replaced by their meanings, if it then has one value.
    fn closed(&mut self, expr: &Expr, names: &Names) -> Option<Expr> {
        fn replace(expr: &mut Expr, names: &Names, room: &mut u32) -> bool {
            *room = room.saturating_sub(1);
            let meaning = names.0.iter().rfind(|(local, _)| *expr == Expr::Local(*local));
            match (meaning, &*expr) {
                (Some((_, meaning)), _) => {
                    meaning.clone().map(|meaning| *expr = meaning).is_some() && replace(expr, &Names::default(), room)
                }
                // Two scopes may give the same number to a name, so one that binds its own is not moved.
                (None, Expr::Let(..) | Expr::Query(_)) if !names.0.is_empty() => false,
                _ => {
                    let mut is_closed = *room > 0;
                    expr.for_each_child_mut(&mut |child| is_closed = is_closed && replace(child, names, room));
                    is_closed
                }
            }
        }
        let mut closed = expr.clone();
        (replace(&mut closed, names, &mut { DEPTH }) && !self.randomness.may_draw(&closed)).then_some(closed)
    }

    fn read(&mut self, place: &Place, operands: &[Expr], names: &Names) -> Option<()> {
        let mut values = Vec::new();
        for operand in operands {
            values.push(self.value(operand, names).filter(|&value| value != NONE)?);
        }
        let path = spelled(self.probe, place, &values)?;
        let can_be_set = matches!(place, Place::Variable(_) | Place::Quality(..));
        self.add(path, &self.probe.type_at(place), self.probe.read(place, &values), can_be_set);
        Some(())
    }

    /// Adds what has a name but is no place: a weight, for example, or a function that searches.
    fn look_up(&mut self, expr: &Expr, names: &Names) -> Option<()> {
        let (Expr::Call(_, operands) | Expr::Apply(_, operands)) = expr else { return None };
        let (world, trait_) = (self.world, Type::Trait(TraitSort::Actor));
        let (name, types, result) = match expr {
            Expr::Call(id, _) => {
                let function = Some(&world.functions[id.index()]).filter(|function| has_query(&function.body))?;
                (
                    &*function.name.id,
                    function.parameters.iter().map(|each| each.ty.clone()).collect(),
                    function.result.clone(),
                )
            }
            Expr::Apply(Op::Weight, _) => ("weight", vec![Type::Actor, trait_], Type::BNumber),
            Expr::Apply(Op::Accordance, _) => ("accordance", vec![Type::Actor, trait_], Type::BNumber),
            Expr::Apply(Op::Esteem, _) => ("esteem", vec![Type::Actor; 2], Type::BNumber),
            Expr::Apply(Op::Wants(wants), _) => ("wants", vec![Type::Actor, Type::Word(*wants)], Type::Bool),
            Expr::Apply(Op::Appointment, _) => ("appointment", vec![Type::Actor], Type::Stage),
            _ => ("played", vec![Type::Verb], Type::Bool),
        };
        let mut words = Vec::new();
        for (operand, ty) in operands.iter().zip(&types) {
            let value = self.value(operand, names)?;
            words.push(self.probe.identifier(ty, value).unwrap_or_else(|| shown(self.probe, ty, value)));
        }
        let path = match (expr, &words[..]) {
            (Expr::Apply(..), [owner, other]) => format!("{owner}.{name}({other})"),
            (Expr::Apply(Op::Appointment, _), [owner]) => format!("{owner}.{name}"),
            _ => format!("{name}({})", words.join(", ")),
        };
        let value = self.value(expr, names)?;
        self.add(path, &result, value, false);
        Some(())
    }

    /// Nothing if it has no one value.
    fn value(&mut self, expr: &Expr, names: &Names) -> Option<Raw> {
        let closed = self.closed(expr, names)?;
        Some(self.probe.evaluate(&closed, self.scope.option))
    }

    fn add(&mut self, path: String, ty: &Type, value: Raw, can_be_set: bool) {
        if self.found.iter().all(|input| input.path != path) {
            let is_adjustable = can_be_set && value != NONE && matches!(ty, Type::Number | Type::BNumber);
            let (shown, bounded) = (shown(self.probe, ty, value), *ty == Type::BNumber);
            self.found.push(Input { path, shown, value: is_adjustable.then(|| readable(value)), bounded });
        }
    }
}

fn has_query(expr: &Expr) -> bool {
    let mut found = matches!(expr, Expr::Query(_));
    expr.for_each_child(&mut |child| found = found || has_query(child));
    found
}

/// Any value in words.
pub(crate) fn shown(probe: &Probe, ty: &Type, value: Raw) -> String {
    let words = || shortened(&probe.plain(ty, value), LONGEST_VALUE);
    match ty {
        _ if value == NONE => "none".to_owned(),
        Type::Number | Type::BNumber => decimal(readable(value), 3),
        Type::Text | Type::Event | Type::Sentence => format!("\"{}\"", words()),
        Type::List(_) => format!("[{}]", words()),
        _ => words(),
    }
}
