//! `dramaturg check`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use dramaturg_compiler::{Diagnostic, render};
use dramaturg_project::Project;

use crate::{
    output::{self, Reported, counted},
    world,
};

/// Report every error and warning in a world
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg check harbour
  dramaturg check inn.drama --format json")]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// Each fault under its source line, on standard error
    #[default]
    Text,
    /// One object a line, on standard output
    Json,
}

pub(crate) fn run(args: Args) -> Result<()> {
    match Project::open(&args.world).and_then(|project| Ok((project.load()?.warnings, project))) {
        Ok((warnings, project)) => {
            report(args.format, &warnings, |coloured| render(&warnings, &project.sources_and_catalogues(), coloured))
        }
        Err(error) => report(args.format, error.diagnostics(), |coloured| error.render(coloured)),
    }
}

fn report(format: Format, diagnostics: &[Diagnostic], render: impl FnOnce(bool) -> String) -> Result<()> {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error()).count();
    let write = || -> Result<()> {
        let mut out = output::stdout();
        match format {
            Format::Json => diagnostics.iter().try_for_each(|diagnostic| output::json_line(&mut out, diagnostic))?,
            Format::Text => {
                output::diagnostics(render);
                writeln!(out, "{}", summary(diagnostics, errors))?;
            }
        }
        Ok(out.flush()?)
    };
    let written = write();
    // A broken world fails even if nobody reads the report to its end.
    if errors > 0 { Err(Reported.into()) } else { written }
}

fn summary(diagnostics: &[Diagnostic], errors: usize) -> String {
    let Some(first) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()).or(diagnostics.first()) else {
        return "No errors and no warnings.".to_owned();
    };
    let (errors, warnings) = (counted(errors, "error"), counted(diagnostics.len() - errors, "warning"));
    format!("{errors} and {warnings}. To learn more: dramaturg explain {}", first.code)
}
