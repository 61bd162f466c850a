//! The WORLD argument that most commands take.

use std::path::Path;

use anyhow::Result;
use dramaturg_project::{LoadError, Project};

use crate::output::{self, Reported};

/// The help line of every WORLD argument.
pub(crate) const HELP: &str =
    "A .drama file, a folder of them, a Storytron .stw file, a compiled world, or a bundled world's name";

/// Reads a WORLD without compiling it, and reports what keeps it from being read.
pub(crate) fn open(world: &Path) -> Result<Project> {
    Project::open(world).map_err(report)
}

/// Prints the faults, and gives the error that ends the program with status 1.
pub(crate) fn report(error: LoadError) -> anyhow::Error {
    output::diagnostics(|coloured| error.render(coloured));
    Reported.into()
}
