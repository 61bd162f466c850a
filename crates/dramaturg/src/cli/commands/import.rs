//! `dramaturg import`.

use anyhow::{Result, bail};

/// Turn a Storytron world into readable source
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`import` is not built yet")
}
