//! Translates expressions: names to registers, and the forms that control evaluation.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use dramaturg_world::{Constant, Does, Expr, Given, Local, Op, Randomness, Type, limits};

use super::calls::{FunctionCode, ProcedureCode};
use super::profile::Profile;
use super::{Code, Get, Leaf, Operand, analysis, code, need, specialised};
use crate::collections::{BitSet, Set};
use crate::facts::Layout;
use crate::facts::{Heap, Sentence};
use crate::indexes::Search;
use crate::raw::{FALSE, NONE, Raw, TRUE, finite};
use crate::script::{State, register};

/// Marks a hoisted value as not yet worked out. Like `none`, no value has these bits.
pub(super) const UNKNOWN: Raw = NONE - 1;

/// How a world's scripts are turned into closures.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Translation {
    Optimised,
    WordForWord,
    /// Optimised, with a counter of steps on each line.
    Profiled,
}

/// A world's translated functions and procedures.
pub(crate) struct Routines {
    pub(super) randomness: Randomness,
    pub(super) functions: Vec<Arc<FunctionCode>>,
    pub(super) procedures: Vec<Arc<ProcedureCode>>,
    /// Nodes that have been copied into callers.
    pub(super) inlined: AtomicUsize,
    /// The sets of verbs that queries ask for, which give their indexes their numbers.
    pub(super) verb_sets: Mutex<Set<Arc<BitSet>>>,
    pub(super) searches: Mutex<Vec<Search>>,
    pub(crate) profile: Option<Profile>,
}

pub(crate) struct Builder<'a> {
    pub(crate) layout: &'a Layout,
    pub(super) routines: &'a Routines,
    pub(crate) heap: &'a mut Heap,
    pub(super) optimise: bool,
    /// Whether stories have started, each with a heap of its own for a constant to go into.
    pub(super) is_late: bool,
    /// The verb of the current event, and of `plan`, where they are known.
    pub(crate) verb: Option<Raw>,
    pub(crate) planned_verb: Option<Raw>,
    /// Whether the script speaks of a deed that is only described, as `choice` and `worth` do.
    pub(super) describes: bool,
    /// The holder of the override whose `do` is being translated.
    pub(crate) holder: Option<dramaturg_world::Holder>,
    /// The locals in scope. Each is in the register that its position gives.
    pub(super) scope: Vec<Local>,
    /// The parameters of a procedure being inlined that were given constants, or names that it cannot change.
    pub(super) known: Vec<(Local, Expr)>,
    /// The loops around the expression being translated, outermost first.
    pub(super) loops: Vec<Loop>,
    pub(super) usage: Usage,
    /// How many nodes have been translated, which is the measure of a script's steps.
    pub(crate) nodes: usize,
    nesting: u32,
    hoisted: usize,
    next_fresh: u32,
}

pub(super) struct Loop {
    /// How many locals are in scope outside it.
    pub(super) outer_locals: usize,
    /// The registers of the values that stay the same throughout, and are worked out when first needed.
    pub(super) hoisted: Vec<u8>,
    /// Such values that are worked out at the start. `None` for a loop that often has no members.
    pub(super) prologue: Option<Vec<(u8, Code)>>,
}

/// The most that the scripts translated so far need at once.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage {
    pub(super) locals: usize,
    pub(super) hoisted: usize,
    pub(super) nesting: u32,
}

pub(super) const LOCAL_REGISTERS: usize = (register::HOISTED - register::LOCALS) as usize;
const HOISTED_REGISTERS: usize = 256 - register::HOISTED as usize;
const _: () = assert!(LOCAL_REGISTERS >= limits::LOCALS);

impl<'a> Builder<'a> {
    pub(crate) fn new(layout: &'a Layout, routines: &'a Routines, heap: &'a mut Heap, optimise: bool) -> Self {
        Self {
            layout,
            routines,
            heap,
            optimise,
            is_late: false,
            verb: None,
            planned_verb: None,
            describes: false,
            holder: None,
            scope: Vec::new(),
            known: Vec::new(),
            loops: Vec::new(),
            usage: Usage::default(),
            nodes: 0,
            nesting: 0,
            hoisted: 0,
            next_fresh: u32::MAX,
        }
    }

    /// A local that no script names: theirs count up from 0.
    pub(super) fn fresh_local(&mut self) -> Local {
        self.next_fresh -= 1;
        Local(self.next_fresh)
    }

    /// Brings a local into scope, and gives its register.
    pub(crate) fn bind(&mut self, local: Local) -> u8 {
        self.scope.push(local);
        self.usage.locals = self.usage.locals.max(self.scope.len());
        Self::local_register(self.scope.len() - 1)
    }

    fn local_register(position: usize) -> u8 {
        register::LOCALS + position.min(LOCAL_REGISTERS - 1) as u8
    }

    /// Translates something whose locals go out of scope afterwards.
    pub(crate) fn scoped<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let built = self.nested(build);
        self.scope.truncate(outer);
        built
    }

    pub(super) fn locals_in_scope(&self) -> usize {
        self.scope.len()
    }

    fn nested<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.nodes += 1;
        self.nesting += 1;
        self.usage.nesting = self.usage.nesting.max(self.nesting);
        let built = build(self);
        self.nesting -= 1;
        built
    }

    /// Translates whole expressions together: simplified, unless that takes too many registers.
    pub(super) fn roots<T>(&mut self, exprs: &[&Expr], build: impl Fn(&mut Self, &[&Expr]) -> T) -> T {
        let (usage, scope) = (self.usage, self.scope.len());
        self.hoisted = 0;
        if self.optimise {
            let mut simple: Vec<Expr> = exprs.iter().copied().cloned().collect();
            simple.iter_mut().for_each(|expr| self.simplify(expr));
            let built = build(self, &simple.iter().collect::<Vec<_>>());
            if self.usage.locals <= LOCAL_REGISTERS {
                return built;
            }
            (self.usage, self.hoisted) = (usage, 0);
            self.scope.truncate(scope);
        }
        build(self, exprs)
    }

    /// Translates an expression that is not inside another.
    pub(crate) fn root(&mut self, expr: &Expr) -> Operand {
        self.roots(&[expr], |builder, exprs| builder.expr(exprs[0]))
    }

    /// Whether evaluating an expression may draw a random number.
    pub(crate) fn draws(&self, expr: &Expr) -> bool {
        self.routines.randomness.may_draw(expr)
    }

    /// Translates a condition that is met when it is left out.
    pub(crate) fn condition(&mut self, test: Option<&Expr>) -> Operand {
        test.map_or(Operand::Constant(TRUE), |test| self.root(test))
    }

    /// Translates a role's condition, apart from a leading `me == NAME`, for which it gives the name.
    pub(crate) fn role_condition(&mut self, test: Option<&Expr>) -> (Option<Leaf>, Operand) {
        let Some(test) = test.filter(|_| self.optimise) else { return (None, self.condition(test)) };
        self.roots(&[test], |builder, test| {
            let tests = analysis::conjuncts(test[0]);
            let taker = match tests.first() {
                Some(Expr::Apply(Op::Equal(Type::Actor), sides)) => match &sides[..] {
                    [Expr::Given(Given::Me), name] | [name, Expr::Given(Given::Me)]
                        if analysis::is_atom(name) && *name != Expr::Given(Given::Me) =>
                    {
                        builder.expr(name).into_leaf().ok()
                    }
                    _ => None,
                },
                _ => None,
            };
            (taker, builder.chain::<TRUE>(tests.into_iter().skip(usize::from(taker.is_some()))))
        })
    }

    /// Translates an expression inside another.
    pub(crate) fn expr(&mut self, expr: &Expr) -> Operand {
        self.nested(|builder| match builder.outermost_steady_loop(expr) {
            Some(level) => builder.hoist(expr, level),
            None => builder.node(expr),
        })
    }

    pub(super) fn can_hoist(&self) -> bool {
        self.hoisted < HOISTED_REGISTERS
    }

    /// The outermost loop throughout which a costly expression keeps its value.
    fn outermost_steady_loop(&self, expr: &Expr) -> Option<usize> {
        let innermost = self.loops.last().filter(|_| self.optimise && self.can_hoist())?;
        let is_steady = |each: &Loop| !analysis::reads(expr, &|local| self.scope[each.outer_locals..].contains(&local));
        if analysis::is_atom(expr) || !is_steady(innermost) || self.draws(expr) {
            return None;
        }
        self.loops.iter().position(is_steady)
    }

    /// Has an expression worked out at most once for each run of a loop, when it is first needed.
    fn hoist(&mut self, expr: &Expr, level: usize) -> Operand {
        let at = register::HOISTED + self.hoisted as u8;
        self.hoisted += 1;
        self.usage.hoisted = self.usage.hoisted.max(self.hoisted);
        let inner_loops = self.loops.split_off(level);
        let value = self.node(expr);
        self.loops.extend(inner_loops);
        let Operand::Code(value) = value else { return value };
        let is_innermost = level + 1 == self.loops.len();
        if let Some(prologue) =
            self.loops[level].prologue.as_mut().filter(|_| is_innermost && analysis::is_arithmetic(expr))
        {
            prologue.push((at, value));
            return Operand::Register(at);
        }
        self.loops[level].hoisted.push(at);
        code(move |state| {
            if state.machine.registers[at] == UNKNOWN {
                state.machine.registers[at] = value.get(state);
            }
            state.machine.registers[at]
        })
    }

    fn node(&mut self, expr: &Expr) -> Operand {
        match expr {
            Expr::Constant(constant @ (Constant::Text(_) | Constant::List(..))) if self.is_late => {
                let (constant, steps) = (constant.clone(), 8 * analysis::size(expr));
                code(move |state| if state.spend(steps) { state.facts.heap.add_constant(&constant) } else { NONE })
            }
            Expr::Constant(constant) => Operand::Constant(self.heap.add_constant(constant)),
            Expr::Local(local) => match (self.known_value(*local), self.scope.iter().rposition(|each| each == local)) {
                (Some(constant), _) => self.node(&constant),
                (None, Some(position)) => Operand::Register(Self::local_register(position)),
                (None, None) => Operand::Constant(NONE),
            },
            Expr::Given(given) => given_name(*given),
            Expr::Word(at) => Operand::Register(register::WORDS + at),
            Expr::Chosen(at) => Operand::Register(register::CHOSEN + at),
            Expr::Apply(op, operands) => self.apply(op, operands),
            Expr::And(parts) => self.chain::<TRUE>(parts),
            Expr::Or(parts) => self.chain::<FALSE>(parts),
            Expr::If(parts) => match self.expr(&parts[0]) {
                Operand::Constant(known) if self.optimise => self.expr(&parts[if known == TRUE { 1 } else { 2 }]),
                test => {
                    let (then, otherwise) = (self.expr(&parts[1]), self.expr(&parts[2]));
                    let test = test.into_code();
                    specialised!([then, otherwise] code(move |state| {
                        if test(state) == TRUE { then.get(state) } else { otherwise.get(state) }
                    }))
                }
            },
            Expr::Otherwise(parts) => match self.operands(&parts[..]) {
                [Operand::Constant(NONE), fallback] if self.optimise => fallback,
                [value, fallback] => specialised!([value, fallback] code(move |state| match value.get(state) {
                    NONE => fallback.get(state),
                    value => value,
                })),
            },
            Expr::Exists(inner) => {
                let inner = self.expr(inner);
                code(move |state| Raw::from(inner.get(state) != NONE))
            }
            Expr::Let(local, parts) => {
                let value = self.expr(&parts[0]);
                let (at, body) = self.scoped(|builder| (builder.bind(*local), builder.expr(&parts[1])));
                let (value, body) = (value.into_code(), body.into_code());
                code(move |state| {
                    state.machine.registers[at] = value.get(state);
                    body.get(state)
                })
            }
            Expr::Call(id, arguments) => self.call(*id, arguments),
            Expr::Query(query) => self.query(query),
            Expr::Text(template) => {
                let template = self.template_with(template, Self::expr);
                code(move |state| template.value(state))
            }
            Expr::Sentence(does) => self.sentence(does),
        }
    }

    /// The first `N` operands. A checked world has just that many.
    pub(super) fn operands<const N: usize>(&mut self, exprs: &[Expr]) -> [Operand; N] {
        std::array::from_fn(|at| exprs.get(at).map_or(Operand::Constant(NONE), |expr| self.expr(expr)))
    }

    pub(super) fn all_operands(&mut self, exprs: &[Expr]) -> Box<[Operand]> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    /// `and` or `or`: the first part that is not `GO_ON`, else that.
    pub(super) fn chain<'e, const GO_ON: Raw>(&mut self, parts: impl IntoIterator<Item = &'e Expr>) -> Operand {
        let mut parts: Vec<Operand> = parts.into_iter().map(|part| self.expr(part)).collect();
        if self.optimise {
            parts.retain(|part| !matches!(part, Operand::Constant(known) if *known == GO_ON));
            if let Some(last) = parts.iter().position(|part| matches!(part, Operand::Constant(_))) {
                parts.truncate(last + 1);
            }
        }
        let Some(last) = parts.pop() else { return Operand::Constant(GO_ON) };
        if parts.is_empty() {
            return last;
        }
        let (parts, last): (Vec<Code>, Code) = (parts.into_iter().map(Operand::into_code).collect(), last.into_code());
        match parts.len() {
            1 => short_chain::<GO_ON, 1>(parts, last),
            2 => short_chain::<GO_ON, 2>(parts, last),
            3 => short_chain::<GO_ON, 3>(parts, last),
            _ => code(move |state| run_chain::<GO_ON>(&parts, &last, state)),
        }
    }

    fn sentence(&mut self, does: &Does) -> Operand {
        let (verb, negated) = (Raw::from(does.verb.0), does.negated);
        let subject = does.subject.as_ref().map(|subject| self.expr(subject));
        let sockets = &self.layout.verb(verb).sockets;
        let words: Vec<Option<(Type, Operand)>> = does
            .words
            .iter()
            .zip(sockets)
            .map(|(word, socket)| Some((socket.ty.clone(), self.expr(word.as_ref()?))))
            .collect();
        self.nodes += 20;
        code(move |state| {
            let subject = match &subject {
                Some(subject) => need!(subject, state),
                None => NONE,
            };
            let mut filled = [NONE; limits::SOCKETS];
            for (place, word) in filled.iter_mut().zip(&words) {
                if let Some((ty, word)) = word {
                    let word = need!(word, state);
                    *place = state.keep(ty, word);
                    if *place == NONE {
                        return NONE;
                    }
                }
            }
            state.intern_sentence(&Sentence { verb, subject, negated, words: &filled[..words.len()] }.to_owned())
        })
    }
}

#[inline(always)]
fn run_chain<const GO_ON: Raw>(parts: &[Code], last: &Code, state: &mut State) -> Raw {
    for part in parts {
        let value = part(state);
        if value != GO_ON {
            return value;
        }
    }
    last(state)
}

/// A chain of known length, whose loop is unrolled.
fn short_chain<const GO_ON: Raw, const N: usize>(parts: Vec<Code>, last: Code) -> Operand {
    let mut parts = parts.into_iter();
    let parts: [Code; N] = std::array::from_fn(|_| parts.next().unwrap_or_else(|| Box::new(|_| GO_ON)));
    code(move |state| run_chain::<GO_ON>(&parts, &last, state))
}

fn given_name(given: Given) -> Operand {
    match given {
        Given::Me => Operand::Register(register::ME),
        Given::Viewer => Operand::Register(register::VIEWER),
        Given::Teller => Operand::Register(register::TELLER),
        Given::Event => Operand::Register(register::EVENT),
        Given::Subject => Operand::Register(register::SUBJECT),
        Given::Object => Operand::Register(register::OBJECT),
        Given::Indirect => Operand::Register(register::INDIRECT),
        Given::Here => Operand::Register(register::HERE),
        Given::Plan => code(|state| match state.draft().map(Sentence::to_owned) {
            Some(draft) => state.intern_sentence(&draft),
            None => NONE,
        }),
        Given::Now => code(|state| finite(state.facts.now)),
        Given::Settled => {
            code(|state| Raw::from(state.spend(state.facts.cast.actors.len() / 16) && state.is_settled()))
        }
        Given::Ended => code(|state| Raw::from(state.facts.ended)),
        Given::Ending => code(|state: &mut State| match state.facts.ending {
            _ if !state.facts.ended => NONE,
            NONE => state.intern_text("the end"),
            name => name,
        }),
    }
}
