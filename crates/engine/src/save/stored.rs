//! Version 1 of the save format.
//!
//! Saves in this form are in users' hands, so nothing here may change its name, its type or its
//! meaning. It uses none of the engine's types for that reason. docs/saves.md says how to add a version.

use serde::{Deserialize, Serialize};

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
    pub(super) whim: u64,
    pub(super) minute: u32,
    pub(super) ended: bool,
    pub(super) ending: Value,

    /// Each with its sockets and its roles.
    pub(super) verbs: Vec<(Name, Vec<Name>, Vec<Name>)>,
    pub(super) initiatives: Vec<Name>,
    /// Each type with its members.
    pub(super) words: Vec<(Name, Vec<Name>)>,
    /// The first release wrote none.
    #[serde(default)]
    pub(super) hints: Option<Hints>,

    /// Each entry refers only to earlier ones.
    pub(super) shared: Vec<Shared>,
    pub(super) variables: Vec<(Name, Value)>,
    pub(super) actors: Vec<Actor>,
    pub(super) props: Vec<Prop>,
    pub(super) stages: Vec<Stage>,
    pub(super) qualities: Vec<Quality>,

    /// The sets of witnesses that pages have.
    pub(super) audiences: Vec<Vec<Name>>,
    pub(super) pages: Vec<Page>,
    pub(super) hearings: Vec<Hearing>,

    /// Each with its minute, in the order set.
    pub(super) time_alarms: Vec<(Name, u32)>,
    /// Each with the actor, prop or stage that is sought, in the order set.
    pub(super) meeting_alarms: Vec<(Name, Value)>,
    pub(super) promises: Vec<Promise>,
    /// Sentences with a cooldown, and scenes, each with its last minute.
    pub(super) attempts: Vec<(Value, u32)>,
    pub(super) played: Vec<(Name, u32)>,

    pub(super) players: Vec<Player>,
    pub(super) narration: Narration,
    pub(super) transcript: Vec<(PageNumber, String)>,
    /// The readers of the passages that the host has yet to be given, which end their storybooks.
    pub(super) unread: Vec<Name>,

    pub(super) flow: Flow,
    pub(super) schedule: Schedule,
}

/// A value that is stored once, however often it is used.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Shared {
    Text(String),
    List(Vec<Value>),
    Does(Deed),
    DoesNot(Deed),
    /// An `event` word that is open to the events that match this sentence.
    Pattern(Value),
    /// The inventor, the sentence, and the minute and stage of its first telling.
    Lie(Name, Value, Option<(u32, Name)>),
}

/// The subject, unless it is open; the verb; a word for each socket that [`Story::verbs`] lists.
#[derive(Serialize, Deserialize)]
pub(super) struct Deed(pub(super) Option<Name>, pub(super) Name, pub(super) Vec<Value>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Actor {
    pub(super) name: Name,
    pub(super) location: Name,
    pub(super) active: bool,
    pub(super) unconscious: bool,
    pub(super) dont_move_me: bool,
    pub(super) spying_on: Name,
    pub(super) target_stage: Name,
    pub(super) occupied_until: u32,
    pub(super) here_since: u32,
    pub(super) bored_at: Option<u32>,
    pub(super) unaware_of: Vec<Value>,
    pub(super) plans: Vec<Plan>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Prop {
    pub(super) name: Name,
    pub(super) location: Name,
    pub(super) owner: Name,
    pub(super) carried: bool,
    pub(super) visible: bool,
    pub(super) in_play: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Stage {
    pub(super) name: Name,
    pub(super) door_open: bool,
    /// These three are there only if the story has changed them.
    pub(super) x: Option<Value>,
    pub(super) y: Option<Value>,
    pub(super) capacity: Option<Value>,
    pub(super) targeted_by: Option<PageNumber>,
}

/// A trait, mood or relation, with the values that the story has changed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Quality {
    /// `trait`, `prop_trait`, `stage_trait`, `mood` or `relation`.
    pub(super) sort: String,
    pub(super) name: Name,
    pub(super) truth: Vec<Cell>,
    /// These two have one perceiver, and the last has two.
    pub(super) perceived: Vec<Cell>,
    pub(super) confidence: Vec<Cell>,
    pub(super) nested: Vec<Cell>,
}

/// The perceivers and then the owner; the key or the other party; the value; for a mood that
/// relaxes, the minute in which it was written.
#[derive(Serialize, Deserialize)]
pub(super) struct Cell(pub(super) Vec<Name>, pub(super) Option<Value>, pub(super) Value, pub(super) Option<u32>);

/// The minute, deed, stage and cause; a position in [`Story::audiences`]; whether it was hijacked.
#[derive(Serialize, Deserialize)]
pub(super) struct Page(
    pub(super) u32,
    pub(super) Deed,
    pub(super) Name,
    pub(super) Option<PageNumber>,
    pub(super) u32,
    pub(super) bool,
);

/// The actor, the event, the source and the belief; how many pages there were, unless he saw it.
#[derive(Serialize, Deserialize)]
pub(super) struct Hearing(
    pub(super) Name,
    pub(super) Value,
    pub(super) Option<Name>,
    pub(super) Value,
    pub(super) Option<u32>,
);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Plan {
    pub(super) deed: Deed,
    pub(super) due: u32,
    pub(super) cause: Option<PageNumber>,
    pub(super) errand: Errand,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Errand {
    Ordinary,
    Pressing,
    Urgent,
    Ripe,
    Departure,
    Search,
    Toward(Name),
    /// The stage left, and the minutes that the journey takes.
    Arrival(Name, u32),
    Retreat,
    Expected(Name),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Promise {
    pub(super) terms: Value,
    pub(super) to: Name,
    pub(super) deadline: Option<u32>,
    /// Lower for an older promise.
    pub(super) order: u32,
    pub(super) standing: Standing,
}

/// Both of the later ones say whether it was kept, and by which page.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Standing {
    Binding,
    Settled(bool, Option<PageNumber>),
    /// The other party does not know yet. With the page on which Fate announced it.
    Untold(bool, Option<PageNumber>, Option<PageNumber>),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Player {
    pub(super) actor: Name,
    pub(super) control: Control,
    pub(super) storybook: Vec<Passage>,
    /// A verb and the hash of one of its `text` lines, the one that she saw longest ago first.
    pub(super) lines_seen: Vec<(Name, u64)>,
    pub(super) replies: Vec<Offer>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Control {
    Engine,
    Human,
    Auto,
    Random,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Narration {
    Off,
    Players,
    Everything,
}

/// The page and minute; the stage's display name; the subject and his expression; the text.
#[derive(Serialize, Deserialize)]
pub(super) struct Passage(
    pub(super) PageNumber,
    pub(super) u32,
    pub(super) Option<String>,
    pub(super) Option<Name>,
    pub(super) Option<String>,
    pub(super) String,
);

/// Options that wait for a decision.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Offer {
    pub(super) site: Site,
    pub(super) event: Value,
    pub(super) teller: Option<Name>,
    pub(super) cause: Option<PageNumber>,
    pub(super) lets: Vec<(Name, Value)>,
}

/// A role and the replies are those of the event's verb.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Site {
    Role(Name, Name),
    Replies(Name),
    Initiative(Name),
}

/// What is under way, whatever the rules.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Flow {
    pub(super) action: Option<Action>,
    /// The page that is being reacted to, and who is yet to, the next one last.
    pub(super) reacting: Option<(PageNumber, Vec<Name>)>,
    pub(super) tellings: Vec<Telling>,
    pub(super) awaiting_reply: Option<PageNumber>,
    pub(super) decision: Option<(Name, Question)>,
    /// The state of the story's random stream before the decision's initiatives were looked at.
    #[serde(default)]
    pub(super) dice_before: Option<u64>,
    /// The cause of what is brought about now.
    pub(super) cause: Option<PageNumber>,
    /// Whether the host has yet to get the notice for the action, or else for the last page.
    pub(super) unannounced: bool,
    pub(super) events_this_minute: u32,
    pub(super) minute_over: bool,
    pub(super) closing: bool,
    pub(super) over: bool,
    /// Why the story was stopped, if it ran away.
    pub(super) failure: Option<String>,
}

/// The event, the hearer, the teller, and the cause of a plan made in reply.
#[derive(Serialize, Deserialize)]
pub(super) struct Telling(pub(super) Value, pub(super) Name, pub(super) Option<Name>, pub(super) Option<PageNumber>);

/// The plan, its stage, those who are notified, and how far it has come.
#[derive(Serialize, Deserialize)]
pub(super) struct Action(pub(super) Plan, pub(super) Name, pub(super) Vec<Name>, pub(super) Progress);

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Progress {
    /// So many of the notified have had their say.
    Pending(u32),
    /// By whom, and why.
    Prevented(Name, Value),
    Committed,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Question {
    /// With her picks so far.
    Options(Occasion, Vec<Offer>, Vec<Pick>),
    /// The reason, and her answer once she has given it.
    Prevent(Value, Option<bool>),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Occasion {
    /// Whether a plan hijacks the event, and whether it goes before her open turn.
    Reaction(bool, bool),
    Initiative,
    OpenTurn,
    Reply,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Pick {
    Wait,
    /// A position among the offers; `nothing`, `perform` or a `verb:NAME`; how many of the
    /// offer's options with that aim come before it; the sentence that all her picks lead to.
    Option(u32, Value, u32, Option<Deed>),
    Word(Value),
    Fallback,
}

/// The rules, and their place in the minute.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Schedule {
    Standard(Standard),
    Classic(Classic),
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Standard {
    pub(super) next: Step,
    pub(super) agenda: Vec<Plan>,
    pub(super) last_activity: u32,
    /// An actor, a stage, and the minute until which he keeps away from it.
    pub(super) shunned: Vec<(Name, Name, u32)>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Step {
    Plotpoints,
    TimeAlarms,
    OpeningScene,
    FatesTurn,
    FatesPlans,
    /// The first actor who has not had a turn, if there is one.
    Turn(Option<Name>),
    /// A player has answered so many menus of her open turn.
    Picked(Name, u8),
    /// She has then started this verb, when there were so many pages.
    Acted(Name, u8, Name, u32),
    Travel,
    Meetings,
    Promises,
    PromiseNews,
    Scene,
    TheEnd,
    Curtain,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Classic {
    pub(super) started: bool,
    /// Whose turn it is; how many of his plans he has passed over; whether any deed of his turn
    /// was physical, and whether the last was.
    pub(super) pass: Option<(Name, u32, bool, bool)>,
    pub(super) idle: u64,
    pub(super) player_idle: u32,
    pub(super) subject_perceives: bool,
}

/// What tells, after an edit to the world, which declaration a name meant.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Hints {
    /// `LIST:NAME`, or `role:VERB:NAME`, for each that a library declared.
    pub(super) from_libraries: Vec<String>,
    /// Each reply, with the checksums of its wording and its behaviour.
    pub(super) reply_bodies: Vec<(Name, Option<u32>, Option<u32>)>,
}
