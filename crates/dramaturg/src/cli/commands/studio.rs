//! `dramaturg studio`.

use anyhow::{Result, bail};

/// Open the author's live workbench
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg studio harbour")]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`studio` is not built yet")
}
