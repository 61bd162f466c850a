//! Verbs, with their `on` blocks folded in. Plotpoints, scenes, replies, threads and acts are verbs too.

use serde::{Deserialize, Serialize};

use crate::compiled::is_default;
use crate::{
    ActorId, Block, Choose, Condition, Expr, Inclination, KindId, Name, Role, SocketNameId, StageId, TagId, Template,
    TextLine, Type, VerbOption,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verb {
    /// A reply's id is its parent's id, `/` and its label; its display name is the label.
    pub name: Name,
    pub about: String,
    pub nature: Nature,
    /// Whether a library declares it.
    pub from_library: bool,
    pub sockets: Vec<Socket>,
    pub tags: Vec<TagId>,
    pub expression: Option<String>,
    /// With no line that holds, the engine's default text applies, for system verbs too.
    pub text: Vec<TextLine>,
    /// Sees `me`, the sockets and `subject` (the same as `me`).
    pub choice: Option<Template>,
    pub report: Option<Template>,
    pub prepare: u32,
    /// 0 for system verbs, plotpoints, scenes and replies, unless declared.
    pub takes: u32,
    pub expires: Option<u32>,
    pub cooldown: u32,
    pub importance: f32,
    pub hijackable: bool,
    /// Socket positions, like `present` and `absent`.
    pub occupies: Vec<u8>,
    /// With the default applied: the direct object, unless it is under `absent`; nobody for a
    /// system verb, a scene or a reply.
    pub present: Vec<u8>,
    pub absent: Vec<u8>,
    pub alone: bool,
    pub witnessed: bool,
    /// With the default applied: `Everybody` for plotpoints, `once_upon_a_time` and `the_end`;
    /// `FateAlone` for alarms; `Only` the promiser for `promise_kept` and `promise_broken`;
    /// else `Stage`.
    pub audience: Audience,
    pub notify: Vec<StageId>,
    /// The plan is dropped if any holds.
    pub abort: Vec<Condition>,
    pub before: Vec<NoticeBlock>,
    pub during: Vec<NoticeBlock>,
    /// The verb's own `do` blocks, then those of its `on` blocks.
    pub consequences: Vec<Block>,
    pub after: Vec<NoticeBlock>,
    pub roles: Vec<Role>,
    /// From `on VERB`, `on TAG` and `on anything`. They see `me` and `plan`, and no event.
    pub inclinations: Vec<Inclination>,
    /// They see `me`, `subject` and the sockets of the sentence that is weighed.
    pub worth: Vec<Inclination>,
    pub overrides: Vec<Override>,
    /// For a scene or a reply: options that each plan a [`Nature::Reply`] verb. That verb has
    /// the scene's sockets, and its option fills each with the current event's word.
    pub replies: Vec<VerbOption>,
    /// For a reply: what it is known by once its label has changed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub reply_body: Option<ReplyBody>,
}

/// Checksums of a reply's source, without its label, spaces, comments and own replies. Each is
/// `None` if the reply has no such items.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ReplyBody {
    /// Of the items that are only read, such as `text`.
    pub wording: Option<u32>,
    /// Of its `when` and all other items.
    pub behaviour: Option<u32>,
}

/// Who performs a verb, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Nature {
    /// Every verb of a classic world is ordinary.
    Ordinary,
    /// A standard world has exactly one verb for each, wherever in its list.
    System(SystemVerb),
    At(u32),
    /// At least 1.
    Every(u32),
    Scene(Scene),
    Reply,
    Thread(crate::Thread),
    Act(crate::Act),
}

/// Each comment gives the sockets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SystemVerb {
    OnceUponATime,
    TheEnd,
    HourlyPlotpoint,
    DailyPlotpoint,
    /// `who: actor`
    TimeAlarm,
    /// `who: actor, whom: actor`
    MeetingAlarm,
    /// `who: actor, what: prop`
    PropAlarm,
    /// `who: actor, place: stage`
    StageAlarm,
    /// `destination: stage`
    DepartFor,
    /// `destination: stage`
    ArriveAt,
    /// `whom: actor, attempt: verb, reason: text`
    Prevent,
    /// `who: actor, to: actor, terms: sentence`
    PromiseKept,
    /// `who: actor, to: actor, terms: sentence`
    PromiseBroken,
}

/// When a scene plays. Its expressions see `here` and the cast chosen so far, as `Word`s.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scene {
    /// One for each socket, and at least one.
    pub cast: Vec<CastMember>,
    pub every: Option<u32>,
    pub when: Option<Condition>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CastMember {
    Named(Expr),
    Chosen(Box<Choose>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Socket {
    pub name: Name,
    /// Sockets with the same identifier and the same type share this.
    pub shared_name: SocketNameId,
    pub ty: Type,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Audience {
    Stage,
    Everybody,
    CheekByJowl,
    MentalState,
    UnderTheHood,
    /// Nobody witnesses it, but it is in `history`.
    FateAlone,
    Within(u32),
    /// Socket positions.
    Only(Vec<u8>),
}

/// A `before`, `during` or `after` block.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NoticeBlock {
    pub when: Option<Condition>,
    pub body: Block,
}

/// What one actor or kind replaces in a verb. A holder has at most one for a verb.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Override {
    pub holder: Holder,
    pub text: Vec<TextLine>,
    pub choice: Option<Template>,
    pub takes: Option<u32>,
    /// Empty if it has no `do`.
    pub consequences: Vec<Block>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Holder {
    Actor(ActorId),
    Kind(KindId),
}

impl Verb {
    /// The sockets that show when it is spoken of. A reply has its scene's cast, and a thread its beats,
    /// only for their scripts' sake.
    pub fn spoken_sockets(&self) -> &[Socket] {
        match &self.nature {
            Nature::Reply => &[],
            Nature::Thread(thread) => &self.sockets[..self.sockets.len().saturating_sub(thread.beats.len())],
            _ => &self.sockets,
        }
    }

    /// The position of the direct object (`nth` 0) or the indirect one (1).
    pub fn actor_socket(&self, nth: usize) -> Option<usize> {
        self.sockets.iter().enumerate().filter(|(_, socket)| socket.ty == Type::Actor).map(|(at, _)| at).nth(nth)
    }
}
