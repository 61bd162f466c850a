//! What a want has beyond an initiative, translated.

use dramaturg_world::{
    Aim, Constant, Effect, Expr, Fill, Given, Op, Place, Property, Storyworld, VerbOption, Want, bnumber,
};

use super::{OptionsCode, Program};
use crate::raw::{FALSE, NONE, Raw, ToRaw, float, some};
use crate::script::{BlockCode, Builder, Operand, State, TemplateCode, Terms, register};

pub(crate) struct WantCode {
    /// Its position among the wants.
    pub(crate) number: Raw,
    /// Its position among the initiatives, where its `when`, `let`s, `until` and options are.
    pub(crate) initiative: usize,
    /// The one actor whom its `when` can hold for, if it starts by naming her.
    pub(crate) taker: Option<Raw>,
    /// The conditions that `until` joins with `and`, if there are several.
    pub(crate) goals: Vec<Operand>,
    pub(crate) terms: Terms,
    pub(crate) report: Option<TemplateCode>,
    pub(crate) consequences: BlockCode,
    pub(crate) steps: usize,
    /// Whether `until`, and each option, may come out otherwise when she stands somewhere else.
    pub(crate) goal_varies: bool,
    pub(crate) option_varies: Vec<bool>,
}

impl WantCode {
    pub(crate) fn body<'a>(&self, program: &'a Program) -> &'a OptionsCode {
        &program.initiatives[self.initiative]
    }

    /// Whether its `when` holds for an actor, and its `until` does not.
    pub(crate) fn applies(&self, program: &Program, state: &mut State, actor: Raw) -> bool {
        self.concerns(program, state, actor) && self.until(program, state, actor) == FALSE
    }

    /// Whether its `when` holds for an actor.
    pub(crate) fn concerns(&self, program: &Program, state: &mut State, actor: Raw) -> bool {
        stand_in(state, actor);
        state.spend(5) && self.body(program).when.holds(state)
    }

    /// Runs its `let`s for an actor, so that its other scripts can run.
    pub(crate) fn enter(&self, program: &Program, state: &mut State, actor: Raw) {
        stand_in(state, actor);
        state.spend(self.body(program).steps);
        self.body(program).statements.run(state);
    }

    /// Enters it, and evaluates its `until`.
    pub(crate) fn until(&self, program: &Program, state: &mut State, actor: Raw) -> Raw {
        self.enter(program, state, actor);
        self.body(program).until.as_ref().map_or(NONE, |until| until.get(state))
    }

    /// How much it matters to the actor who has entered it. `None` if a line meets `none`.
    pub(crate) fn inclination(&self, state: &mut State) -> Option<f32> {
        let mut total = None;
        for term in &self.terms {
            if term.when.holds(state) {
                let amount = float(some(term.amount.get(state))?);
                total = Some(total.map_or(amount, |total| bnumber::add(total, amount)));
            }
        }
        Some(total.unwrap_or(0.0))
    }
}

/// The actor in a condition that starts with `me == NAME`.
fn named_in(test: &Expr) -> Option<Raw> {
    match test {
        Expr::And(parts) => named_in(parts.first()?),
        Expr::Apply(Op::Equal(_), sides) => match &sides[..] {
            [Expr::Given(Given::Me), Expr::Constant(Constant::Actor(actor))] => Some(actor.raw()),
            _ => None,
        },
        _ => None,
    }
}

/// Makes an actor `me`, where she stands, with no event.
fn stand_in(state: &mut State, actor: Raw) {
    state.sweep();
    state.leave_event(state.facts.cast.location(actor));
    (state.machine.registers[register::ME], state.machine.registers[register::TELLER]) = (actor, NONE);
}

/// Tells which scripts read where anyone is.
struct Locality<'a> {
    world: &'a Storyworld,
    functions: Vec<bool>,
    /// The `let`s that do.
    locals: Vec<dramaturg_world::Local>,
}

impl Locality<'_> {
    fn varies(&self, expr: &Expr) -> bool {
        let mut found = match expr {
            Expr::Given(Given::Here) => true,
            Expr::Apply(Op::Read(Place::Property(Property::ActorLocation | Property::PropLocation)), _) => true,
            Expr::Call(id, _) => self.functions[id.index()],
            Expr::Local(local) => self.locals.contains(local),
            _ => false,
        };
        expr.for_each_child(&mut |child| found = found || self.varies(child));
        found
    }

    fn option_varies(&self, option: &VerbOption) -> bool {
        let in_fill = |fill: &Fill| match fill {
            Fill::Word { value, .. } | Fill::Ask { fallback: value, .. } => self.varies(value),
            Fill::Choose(choose) => [&choose.from].into_iter().chain(&choose.acceptable).any(|part| self.varies(part)),
        };
        let in_aim = match &option.aim {
            Aim::Nothing => false,
            Aim::Perform(sentence) => self.varies(sentence),
            // What needs an empty room, or a crowd, may be done in any.
            Aim::Verb(verb) => {
                let verb = &self.world.verbs[verb.index()];
                verb.present.is_empty() && (verb.alone || verb.witnessed || !verb.absent.is_empty())
            }
        };
        in_aim || option.when.iter().any(|when| self.varies(&when.test)) || option.fills.iter().any(in_fill)
    }
}

impl Builder<'_> {
    pub(super) fn wants(&mut self) -> Vec<WantCode> {
        let world = &self.layout.world;
        let mut locality = Locality { world, functions: Vec::new(), locals: Vec::new() };
        // A function calls only earlier ones.
        for function in world.functions.iter().filter(|_| self.layout.has_wants) {
            locality.functions.push(locality.varies(&function.body));
        }
        let want = |(number, (at, want))| self.scoped(|builder| builder.want(number, at, want, &mut locality));
        (0..).zip(world.wants()).map(want).collect()
    }

    fn want(&mut self, number: Raw, at: usize, want: &Want, locality: &mut Locality) -> WantCode {
        let initiative = &locality.world.initiatives[at];
        locality.locals.clear();
        for statement in &initiative.statements {
            if let Effect::Let(binding, value) = &statement.effect {
                self.bind(binding.local);
                locality.locals.extend(locality.varies(value).then_some(binding.local));
            }
        }
        let goals = if let Expr::And(parts) = &want.until.test { &parts[..parts.len().min(32)] } else { &[] };
        WantCode {
            number,
            initiative: at,
            taker: initiative.when.as_ref().and_then(|when| named_in(&when.test)),
            goals: goals.iter().map(|goal| self.root(goal)).collect(),
            terms: self.terms(&want.inclinations),
            report: want.report.as_ref().map(|report| self.template(report)),
            consequences: self.block(&want.consequences),
            steps: want.steps as usize,
            goal_varies: locality.varies(&want.until.test),
            option_varies: initiative.options.iter().map(|option| locality.option_varies(option)).collect(),
        }
    }
}
