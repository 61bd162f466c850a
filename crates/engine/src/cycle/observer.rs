//! Watching a story being worked out.

use crate::program::Program;
use crate::script::State;
use crate::watch::{Note, Reasoning};

/// Is told of everything that the engine considers. For `()`, the calls compile to nothing.
pub trait Observer {
    /// False only for the observer that ignores everything.
    const WATCHES: bool = true;
    /// Whether it wants [`Note::Reacts`] even for a witness whom no role is open to,
    /// [`Note::Tested`] even for a role whose condition starts by naming someone else, and
    /// [`Note::Scored`] for every word.
    const WANTS_EVERY_REACTOR: bool = false;

    /// Whether it wants a [`Reasoning`] to have its words, and not only its outcome and its cost.
    const WANTS_REASONS: bool = false;

    /// An actor has looked for a scheme, or gone over the one that she had.
    fn reasoned(&mut self, _reasoning: &Reasoning, _probe: &mut Probe) {}

    /// Mark this `#[inline(always)]`: each call site then keeps only the arm that it needs.
    fn note(&mut self, note: Note, probe: &mut Probe);
}

impl Observer for () {
    const WATCHES: bool = false;

    #[inline(always)]
    fn note(&mut self, _: Note, _: &mut Probe) {}
}

/// A story's state, with the registers as the engine has them at this point.
pub struct Probe<'a> {
    pub(crate) program: &'a Program,
    pub(crate) state: &'a mut State,
}

impl<'a> Probe<'a> {
    #[inline(always)]
    pub(crate) fn new(program: &'a Program, state: &'a mut State) -> Self {
        Self { program, state }
    }
}
