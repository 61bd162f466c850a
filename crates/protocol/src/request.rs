//! What a host can ask.

use dramaturg_engine::{
    Control, Deed, Happening, Narration, Offer, Spawn, Subscription, SubscriptionId, Travel, Value,
};
use serde::{Deserialize, Serialize};

/// One request. Each says what its reply holds; where it does not, that is `null`.
///
/// An `actor` that is left out is the protagonist. A misspelt field is an error.
#[derive(Clone, Debug, Deserialize)]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Request {
    /// Gives what [`describe`](crate::describe) does.
    #[non_exhaustive]
    World {},
    /// Gives `{seed, minute, pages, protagonist}`.
    #[non_exhaustive]
    Status {},
    /// Plays on, and gives a step. It pauses after so many `minutes` (60 if neither is given) or
    /// once the minute `through` is over, and also after so many `events`, or so many script `steps`.
    #[non_exhaustive]
    Advance { minutes: Option<u32>, through: Option<u32>, events: Option<usize>, steps: Option<u32> },
    /// Picks an entry of the menu, counting from 0.
    #[non_exhaustive]
    Choose { index: usize },
    /// Answers a text menu.
    #[non_exhaustive]
    Answer { text: String },
    /// Takes back the last pick, and gives whether there was one.
    #[non_exhaustive]
    Back {},
    /// Says who decides for an actor.
    #[non_exhaustive]
    Control { actor: Option<String>, control: Control },
    /// Says for whom text is rendered.
    #[non_exhaustive]
    Narration { narration: Narration },
    /// Goes on in the nearest of the world's languages. `world` then answers in it too.
    #[non_exhaustive]
    Language { language: String },
    /// Picks one of the world's protagonists, before the story starts.
    #[non_exhaustive]
    Protagonist { actor: String },
    /// Gives what an actor is called in the story's language.
    #[non_exhaustive]
    Name { actor: String },
    /// Gives the time of day in a minute of the story, or `null` if the world has no clock.
    #[non_exhaustive]
    Clock { minute: u32 },
    /// Starts over, with the same controls, narration and subscriptions.
    #[non_exhaustive]
    Restart { seed: Seed },
    /// Gives what an actor knows.
    #[non_exhaustive]
    View { actor: Option<String> },
    /// Gives the part of that which is in sight.
    #[non_exhaustive]
    Glance { actor: Option<String> },
    /// Gives the passages that an actor has been shown, without the first `from` of them.
    #[non_exhaustive]
    Storybook {
        actor: Option<String>,
        #[serde(default)]
        from: usize,
    },
    /// Gives a page of the history book, or `null` if it is past the last or forgotten.
    #[non_exhaustive]
    Page { page: u32 },
    /// Gives the value at a path such as `Tom.Angry`.
    #[non_exhaustive]
    Get { path: String },
    /// Writes the value at a path.
    #[non_exhaustive]
    Set { path: String, value: Value },
    /// Hands the deed's subject a plan.
    #[non_exhaustive]
    GivePlan { deed: Deed },
    /// Asks for the notices that match `{verb, tag, stage, phase}`, and gives the subscription's number.
    #[non_exhaustive]
    Subscribe {
        #[serde(default)]
        to: Subscription,
    },
    /// Ends a subscription, and gives whether there was one.
    #[non_exhaustive]
    Unsubscribe { id: SubscriptionId },
    /// Prevents the pending action, in the name of an actor or else of Fate.
    #[non_exhaustive]
    Veto { blocker: Option<String>, reason: String },
    /// Gives the story as a save: a string that holds what a save file does.
    #[non_exhaustive]
    Save {},
    /// Replaces the story, subscriptions and all, with a save of the same world. Gives a list of
    /// what the save has lost to edits of the world, in words.
    #[non_exhaustive]
    Load { save: String },
    /// Gives the world's verbs, tags, traits, variables and kinds.
    #[non_exhaustive]
    Declarations {},
    /// Gives whether all of the present minute has been played.
    #[non_exhaustive]
    IsMinuteOver {},
    /// Enters `{deed, stage, witnesses}` as done, and gives its page.
    #[non_exhaustive]
    Record { happening: Happening },
    /// Gives what an actor under `host` control could do now, or only what she could do `toward` something.
    #[non_exhaustive]
    Offers { actor: Option<String>, toward: Option<String> },
    /// Has its subject do one of those.
    #[non_exhaustive]
    Act { offer: Offer },
    /// Says who takes actors from stage to stage.
    #[non_exhaustive]
    Travel { travel: Travel },
    /// Gives everyone who is waiting to set out or is on the road.
    #[non_exhaustive]
    Journeys {},
    /// Records that an actor has left for a stage, and gives the page.
    #[non_exhaustive]
    Depart { actor: String, to: String },
    /// Records that an actor has come to a stage, and gives the page.
    #[non_exhaustive]
    Arrive { actor: String, at: String },
    /// Makes an actor or a prop from `{kind, name, pronouns, stage, carrier}`, and gives its identifier.
    #[non_exhaustive]
    Spawn { spawn: Spawn },
    /// Gives every actor but Fate, the spawned ones too.
    #[non_exhaustive]
    Actors {},
    /// Gives every prop, the spawned ones too.
    #[non_exhaustive]
    Props {},
    /// Prevents the pending action, with no event.
    #[non_exhaustive]
    VetoSilently {},
    /// Drops the pages from before a minute that nothing refers to, and gives how many they were.
    #[non_exhaustive]
    ForgetBefore { minute: u32 },
    /// Keeps every request that can change what happens, from now on.
    #[non_exhaustive]
    StartRecording {},
    /// Gives the recording so far as a string, or `null` if there is none.
    #[non_exhaustive]
    Recording {},
    /// Ends the recording, and gives the same.
    #[non_exhaustive]
    StopRecording {},
    /// Like `load`, from the start of a recording, whose calls the story then makes by itself.
    #[non_exhaustive]
    Replay { recording: String },
    /// Gives `{until, faults}`: the minute in which a replay will end or `null`, and why recorded calls have failed.
    #[non_exhaustive]
    ReplayStatus {},
}

/// A seed. It is written as a string of digits, since JavaScript's numbers cannot hold them all,
/// and read from that or from a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "serde_json::Value", into = "String")]
pub struct Seed(pub u64);

impl TryFrom<serde_json::Value> for Seed {
    type Error = String;

    fn try_from(value: serde_json::Value) -> Result<Self, String> {
        let seed = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        seed.map(Self).ok_or_else(|| format!("a seed is a whole number from 0 to {}", u64::MAX))
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> Self {
        seed.0.to_string()
    }
}
