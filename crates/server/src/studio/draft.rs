//! The world as it was last saved, with its faults.

use std::{
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::Path,
};

use axum::{extract::State, response::Response};
use dramaturg_compiler::{Diagnostic, Source};
use dramaturg_engine::tooling;
use dramaturg_project::Project;
use dramaturg_rehearsal::Promptbook;
use dramaturg_world::Name;
use serde_json::{Value as Json, json};

use super::{Shared, answer, source};
use crate::Edition;

/// Errors come first. The rest are only counted.
const MOST_PROBLEMS: usize = 50;

#[derive(Default)]
pub(super) struct Draft {
    /// Counts the saves, from 1.
    pub(super) number: u64,
    name: String,
    /// Nothing if the files could not be read.
    pub(super) project: Option<Project>,
    pub(super) diagnostics: Vec<Diagnostic>,
}

/// A draft that compiled.
pub(super) struct Production {
    /// The number of that draft.
    pub(super) draft: u64,
    pub(super) edition: Edition,
    pub(super) book: Promptbook,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Draft {
    pub(super) fn read(path: &Path, number: u64) -> (Self, Option<Production>) {
        let mut draft = Self { number, name: path.display().to_string(), ..Self::default() };
        let opened = Project::open(path).inspect(|project| draft.project = Some(project.clone()));
        match opened.and_then(|project| Ok((project.load()?, project))) {
            Ok((loaded, project)) => {
                draft.diagnostics.clone_from(&loaded.warnings);
                let book = Promptbook::new(&loaded.world, &draft.name);
                let book = book.with_sources(|file| source::text_of(project.sources(), file));
                let edition = Edition { project, world: loaded.world };
                (draft, Some(Production { draft: number, edition, book, warnings: loaded.warnings }))
            }
            Err(error) => {
                draft.diagnostics = error.diagnostics().to_vec();
                (draft, None)
            }
        }
    }

    fn sources(&self) -> &[Source] {
        self.project.as_ref().map_or(&[], Project::sources)
    }
}

pub(super) async fn describe(State(studio): Shared) -> Response {
    answer(move || {
        let mut desk = studio.desk();
        let world = desk.production().ok().map(|production| outline(&production));
        let draft = &desk.draft;
        let (errors, warnings): (Vec<_>, Vec<_>) = draft.diagnostics.iter().partition(|each| each.is_error());
        let problems = errors.iter().chain(&warnings).take(MOST_PROBLEMS);
        Ok(json!({
            "name": draft.name,
            "errors": errors.len(),
            "warnings": warnings.len(),
            "problems": problems.map(|problem| source::in_place(problem, draft.sources())).collect::<Vec<_>>(),
            "world": world,
            "dressing": BuildHasherDefault::<DefaultHasher>::new().hash_one(desk.dressing()).to_string(),
        }))
    })
    .await
}

fn outline(production: &Production) -> Json {
    let world = tooling::storyworld(&production.edition.world);
    let named = |name: &Name| json!({ "id": name.id, "name": name.display });
    json!({
        "draft": production.draft,
        "title": world.title,
        "protagonist": named(&world.actors[world.protagonist.index()].name),
        "actors": world.actors.iter().skip(1).map(|actor| named(&actor.name)).collect::<Vec<_>>(),
        "stages": world.stages.iter().skip(1).map(|stage| named(&stage.name)).collect::<Vec<_>>(),
    })
}
