//! Typed indexes into the lists of a [`Storyworld`](crate::Storyworld).

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $name(pub u32);

        impl $name {
            /// The position in its list.
            #[inline]
            pub const fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// An index into `actors`.
    ActorId;
    /// An index into `props`.
    PropId;
    /// An index into `stages`.
    StageId;
    /// An index into `verbs`.
    VerbId;
    /// An index into `traits`, which holds the traits of every owner, and the moods.
    TraitId;
    /// An index into `relations`.
    RelationId;
    /// An index into `variables`.
    VariableId;
    /// An index into `word_types`.
    WordTypeId;
    /// An index into `kinds`.
    KindId;
    /// An index into `tags`.
    TagId;
    /// An index into `functions`.
    FunctionId;
    /// An index into `procedures`.
    ProcedureId;
    /// An index into `socket_names`.
    SocketNameId;
    /// A parameter, `let`, loop name or query name. Any numbering will do, so long as no two
    /// that are in scope together share a number.
    Local;
}

impl ActorId {
    /// Fate is always the first actor.
    pub const FATE: Self = Self(0);
}

impl StageId {
    /// Nowhere is always the first stage.
    pub const NOWHERE: Self = Self(0);
}

/// Every world's `traits` start with these six. `male` is a [`Property`](crate::Property).
impl TraitId {
    pub const QUIET_CHATTY: Self = Self(0);
    pub const COOL_VOLATILE: Self = Self(1);
    pub const DISGUSTED_AROUSED: Self = Self(2);
    pub const SAD_HAPPY: Self = Self(3);
    pub const FEARFUL_ANGRY: Self = Self(4);
    pub const TIRED_ENERGETIC: Self = Self(5);
}

/// Every world's `relations` start with these four.
impl RelationId {
    pub const FAMILIARITY: Self = Self(0);
    pub const DEBT_GRACE: Self = Self(1);
    pub const STRANGER_KIN: Self = Self(2);
    /// The one relation that is held toward stages.
    pub const UNWELCOMING_HOMEY: Self = Self(3);
}

/// Every world's `word_types` start with these two.
impl WordTypeId {
    /// The eleven grades in rising order; under the classic rules, then `how_much`.
    pub const QUANTIFIER: Self = Self(0);
    /// The twelve directions.
    pub const DIRECTION: Self = Self(1);
}
