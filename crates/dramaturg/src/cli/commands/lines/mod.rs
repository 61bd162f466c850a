//! `dramaturg lines`.

mod count;
mod proof;
mod sheet;
mod stamp;

use std::{io::Write, path::PathBuf};

use anyhow::Result;
use dramaturg_compiler::translation::{Line, Provenance};
use serde::Serialize;

use crate::{output, world};

/// List every line that a player could meet, or count their words
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg lines inquest
  dramaturg lines harbour --format csv > script.csv
  dramaturg lines harbour --format html > proof.html
  dramaturg lines harbour --stamp")]
pub(crate) struct Args {
    /// A .drama file, a folder of them, a Storytron .stw file, or a bundled world's name
    world: PathBuf,
    /// What to write
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Write each line's id into the source, so that it outlives rewording
    #[arg(long, conflicts_with = "format")]
    stamp: bool,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    /// A count of lines and words, by speaker
    #[default]
    Text,
    /// One object a line
    Json,
    /// A table for a spreadsheet
    Csv,
    /// A proof copy to read, with the count
    Html,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    line: &'a Line,
    speakers: Vec<&'a str>,
    words: usize,
}

impl<'a> Row<'a> {
    fn new(line: &'a Line) -> Self {
        let mut speakers: Vec<_> = line.speech.iter().flat_map(|each| &each.speakers).map(String::as_str).collect();
        speakers.sort_unstable();
        speakers.dedup();
        Self { line, speakers, words: line.narrated_words + line.speech.iter().map(|each| each.words).sum::<usize>() }
    }
}

pub(crate) fn run(args: Args) -> Result<()> {
    let project = world::open(&args.world)?;
    let mut out = output::stdout();
    if args.stamp {
        writeln!(out, "Stamped {}.", output::counted(stamp::stamp(&project)?, "line"))?;
        return Ok(out.flush()?);
    }
    let script = world::script(&project)?;
    let rows: Vec<_> =
        script.lines.iter().filter(|line| line.provenance != Provenance::BuiltIn).map(Row::new).collect();
    match args.format {
        Format::Text => count::write(&mut out, &count::by_speaker(&rows))?,
        Format::Json => rows.iter().try_for_each(|row| output::json_line(&mut out, row))?,
        Format::Csv => out.write_all(&sheet::csv(&rows)?)?,
        Format::Html => out.write_all(proof::page(&script, &rows).as_bytes())?,
    }
    Ok(out.flush()?)
}
