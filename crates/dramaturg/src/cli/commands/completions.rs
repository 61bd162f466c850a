//! `dramaturg completions`.

use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, output};

/// Print the script that completes these commands in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg completions bash > ~/.local/share/bash-completion/completions/dramaturg
  dramaturg completions fish > ~/.config/fish/completions/dramaturg.fish")]
pub(crate) struct Args {
    /// The shell to write it for
    shell: Shell,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // The generator panics if it cannot write, so it gets a buffer.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "dramaturg", &mut script);
    let mut out = output::stdout();
    out.write_all(&script)?;
    Ok(out.flush()?)
}
