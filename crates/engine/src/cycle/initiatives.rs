//! Finds the initiatives that apply to an actor.

use super::Offer;
use crate::cycle::{Observer, Probe};
use crate::program::{OptionsCode, Program};
use crate::raw::{NONE, Raw, TRUE};
use crate::script::{State, register};
use crate::watch::Note;

/// The initiatives that an actor has yet to look at.
pub(crate) struct Initiatives<'a> {
    program: &'a Program,
    actor: Raw,
    next: usize,
}

impl<'a> Initiatives<'a> {
    #[inline]
    pub(crate) fn of(program: &'a Program, state: &mut State, actor: Raw, observer: &mut impl Observer) -> Self {
        state.sweep();
        state.leave_event(state.facts.cast.location(actor));
        (state.machine.registers[register::ME], state.machine.registers[register::TELLER]) = (actor, NONE);
        observer.note(Note::Idles { actor }, &mut Probe::new(program, state));
        Self { program, actor, next: 0 }
    }

    /// The next whose condition holds, with its `let`s done.
    #[inline]
    pub(crate) fn next(&mut self, state: &mut State, observer: &mut impl Observer) -> Option<&'a OptionsCode> {
        state.machine.memo.forget();
        loop {
            let body = self.program.initiatives.get(self.next)?;
            let every = self.program.world().initiatives[self.next].every;
            self.next += 1;
            if state.spend(1) && state.facts.now.is_multiple_of(every) {
                let verdict = state.test_remembering(&body.when);
                let note = Note::Tested { site: body.number, actor: self.actor, verdict };
                observer.note(note, &mut Probe::new(self.program, state));
                if verdict == TRUE && state.spend(body.steps) {
                    body.statements.run(state);
                    return Some(body);
                }
            }
        }
    }
}

/// All that apply, for a menu.
pub(crate) fn offers(program: &Program, state: &mut State, actor: Raw, observer: &mut impl Observer) -> Vec<Offer> {
    let mut initiatives = Initiatives::of(program, state, actor, observer);
    std::iter::from_fn(|| initiatives.next(state, observer).map(|body| Offer::of(state, body, NONE))).collect()
}
