//! Finds the initiatives that apply to an actor.

use super::Offer;
use crate::cycle::{Observer, Probe};
use crate::program::{OptionsCode, Program};
use crate::raw::{FALSE, NONE, Raw, TRUE};
use crate::script::{State, register};
use crate::watch::Note;

/// The initiatives that an actor has yet to look at.
pub(crate) struct Initiatives<'a> {
    program: &'a Program,
    actor: Raw,
    next: usize,
    minute: u32,
    /// Whether the options of her wants are among them, as they are on a player's menu.
    with_wants: bool,
}

impl<'a> Initiatives<'a> {
    #[inline]
    pub(crate) fn of(program: &'a Program, state: &mut State, actor: Raw, observer: &mut impl Observer) -> Self {
        state.sweep();
        state.leave_event(state.facts.cast.location(actor));
        (state.machine.registers[register::ME], state.machine.registers[register::TELLER]) = (actor, NONE);
        observer.note(Note::Idles { actor }, &mut Probe::new(program, state));
        Self { program, actor, next: 0, minute: state.facts.now, with_wants: state.facts.cast.actor(actor).by_hand }
    }

    /// The next whose condition holds, with its `let`s done.
    #[inline]
    pub(crate) fn next(&mut self, state: &mut State, observer: &mut impl Observer) -> Option<&'a OptionsCode> {
        state.machine.memo.forget();
        loop {
            let body = self.program.initiatives.get(self.next)?;
            let every = self.program.world().initiatives[self.next].every;
            self.next += 1;
            if state.spend(1) && self.minute.is_multiple_of(every) && (self.with_wants || body.until.is_none()) {
                let verdict = state.test_remembering(&body.when);
                let note = Note::Tested { site: body.number, actor: self.actor, verdict };
                observer.note(note, &mut Probe::new(self.program, state));
                if verdict == TRUE && state.spend(body.steps) {
                    body.statements.run(state);
                    if body.until.as_ref().is_none_or(|until| until.get(state) == FALSE) {
                        return Some(body);
                    }
                }
            }
        }
    }
}

/// All that apply, for a menu.
pub(crate) fn offers(program: &Program, state: &mut State, actor: Raw, observer: &mut impl Observer) -> Vec<Offer> {
    offers_as_of(state.facts.now, program, state, actor, observer)
}

/// The same, of those that come round in a given minute.
pub(crate) fn offers_as_of(
    minute: u32,
    program: &Program,
    state: &mut State,
    actor: Raw,
    observer: &mut impl Observer,
) -> Vec<Offer> {
    let mut initiatives = Initiatives { minute, ..Initiatives::of(program, state, actor, observer) };
    let mut offers = Vec::new();
    while let Some(body) = initiatives.next(state, observer) {
        let cause = cause_of(state, body, actor);
        offers.push(Offer::of(state, body, cause));
    }
    offers
}

/// The page that a deed of an initiative answers, or `none`. For a lie it is the telling of it.
#[inline]
pub(crate) fn cause_of(state: &mut State, body: &OptionsCode, actor: Raw) -> Raw {
    let Some(cause) = &body.cause else { return NONE };
    let event = cause.get(state);
    if event < state.facts.history.pages.len() as Raw {
        return event;
    }
    let hearing = state.facts.knowledge.hearings.get(&(actor, event));
    hearing.and_then(|hearing| hearing.pages_then?.checked_sub(1)).map_or(NONE, Raw::from)
}
