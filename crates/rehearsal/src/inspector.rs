//! A world together with what it takes to talk about it.

use std::fmt;
use std::sync::Arc;

use dramaturg_engine::{Story, World, tooling};
use dramaturg_world::{DAY, Spot, Storyworld};
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3Default;

use crate::Error;
use crate::prose::{one_line, shortened};
use crate::why::find_actor;

/// Characters that are quoted from one line of source.
const LONGEST_QUOTE: usize = 240;

/// A world, its source, and the name that commands know it by.
#[derive(Clone, Debug)]
pub struct Inspector {
    pub(crate) world: World,
    pub(crate) name: String,
    /// The actors' identifiers, for a report to share.
    pub(crate) actors: Vec<Arc<str>>,
    /// The lines of each of the world's files, where they are known.
    sources: Arc<[Vec<String>]>,
    /// The position of the actor who is played.
    pub(crate) protagonist: usize,
    /// The start of a game's recording, if questions are about that story.
    pub(crate) replay: Option<Arc<Story>>,
}

/// A place in the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Line {
    /// A library's name is in angle brackets.
    pub file: String,
    pub line: u32,
    pub column: u32,
    /// What the line says, or nothing if the source is not at hand.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

impl Inspector {
    /// `name` is the WORLD argument for the commands that replay a story.
    pub fn new(world: &World, name: &str) -> Self {
        let actors = tooling::storyworld(world).actors.iter().map(|actor| actor.name.id.as_str().into()).collect();
        let protagonist = tooling::storyworld(world).protagonist.index();
        Self { world: world.clone(), name: name.to_owned(), actors, sources: Arc::default(), protagonist, replay: None }
    }

    /// Lets answers quote the source. `text_of` is given the name of each file, libraries too.
    #[must_use]
    pub fn with_sources<'a>(mut self, text_of: impl Fn(&str) -> Option<&'a str>) -> Self {
        let lines = |text: &str| -> Vec<String> {
            let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
            text.split(['\n', '\r']).map(|line| shortened(&one_line(line.trim()), LONGEST_QUOTE)).collect()
        };
        self.sources =
            self.storyworld().files.iter().map(|file| text_of(file).map(lines).unwrap_or_default()).collect();
        self
    }

    /// Has its stories follow one of the world's protagonists, given by identifier or name.
    pub fn played_as(mut self, protagonist: &str) -> Result<Self, Error> {
        self.protagonist = find_actor(&tooling::probe(&mut Story::new(&self.world, 0)), protagonist)? as usize;
        Story::new(&self.world, 0).set_protagonist(self.protagonist())?;
        Ok(self)
    }

    /// The identifier of the actor who is played.
    pub fn protagonist(&self) -> &str {
        &self.actors[self.protagonist]
    }

    /// Likewise, if the world offers a choice.
    pub fn picked_protagonist(&self) -> Option<&str> {
        (!self.storyworld().other_protagonists.is_empty()).then(|| self.protagonist())
    }

    /// The first minute of a story that has a time of day, such as `20:15`.
    pub fn minute_at(&self, time: &str) -> Result<u32, Error> {
        let time = format!("{:0>5}", time.trim());
        let first = self.replay.as_ref().map_or(0, |story| story.minute());
        let found = (first..first.saturating_add(DAY)).find(|&minute| self.storyworld().clock(minute) == time);
        found.ok_or_else(|| Error::Invalid(format!("`{time}` is no time of day; write it like `20:15`")))
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub(crate) fn storyworld(&self) -> &Storyworld {
        tooling::storyworld(&self.world)
    }

    pub(crate) fn line(&self, spot: Spot) -> Line {
        let source = self.sources.get(spot.file as usize);
        let text = source.and_then(|lines| lines.get((spot.line as usize).checked_sub(1)?));
        Line {
            file: self.storyworld().files.get(spot.file as usize).cloned().unwrap_or_default(),
            line: spot.line,
            column: spot.column,
            text: text.cloned().unwrap_or_default(),
        }
    }

    /// Changes with any edit, but not with where the world's files are kept. The first release wrote
    /// no "2-", and hashed another form of the world.
    pub(crate) fn fingerprint(&self) -> String {
        let world = self.storyworld();
        let header = (&world.title, &world.id, world.protagonist, world.rules, world.open_turns);
        let state = (&world.traits, &world.relations, &world.variables, &world.word_types, &world.kinds);
        let setting = (world.time_limit, world.idle_limit, &world.actors, &world.props, &world.stages);
        let scripts = (&world.verbs, &world.initiatives, &world.endings, &world.functions, &world.procedures);
        let day = (world.starts, &world.routines, world.attention, &world.other_protagonists);
        let mut hasher = Xxh3Default::new();
        // Neither these types nor this writer can fail.
        let _ = serde_json::to_writer(std::io::BufWriter::new(&mut hasher), &(header, state, setting, scripts, day));
        format!("2-{:016x}", hasher.digest())
    }
}

impl Line {
    /// Whether the world's author wrote it, rather than a library's.
    pub fn is_own(&self) -> bool {
        self.line > 0 && !self.file.starts_with('<')
    }

    /// "inn.drama:12: option walk_out".
    pub(crate) fn quoted(&self) -> String {
        if self.text.is_empty() { self.to_string() } else { format!("{self}: {}", self.text) }
    }
}

impl fmt::Display for Line {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            0 => formatter.write_str("built in"),
            line => write!(formatter, "{}:{line}", one_line(&self.file)),
        }
    }
}
