//! `dramaturg lsp`.

use std::io::{self, BufReader};

use anyhow::Result;

/// Serve an editor over the Language Server Protocol
///
/// An editor starts this by itself, and talks to it through standard input and output.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg lsp    the command to give your editor, for files that end in .drama")]
pub(crate) struct Args {
    /// Accepted because some editors pass it; there is no other transport
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(_: Args) -> Result<()> {
    Ok(dramaturg_lsp::serve(BufReader::new(io::stdin()), crate::output::stdout())?)
}
