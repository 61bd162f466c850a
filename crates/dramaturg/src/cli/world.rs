//! The WORLD argument that most commands take.

use std::path::Path;

use anyhow::{Result, ensure};
use dramaturg::World;
use dramaturg_compiler::translation::Script;
use dramaturg_project::{LoadError, Origin, Project};

use crate::output::{self, Reported, counted};

/// The help line of every WORLD argument.
pub(crate) const HELP: &str =
    "A .drama file, a folder or zip of them, a Storytron .stw file, a compiled world, or a bundled world's name";

/// The option of every command that tells a story.
#[derive(Clone, Default, clap::Args)]
pub(crate) struct LanguageArg {
    /// Read it in this of the world's languages, such as `de`
    #[arg(long, value_name = "TAG")]
    pub(crate) language: Option<String>,
}

impl LanguageArg {
    pub(crate) fn apply(&self, world: World) -> Result<World> {
        Ok(self.language.as_ref().map_or(Ok(world.clone()), |tag| world.in_language(tag))?)
    }
}

/// Reads a WORLD without compiling it, and reports what keeps it from being read.
pub(crate) fn open(world: &Path) -> Result<Project> {
    Project::open(world).map_err(report)
}

/// Reads and compiles a WORLD, and reports its errors.
pub(crate) fn load(world: &Path) -> Result<World> {
    ready(&open(world)?)
}

/// Compiles a project and reports its errors. Warnings are only counted, and only for source that the user can edit.
pub(crate) fn ready(project: &Project) -> Result<World> {
    let loaded = project.load().map_err(report)?;
    if !loaded.warnings.is_empty() && matches!(project.origin(), Origin::File | Origin::Folder) {
        output::note(format_args!("note: `dramaturg check` has {}", counted(loaded.warnings.len(), "warning")));
    }
    Ok(loaded.world)
}

/// Lists all that a player could read, with places that start from the world's folder.
pub(crate) fn script(project: &Project) -> Result<Script> {
    ensure!(
        project.origin() != Origin::Compiled,
        "a compiled world has no source to list; name the world it was built from"
    );
    // A fault is shown with the path that the user gave.
    project.clone().portable().script().or_else(|_| project.script()).map_err(report)
}

/// Prints the faults, and gives the error that ends the program with status 1.
pub(crate) fn report(error: LoadError) -> anyhow::Error {
    output::diagnostics(|coloured| error.render(coloured));
    Reported.into()
}
