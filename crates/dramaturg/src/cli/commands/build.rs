//! `dramaturg build`.

use anyhow::{Result, bail};

/// Compile a world for a game to ship
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`build` is not built yet")
}
