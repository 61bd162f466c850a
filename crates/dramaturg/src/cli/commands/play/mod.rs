//! `dramaturg play`.

use anyhow::Result;

/// Play a story in the terminal or the browser
#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args) -> Result<()> {
    super::web::play(None, None, None)
}
