//! The world as it was last saved, with its faults.

use std::{collections::BTreeMap, sync::Arc};

use dramaturg_compiler::{Diagnostic, Source};
use dramaturg_engine::{Story, World, tooling};
use dramaturg_rehearsal::Inspector;
use dramaturg_world::{Name, Nature, replies};
use serde::Serialize;

use crate::{
    Refusal,
    source::{self, Problem},
    telling::Telling,
};

/// Errors come first. The rest are only counted.
const MOST_PROBLEMS: usize = 50;

/// One save of the world, as the host has read and compiled it.
#[derive(Clone, Default)]
pub struct Draft {
    /// The WORLD argument.
    pub name: String,
    pub sources: Vec<Source>,
    /// Where an editor can open each source that is a file, by its name.
    pub paths: BTreeMap<String, String>,
    pub diagnostics: Vec<Diagnostic>,
    /// Nothing if it has errors.
    pub world: Option<World>,
    /// Differs whenever a picture or the style sheet does.
    pub assets: String,
    /// A game's story, to be shown in place of the author's own.
    pub recording: Option<GameRecording>,
}

/// The file that a game has recorded its calls in.
#[derive(Clone)]
pub struct GameRecording {
    pub name: String,
    pub bytes: Arc<[u8]>,
}

/// A draft that compiled.
#[derive(Clone)]
pub(crate) struct Build {
    /// Counts the drafts, from 1.
    pub(crate) number: u64,
    pub(crate) inspector: Inspector,
    pub(crate) draft: Draft,
    /// What tells its scenes' replies from one another.
    pub(crate) replies: Vec<replies::Record>,
    /// What the start of the game's recording has lost to edits, or why it does not open at all.
    pub(crate) losses: Vec<String>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct DraftSummary {
    name: String,
    errors: usize,
    warnings: usize,
    problems: Vec<Problem>,
    /// The last version that compiled.
    world: Option<Outline>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Outline {
    /// The number of its draft.
    draft: u64,
    title: String,
    /// Those whom a player can pick from.
    protagonists: Vec<Named>,
    /// The minute of the day at which its stories start, if it has a clock.
    starts: Option<u32>,
    /// By tag, with its own name for itself. The first is the one that the world is written in.
    languages: Vec<Named>,
    has_threads_or_acts: bool,
    actors: Vec<Named>,
    stages: Vec<Named>,
    assets: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Named {
    id: String,
    name: String,
}

impl Draft {
    pub(crate) fn build(&self, number: u64) -> Option<Build> {
        let world = self.world.as_ref()?;
        let mut inspector = Inspector::new(world, &self.name).with_sources(|file| source::text_of(&self.sources, file));
        let losses = match self.recording.as_ref().map(|recording| inspector.open_recording(&recording.bytes)) {
            Some(Ok(losses)) => losses.iter().map(ToString::to_string).collect(),
            Some(Err(error)) => vec![error.to_string()],
            None => Vec::new(),
        };
        let replies = replies::records(tooling::storyworld(world));
        Some(Build { number, inspector, draft: self.clone(), replies, losses })
    }

    pub(crate) fn summary(&self, telling: Option<&Telling>) -> DraftSummary {
        let (errors, warnings): (Vec<_>, Vec<_>) = self.diagnostics.iter().partition(|each| each.is_error());
        let problems = |list: &[&Diagnostic]| -> Vec<_> {
            list.iter().take(MOST_PROBLEMS).map(|problem| Problem::of(problem, &self.sources)).collect()
        };
        let faults = telling.map(Telling::recording_faults).unwrap_or_default();
        let file = self.recording.as_ref().map_or("", |recording| &recording.name);
        let of_recording = faults.iter().map(|fault| Problem::of_recording(file, fault));
        DraftSummary {
            name: self.name.clone(),
            errors: errors.len(),
            warnings: warnings.len() + faults.len(),
            problems: problems(&errors)
                .into_iter()
                .chain(of_recording)
                .chain(problems(&warnings))
                .take(MOST_PROBLEMS)
                .collect(),
            world: telling.map(|telling| telling.build.outline(telling.sitting().story())),
        }
    }
}

impl Build {
    pub(crate) fn world(&self) -> &World {
        self.inspector.world()
    }

    /// A choice of protagonist, as a playthrough holds it.
    pub(crate) fn choice_of(&self, protagonist: Option<String>) -> Result<Option<String>, Refusal> {
        let Some(wanted) = protagonist else { return Ok(None) };
        let id = self.inspector.clone().played_as(&wanted)?.protagonist().to_owned();
        Ok(Some(id).filter(|_| self.world().protagonists().count() > 1))
    }

    /// Has its stories follow a playthrough's protagonist.
    pub(crate) fn played_as(mut self, protagonist: Option<&str>) -> Self {
        let offered = protagonist.filter(|&wanted| self.world().protagonists().any(|id| id == wanted));
        if let Ok(inspector) = self.inspector.clone().played_as(offered.unwrap_or(self.world().protagonist())) {
            self.inspector = inspector;
        }
        self
    }

    fn outline(&self, story: &Story) -> Outline {
        let world = tooling::storyworld(self.world());
        let named = |name: &Name| Named { id: name.id.clone(), name: name.display.clone() };
        let actor = |id: &str| world.actors.iter().find(|actor| actor.name.id == id).map(|actor| named(&actor.name));
        let language = |tag: &str| {
            Some(Named { id: tag.to_owned(), name: self.world().in_language(tag).ok()?.language_name().to_owned() })
        };
        // Many may share a name.
        let spawned = story
            .actors()
            .skip(world.actors.len() - 1)
            .map(|id| Named { id: id.to_owned(), name: format!("{} ({id})", story.name(id).unwrap_or_default()) });
        Outline {
            draft: self.number,
            title: world.title.clone(),
            protagonists: self.world().protagonists().filter_map(actor).collect(),
            starts: world.starts,
            languages: self.world().languages().filter_map(language).collect(),
            has_threads_or_acts: world
                .verbs
                .iter()
                .any(|verb| matches!(verb.nature, Nature::Thread(_) | Nature::Act(_))),
            actors: world.actors.iter().skip(1).map(|actor| named(&actor.name)).chain(spawned).collect(),
            stages: world.stages.iter().skip(1).map(|stage| named(&stage.name)).collect(),
            assets: self.draft.assets.clone(),
        }
    }
}
