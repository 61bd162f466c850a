//! What a game that is in charge tells a story, and asks of it.

use serde::{Deserialize, Serialize};

use super::Deed;

/// A deed that has been done in the game, for [`Story::record`](crate::Story::record).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Happening {
    pub(crate) deed: Deed,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stage: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) witnesses: Option<Vec<String>>,
}

impl Happening {
    /// It happens where its subject is, before the audience that its verb has.
    pub fn new(deed: Deed) -> Self {
        Self { deed, stage: None, witnesses: None }
    }

    /// It happens on this stage.
    pub fn on(self, stage: &str) -> Self {
        Self { stage: Some(stage.to_owned()), ..self }
    }

    /// Only its subject and these witness it, wherever they are, unless they are inactive or unconscious.
    pub fn seen_by(self, witnesses: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { witnesses: Some(witnesses.into_iter().map(Into::into).collect()), ..self }
    }
}

impl From<Deed> for Happening {
    fn from(deed: Deed) -> Self {
        Self::new(deed)
    }
}

impl From<&Deed> for Happening {
    fn from(deed: &Deed) -> Self {
        Self::new(deed.clone())
    }
}

/// A whole sentence that an actor under [`Control::Host`](crate::Control::Host) could do now.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Offer {
    /// What her menu shows.
    pub label: String,
    /// The author's help for the verb. It may be empty.
    pub about: String,
    /// What she would do.
    pub deed: Deed,
    /// Whether it answers something that has just happened, and so will lapse.
    pub is_reply: bool,
    /// The page that it follows from, if any.
    pub cause: Option<u32>,
    /// The minute in which it was offered.
    pub minute: u32,
}

/// One leg of an actor's travel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Journey {
    /// The traveller.
    pub actor: String,
    /// The stage that he leaves.
    pub from: String,
    /// The next stage on his way.
    pub to: String,
    /// Where he is bound for. It is `to`, unless exits lead him through other stages.
    pub goal: String,
    /// Whether he has departed, and has yet to arrive.
    pub is_under_way: bool,
}

/// An actor or a prop to be made, for [`Story::spawn`](crate::Story::spawn).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(optional_fields))]
#[serde(deny_unknown_fields)]
pub struct Spawn {
    pub(crate) kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) pronouns: Option<Pronouns>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stage: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) carrier: Option<String>,
}

/// How text refers to an actor.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Pronouns {
    /// He, him, his.
    He,
    /// She, her, hers.
    She,
    /// They, them, theirs.
    They,
    /// It, its.
    It,
}

impl Spawn {
    /// An actor of a `kind`, or an actor or a prop like one that the world declares.
    pub fn new(kind: &str) -> Self {
        Self { kind: kind.to_owned(), name: None, pronouns: None, stage: None, carrier: None }
    }

    /// With this display name.
    pub fn named(self, name: &str) -> Self {
        Self { name: Some(name.to_owned()), ..self }
    }

    /// An actor with these pronouns. He is `male` if they are [`Pronouns::He`].
    pub fn pronouns(self, pronouns: Pronouns) -> Self {
        Self { pronouns: Some(pronouns), ..self }
    }

    /// On this stage.
    pub fn on(self, stage: &str) -> Self {
        Self { stage: Some(stage.to_owned()), ..self }
    }

    /// A prop that this actor owns and carries.
    pub fn carried_by(self, actor: &str) -> Self {
        Self { carrier: Some(actor.to_owned()), ..self }
    }
}

impl From<Pronouns> for dramaturg_world::Pronouns {
    fn from(pronouns: Pronouns) -> Self {
        match pronouns {
            Pronouns::He => Self::He,
            Pronouns::She => Self::She,
            Pronouns::They => Self::They,
            Pronouns::It => Self::It,
        }
    }
}
