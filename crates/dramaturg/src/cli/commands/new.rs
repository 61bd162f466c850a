//! `dramaturg new`.

use std::{
    io::Write,
    path::{self, PathBuf},
};

use anyhow::{Context, Result};

use crate::output;

/// Start a small world that already plays
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg new harbour
  dramaturg new \"The Long Night\"")]
pub(crate) struct Args {
    /// The folder to make, whose name is also the world's title
    #[arg(value_hint = clap::ValueHint::DirPath)]
    name: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let folder = args.name.display().to_string();
    let whole = path::absolute(&args.name)?;
    let title = whole.file_name().with_context(|| format!("`{folder}` has no name to give the world"))?;
    let sources = dramaturg_project::create(&args.name, &output::safe(&title.to_string_lossy()))
        .with_context(|| format!("cannot start a world in `{folder}`"))?;
    let mut out = output::stdout();
    for source in sources {
        writeln!(out, "Wrote {}", output::safe(&source.display().to_string()))?;
    }
    let word = output::safe(&shlex::try_quote(&folder)?);
    writeln!(out, "\nPlay it:       dramaturg play {word}\nOr watch it:   dramaturg run {word}")?;
    Ok(out.flush()?)
}
