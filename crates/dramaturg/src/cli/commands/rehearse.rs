//! `dramaturg rehearse`.

use std::{io::Write, path::PathBuf};

use anyhow::{Context, Result};
use dramaturg_rehearsal::{Costs, Rehearsal, Report, report::Detail};

use crate::{
    destination::{Destination, Insistence, Kind},
    inspector::{self, Format},
    output::{self, safe},
    player::{MINUTES, Player},
    world,
};

/// Play many stories and report on them
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg rehearse inquest --player random
  dramaturg rehearse harbour --runs 10000 --html report.html
  dramaturg rehearse harbour --costs --runs 3
  dramaturg rehearse harbour --seed 1 --runs 500 --format json > a.json
  dramaturg rehearse harbour --seed 501 --runs 500 --format json > b.json
  dramaturg rehearse --merge a.json b.json")]
pub(crate) struct Args {
    #[arg(help = world::HELP, required_unless_present = "merge")]
    world: Option<PathBuf>,
    /// How many stories to play
    #[arg(long, value_name = "N", default_value_t = Rehearsal::default().runs, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// The first story's seed; the others follow it
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// How many stories to play at a time [default: one on each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    #[command(flatten)]
    played_as: inspector::PlayedAs,
    /// Who decides for the protagonist
    #[arg(long, value_enum, default_value_t)]
    player: Player,
    /// Stop each story once this minute is through
    #[arg(long, value_name = "N", default_value_t = MINUTES)]
    minutes: u32,
    /// How to write the report
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// With text, list every verb, role, option and finding
    #[arg(long)]
    all: bool,
    /// Report instead on which source lines cost most to run
    #[arg(long, conflicts_with_all = ["html", "merge"])]
    costs: bool,
    /// Also write the report as one web page, with charts
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    insistence: Insistence,
    /// Play nothing, and add up these saved JSON reports instead
    #[arg(long, value_name = "REPORT", num_args = 1.., conflicts_with_all = ["world", "runs", "seed", "jobs", "player", "protagonist", "minutes"])]
    merge: Vec<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let html =
        args.html.as_deref().map(|path| Destination::new(path, Kind::RehearsalPage, args.insistence)).transpose()?;
    let report = match &args.world {
        Some(world) => {
            let Args { seed, runs, minutes, .. } = args;
            let rehearsal =
                Rehearsal { seed, runs, minutes, jobs: args.jobs.map_or(0, usize::from), player: args.player.into() };
            // Taking a large world apart would only put off the report.
            let inspector = std::mem::ManuallyDrop::new(inspector::open(world, &args.played_as)?);
            if args.costs {
                let costs = inspector::with_progress_bar(|progress| inspector.costs(&rehearsal, progress))?;
                return show(&costs, Costs::to_text, &args);
            }
            inspector::with_progress_bar(|progress| inspector.rehearse_watched(&rehearsal, progress))?
        }
        None => merged(&args.merge)?,
    };
    // If the page cannot be written, the report that took so long is still shown.
    let page = html.map(|html| html.write(report.to_html().as_bytes())).transpose();
    let shown = show(&report, Report::to_text, &args);
    std::mem::forget(report);
    page.and(shown)
}

fn show<T: serde::Serialize>(report: &T, to_text: fn(&T, Detail) -> String, args: &Args) -> Result<()> {
    let mut out = output::stdout();
    match args.format {
        Format::Json => output::json_line(&mut out, report)?,
        Format::Text => write!(out, "{}", safe(&to_text(report, if args.all { Detail::Full } else { Detail::Brief })))?,
    }
    Ok(out.flush()?)
}

fn merged(paths: &[PathBuf]) -> Result<Report> {
    let (first, others) = paths.split_first().context("there is no report to merge")?;
    others.iter().try_fold(inspector::read_report(first)?, |so_far, path| {
        so_far.merge(inspector::read_report(path)?).with_context(|| format!("`{}`", path.display()))
    })
}
