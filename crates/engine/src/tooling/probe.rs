//! Reading a story's state, and running scripts against it.

use std::ops::Range;

use dramaturg_world::{Effect, Expr, Fill, Local, Place, Statement, Template, Type};

use super::{OptionRef, Probe, Site};
use crate::data::Error;
use crate::program::Program;
use crate::raw::{NONE, Raw};
use crate::script::Builder;
use crate::script::register;

/// A real or invented event.
#[derive(Clone, Copy, Debug)]
pub struct EventFacts<'a> {
    pub subject: Raw,
    pub verb: Raw,
    pub words: &'a [Raw],
    pub minute: u32,
    pub stage: Raw,
    /// A page, or `NONE`.
    pub cause: Raw,
}

#[derive(Clone, Copy, Debug)]
pub struct PlanFacts<'a> {
    pub serial: u32,
    pub verb: Raw,
    pub words: &'a [Raw],
    pub due: u32,
    pub cause: Raw,
}

impl<'a> Probe<'a> {
    #[inline]
    pub fn world(&self) -> &'a dramaturg_world::Storyworld {
        self.program.world()
    }

    #[inline]
    pub fn now(&self) -> u32 {
        self.state.facts.now
    }

    /// Without those that are forgotten. A page's [`Raw`] is its position among these.
    #[inline]
    pub fn page_count(&self) -> usize {
        self.state.facts.history.pages.len()
    }

    /// The number that hosts know a page by, which forgetting leaves alone. An invented event has none.
    pub fn page_number(&self, event: Raw) -> Option<u32> {
        (event < self.page_count() as Raw).then(|| self.state.facts.history.number_of(event))
    }

    /// The number that the next page will have.
    pub fn next_page(&self) -> u32 {
        self.state.facts.history.number_of(self.page_count() as Raw)
    }

    /// The page with a number, unless it is forgotten or yet to come.
    pub fn page_numbered(&self, number: u32) -> Option<Raw> {
        self.state.facts.history.page_numbered(number)
    }

    /// Fate, the world's actors, and those who have been spawned so far.
    pub fn actors(&self) -> Range<Raw> {
        0..self.state.facts.cast.actors.len() as Raw
    }

    /// The world's props, and those that have been spawned so far.
    pub fn props(&self) -> Range<Raw> {
        0..self.state.facts.cast.props.len() as Raw
    }

    /// The identifier of something that is declared, or has been spawned by now.
    pub fn identifier(&self, ty: &Type, value: Raw) -> Option<String> {
        Some(self.state.facts.identifier(ty, value)).filter(|id| !id.is_empty())
    }

    /// The reverse of [`identifier`](Self::identifier).
    pub fn find(&self, ty: &Type, id: &str) -> Result<Raw, Error> {
        self.state.facts.find(ty, id)
    }

    #[inline(always)]
    pub fn event(&self, event: Raw) -> Option<EventFacts<'_>> {
        let history = &self.state.facts.history;
        let record = history.event(event)?;
        let words = history.words_of(record);
        let &crate::facts::Event { subject, verb, minute, stage, cause, .. } = record;
        Some(EventFacts { subject, verb, words, minute, stage, cause })
    }

    /// Fate is no witness. Under the classic rules they are added during the Reaction Cycle.
    pub fn witnessed(&self, actor: Raw, event: Raw) -> bool {
        let history = &self.state.facts.history;
        history.event(event).is_some_and(|event| history.witnessed(actor, event))
    }

    /// A page's verb and cause, for less than [`Self::event`] costs.
    #[inline(always)]
    pub fn verb_and_cause(&self, page: Raw) -> Option<(Raw, Raw)> {
        self.state.facts.history.pages.get(page as usize).map(|event| (event.verb, event.cause))
    }

    /// An actor's waiting plans, in order. One who is yet to be spawned has none.
    #[inline]
    pub fn plans(&self, actor: Raw) -> impl Iterator<Item = PlanFacts<'_>> {
        let plans = self.actors().contains(&actor).then(|| self.state.facts.plans.of(actor).iter());
        plans.into_iter().flatten().map(|plan| PlanFacts {
            serial: plan.serial,
            verb: plan.verb,
            words: plan.sentence().words,
            due: plan.due,
            cause: plan.cause,
        })
    }

    /// The events that an actor has learned of without witnessing them, in the order learned.
    pub fn learned(&self, actor: Raw) -> impl Iterator<Item = Raw> {
        self.state.facts.knowledge.learned_by(actor).map(|(event, _)| event)
    }

    /// The serial number of the newest plan.
    #[inline]
    pub fn plans_made(&self) -> u32 {
        self.state.facts.plans.made
    }

    /// Whether neither Fate nor an active actor has a plan.
    pub fn is_settled(&self) -> bool {
        self.state.is_settled()
    }

    /// The type and value of the place that a path names, as for [`Story::get`](crate::Story::get).
    pub fn read_path(&self, path: &str) -> Result<(Type, Raw), Error> {
        let located = crate::host::path::locate(&self.state.facts, path)?;
        Ok((self.type_at(&located.place), located.oriented(self.state.facts.read(&located.place, located.address()))))
    }

    /// Writes the place that a path names, even while options are weighed. It changes the story.
    pub fn write_path(&mut self, path: &str, value: Raw) -> Result<(), Error> {
        let located = crate::host::path::locate(&self.state.facts, path)?;
        self.state.write(&located.place, located.address(), located.oriented(value));
        Ok(())
    }

    /// Gives a new value to the `let` at this position among those of the site being weighed.
    pub fn write_let(&mut self, position: u8, value: Raw) {
        self.state.machine.registers[register::LOCALS + position] = value;
    }

    /// The value of a place, given its operands. None of them may be `NONE`.
    #[inline]
    pub fn read(&self, place: &Place, operands: &[Raw]) -> Raw {
        self.state.facts.read(place, std::array::from_fn(|at| operands.get(at).copied().unwrap_or(0)))
    }

    /// The type of a place's value.
    pub fn type_at(&self, place: &Place) -> Type {
        self.state.facts.layout.type_at(place)
    }

    /// A value by display name; an event or sentence as its subject, verb and words.
    pub fn plain(&self, ty: &Type, value: Raw) -> String {
        self.state.plain(ty, value)
    }

    pub fn list(&self, list: Raw) -> Option<&[Raw]> {
        self.state.list(list)
    }

    /// A sentence's subject, verb and words, with `NONE` for an open place.
    pub fn sentence(&self, sentence: Raw) -> Option<(Raw, Raw, &[Raw])> {
        self.state.facts.heap.sentence(sentence).map(|sentence| (sentence.subject, sentence.verb, sentence.words))
    }

    /// The verb and words of the option being weighed.
    pub fn draft(&self) -> Option<(Raw, &[Raw])> {
        self.state.draft().map(|draft| (draft.verb, draft.words))
    }

    /// A deed as its subject, verb and words.
    pub fn plain_deed(&self, subject: Raw, verb: Raw, words: &[Raw]) -> String {
        self.state.plain_sentence(crate::facts::Sentence { verb, subject, negated: false, words })
    }

    /// Evaluates an expression, leaving no mark on the story. Inside an option, name it, so that
    /// the expression can see its role's `let`s and its `choose`s. The lines of a verb's `on`
    /// blocks have neither.
    pub fn evaluate(&mut self, expr: &Expr, inside: Option<OptionRef>) -> Raw {
        let operand = self.build(inside, |builder| builder.root(expr));
        self.state.aside(|state| operand.get(state))
    }

    /// Fills in a text, such as a `because`, naming everyone.
    pub fn render(&mut self, template: &Template, inside: Option<OptionRef>) -> String {
        let text = self.evaluate(&Expr::Text(template.clone()), inside);
        self.state.facts.heap.text(text).unwrap_or_default().to_owned()
    }

    /// Runs statements with no event and no `me`. Only between two steps.
    pub(super) fn execute(&mut self, statements: &[Statement]) {
        let block = self.build(None, |builder| builder.block(statements));
        let (registers, under_way) =
            (self.state.machine.registers, std::mem::replace(&mut self.state.facts.under_way, NONE));
        self.state.leave_event(NONE);
        self.state.machine.registers[register::ME] = NONE;
        block.run(self.state);
        (self.state.machine.registers, self.state.facts.under_way) = (registers, under_way);
    }

    fn build<T>(&mut self, inside: Option<OptionRef>, build: impl FnOnce(&mut Builder) -> T) -> T {
        let program = self.program;
        let mut builder = Builder::new(&program.layout, &program.routines, &mut self.state.facts.heap, true);
        for local in inside.map_or(Vec::new(), |option| locals_in(program, option)) {
            builder.bind(local);
        }
        build(&mut builder)
    }
}

/// The locals that an option's inclinations can see, in the order of their registers.
fn locals_in(program: &Program, option: OptionRef) -> Vec<Local> {
    let world = program.world();
    let statements: &[Statement] = match option.site {
        Site::Role { verb, index } => &world.verbs[verb.index()].roles[index].statements,
        Site::Initiative { index } => &world.initiatives[index].statements,
        Site::Replies { .. } => &[],
    };
    let lets = statements.iter().filter_map(|statement| match &statement.effect {
        Effect::Let(binding, _) => Some(binding.local),
        _ => None,
    });
    let chosen = option.get(world).fills.iter().filter_map(|fill| match fill {
        Fill::Word { .. } => None,
        Fill::Choose(choose) => Some(choose.binding.local),
        Fill::Ask { binding, .. } => Some(binding.local),
    });
    lets.chain(chosen).collect()
}
