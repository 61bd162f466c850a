//! `dramaturg map`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use dramaturg_rehearsal::Rehearsal;

use crate::{
    inspector,
    output::{self, safe},
    player::{MINUTES, Player},
    world,
};

/// Draw the web of verbs
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg map inquest > verbs.svg
  dramaturg map harbour --verb plead --depth 2 > plead.svg
  dramaturg map harbour --runs 1000 --player random > weighted.svg
  dramaturg map harbour --format dot | dot -Tpdf > verbs.pdf")]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    /// What to draw it as
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Draw only this verb, initiative, want, thread or act, what leads to it, and what it leads to
    #[arg(long, value_name = "NAME")]
    verb: Option<String>,
    /// How many steps to go from --verb
    #[arg(long, value_name = "N", default_value_t = 1, requires = "verb")]
    depth: u32,
    /// Leave out the links that lie wholly inside libraries
    #[arg(long)]
    own: bool,
    /// Weight it by a rehearsal of this many stories
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// The rehearsal's first seed
    #[arg(long, value_name = "N", default_value_t = 1, requires = "runs")]
    seed: u64,
    #[command(flatten)]
    played_as: inspector::PlayedAs,
    /// Who decides for the protagonist in the rehearsal
    #[arg(long, value_enum, default_value_t, requires = "runs")]
    player: Player,
    /// Stop each story of the rehearsal once this minute is through
    #[arg(long, value_name = "N", default_value_t = MINUTES, requires = "runs")]
    minutes: u32,
    /// Weight it by a report that `rehearse --format json` wrote
    #[arg(long, value_name = "FILE", conflicts_with = "runs")]
    report: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A picture, for a browser
    #[default]
    Svg,
    /// Graphviz's language
    Dot,
    /// Nodes and links, for programs
    Json,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let inspector = inspector::open(&args.world, &args.played_as)?;
    let Args { seed, minutes, .. } = args;
    let report = match (args.runs, &args.report) {
        (Some(runs), _) => {
            let rehearsal = Rehearsal { seed, runs, minutes, jobs: 0, player: args.player.into() };
            Some(inspector::with_progress_bar(|progress| inspector.rehearse_watched(&rehearsal, progress))?)
        }
        (None, path) => path.as_deref().map(inspector::read_report).transpose()?,
    };
    let mut map = inspector.map(report.as_ref())?;
    if let Some(verb) = &args.verb {
        map = map.around(verb, args.depth)?;
    }
    if args.own {
        map = map.own();
    }
    let mut out = output::stdout();
    match args.format {
        Format::Svg => write!(out, "{}", safe(&map.to_svg()?))?,
        Format::Dot => write!(out, "{}", safe(&map.to_dot()))?,
        Format::Json => output::json_line(&mut out, &map)?,
    }
    Ok(out.flush()?)
}
