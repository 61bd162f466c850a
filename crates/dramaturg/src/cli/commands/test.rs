//! `dramaturg test`.

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use dramaturg_rehearsal::Inspector;

use super::run::page_line;
use crate::{
    inspector::{self, Format},
    output::{self, Reported, counted, safe},
    world,
};

/// Run a world's own tests
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg test harbour
  dramaturg test harbour --only ferry
  dramaturg test harbour --replay 'nobody drowns' --seed 12")]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    /// Run only the tests with these words in their titles
    #[arg(long, value_name = "WORDS")]
    only: Option<String>,
    /// Print the story that this test plays, page by page, instead of judging it
    #[arg(long, value_name = "TITLE", conflicts_with_all = ["only", "format"])]
    replay: Option<String>,
    /// Which of the test's stories to replay [default: its first]
    #[arg(long, value_name = "N", requires = "replay")]
    seed: Option<u64>,
    #[command(flatten)]
    played_as: inspector::PlayedAs,
    /// How many stories to play at a time [default: one on each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    jobs: Option<u16>,
    /// How to write the results; JSON has one line for each test
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let inspector = inspector::open(&args.world, &args.played_as)?;
    if let Some(title) = &args.replay {
        return replay(&inspector, title, args.seed);
    }
    let tests = match &args.only {
        Some(words) => inspector.find_tests(words)?,
        None => (0..inspector.tests().len()).collect(),
    };
    let (mut out, mut failed, mut written) = (output::stdout(), 0, Ok(()));
    for &test in &tests {
        let jobs = args.jobs.map_or(0, usize::from);
        let result = inspector::with_progress_bar(|progress| inspector.run_test(test, jobs, progress))?;
        failed += usize::from(!result.passed());
        written = written.and_then(|()| {
            match args.format {
                Format::Json => output::json_line(&mut out, &result)?,
                Format::Text => write!(out, "{}", safe(&result.to_string()))?,
            }
            anyhow::Ok(out.flush()?)
        });
    }
    if args.format == Format::Text {
        let summary = match tests.len() {
            0 => "The world has no tests.".to_owned(),
            all => format!("\n{}: {} passed, {failed} failed.", counted(all, "test"), all - failed),
        };
        written = written.and_then(|()| Ok(writeln!(out, "{summary}").and_then(|()| out.flush())?));
    }
    // A test that fails does so even if nobody reads the results to their end.
    if failed > 0 { Err(Reported.into()) } else { written }
}

fn replay(inspector: &Inspector, title: &str, seed: Option<u64>) -> Result<()> {
    let story = inspector.replay_test(inspector.find_test(title)?, seed)?;
    let mut out = output::stdout();
    for page in (0..story.page_count()).filter_map(|page| story.page(page)) {
        writeln!(out, "{}", safe(&page_line(&page)))?;
    }
    writeln!(out, "\n[the test plays no further than this, in minute {}]", story.minute())?;
    Ok(out.flush()?)
}
