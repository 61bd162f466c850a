//! `dramaturg fmt`.

use std::{
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Result, bail, ensure};
use dramaturg_compiler::{render, syntax_errors};
use dramaturg_project::{LoadError, is_source, read_source, source_files};

use crate::{
    destination,
    output::{self, Reported, counted},
};

/// Lay source files out in the standard way
///
/// Comments, blank lines and your own line breaks are kept, and the story never changes. A file
/// with a syntax error is left as it is.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg fmt harbour
  dramaturg fmt --check inn.drama harbour")]
pub(crate) struct Args {
    /// `.drama` files, or folders of them
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing; list the files that would change, and fail if there are any
    #[arg(long)]
    check: bool,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let (mut changed, mut failed) = (Vec::new(), false);
    let mut fail = |error: anyhow::Error| {
        failed = true;
        if let Some(error) = error.downcast_ref::<LoadError>() {
            output::diagnostics(|coloured| error.render(coloured));
        } else if !error.is::<Reported>() {
            output::note(format_args!("error: {error:#}"));
        }
    };
    for path in &args.paths {
        for file in files(path).map_err(&mut fail).unwrap_or_default() {
            if lay_out(&file, args.check).map_err(&mut fail) == Ok(true) {
                changed.push(file);
            }
        }
    }
    let mut out = output::stdout();
    let listed = changed.iter().try_for_each(|file| writeln!(out, "{}", output::safe(&file.display().to_string())));
    let listed = listed.and_then(|()| out.flush());
    if args.check && !changed.is_empty() {
        bail!("{} would change; run `dramaturg fmt` without `--check`", counted(changed.len(), "file"));
    }
    ensure!(!failed, Reported);
    Ok(listed?)
}

fn files(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        ensure!(is_source(path) || !path.exists(), "`{}` is not a `.drama` file", path.display());
        return Ok(vec![path.to_owned()]);
    }
    let files = source_files(path)?;
    ensure!(!files.is_empty(), "there is no `.drama` file in `{}`", path.display());
    Ok(files)
}

/// Formats one file, unless only checking, and tells whether that changes it.
fn lay_out(file: &Path, check: bool) -> Result<bool> {
    let source = read_source(file)?;
    let Ok(laid_out) = dramaturg_syntax::format(&source.text) else {
        output::diagnostics(|coloured| render(&syntax_errors(&source), std::slice::from_ref(&source), coloured));
        bail!(Reported);
    };
    let changes = laid_out != source.text;
    if changes && !check {
        destination::replace_whole(file, laid_out.as_bytes())?;
    }
    Ok(changes)
}
