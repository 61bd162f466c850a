//! Functions and procedures, and the frames that keep a callee from spoiling its caller's registers.

use std::sync::Arc;
use std::sync::atomic::Ordering;

use dramaturg_world::{Constant, Effect, Expr, FunctionId, Given, Local, Name, ProcedureId, Randomness, Statement};

use super::builder::{LOCAL_REGISTERS, Usage};
use super::inline::LARGEST_INLINED;
use super::profile::Profile;
use super::statements::StatementCode;
use super::{BlockCode, Builder, Operand, Outcome, Routines, Translation, analysis, code, memo};
use crate::facts::Heap;
use crate::facts::Layout;
use crate::raw::{NONE, Raw};
use crate::script::{State, register};

/// A script that can run in the middle of another.
pub(crate) struct Framed<T> {
    script: T,
    usage: Usage,
    steps: usize,
}

pub(super) struct FunctionCode {
    name: Name,
    body: Framed<Operand>,
    pub(super) is_self_contained: bool,
    is_remembered: bool,
    /// Its parameters and simplified body, if it is small enough to inline.
    pub(super) inline: Option<(Vec<Local>, Expr)>,
}

pub(super) struct ProcedureCode {
    name: Name,
    body: Framed<BlockCode>,
    is_inlined: bool,
}

/// The most steps in a procedure that is copied into its callers.
const LARGEST_INLINED_PROCEDURE: usize = 128;

/// A frame of so few registers is saved whole, as copying a fixed length is quicker.
const SMALL_FRAME: usize = 6;

impl<T> Framed<T> {
    pub(super) fn fits_registers(&self) -> bool {
        self.usage.locals <= LOCAL_REGISTERS
    }

    /// Runs the script when no other is under way, so that there is nothing to save.
    #[inline]
    pub(crate) fn run_outermost<R>(&self, state: &mut State, run: impl FnOnce(&T, &mut State) -> R) -> R {
        state.spend(self.steps);
        run(&self.script, state)
    }

    /// Runs the script, with the arguments as its first locals. Gives `None` if the story has run away.
    #[inline]
    pub(crate) fn run<R>(
        &self,
        state: &mut State,
        arguments: &[Operand],
        run: impl FnOnce(&T, &mut State) -> R,
    ) -> Option<R> {
        let Usage { locals, hoisted, nesting } = self.usage;
        if locals <= SMALL_FRAME && hoisted <= SMALL_FRAME {
            let mut values = [NONE; SMALL_FRAME];
            values.iter_mut().zip(arguments).for_each(|(value, argument)| *value = argument.get(state));
            let registers = &mut state.machine.registers;
            let saved = (registers.replace(register::LOCALS, values), registers.replace(register::HOISTED, values));
            state.spend(self.steps);
            let result = state.descend(nesting, |state| run(&self.script, state));
            state.machine.registers.replace(register::LOCALS, saved.0);
            state.machine.registers.replace(register::HOISTED, saved.1);
            return result;
        }
        let base = state.machine.stack.len();
        for argument in arguments {
            let value = argument.get(state);
            state.machine.stack.push(value);
        }
        let saved = state.machine.stack.len();
        state.machine.stack.extend_from_slice(state.machine.registers.range(register::LOCALS, locals));
        state.machine.stack.extend_from_slice(state.machine.registers.range(register::HOISTED, hoisted));
        state
            .machine
            .registers
            .range_mut(register::LOCALS, arguments.len())
            .copy_from_slice(&state.machine.stack[base..saved]);

        state.spend(self.steps);
        let result = state.descend(nesting, |state| run(&self.script, state));

        let (saved_locals, saved_hoisted) = state.machine.stack[saved..].split_at(locals);
        state.machine.registers.range_mut(register::LOCALS, locals).copy_from_slice(saved_locals);
        state.machine.registers.range_mut(register::HOISTED, hoisted).copy_from_slice(saved_hoisted);
        state.machine.stack.truncate(base);
        result
    }
}

impl FunctionCode {
    #[inline]
    fn run(&self, state: &mut State, arguments: &[Operand]) -> Raw {
        let result = self.body.run(state, arguments, Operand::get);
        blame(state, &self.name);
        result.unwrap_or(NONE)
    }
}

/// Names the outermost routine that a runaway story was in, which is the one its author called.
#[inline]
pub(super) fn blame(state: &mut State, name: &Name) {
    if state.machine.steps < 0
        && let Some(overrun) = &mut state.machine.runaway
    {
        overrun.script = Some(name.clone());
    }
}

impl Routines {
    /// Whether so many more nodes may be copied into a caller, which keeps the world's size in proportion.
    pub(super) fn afford(&self, nodes: usize) -> bool {
        let add = |inlined: usize| Some(inlined + nodes).filter(|&total| total <= crate::limits::INLINED);
        self.inlined.fetch_update(Ordering::Relaxed, Ordering::Relaxed, add).is_ok()
    }

    /// Translates a world's routines. Each calls only those before it.
    pub(crate) fn build(layout: &Layout, heap: &mut Heap, translation: Translation) -> Self {
        let optimise = translation != Translation::WordForWord;
        let profile = (translation == Translation::Profiled).then(Profile::default);
        let mut routines = Self {
            randomness: Randomness::of(&layout.world),
            functions: Vec::new(),
            procedures: Vec::new(),
            inlined: Default::default(),
            verb_sets: Default::default(),
            searches: Default::default(),
            profile,
        };
        for function in &layout.world.functions {
            let mut builder = Builder::new(layout, &routines, heap, optimise);
            let parameters: Vec<Local> = function.parameters.iter().map(|parameter| parameter.local).collect();
            let body = builder.framed(&parameters, |builder| {
                builder.on_line(function.name.spot, |builder| builder.root(&function.body))
            });
            let inline = (optimise && analysis::size(&function.body) <= LARGEST_INLINED).then(|| {
                let mut body = function.body.clone();
                builder.simplify(&mut body);
                (parameters, body)
            });
            let inline = inline.filter(|(_, body)| analysis::size(body) <= LARGEST_INLINED);
            let is_self_contained = memo::is_self_contained(&function.body, &routines);
            let is_remembered = optimise && memo::suits(function, &routines);
            let name = function.name.clone();
            routines.functions.push(Arc::new(FunctionCode { name, body, is_self_contained, is_remembered, inline }));
        }
        for procedure in &layout.world.procedures {
            let parameters: Vec<Local> = procedure.parameters.iter().map(|parameter| parameter.local).collect();
            let mut builder = Builder::new(layout, &routines, heap, optimise);
            let body = builder.framed(&parameters, |builder| builder.block(&procedure.body));
            let is_inlined = optimise && body.steps <= LARGEST_INLINED_PROCEDURE && is_straight(&procedure.body);
            routines.procedures.push(Arc::new(ProcedureCode { name: procedure.name.clone(), body, is_inlined }));
        }
        routines
    }
}

/// Whether statements only name and change values, with no loop, branch, call or long literal.
fn is_straight(statements: &[Statement]) -> bool {
    statements.iter().all(|each| match &each.effect {
        Effect::Let(_, value) => analysis::size(value) <= LARGEST_INLINED_PROCEDURE,
        Effect::Set(_, of, value) | Effect::Adjust(_, of, value) => {
            of.iter().chain([value]).all(|part| analysis::size(part) <= LARGEST_INLINED_PROCEDURE)
        }
        _ => false,
    })
}

impl Builder<'_> {
    /// Translates a script that sees no locals but its parameters. None may be in scope.
    pub(crate) fn framed<T>(&mut self, parameters: &[Local], build: impl FnOnce(&mut Self) -> T) -> Framed<T> {
        self.usage = Usage::default();
        let before = self.nodes;
        let script = self.scoped(|builder| {
            for &parameter in parameters {
                builder.bind(parameter);
            }
            build(builder)
        });
        Framed { script, usage: self.usage, steps: 10 + self.nodes - before }
    }

    pub(super) fn call(&mut self, id: FunctionId, arguments: &[Expr]) -> Operand {
        let (function, arguments) = (self.routines.functions[id.index()].clone(), self.all_operands(arguments));
        if !function.is_remembered {
            return code(move |state| function.run(state, &arguments));
        }
        code(move |state| {
            if !state.machine.memo.is_open {
                return function.run(state, &arguments);
            }
            let values: [Raw; memo::ARGUMENTS] =
                std::array::from_fn(|at| arguments.get(at).map_or(NONE, |argument| argument.get(state)));
            let call = (id, state.machine.registers[register::ME], values);
            state.machine.memo.recall(call).unwrap_or_else(|| {
                let result = function.run(state, &values.map(Operand::Constant)[..arguments.len()]);
                state.machine.memo.keep(call, result);
                result
            })
        })
    }

    pub(super) fn call_procedure(&mut self, id: ProcedureId, arguments: &[Expr]) -> StatementCode {
        let procedure = self.routines.procedures[id.index()].clone();
        if procedure.is_inlined
            && self.scope.len() + procedure.body.usage.locals <= LOCAL_REGISTERS
            && self.routines.afford(procedure.body.steps)
        {
            let block = self.scoped(|builder| builder.inline_procedure(id, arguments));
            return Box::new(move |state| block.run(state));
        }
        let arguments: Vec<Operand> = arguments.iter().map(|argument| self.root(argument)).collect();
        Box::new(move |state| {
            procedure.body.run(state, &arguments, BlockCode::run);
            blame(state, &procedure.name);
            Outcome::Done
        })
    }

    /// Translates a procedure for one call, at which a trait or another constant may be known.
    fn inline_procedure(&mut self, id: ProcedureId, arguments: &[Expr]) -> BlockCode {
        let procedure = &self.layout.world.procedures[id.index()];
        let (first, mut known, mut bound, mut statements) = (self.scope.len(), Vec::new(), Vec::new(), Vec::new());
        for (parameter, argument) in procedure.parameters.iter().zip(arguments) {
            let is_fixed = match argument {
                Expr::Constant(constant) => *constant != Constant::None && analysis::is_atom(argument),
                _ => matches!(argument, Expr::Given(Given::Me | Given::Subject | Given::Object) | Expr::Word(_)),
            };
            if is_fixed {
                known.push((parameter.local, argument.clone()));
            } else {
                // Under its own name, a parameter could hide a local that a later argument reads.
                let stand_in = self.fresh_local();
                statements.push(self.assignment(stand_in, argument));
                bound.push(parameter.local);
            }
        }
        self.scope.splice(first.., bound);
        self.known = known;
        statements.extend(procedure.body.iter().map(|statement| self.statement(statement)));
        self.known.clear();
        BlockCode(statements.into())
    }
}
