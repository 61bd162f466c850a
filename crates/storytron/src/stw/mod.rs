//! A storyworld as its file describes it, brought up to version 0.939.

mod dictionary;
mod entities;
mod scripts;
mod values;
mod verbs;

use std::collections::BTreeMap;

pub(crate) use dictionary::read;

use crate::sappho::{Kind, Token, Type};

/// How many sockets a sentence has, with the subject and the verb.
pub(crate) const SOCKETS: usize = 15;
pub(crate) const MOODS: [&str; 4] = ["Disgusted_Aroused", "Sad_Happy", "Fearful_Angry", "Tired_Energetic"];
/// The traits that every actor has.
pub(crate) const FIXED_TRAITS: [&str; 2] = ["Quiet_Chatty", "Cool_Volatile"];
pub(crate) const QUANTIFIERS: [&str; 12] = [
    "extra tiny",
    "tiny",
    "very small",
    "small",
    "medium-small",
    "medium",
    "medium-large",
    "large",
    "very large",
    "huge",
    "extra huge",
    "how much?",
];
/// The index of "how much?", which no loop reaches.
pub(crate) const INTERROGATIVE: usize = 11;

pub(crate) struct Storyworld {
    pub copyright: String,
    pub idle_limit: i32,
    pub labels: Labels,
    /// Actors, props and stages, each at the index of its `Kind`.
    pub sorts: [Sort; 3],
    pub actors: Vec<Actor>,
    pub props: Vec<Prop>,
    pub stages: Vec<Stage>,
    pub operators: Vec<CustomOperator>,
    pub categories: Vec<Category>,
    pub verbs: Vec<Verb>,
    /// The roles and options that something links to, by their place in the file's pools.
    pub roles: BTreeMap<usize, Role>,
    pub options: BTreeMap<usize, VerbOption>,
}

impl Storyworld {
    pub(crate) fn sort(&self, kind: Kind) -> &Sort {
        &self.sorts[kind as usize]
    }

    /// Calls `visit` on the root of every script.
    pub(crate) fn each_script(&self, visit: &mut impl FnMut(&Token)) {
        for verb in &self.verbs {
            let texts = verb.sockets.values().flat_map(|socket| [&socket.text, &socket.suffix]);
            verb.abort.iter().chain(&verb.consequences).chain(texts).for_each(&mut *visit);
        }
        self.roles.values().flat_map(Role::scripts).for_each(&mut *visit);
        self.options.values().flat_map(VerbOption::scripts).for_each(&mut *visit);
        self.operators.iter().for_each(|operator| visit(&operator.body));
    }
}

/// The label of every word, by kind and index.
#[derive(Default)]
pub(crate) struct Labels([Vec<String>; Kind::WORDS.len()]);

impl Labels {
    pub(crate) fn of(&self, kind: Kind) -> &[String] {
        &self.0[kind as usize]
    }
}

/// What actors, props and stages have in common.
#[derive(Default)]
pub(crate) struct Sort {
    pub traits: Vec<Trait>,
    pub text_traits: Vec<Trait>,
    pub members: Vec<Entity>,
}

pub(crate) struct Trait {
    pub label: String,
    pub about: String,
    pub visible: bool,
}

#[derive(Default)]
pub(crate) struct Entity {
    pub about: String,
    /// A file name that has been found harmless.
    pub picture: Option<String>,
    pub values: Vec<f32>,
    pub texts: Vec<String>,
    /// The actors who do not know it.
    pub unknown_to: Vec<usize>,
}

#[derive(Default)]
pub(crate) struct Actor {
    pub inactive: bool,
    pub male: bool,
    pub dont_move_me: bool,
    pub unconscious: bool,
    pub location: usize,
    pub spying_on: usize,
    pub spying_until: i32,
    pub target_stage: usize,
    pub moods: [f32; MOODS.len()],
    pub weights: Vec<f32>,
    pub accordances: Vec<f32>,
    pub debts: BTreeMap<usize, f32>,
    pub kinships: BTreeMap<usize, f32>,
    pub perceptions: BTreeMap<Aspect, f32>,
    pub confidences: BTreeMap<Aspect, f32>,
}

/// One trait of one actor, prop or stage.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Aspect {
    pub kind: Kind,
    pub quality: usize,
    pub target: usize,
}

#[derive(Default)]
pub(crate) struct Prop {
    pub carried: bool,
    pub visible: bool,
    pub out_of_play: bool,
    pub owner: usize,
    pub location: usize,
}

#[derive(Default)]
pub(crate) struct Stage {
    pub closed: bool,
    pub owner: usize,
    pub position: [f32; 2],
    /// Unwelcoming_Homey, by actor.
    pub homeliness: BTreeMap<usize, f32>,
}

pub(crate) struct CustomOperator {
    pub label: String,
    pub about: String,
    pub parameters: Vec<(String, Type)>,
    pub body: Token,
}

pub(crate) struct Category {
    pub label: String,
    pub verbs: std::ops::Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Witnesses {
    OnStage,
    Everybody,
    SubjectOnly,
    Nobody,
    Custom,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Presence {
    Required,
    Anywhere,
    Absent,
}

pub(crate) struct Verb {
    pub about: String,
    pub expression: String,
    pub witnesses: Witnesses,
    pub hijackable: bool,
    pub occupies_object: bool,
    pub prepare: i32,
    pub takes: i32,
    pub importance: f32,
    /// By index; 0 and 1 are always there.
    pub sockets: BTreeMap<usize, Socket>,
    pub abort: Option<Token>,
    pub consequences: Vec<Token>,
    /// Each role's label here, and its place in the pool.
    pub roles: Vec<(String, usize)>,
}

impl Verb {
    /// The sockets after the subject and the verb.
    pub(crate) fn words(&self) -> impl Iterator<Item = (usize, &Socket)> {
        self.sockets.range(2..).map(|(index, socket)| (*index, socket))
    }

    /// The indexes of the sockets that hold actors, the direct object first.
    pub(crate) fn actor_sockets(&self) -> impl Iterator<Item = usize> {
        self.words().filter(|(_, socket)| socket.kind == Kind::Actor).map(|(index, _)| index)
    }

    pub(crate) fn has(&self, index: usize, kind: Kind) -> bool {
        self.sockets.get(&index).is_some_and(|socket| socket.kind == kind)
    }
}

pub(crate) struct Socket {
    pub kind: Kind,
    pub visible: bool,
    pub witness: bool,
    pub presence: Presence,
    pub note: String,
    pub text: Token,
    pub suffix: Token,
}

pub(crate) struct Role {
    pub condition: Option<Token>,
    pub reactions: Vec<Token>,
    pub options: Vec<usize>,
}

impl Role {
    pub(crate) fn scripts(&self) -> impl Iterator<Item = &Token> {
        self.condition.iter().chain(&self.reactions)
    }
}

pub(crate) struct VerbOption {
    pub verb: usize,
    pub acceptable: Token,
    pub desirable: Token,
    /// One for each socket of the verb from 2 up.
    pub sockets: Vec<SocketChoice>,
}

impl VerbOption {
    pub(crate) fn scripts(&self) -> impl Iterator<Item = &Token> {
        let sockets = self.sockets.iter().flat_map(|socket| [&socket.acceptable, &socket.desirable]);
        [&self.acceptable, &self.desirable].into_iter().chain(sockets)
    }
}

pub(crate) struct SocketChoice {
    pub index: usize,
    pub kind: Kind,
    pub acceptable: Token,
    pub desirable: Token,
}
