//! A host's calls as data, for recordings. Recordings are in users' hands, so no name here may change.

use serde::{Deserialize, Serialize};

use super::{Control, Deed, Happening, Offer, Spawn, Travel, Value};

/// A call that can change what happens.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(crate) enum Call {
    Set {
        path: String,
        value: Value,
    },
    GivePlan(Deed),
    Record(Happening),
    Act(Offer),
    Spawn(Spawn),
    Depart {
        actor: String,
        to: String,
    },
    Arrive {
        actor: String,
        at: String,
    },
    Control {
        actor: String,
        control: Control,
    },
    Protagonist(String),
    Travel(Travel),
    Forget {
        before: u32,
    },
    /// Whether the host has any subscription, for which each action is done in parts.
    Listen(bool),
    /// It is silent without a reason.
    Veto {
        blocker: Option<String>,
        reason: Option<String>,
    },
    /// A human was given her menu.
    Ask,
    Choose(usize),
    Answer(String),
    Back,
}

/// A minute, and the pieces of work done in it. It is the same whatever the budgets were.
pub(crate) type Moment = (u32, u32);
