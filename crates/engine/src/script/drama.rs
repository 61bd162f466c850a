//! Translates the operations on wants, threads and the day, and those that differ in imagination.

use dramaturg_world::{Expr, Op};

use super::{Builder, Operand, binary, code, unary};
use crate::raw::{FATE, Raw, ToRaw, finite, wide};

impl Builder<'_> {
    /// `None` for any other operation.
    pub(super) fn of_drama(&mut self, op: &Op, of: &[Expr]) -> Option<Operand> {
        Some(match *op {
            Op::Random if self.layout.has_wants => code(|state| match state.machine.imaginer {
                FATE => finite(state.facts.dice.bnumber()),
                _ => finite(0.0),
            }),
            Op::Chance if self.layout.has_wants => {
                let [odds] = self.operands(of);
                unary(odds, |state, odds| match state.machine.imaginer {
                    FATE => Raw::from(f64::from(state.facts.dice.fraction()) < wide(odds)),
                    _ => Raw::from(wide(odds) >= 0.5),
                })
            }
            Op::Wants(_) => {
                binary(self.operands(of), |state, actor, want| state.facts.drama.pursuit(actor, want).is_some().into())
            }
            Op::Served(_) => {
                let [event] = self.operands(of);
                unary(event, |state, event| state.facts.drama.served_by(event))
            }
            Op::Appointment => {
                let [actor] = self.operands(of);
                unary(actor, |state, actor| state.facts.appointment(actor))
            }
            Op::Clock => code(|state| state.intern_text(&state.world().clock(state.facts.now))),
            Op::Protagonist => code(|state| state.facts.drama.protagonist),
            Op::Advances(thread) => code(move |state| state.would_advance(thread.raw()).into()),
            _ => return None,
        })
    }
}
