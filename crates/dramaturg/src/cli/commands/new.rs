//! `dramaturg new`.

use std::{
    io::Write,
    path::{self, PathBuf},
};

use anyhow::{Context, Result};
use dramaturg_syntax::nfc;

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
    let title = output::safe(&nfc(&title.to_string_lossy()));
    let sources = dramaturg_project::create(&args.name, &title, &fresh_id(&title)?)
        .with_context(|| format!("cannot start a world in `{folder}`"))?;
    let mut out = output::stdout();
    for source in sources {
        writeln!(out, "Wrote {}", output::safe(&source.display().to_string()))?;
    }
    let word = output::safe(&shlex::try_quote(&folder)?);
    writeln!(out, "\nPlay it:       dramaturg play {word}\nOr watch it:   dramaturg run {word}")?;
    Ok(out.flush()?)
}

/// An id that no other world has. It starts with the title's words, since messages about saves show it.
fn fresh_id(title: &str) -> Result<String> {
    let random = format!("{:016x}", getrandom::u64().context("cannot draw an id for the world")?);
    let title = title.to_lowercase();
    let words = title.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).take(3);
    Ok(words.chain([random.as_str()]).collect::<Vec<_>>().join("-"))
}
