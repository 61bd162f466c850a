//! What a host can get wrong.

/// A request that the story could not carry out. The story is as it was before.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The world has nothing of that name.
    #[error("there is no {what} called `{name}`")]
    #[non_exhaustive]
    Unknown {
        /// What was looked for: "actor", "verb" and so on.
        what: &'static str,
        /// The name that was given.
        name: String,
    },
    /// A value, path or plan does not fit where it was given.
    #[error("{0}")]
    Invalid(String),
    /// There is no menu to answer.
    #[error("no player is being asked anything; call `advance` until it gives a decision")]
    NoDecision,
    /// The menu that was last given no longer stands, or its entry does not.
    #[error("the story has changed since that menu was given; call `advance` for the present one")]
    MenuChanged,
    /// The menu is shorter than that.
    #[error("the menu has {entries} entries, so there is none at position {index}")]
    #[non_exhaustive]
    NoSuchEntry {
        /// The position that was given, counting from 0.
        index: usize,
        /// How many entries there are.
        entries: usize,
    },
    /// No action is pending.
    #[error("there is nothing to veto; a veto must follow a pending notice")]
    NothingToVeto,
    /// An offer can no longer be acted on, for this reason.
    #[error("{0}")]
    OfferWithdrawn(String),
    /// A save or a compiled world is damaged, too new, or of another world.
    #[error("{0}")]
    Unreadable(String),
}
