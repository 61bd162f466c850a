//! The tests that authors write. Their scripts see no event and no `me`.

use crate::{Block, Condition, Expr, Spot};

#[derive(Clone, Debug, PartialEq)]
pub struct Test {
    pub title: String,
    pub spot: Spot,
    /// The story's seed, or the first of them.
    pub seed: u64,
    /// Whom it plays, if it says.
    pub protagonist: Option<crate::ActorId>,
    pub body: TestBody,
}

#[derive(Clone, Debug, PartialEq)]
pub enum TestBody {
    PlayThrough(Vec<(TestStep, Spot)>),
    /// Each block of `setup` runs before each story.
    Claims {
        stories: u32,
        random_player: bool,
        /// The last minute to play, if the author gave one.
        minutes: Option<u32>,
        setup: Vec<Block>,
        claims: Vec<(Claim, Spot)>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum TestStep {
    Do(Block),
    /// A sentence with the protagonist as its subject, and perhaps open sockets.
    Choose(Expr),
    ChooseLabel(String),
    Play(u32),
    PlayUntil(Condition),
    PlayToTheEnd,
    Expect(Condition),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Claim {
    Always(Expr),
    Never(Expr),
    Sometimes(Expr),
    Odds { of: Expr, low: f32, high: f32 },
    UsesEveryVerb,
}
