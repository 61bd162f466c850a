//! `dramaturg explain`.

use std::io::Write;

use anyhow::{Context, Result};

use crate::output;

/// Say what an error or warning means, with an example
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg explain unknown-name")]
pub(crate) struct Args {
    /// The code that `check` shows in brackets
    code: String,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let code = args.code.trim_matches(['[', ']', ' ']).to_lowercase();
    let explanation = dramaturg_compiler::explain(&code)
        .with_context(|| format!("no error or warning has the code `{}`", args.code))?;
    let mut out = output::stdout();
    writeln!(out, "{}\n\n{}", explanation.code, textwrap::fill(explanation.text.trim(), 80))?;
    if !explanation.example.is_empty() {
        writeln!(out, "\nFor example:\n\n{}", textwrap::indent(explanation.example.trim(), "    "))?;
    }
    Ok(out.flush()?)
}
