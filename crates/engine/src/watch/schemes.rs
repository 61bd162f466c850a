//! What an observer is told of wants and schemes.

use crate::raw::Raw;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WantChange {
    Arises,
    Met,
    Lapses,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum StepFailure {
    /// It was prevented or aborted.
    Stopped,
    /// It was done, and what came of it was not what she needed.
    InVain,
    /// A prop was not as she believed.
    Mistaken,
    /// The room never emptied, or nobody came.
    WaitedInVain,
}

/// One search for a scheme, or one going over of the scheme in hand.
#[derive(Clone, Debug, PartialEq)]
pub struct Reasoning {
    pub actor: Raw,
    /// Its position among the world's wants.
    pub want: Raw,
    pub inclination: f32,
    pub outcome: Outcome,
    /// How many events she imagined.
    pub imagined: u32,
    /// This and the rest are empty unless the observer wants reasons.
    pub steps: Vec<ExpectedStep>,
    pub false_beliefs: Vec<FalseBelief>,
    /// The first runs of deeds that she imagined and that did not meet the want, each with the replies to its last deed.
    pub tried: Vec<(Vec<String>, Vec<String>)>,
    /// The deeds that she would not even imagine, as they cost more than the want is worth, each with its inclination.
    pub too_costly: Vec<(String, f32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// A new scheme, worth this much.
    Found(f32),
    /// The scheme in hand still works, and is worth this much.
    Confirmed(f32),
    /// She ran out of things to try.
    Nothing,
    /// She found nothing in as many events as one search may imagine.
    GaveUp,
    /// She found nothing before the scripts that she imagined ran away.
    Runaway,
    /// By what she believes, it is met already.
    SeemsMet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ExpectedStep {
    pub stage: Raw,
    /// `None` if she has only to go there.
    pub deed: Option<String>,
    /// 0, or its inclination where that is negative.
    pub scruple: f32,
    /// Whether she expects to wait for the room to empty, or for someone to come.
    pub waits: bool,
    pub replies: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum FalseBelief {
    /// Each of the two is a stage, an owner, and whether it is carried.
    Whereabouts { prop: Raw, believed: (Raw, Raw, bool), truth: (Raw, Raw, bool) },
    /// A hidden trait or relation of someone in her scheme, spelled as in the language.
    Quality { path: String, believed: String, truth: String },
    /// A lie that she remembers.
    Lie { event: Raw },
}
