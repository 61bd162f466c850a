//! `dramaturg test`.

use anyhow::{Result, bail};

/// Run a world's own tests
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`test` is not built yet")
}
