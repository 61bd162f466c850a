//! `dramaturg why`.

use anyhow::{Result, bail};

/// Explain the decision behind an event
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`why` is not built yet")
}
