//! A [`Sitting`] as JSON. This is what the web player speaks, and no part of the stable API.
//!
//! Unlike a [`Session`](crate::Session), it cannot be asked for anything that her actor does not know.

use std::collections::{BTreeMap, BTreeSet};

use dramaturg_engine::World;
use dramaturg_sitting::{Error, Figure, Outcome, Passage, Sitting, Slot, Topic, Words};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::{Failure, FailureKind, Seed, reply};

/// Passages in one reply to `storybook`.
const MOST_PASSAGES: usize = 1000;

/// What a player's page can ask. Each request that moves the story is answered as `read` is.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "op", rename_all = "snake_case", deny_unknown_fields)]
pub enum Request {
    Cover {},
    /// Plays on a little if the story is busy, and gives a `Reading`.
    Read {},
    Choose {
        serial: u32,
        index: usize,
    },
    Answer {
        serial: u32,
        text: String,
    },
    Back {
        serial: u32,
    },
    Undo {
        serial: u32,
    },
    Restart {
        #[cfg_attr(feature = "typescript", ts(type = "string"))]
        seed: Seed,
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
        anyway: bool,
    },
    Load {
        save: String,
        #[cfg_attr(feature = "typescript", ts(optional))]
        slot: Option<Slot>,
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
        anyway: bool,
    },
    /// Goes over to another of the cover's languages, and gives the `Cover` in that one.
    Language {
        language: String,
    },
    Storybook {
        from: usize,
        count: usize,
    },
    Notebook {
        topic: Topic,
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
        from: usize,
        #[cfg_attr(feature = "typescript", ts(optional))]
        count: Option<usize>,
    },
    Relationships {},
    Export {},
    NextWrite {},
    Written {
        outcome: Outcome,
    },
    Save {
        name: String,
        slots: Vec<Slot>,
        #[serde(default)]
        #[cfg_attr(feature = "typescript", ts(as = "Option<_>", optional))]
        anyway: bool,
    },
    Shelf {
        slots: Vec<Slot>,
    },
}

/// Names the requests and the replies to the generator of TypeScript's types.
#[cfg(feature = "typescript")]
pub fn visit_types(visitor: &mut impl ts_rs::TypeVisitor) {
    use dramaturg_sitting::{Listing, NotebookPage, Reading, Relationships, Storybook, Write};

    visitor.visit::<(Request, Cover, Reading, Storybook, NotebookPage, Relationships, Write, Listing)>();
}

/// What anyone may know of a world before playing it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Cover {
    pub id: String,
    pub title: String,
    pub about: String,
    pub picture: Option<String>,
    /// The one that the world is written in comes first.
    pub languages: Vec<Language>,
    pub wording: Wording,
}

/// A language that a world can be read in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Language {
    pub tag: String,
    /// Its own name for itself.
    pub name: String,
}

/// The page's own words, and the language that the page is in.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Wording {
    pub language: String,
    pub right_to_left: bool,
    pub words: BTreeMap<String, String>,
}

impl From<&Words> for Wording {
    fn from(words: &Words) -> Self {
        let (language, right_to_left) = (words.language().to_owned(), words.is_right_to_left());
        Self { language, right_to_left, words: words.for_the_page() }
    }
}

pub fn cover(world: &World) -> Cover {
    let language = |world: World| Language { tag: world.language().to_owned(), name: world.language_name().to_owned() };
    Cover {
        id: world.id().to_owned(),
        title: world.title().to_owned(),
        about: world.about().to_owned(),
        picture: world.picture().map(str::to_owned),
        languages: world.languages().flat_map(|tag| world.in_language(tag)).map(language).collect(),
        wording: (&Words::of(world)).into(),
    }
}

/// A sitting, and the pictures that its page has been told of.
pub struct Seat {
    pub sitting: Sitting,
    pictures: BTreeSet<String>,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::Stale => Self::new(FailureKind::Stale, error),
            Error::NeedsConsent(question) => Self::new(FailureKind::NeedsConsent, question),
            Error::Refused(reason) => Self::new(FailureKind::Invalid, reason),
            Error::Engine(error) => error.into(),
        }
    }
}

fn json(value: impl Serialize) -> Result<Json, Failure> {
    Ok(serde_json::to_value(value)?)
}

fn speakers(passages: &[Passage]) -> impl Iterator<Item = &Figure> {
    passages
        .iter()
        .flat_map(|passage| passage.spans.iter().map(|span| &span.next_speaker).chain([&passage.speaker]).flatten())
}

impl Seat {
    pub fn new(sitting: Sitting) -> Self {
        Self { sitting, pictures: BTreeSet::new() }
    }

    /// Whether this picture is the cover, or has been named in a reply.
    pub fn has_seen(&self, picture: &str) -> bool {
        self.pictures.contains(picture) || self.sitting.story().world().picture() == Some(picture)
    }

    /// Answers one request in JSON with one line of JSON.
    pub fn call(&mut self, request: &str) -> String {
        reply(serde_json::from_str(request).map_err(Failure::from).and_then(|request| self.handle(request)))
    }

    pub fn handle(&mut self, request: Request) -> Result<Json, Failure> {
        self.answer(request).map_err(|failure| match failure.kind {
            FailureKind::Stale => Failure::new(failure.kind, Error::Stale.worded(self.sitting.words())),
            _ => failure,
        })
    }

    fn answer(&mut self, request: Request) -> Result<Json, Failure> {
        let sitting = &mut self.sitting;
        match request {
            Request::Read {} => {}
            Request::Choose { serial, index } => sitting.choose(serial, index)?,
            Request::Answer { serial, text } => sitting.answer(serial, &text)?,
            Request::Back { serial } => sitting.back(serial)?,
            Request::Undo { serial } => sitting.undo(serial)?,
            Request::Restart { seed, anyway } => sitting.restart(seed.0, anyway)?,
            Request::Load { save, slot, anyway } => sitting.load(save.as_bytes(), slot.as_ref(), anyway)?,
            Request::Language { language } => {
                sitting.set_language(&language)?;
                return json(cover(sitting.story().world()));
            }
            Request::Cover {} => return json(cover(sitting.story().world())),
            Request::Export {} => return json(sitting.export()),
            Request::NextWrite {} => return json(sitting.next_write()),
            Request::Save { name, slots, anyway } => return json(sitting.save(&name, &slots, anyway)?),
            Request::Shelf { slots } => return json(sitting.listing(&slots)),
            Request::Written { outcome } => {
                sitting.written(outcome);
                return Ok(Json::Null);
            }
            Request::Storybook { from, count } => {
                let storybook = sitting.storybook(from, count.min(MOST_PASSAGES));
                self.reveal(speakers(&storybook.passages));
                return json(storybook);
            }
            Request::Notebook { topic, from, count } => {
                let page = sitting.notebook(topic, from, count.unwrap_or(usize::MAX));
                self.reveal(page.cards.iter().filter_map(|card| card.figure.as_ref()));
                return json(page);
            }
            Request::Relationships {} => {
                let relationships = sitting.relationships();
                self.reveal(relationships.people.iter().chain([&relationships.you]));
                return json(relationships);
            }
        }
        sitting.advance();
        let reading = sitting.reading();
        let offered = reading.prompt.entries().iter().filter_map(|entry| entry.figure.as_ref());
        self.reveal(speakers(&reading.passages).chain(&reading.here.people).chain(offered));
        self.pictures.extend(reading.here.picture.clone());
        json(reading)
    }

    fn reveal<'a>(&mut self, figures: impl Iterator<Item = &'a Figure>) {
        self.pictures.extend(figures.filter_map(|figure| figure.picture.clone()));
    }
}
