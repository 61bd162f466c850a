//! `dramaturg run`.

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Result, anyhow};
use dramaturg::{Budget, Narration, Page, Passage, Step, Story};
use dramaturg_engine::tooling::{self, Closing, closing};
use serde::Serialize;

use crate::{
    destination::{Destination, Insistence, Kind},
    output::{self, safe},
    player::{MINUTES, Player},
    saving, world,
};

/// Pages are printed in batches of this many, so that a long story starts to appear at once.
const BATCH: usize = 256;

/// Tell a story unattended
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg run inquest
  dramaturg run harbour --seed 7 --player random --all
  dramaturg run harbour --runs 100 --format jsonl > stories.jsonl
  dramaturg run harbour --minutes 60 --save noon.save
  dramaturg run north-gate --language de
  dramaturg run harbour --load noon.save
  dramaturg run village --recording brawl.recording --all")]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    /// The number of the story to tell; a loaded story has its own
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Tell this many stories, with the seeds that follow
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    runs: u64,
    /// Which protagonist to follow, in a world that has several
    #[arg(long = "as", value_name = "ACTOR")]
    protagonist: Option<String>,
    /// Who decides for the protagonist
    #[arg(long, value_enum, default_value_t)]
    player: Player,
    /// Stop once this minute is through [default: 10080, or the recording's end]
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    #[command(flatten)]
    language: world::LanguageArg,
    /// How to write the story
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// With text, show every event, witnessed or not, and its page number
    #[arg(long)]
    all: bool,
    /// Write the story to this file as it stands when it stops
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    #[command(flatten)]
    insistence: Insistence,
    /// Go on from a save, and print only what follows
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Tell the story that a game has recorded
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "runs", "protagonist", "player", "load"])]
    recording: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
enum Format {
    /// What the protagonist reads
    #[default]
    Text,
    /// One object for each page of the history book, and a closing one
    Jsonl,
}

#[derive(Serialize)]
struct End {
    end: Closing,
}

pub(crate) fn run(args: Args) -> Result<()> {
    if args.runs > 1 && (args.save.is_some() || args.load.is_some()) {
        let message = "a save holds one story, so `--save` and `--load` cannot be used with several `--runs`\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, message).exit();
    }
    let save = args.save.as_deref().map(|path| Destination::new(path, Kind::Save, args.insistence)).transpose()?;
    let world = args.language.apply(world::load(&args.world)?)?;
    let mut story = Story::new(&world, args.seed);
    if let Some(path) = &args.load {
        let lost;
        (story, lost) = saving::read(&world, path)?;
        lost.iter().for_each(|loss| output::note(format_args!("warning: {loss}")));
    }
    let protagonist = args.protagonist.clone().unwrap_or_else(|| story.protagonist().to_owned());
    if args.protagonist.is_some() {
        story.set_protagonist(&protagonist)?;
    }
    match &args.recording {
        Some(path) => story = saving::open_recording(path, |bytes| Story::replay(&world, bytes))?,
        None => story.set_control(&protagonist, args.player.into())?,
    }
    story.set_narration(if args.prints_pages() { Narration::Everything } else { Narration::Players });

    let told = tell_all(&mut story, &args, &mut output::stdout());
    saving::report_faults(&story);
    match save {
        None => told,
        Some(save) => {
            // The save is wanted even if the rest of the story is not read.
            told.or_else(|error| {
                if output::is_closed_pipe(&error) { tell(&mut story, &args, &mut io::sink()) } else { Err(error) }
            })?;
            save.write(&story.save())
        }
    }
}

fn tell_all(story: &mut Story, args: &Args, out: &mut impl Write) -> Result<()> {
    for run in 0..args.runs {
        if run > 0 {
            story.restart(args.seed.wrapping_add(run));
        }
        if args.runs > 1 && args.format == Format::Text {
            writeln!(out, "{}Seed {}\n", if run > 0 { "\n" } else { "" }, story.seed())?;
        }
        tell(story, args, out)?;
    }
    Ok(out.flush()?)
}

impl Args {
    fn prints_pages(&self) -> bool {
        self.all || self.format == Format::Jsonl
    }
}

fn tell(story: &mut Story, args: &Args, out: &mut impl Write) -> Result<()> {
    let mut printed = story.settled_page_count();
    // A game may forget a page soon after it is written.
    let (last, batch) = if args.recording.is_some() { (u32::MAX, 1) } else { (MINUTES, BATCH) };
    let (reason, caption) = loop {
        if args.recording.is_some() && story.replays_until().is_none() {
            break ("end of the recording".to_owned(), None);
        }
        let before = story.page_count();
        let step = story.advance(Budget::through(args.minutes.unwrap_or(last)).or_events(batch));
        if args.prints_pages() {
            let settled = story.settled_page_count();
            for page in (printed..settled).filter_map(|page| story.page(page)) {
                match args.format {
                    Format::Jsonl => output::json_line(out, &page)?,
                    Format::Text => writeln!(out, "{}", safe(&page_line(&page)))?,
                }
            }
            printed = settled;
        }
        match step {
            Step::Witnessed(passage) if !args.prints_pages() && passage.viewer == story.protagonist() => {
                writeln!(out, "{}", safe(&attributed(story, &passage)))?;
            }
            // A save from a game may have other human players.
            Step::Decision(menu) => story.set_control(&menu.actor, args.player.into())?,
            Step::Paused if args.recording.is_some() && story.replays_until().is_none() => {}
            Step::Paused if ((story.page_count() - before) as usize) < batch => break ("stopped".to_owned(), None),
            Step::Ended(ending) => break (ending.reason, ending.caption),
            Step::Failed(runaway) => return Err(anyhow!(runaway).context(format!("seed {}", story.seed()))),
            _ => {}
        }
    };
    match args.format {
        Format::Jsonl => output::json_line(out, &End { end: closing(story, &reason) }),
        Format::Text => Ok(writeln!(out, "\n[minute {}: {}]", story.minute(), safe(&caption.unwrap_or(reason)))?),
    }
}

/// A line that is all speech does not say whose it is.
fn attributed(story: &Story, passage: &Passage) -> String {
    let speaker = passage.spans.first().and_then(|span| span.speaker.as_ref());
    let speaker = speaker.filter(|_| passage.spans.iter().all(|span| span.speaker.is_some()));
    let Some(name) = speaker.and_then(|id| story.name(id).ok()) else { return passage.text.clone() };
    let lexicon = tooling::lexicon(story.world());
    format!("{}: {}", lexicon.capitalised(&name), lexicon.quoted(&passage.text))
}

/// An event without text is shown as its bare sentence.
pub(super) fn page_line(page: &Page) -> String {
    let words = if page.words.is_empty() { String::new() } else { format!(" ({})", page.words.join(", ")) };
    let text = page.text.clone().unwrap_or_else(|| format!("[{}: {}{words}]", page.subject, page.verb));
    format!("page {}, minute {}: {text}", page.page, page.minute)
}
