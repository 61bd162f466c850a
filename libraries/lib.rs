//! The files beside this one, as data inside the compiler.

macro_rules! bundled {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!($name, ".drama")))),*]
    };
}

/// Each library that a world can `use`, with its source.
pub const LIBRARIES: &[(&str, &str)] = &bundled![
    "people",
    "pick_a_character",
    "classic",
    "giving",
    "social",
    "gossip",
    "deals",
    "mud",
    "motives",
    "three_acts",
    "voices",
    "social_voices",
    "gossip_voices",
    "deals_voices"
];

/// Files that the libraries `use`, and that make no sense by themselves.
pub const PARTS: &[(&str, &str)] = &bundled![
    "crowds",
    "impressions",
    "conversation",
    "travel",
    "small_talk",
    "quarrels",
    "amends",
    "honesty",
    "tales",
    "confidences",
    "accusations",
    "sources",
    "favours",
    "bargains",
    "means",
    "concessions",
    "reprisals",
    "aims",
    "sagas",
    "speeches",
    "retorts"
];
