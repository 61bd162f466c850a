//! What a host can hear of actions.

use serde::{Deserialize, Serialize};

use super::Deed;

/// How far an action has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Phase {
    /// It is about to happen, and [`Story::veto`] can stop it. The host hears before any actor.
    Pending,
    /// Nothing can stop it now.
    Committed,
    /// It has happened, and had its consequences.
    Done,
    /// It was pending, and has been prevented. A subscription to `Pending` gets this too.
    Cancelled,
}

/// The actions that a host wants to hear of. What is left unset matches all.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(default, deny_unknown_fields)]
pub struct Subscription {
    pub(crate) verb: Option<String>,
    pub(crate) tag: Option<String>,
    pub(crate) stage: Option<String>,
    pub(crate) phase: Option<Phase>,
}

/// Tells one subscription from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(transparent)]
pub struct SubscriptionId(pub u32);

/// An action that has reached a phase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Notice {
    /// The phase.
    pub phase: Phase,
    /// Who does what.
    pub deed: Deed,
    /// The stage that it takes place on.
    pub stage: String,
    /// The present minute.
    pub minute: u32,
    /// Its page, once it is done.
    pub page: Option<u32>,
    /// The subscriptions that it matches. It comes once, however many they are.
    pub subscriptions: Vec<SubscriptionId>,
}

impl Subscription {
    /// Every notice of every action.
    pub fn all() -> Self {
        Self::default()
    }

    /// Only actions with this verb.
    pub fn verb(self, verb: &str) -> Self {
        Self { verb: Some(verb.to_owned()), ..self }
    }

    /// Only actions whose verb has this tag.
    pub fn tag(self, tag: &str) -> Self {
        Self { tag: Some(tag.to_owned()), ..self }
    }

    /// Only actions on this stage, and departures for it.
    pub fn stage(self, stage: &str) -> Self {
        Self { stage: Some(stage.to_owned()), ..self }
    }

    /// Only this phase.
    pub fn phase(self, phase: Phase) -> Self {
        Self { phase: Some(phase), ..self }
    }
}
