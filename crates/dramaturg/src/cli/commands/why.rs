//! `dramaturg why`.

use std::{collections::BTreeMap, io::Write, path::PathBuf};

use anyhow::{Context, Result};
use dramaturg::Narration;
use dramaturg_rehearsal::{
    report::Detail,
    why::{Choice, Deliberation, Explanation, Question},
};

use crate::{
    inspector::{self, Format},
    output::{self, safe},
    player::{MINUTES, Player},
    saving, world,
};

/// Explain the decision behind an event
#[derive(clap::Args)]
#[command(after_help = "\
`dramaturg run WORLD --seed N --all` shows a story with its page numbers.

Examples:
  dramaturg why inquest --seed 7 --page 12
  dramaturg why harbour --seed 7 --page 12 --actor Oren
  dramaturg why harbour --seed 7 --minute 30 --actor Oren
  dramaturg why harbour --seed 7 --as Ilse --minute 20:15 --actor Oren
  dramaturg why harbour --seed 7 --page 12 --suppose Oren.Angry=0.8
  dramaturg why harbour --seed 7 --scene farewell
  dramaturg why harbour --test 'nobody drowns' --page 4
  dramaturg why village --recording brawl.recording --path Villager@17.Angry")]
#[command(group = clap::ArgGroup::new("moment").required(true).args(["page", "minute", "scene", "path"]))]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    /// The story's seed [default: 1, or the test's]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The event to explain; the first is 0
    #[arg(long, value_name = "P")]
    page: Option<u32>,
    /// Explain what was decided in this minute instead, or at this time of day
    #[arg(long, value_name = "N|HH:MM")]
    minute: Option<String>,
    /// Explain what kept this scene from playing instead
    #[arg(long, value_name = "NAME", conflicts_with_all = ["actor", "suppose"])]
    scene: Option<String>,
    /// List all that changed this value instead, such as `Oren.Angry`
    #[arg(long, value_name = "PATH", conflicts_with_all = ["actor", "suppose"])]
    path: Option<String>,
    /// Explain how this actor reacted, or why not at all
    #[arg(long, value_name = "A")]
    actor: Option<String>,
    #[command(flatten)]
    played_as: inspector::PlayedAs,
    /// Who decided for the protagonist
    #[arg(long, value_enum, default_value_t)]
    player: Player,
    /// A human's story instead: the entries that she picked, counted from 1, or the words that she typed
    #[arg(long, value_name = "N,…", value_delimiter = ',', value_parser = choice, conflicts_with = "player")]
    choices: Option<Vec<Choice>>,
    /// The story that this test plays instead
    #[arg(long, value_name = "TITLE", conflicts_with_all = ["player", "choices", "minutes"])]
    test: Option<String>,
    /// The story that a game has recorded instead
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "protagonist", "player", "choices", "test"])]
    recording: Option<PathBuf>,
    /// Play no further than this minute [default: 10080, or the recording's end]
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    /// Weigh the decision again with another value for a trait, mood, relation or variable
    #[arg(long, value_name = "PATH=NUMBER", value_parser = supposition)]
    suppose: Vec<(String, f64)>,
    /// With text, show every cause, and every reaction in full
    #[arg(long)]
    all: bool,
    /// How to write the explanation
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn choice(text: &str) -> Result<Choice> {
    match text.trim().parse::<usize>() {
        Ok(entry) => Ok(Choice::Entry(entry.checked_sub(1).context("entries are counted from 1")?)),
        Err(_) => Ok(Choice::Words(text.to_owned())),
    }
}

fn supposition(text: &str) -> Result<(String, f64)> {
    let (path, value) = text.split_once('=').context("write it like `Tom.Angry=0.5`")?;
    Ok((path.trim().to_owned(), value.trim().parse().context("write a number like `0.5` after the `=`")?))
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut inspector = inspector::open(&args.world, &args.played_as)?;
    let last_minute = if args.recording.is_some() { u32::MAX } else { MINUTES };
    if let Some(path) = &args.recording {
        saving::open_recording(path, |bytes| inspector.open_recording(bytes).map(|losses| ((), losses)))?;
        inspector.replayed(Narration::Off).iter().for_each(saving::report_faults);
    }
    let test = args.test.map(|title| inspector.find_test(&title)).transpose()?;
    let seed = args.seed.or(test.and_then(|test| inspector.seed_of_test(test))).unwrap_or(1);
    let minute = args.minute.map(|minute| match minute.contains(':') {
        true => Ok(inspector.minute_at(&minute)?),
        false => minute.trim().parse().context("give `--minute` a whole number, or a time like `20:15`"),
    });
    let minute = minute.transpose()?;
    let minutes = args.minutes.unwrap_or(last_minute);
    let Args { choices, page, actor, .. } = args;
    let question =
        Question { seed, player: args.player.into(), choices, handover: None, test, minutes, page, minute, actor };
    let mut out = output::stdout();
    if let Some(scene) = args.scene {
        let account = inspector.why_scene(&question, &scene)?;
        match args.format {
            Format::Json => output::json_line(&mut out, &account)?,
            Format::Text => write!(out, "{}", safe(&account.to_text()))?,
        }
        return Ok(out.flush()?);
    }
    if let Some(path) = args.path {
        let history = inspector.why_value(&question, &path)?;
        match args.format {
            Format::Json => output::json_line(&mut out, &history)?,
            Format::Text => write!(out, "{}", safe(&history.to_text()))?,
        }
        return Ok(out.flush()?);
    }
    let explanation = inspector.why(&question)?;
    if args.suppose.is_empty() {
        let detail = if args.all { Detail::Full } else { Detail::Brief };
        match args.format {
            Format::Json => output::json_line(&mut out, &explanation)?,
            Format::Text => write!(out, "{}", safe(&explanation.to_text(detail)))?,
        }
    } else {
        let decision =
            decision_in(&explanation).context("no options were weighed here, so there is nothing to suppose")?;
        let otherwise =
            inspector.reconsider(&question, decision.id, &BTreeMap::from_iter(args.suppose.iter().cloned()))?;
        let supposed: Vec<_> = args.suppose.iter().map(|(path, value)| format!("{path} = {value}")).collect();
        match args.format {
            Format::Json => output::json_line(&mut out, &otherwise)?,
            Format::Text => {
                write!(out, "{}", safe(&format!("Supposing {}:\n\n{}", supposed.join(", "), otherwise.to_text())))?
            }
        }
    }
    Ok(out.flush()?)
}

/// The decision that was asked about: the actor's if one was named, else the one behind the event.
fn decision_in(explanation: &Explanation) -> Option<&Deliberation> {
    match &explanation.origin {
        Some(origin) if explanation.actor.is_none() => origin.deliberation.as_ref(),
        _ => explanation.deliberations.iter().find(|each| each.roles.iter().any(|role| !role.options.is_empty())),
    }
}
