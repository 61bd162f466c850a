//! `dramaturg lsp`.

use anyhow::{Result, bail};

/// Serve an editor over the Language Server Protocol
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`lsp` is not built yet")
}
