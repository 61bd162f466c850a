//! `dramaturg publish`.

use anyhow::{Result, bail};

/// Make one web page that plays offline
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    bail!("`publish` is not built yet")
}
