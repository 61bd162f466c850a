//! `dramaturg fmt`.

use anyhow::{Result, bail};

/// Lay source files out in the standard way
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`fmt` is not built yet")
}
