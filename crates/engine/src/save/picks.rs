//! What a player's picks so far come to, so that a save can tell whether they still do.

use crate::raw::ToRaw;
use dramaturg_world::{Aim, Type, VerbOption};

use crate::cycle::{Asking, Browser, Choices};
use crate::facts::OwnedSentence;
use crate::program::Program;
use crate::raw::Raw;
use crate::script::State;

/// Where some picks lead.
pub(super) struct Outlook {
    pub(super) asking: Asking,
    /// The type of the word that is asked for, if one is.
    pub(super) wanted: Option<Type>,
    /// The sentence as far as her menu shows it.
    pub(super) sentence: Option<OwnedSentence>,
}

/// `None` if the picks lead nowhere.
pub(super) fn outlook(program: &Program, state: &mut State, actor: Raw, choices: &Choices) -> Option<Outlook> {
    let mut followed = choices.clone();
    let outlook = state.aside(|state| {
        let mut browser = Browser { program, state, actor };
        let asking = browser.follow(&mut followed);
        let option = followed.path.first().and_then(|&pick| browser.option_of(&followed, pick));
        let (wanted, sentence) = match (&asking, option) {
            (&Asking::Entry { step: Some(step), .. } | &Asking::Text { step }, Some(option)) => {
                (Some(option.fills[step].ty.clone()), browser.foreseen(option, step))
            }
            (Asking::Done(Some(taken)), _) => (None, taken.plan.map(|plan| plan.sentence().to_owned())),
            _ => (None, None),
        };
        Outlook { asking, wanted, sentence }
    });
    (followed.path == choices.path && state.machine.runaway.is_none()).then_some(outlook)
}

/// What tells options apart, short of their words.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Goal {
    Nothing,
    Perform,
    Verb(Raw),
}

impl Goal {
    pub(super) fn of(option: &VerbOption) -> Self {
        match option.aim {
            Aim::Nothing => Self::Nothing,
            Aim::Perform(_) => Self::Perform,
            Aim::Verb(verb) => Self::Verb(verb.raw()),
        }
    }
}
