//! The WORLD argument that most commands take.

use std::path::Path;

use anyhow::Result;
use dramaturg::World;
use dramaturg_project::{LoadError, Origin, Project};

use crate::output::{self, Reported, counted};

/// The help line of every WORLD argument.
pub(crate) const HELP: &str =
    "A .drama file, a folder of them, a Storytron .stw file, a compiled world, or a bundled world's name";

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

/// Prints the faults, and gives the error that ends the program with status 1.
pub(crate) fn report(error: LoadError) -> anyhow::Error {
    output::diagnostics(|coloured| error.render(coloured));
    Reported.into()
}
