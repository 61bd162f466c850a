//! All that it takes to tell a story again. This is the form in which a telling is stored.

use dramaturg_engine::{Entry, Menu, MenuKind};
use dramaturg_rehearsal::{Player, why::Choice};
use dramaturg_world::replies;
use serde::{Deserialize, Serialize};

/// A new field takes a default, so that this need not change.
const VERSION: u32 = 1;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Playthrough {
    version: u32,
    pub(crate) seed: u64,
    /// Whom she picked. Without one, or if the world no longer offers him, it is the world's first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) protagonist: Option<String>,
    pub(crate) stand_in: Option<StandIn>,
    pub(crate) picks: Vec<Pick>,
    /// The scenes' replies as they were when the last pick was made.
    pub(crate) replies: Vec<replies::Record>,
    /// The minute that the story is played through after the last pick, unless it asks or ends before.
    pub(crate) minute: u32,
    /// Whether it had nothing to ask there, and was waiting for the author to read on.
    pub(crate) rests: bool,
}

/// Plays the protagonist from the start.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct StandIn {
    pub(crate) player: Player,
    /// Its last minute, if the author takes over.
    pub(crate) handover: Option<u32>,
}

/// One answer to one menu.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pick {
    pub(crate) kind: MenuKind,
    pub(crate) choice: Choice,
    /// The entry's label, and its verb or word.
    pub(crate) label: String,
    pub(crate) meaning: Option<String>,
    /// How many earlier entries of its menu looked the same.
    twins: usize,
    /// Whether its verb or word alone told it from the rest of its menu.
    is_distinct: bool,
    pub(crate) starts_reply: bool,
    /// For a wait until something happens, the turns that were passed after this one.
    pub(crate) waits: u32,
    /// The reply as far as this pick takes it.
    sentence: String,
    /// Where the story stood.
    pub(crate) minute: u32,
    pub(crate) pages: u32,
}

impl Playthrough {
    pub(crate) fn new(seed: u64, protagonist: Option<String>) -> Self {
        let (picks, replies) = Default::default();
        Self { version: VERSION, seed, protagonist, stand_in: None, picks, replies, minute: 0, rests: false }
    }

    /// Nothing if it is damaged, or from a later version.
    pub(crate) fn from_json(json: &str) -> Option<Self> {
        serde_json::from_str(json).ok().filter(|read: &Self| read.version <= VERSION)
    }

    pub(crate) fn to_json(&self) -> String {
        serde_json::to_string(self).expect("it holds nothing that JSON cannot")
    }

    /// Whether the other has all of its choices, in the same story.
    pub(crate) fn is_contained_in(&self, other: &Self) -> bool {
        let is_same = |(own, other): (&Pick, &Pick)| {
            let words = |pick: &Pick| matches!(pick.choice, Choice::Words(_)).then(|| pick.choice.clone());
            (&own.label, &own.meaning, own.twins, own.waits, words(own))
                == (&other.label, &other.meaning, other.twins, other.waits, words(other))
        };
        (self.seed, &self.protagonist, self.stand_in) == (other.seed, &other.protagonist, other.stand_in)
            && self.picks.len() <= other.picks.len()
            && self.picks.iter().zip(&other.picks).all(is_same)
    }
}

/// The picks of each whole reply.
pub(crate) fn by_reply(picks: &[Pick]) -> impl DoubleEndedIterator<Item = &[Pick]> {
    picks.chunk_by(|_, next| !next.starts_reply)
}

/// What an entry stands for, whatever its label says.
fn meaning(kind: MenuKind, entry: &Entry) -> Option<&str> {
    if kind == MenuKind::Word { entry.word.as_deref() } else { entry.verb.as_deref() }
}

impl Pick {
    /// Nothing if the menu has no such entry.
    pub(crate) fn new(choice: Choice, menu: &Menu, minute: u32, pages: u32) -> Option<Self> {
        let index = if let Choice::Entry(index) = choice { index } else { 0 };
        let (kind, entry) = (menu.kind, menu.entries.get(index)?);
        let is_namesake = |each: &&Entry| meaning(kind, each) == meaning(kind, entry);
        Some(Self {
            twins: menu.entries[..index].iter().filter(is_namesake).filter(|each| each.label == entry.label).count(),
            is_distinct: meaning(kind, entry).is_some() && menu.entries.iter().filter(is_namesake).count() == 1,
            starts_reply: !menu.can_go_back,
            sentence: match (&choice, &menu.sentence_pieces[..]) {
                (Choice::Words(words), [before, after @ ..]) if !after.is_empty() => {
                    format!("{before}{words}{}", after.join("…"))
                }
                (Choice::Words(words), _) => format!("{}: {words}", menu.sentence),
                (Choice::Entry(_), _) => entry.sentence.clone(),
            },
            label: entry.label.clone(),
            meaning: meaning(kind, entry).map(str::to_owned),
            waits: 0,
            minute,
            pages,
            choice,
            kind,
        })
    }

    /// Its sentence, with the length of a long wait.
    pub(crate) fn wording(&self) -> String {
        if self.waits == 0 {
            self.sentence.clone()
        } else {
            format!("{} ({} turns)", self.sentence, self.waits.saturating_add(1))
        }
    }

    /// The same choice on a menu whose entries may have been added to, moved or reworded.
    /// `meant` is what its verb or word is called now.
    pub(crate) fn on(&self, menu: &Menu, meant: Option<&str>) -> Option<Choice> {
        let namesakes: Vec<_> =
            menu.entries.iter().enumerate().filter(|(_, each)| meaning(self.kind, each) == meant).collect();
        let alike = namesakes.iter().filter(|(_, each)| each.label == self.label).nth(self.twins);
        match (self.kind, alike, &namesakes[..]) {
            _ if menu.kind != self.kind || menu.can_go_back == self.starts_reply => None,
            (MenuKind::Text | MenuKind::Prevent, ..) => Some(self.choice.clone()),
            (_, Some(&(at, _)), _) => Some(Choice::Entry(at)),
            (_, None, &[(at, _)]) if self.is_distinct => Some(Choice::Entry(at)),
            _ => None,
        }
    }
}
