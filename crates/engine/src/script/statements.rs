//! Translates statements.

use dramaturg_world::{Effect, Expr, Local, Prototype, Spot, Statement, Type};

use super::{Builder, Get, Operand, all, specialised};
use crate::facts::{EMPTY_TEXT, Pattern, Sentence};
use crate::raw::{self, FATE, NONE, NOWHERE, Raw, TRUE};
use crate::script::{State, register};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Outcome {
    Done,
    /// `prevent` was reached, with this reason.
    Prevent(Raw),
}

pub(super) type StatementCode = Box<dyn Fn(&mut State) -> Outcome + Send + Sync>;

#[derive(Default)]
pub(crate) struct BlockCode(pub(super) Box<[StatementCode]>);

impl BlockCode {
    #[inline]
    pub(crate) fn run(&self, state: &mut State) -> Outcome {
        for statement in &self.0 {
            if let prevent @ Outcome::Prevent(_) = statement(state) {
                return prevent;
            }
        }
        Outcome::Done
    }

    /// Runs only the statement at this position.
    pub(crate) fn run_one(&self, position: usize, state: &mut State) {
        self.0[position](state);
    }
}

/// A statement that does nothing, but for noting its spot, when `effect` gives `None`.
pub(super) fn unless_none(
    spot: Spot,
    effect: impl Fn(&mut State) -> Option<()> + Send + Sync + 'static,
) -> StatementCode {
    Box::new(move |state| {
        if effect(state).is_none() {
            state.met_none(spot);
        }
        Outcome::Done
    })
}

impl Builder<'_> {
    pub(crate) fn block(&mut self, statements: &[Statement]) -> BlockCode {
        self.scoped(|builder| builder.statements(statements))
    }

    /// Blocks that run one after another.
    pub(crate) fn blocks(&mut self, blocks: &[Vec<Statement>]) -> BlockCode {
        BlockCode(blocks.iter().flat_map(|block| self.block(block).0).collect())
    }

    /// Like [`Self::block`], but its `let`s stay in scope.
    pub(crate) fn statements(&mut self, statements: &[Statement]) -> BlockCode {
        BlockCode(statements.iter().map(|statement| self.statement(statement)).collect())
    }

    pub(super) fn statement(&mut self, Statement { effect, spot }: &Statement) -> StatementCode {
        self.statement_on_line(*spot, |builder| builder.effect(effect, *spot))
    }

    fn effect(&mut self, effect: &Effect, spot: Spot) -> StatementCode {
        self.nodes += 3;
        match effect {
            Effect::Let(binding, value) => self.assignment(binding.local, value),
            Effect::Set(place, of, value) => self.set(place, of, value, spot),
            Effect::Adjust(place, of, amount) => self.adjust(place, of, amount, spot),
            Effect::If(test, then, otherwise) => {
                let (test, then, otherwise) = (self.root(test), self.block(then), self.block(otherwise));
                Box::new(move |state| match test.get(state) {
                    TRUE => then.run(state),
                    verdict => {
                        if verdict == NONE {
                            state.met_none(spot);
                        }
                        otherwise.run(state)
                    }
                })
            }
            Effect::For { local, from, filter, body } => self.for_loop(*local, from, filter.as_ref(), body, spot),
            Effect::Spawn { local, prototype, name, pronouns, place, carried, body } => {
                let name = name.as_ref().map_or(Operand::Constant(EMPTY_TEXT), |name| self.root(name));
                let (operands, pronouns, carried) = ([name, self.root(place)], *pronouns, *carried);
                let pattern = match *prototype {
                    Prototype::Kind(id) => Pattern::Kind(id),
                    Prototype::Actor(id) => Pattern::Actor(id),
                    Prototype::Prop(id) => Pattern::Prop(id),
                };
                let (at, body) = self.scoped(|builder| (builder.bind(*local), builder.block(body)));
                Box::new(move |state| {
                    let Some([name, place]) = all(&operands, state) else {
                        state.met_none(spot);
                        return Outcome::Done;
                    };
                    let (stage, carrier) = if carried { (NOWHERE, place) } else { (place, FATE) };
                    state.spawn_by_script(pattern, name, pronouns, stage, carrier).map_or(Outcome::Done, |newcomer| {
                        state.machine.registers[at] = newcomer;
                        body.run(state)
                    })
                })
            }
            Effect::Call(id, arguments) => self.call_procedure(*id, arguments),
            Effect::Prevent(reason) => {
                let reason = reason.as_ref().map_or(Operand::Constant(EMPTY_TEXT), |reason| self.root(reason));
                Box::new(move |state| match reason.get(state) {
                    NONE => {
                        state.met_none(spot);
                        Outcome::Done
                    }
                    reason => Outcome::Prevent(reason),
                })
            }
            Effect::Proceed => {
                let holder = self.holder;
                Box::new(move |state| {
                    if holder.is_some() {
                        state.run_consequences(state.machine.registers[register::VERB], holder);
                    }
                    Outcome::Done
                })
            }
            _ => self.command(effect, spot),
        }
    }

    /// The statements that only evaluate their operands and tell the story to do something.
    fn command(&mut self, effect: &Effect, spot: Spot) -> StatementCode {
        match effect {
            Effect::Move { actor, stage } => {
                self.with(spot, [actor, stage], |state, [actor, stage]| state.move_actor(actor, stage))
            }
            Effect::Reveal { ty: Type::Event, what, to, teller: Some(teller) } => {
                self.with(spot, [what, to, teller], |state, [event, to, teller]| state.reveal(event, to, teller))
            }
            Effect::Reveal { ty: Type::Event, what, to, teller: None } => {
                self.with(spot, [what, to], |state, [event, to]| state.reveal(event, to, NONE))
            }
            Effect::Reveal { ty, what, to, .. } => {
                let ty = ty.clone();
                self.with(spot, [what, to], move |state, [what, to]| {
                    state.facts.cast.set_knows(to, raw::entity(&ty, what), true);
                    state.facts.give_pause(to);
                })
            }
            Effect::TimeAlarm { actor, minutes } => self.with(spot, [actor, minutes], |state, [actor, minutes]| {
                if actor != FATE || state.facts.layout.policy.anyone_fills_sockets {
                    state.set_time_alarm(actor, state.facts.now.saturating_add(raw::minutes(minutes)));
                }
            }),
            Effect::MeetingAlarm { actor, ty, sought } => {
                let ty = ty.clone();
                self.with(spot, [actor, sought], move |state, [actor, sought]| {
                    state.set_meeting_alarm(actor, raw::entity(&ty, sought));
                })
            }
            Effect::End(Some(name)) => self.with(spot, [name], |state, [name]| state.facts.end(name)),
            Effect::Promise { terms, to, within: Some(within) } => {
                self.with(spot, [terms, to, within], |state, [terms, to, within]| {
                    state.promise(terms, to, Some(state.facts.now.saturating_add(raw::minutes(within))));
                })
            }
            Effect::Promise { terms, to, within: None } => {
                self.with(spot, [terms, to], |state, [terms, to]| state.promise(terms, to, None))
            }
            Effect::Release(terms) => self.with(spot, [terms], |state, [terms]| state.release(terms)),
            Effect::Have(deed) => self.with(spot, [deed], |state, [deed]| {
                if let Some(deed) = state.facts.heap.sentence(deed).map(Sentence::to_owned) {
                    state.have(deed.borrow(), state.facts.under_way);
                }
            }),
            Effect::Skip(minute) => {
                self.with(spot, [minute], |state, [minute]| state.facts.skip_to(raw::minutes(minute)))
            }
            Effect::Cancel(actor) => self.with(spot, [actor], |state, [actor]| state.cancel(actor)),
            _ => self.with(spot, [], |state, []| state.facts.end(NONE)),
        }
    }

    fn with<const N: usize>(
        &mut self,
        spot: Spot,
        operands: [&Expr; N],
        effect: impl Fn(&mut State, [Raw; N]) + Send + Sync + 'static,
    ) -> StatementCode {
        self.nodes += 20;
        let operands = operands.map(|operand| self.root(operand));
        unless_none(spot, move |state| all(&operands, state).map(|values| effect(state, values)))
    }

    /// `let`.
    pub(super) fn assignment(&mut self, local: Local, value: &Expr) -> StatementCode {
        let (value, at) = (self.root(value), self.bind(local));
        specialised!([value] Box::new(move |state| {
            state.machine.registers[at] = value.get(state);
            Outcome::Done
        }))
    }

    /// The members are fixed at the start; each is tested when its turn comes.
    fn for_loop(
        &mut self,
        local: Local,
        from: &Expr,
        filter: Option<&Expr>,
        body: &[Statement],
        spot: Spot,
    ) -> StatementCode {
        let members = self.roots(&[from], |builder, from| builder.source(from[0]));
        let before = self.nodes;
        let (at, filter, body) =
            self.scoped(|builder| (builder.bind(local), builder.condition(filter), builder.block(body)));
        let steps = self.nodes - before;
        Box::new(move |state| {
            let start = state.machine.stack.len();
            if members.push(state).is_none() {
                state.met_none(spot);
            }
            let mut outcome = Outcome::Done;
            for position in start..state.machine.stack.len() {
                if outcome != Outcome::Done || !state.spend(steps) {
                    break;
                }
                state.machine.registers[at] = state.machine.stack[position];
                if filter.holds(state) {
                    outcome = body.run(state);
                }
            }
            state.machine.stack.truncate(start);
            outcome
        })
    }
}
