//! What one actor knows: all that a front end for players is given.

use serde::{Deserialize, Serialize};

/// The world as one actor knows it. It holds nothing that she could not know.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct View {
    /// The present minute.
    pub minute: u32,
    /// The time of day, such as "18:05", if the world has a clock.
    #[serde(default)]
    pub clock: Option<String>,
    /// What she wants, in words: "be rid of the letter".
    #[serde(default)]
    pub wants: Vec<String>,
    /// Herself.
    pub you: Card,
    /// Where she is, unless she is on the road.
    pub stage: Option<Card>,
    /// The ways out of there.
    pub exits: Vec<Exit>,
    /// The other active actors whom she knows.
    pub people: Vec<Card>,
    /// The stages that she knows.
    pub places: Vec<Card>,
    /// The props in play that she knows.
    pub things: Vec<Card>,
    /// What she has been told, oldest first. Truth and lies look alike.
    pub rumours: Vec<Rumour>,
    /// The promises that she has made or been made, and still takes to be open.
    pub promises: Vec<Pledge>,
    /// Those that she knows to have been broken, oldest first.
    pub broken_promises: Vec<Pledge>,
}

/// An actor, a prop or a stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Card {
    /// Its identifier.
    pub id: String,
    /// Its display name.
    pub name: String,
    /// Its background.
    pub about: String,
    /// A path from the world's folder. For an actor in sight, it is the portrait for his mood.
    pub picture: Option<String>,
    /// Whether she can see it now.
    pub here: bool,
    /// For an actor in sight, his strongest mood if it shows, such as "angry".
    pub mood: Option<String>,
    /// For a prop in sight, the display name of whoever carries it.
    pub carried_by: Option<String>,
    /// Whether it is a prop that she carries.
    pub yours: bool,
    /// Its traits as she perceives them, without those on which she has no view.
    pub impressions: Vec<Impression>,
    /// Her own relations toward it, without those that are at 0.
    pub feelings: Vec<Impression>,
    /// That mood's pole as the source spells it, such as `Angry`, whatever the language.
    #[serde(default)]
    pub mood_id: Option<String>,
    /// The identifier of the actor whom `carried_by` names.
    #[serde(default)]
    pub carrier_id: Option<String>,
}

/// One trait or relation, as an actor has it in mind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Impression {
    /// The display name of the trait or relation.
    pub name: String,
    /// In words: "very honest", "strong affection", "aura red: 3".
    pub words: String,
    /// From −1 to 1, or a plain number for a hidden count.
    pub value: f64,
    /// How sure she is, from −1 to 1.
    pub confidence: f64,
    /// The identifier of the trait or relation.
    #[serde(default)]
    pub id: String,
    /// Whether `value` is a plain number.
    #[serde(default)]
    pub is_count: bool,
}

/// A way out of a stage.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Exit {
    /// Such as "north".
    pub direction: String,
    /// The display name of the stage that it leads to, if she knows that stage.
    pub to: Option<String>,
    /// The identifier of that stage.
    #[serde(default)]
    pub to_id: Option<String>,
}

/// Something that an actor was told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Rumour {
    /// What is said to have happened.
    pub text: String,
    /// The display name of the teller.
    pub source: String,
    /// The minute in which she heard it.
    pub minute: u32,
    /// How far she believes it, from −1 to 1.
    pub belief: f64,
    /// The identifier of the teller.
    #[serde(default)]
    pub source_id: String,
}

/// A promise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pledge {
    /// In words: "Tom has promised you to pay Mara."
    pub text: String,
    /// Whether she is the one bound.
    pub yours: bool,
    /// The minute by which it is to be kept.
    pub deadline: Option<u32>,
}
