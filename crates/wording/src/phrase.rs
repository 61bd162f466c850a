//! What is to be said, before it is in any language.

use std::sync::Arc;

use dramaturg_world::{Grammar, Pronouns};

use crate::{Pattern, Span, Word};

/// A line with its arguments, or one such argument. It is cheap to clone.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Phrase {
    #[default]
    Nothing,
    /// A word that is yet to be chosen.
    Blank,
    Bool(bool),
    Number(f64),
    /// A text that is known only by its letters. A catalogue that has just those translates it.
    Text(Arc<str>),
    Noun(Arc<Noun>),
    /// "A, B and C".
    List(Arc<[Phrase]>),
    /// With only a space between two.
    Words(Arc<[Phrase]>),
    /// The arguments for each round of a `{for}`.
    Rounds(Arc<[Vec<Phrase>]>),
    /// With its [weight](Self::weight).
    Line(Arc<(Arc<Line>, Vec<Phrase>, usize)>),
    BuiltIn(Word, Arc<[Phrase]>),
    /// With a capital, and a full stop unless it ends in a stop of its own. So does "…", if that `trails_off`.
    Sentence {
        clause: Arc<Phrase>,
        trails_off: bool,
    },
    /// All of it said by the actor with this identifier.
    Spoken(Arc<(String, Phrase)>),
    /// Already in words, by the positions of their languages. The first stands in for the missing.
    Worded(Arc<[(usize, Vec<Span>)]>),
}

/// A text of a world, in each language that has it. They share one list of arguments.
#[derive(Debug, PartialEq)]
pub struct Line {
    pub original: Pattern,
    /// By the positions of their languages.
    pub translations: Vec<(usize, Pattern, Grammar)>,
}

/// A name or a background.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Noun {
    /// What a language has its term under.
    pub key: String,
    /// What `{x: …}` and a span know it by.
    pub id: String,
    /// As the source has it.
    pub text: String,
    /// Only an actor has them here.
    pub pronouns: Option<Pronouns>,
    /// Whether a verb after it may agree with it: so for an actor, a prop or a stage.
    pub is_entity: bool,
    pub is_reader: bool,
    pub pole: Option<Pole>,
    /// For a trait, whom it is said of.
    pub said_of: Option<Arc<Noun>>,
}

/// A part of a name such as `Sad_Happy`. A name without poles is all of them.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pole {
    Low,
    High,
    /// The whole name, with spaces for its underscores.
    Both,
}

impl Phrase {
    pub fn line(line: &Arc<Line>, arguments: Vec<Self>) -> Self {
        let weight = total(&arguments).saturating_add(4);
        Self::Line(Arc::new((line.clone(), arguments, weight)))
    }

    /// About how many phrases it holds, which also bounds how deeply they nest.
    pub fn weight(&self) -> usize {
        let inside = match self {
            Self::Line(line) => line.2,
            Self::List(members) | Self::Words(members) | Self::BuiltIn(_, members) => total(members),
            Self::Rounds(rounds) => rounds.iter().fold(0, |sum: usize, round| sum.saturating_add(1 + total(round))),
            Self::Sentence { clause, .. } => clause.weight(),
            Self::Spoken(spoken) => spoken.1.weight(),
            _ => 0,
        };
        inside.min(usize::MAX / 2) + 1
    }
}

fn total(phrases: &[Phrase]) -> usize {
    phrases.iter().fold(0, |sum: usize, each| sum.saturating_add(each.weight())).min(usize::MAX / 2)
}

impl Word {
    /// This word with its arguments, in the order of [`Self::arguments`].
    pub fn with<const N: usize>(self, arguments: [Phrase; N]) -> Phrase {
        Phrase::BuiltIn(self, arguments.into())
    }
}

impl From<f64> for Phrase {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<&str> for Phrase {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Phrase {
    fn from(text: String) -> Self {
        Self::Text(text.into())
    }
}

impl From<Noun> for Phrase {
    fn from(noun: Noun) -> Self {
        Self::Noun(Arc::new(noun))
    }
}
