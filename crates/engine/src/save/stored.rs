//! The save format.
//!
//! Saves are in users' hands, so nothing here may change its name, its type or its meaning, and it
//! uses none of the engine's types. A new field takes a default, and then needs no new version.

mod drama;
mod flow;
mod qualities;
mod text;

use serde::{Deserialize, Serialize};

pub(super) use drama::*;
pub(super) use flow::*;
pub(super) use qualities::*;
pub(super) use text::*;

/// An identifier that the save itself lists. The second of two that are alike ends in `#2`.
pub(super) type Name = String;

/// `none`, `true`, `false`, a number, or one of `actor:NAME`, `prop:NAME`, `stage:NAME`,
/// `verb:NAME`, `trait:NAME`, `prop_trait:NAME`, `stage_trait:NAME`, `mood:NAME`,
/// `word:TYPE:NAME`, `page:N`, and `shared:N` for an entry of [`Story::shared`].
pub(super) type Value = String;

/// A position in [`Story::pages`].
pub(super) type PageNumber = u32;

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Story {
    pub(super) world: String,
    pub(super) seed: u64,
    /// The states of the story's SplitMix64 stream, and of the random players'.
    pub(super) dice: u64,
    pub(super) players_dice: u64,
    pub(super) minute: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) ended: bool,
    pub(super) ending: Value,

    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) verbs: Vec<Verb>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) initiatives: Vec<Name>,
    /// Each type with its members.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) words: Vec<(Name, Vec<Name>)>,
    /// The first release wrote none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) hints: Option<Hints>,

    /// Each entry refers only to earlier ones.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) shared: Vec<Shared>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) variables: Vec<(Name, Value)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) actors: Vec<Actor>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) props: Vec<Prop>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) stages: Vec<Stage>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) qualities: Vec<Quality>,

    /// Those of `actors` and `props` that were made as the story ran, in that order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) spawned: Vec<Spawned>,
    /// The numbers that hosts know the first pages by, and how many have been forgotten among those.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) numbering: (Vec<u32>, u32),
    /// The sets of witnesses that pages have.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) audiences: Vec<Vec<Name>>,
    /// In an addition: how many pages come before these.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) first_page: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) pages: Vec<Page>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) hearings: Vec<Hearing>,

    /// Each with its minute, in the order set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) time_alarms: Vec<(Name, u32)>,
    /// Each with the actor, prop or stage that is sought, in the order set.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) meeting_alarms: Vec<(Name, Value)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) promises: Vec<Promise>,
    /// Sentences with a cooldown, and scenes, each with its last minute.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) attempts: Vec<(Value, u32)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) played: Vec<(Name, u32)>,

    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) players: Vec<Player>,
    pub(super) narration: Narration,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) transcript: Vec<(PageNumber, String)>,
    /// The pages of the transcript that have more than plain text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) transcript_lines: Vec<(PageNumber, Line)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) as_stood: Vec<AsStood>,
    /// The readers of the passages that the host has yet to be given, which end their storybooks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unread: Vec<Name>,

    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) drama: Drama,
    pub(super) flow: Flow,
    pub(super) schedule: Schedule,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Verb {
    pub(super) name: Name,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) sockets: Vec<Name>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) roles: Vec<Name>,
}

/// A value that is stored once, however often it is used.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Shared {
    Text(String),
    /// A text that a reader is given otherwise than scripts see it.
    Worded(String, Vec<Wording>),
    List(Vec<Value>),
    Does(Deed),
    DoesNot(Deed),
    /// An `event` word that is open to the events that match this sentence.
    Pattern(Value),
    /// `told` is the minute and stage of its first telling.
    Lie {
        inventor: Name,
        sentence: Value,
        told: Option<(u32, Name)>,
    },
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Deed {
    /// Unless it is open.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) subject: Option<Name>,
    pub(super) verb: Name,
    /// One for each socket that [`Story::verbs`] lists.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) words: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Actor {
    pub(super) name: Name,
    pub(super) location: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) active: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) unconscious: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) dont_move_me: bool,
    pub(super) spying_on: Name,
    pub(super) target_stage: Name,
    pub(super) occupied_until: u32,
    pub(super) here_since: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) bored_at: Option<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) unaware_of: Vec<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) plans: Vec<Plan>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Spawned {
    pub(super) name: Name,
    /// `kind:NAME`, `actor:NAME` or `prop:NAME`. The name is empty once that is no longer declared.
    pub(super) like: String,
    pub(super) display: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) pronouns: Option<Pronouns>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Pronouns {
    He,
    She,
    They,
    It,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prop {
    pub(super) name: Name,
    pub(super) location: Name,
    pub(super) owner: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) carried: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) visible: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) in_play: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stage {
    pub(super) name: Name,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) door_open: bool,
    /// These three are there only if the story has changed them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) x: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) y: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) capacity: Option<Value>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) targeted_by: Option<PageNumber>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Page {
    pub(super) minute: u32,
    pub(super) deed: Deed,
    pub(super) stage: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) cause: Option<PageNumber>,
    /// A position in [`Story::audiences`].
    pub(super) audience: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) hijacked: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hearing {
    pub(super) actor: Name,
    pub(super) event: Value,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) source: Option<Name>,
    pub(super) belief: Value,
    /// How many pages there were, unless he saw it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) pages_then: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    pub(super) deed: Deed,
    pub(super) due: u32,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) cause: Option<PageNumber>,
    pub(super) errand: Errand,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Errand {
    Ordinary,
    Pressing,
    Urgent,
    Ripe,
    Departure,
    Search,
    Toward(Name),
    Arrival { from: Name, journey: u32 },
    Retreat,
    Expected(Name),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Promise {
    pub(super) terms: Value,
    pub(super) to: Name,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) deadline: Option<u32>,
    /// Lower for an older promise.
    pub(super) order: u32,
    pub(super) standing: Standing,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Standing {
    Binding,
    Settled {
        kept: bool,
        cause: Option<PageNumber>,
    },
    /// The other party does not know yet. `page` is where Fate announced it.
    Untold {
        kept: bool,
        cause: Option<PageNumber>,
        page: Option<PageNumber>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Player {
    pub(super) actor: Name,
    pub(super) control: Control,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) storybook: Vec<Passage>,
    /// A verb and the hash of one of its `text` lines, the one that she saw longest ago first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) lines_seen: Vec<(Name, u64)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) replies: Vec<Offer>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Control {
    Engine,
    Human,
    Auto,
    Random,
    Host,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Narration {
    Off,
    Players,
    Everything,
    Speech,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Passage {
    pub(super) page: PageNumber,
    pub(super) minute: u32,
    /// Its display name.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) stage: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) subject: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) expression: Option<String>,
    pub(super) text: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) line: Line,
    /// The stage's name, as [`Line::wordings`] has the text.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) stage_wordings: Vec<Wording>,
}

/// What tells, after an edit to the world, which declaration a name meant.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hints {
    /// `LIST:NAME`, or `role:VERB:NAME`, for each that a library declared.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) from_libraries: Vec<String>,
    /// Each reply, with the checksums of its wording and its behaviour.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) reply_bodies: Vec<(Name, Option<u32>, Option<u32>)>,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
