//! `dramaturg map`.

use anyhow::{Result, bail};

/// Draw the web of verbs
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`map` is not built yet")
}
