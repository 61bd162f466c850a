//! `dramaturg run`.

use anyhow::{Result, bail};

/// Tell a story unattended
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`run` is not built yet")
}
