//! `dramaturg rehearse`.

use anyhow::{Result, bail};

/// Play many stories and report on them
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`rehearse` is not built yet")
}
