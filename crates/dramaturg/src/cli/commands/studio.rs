//! `dramaturg studio`.

use std::path::PathBuf;

use anyhow::Result;
use dramaturg_server::studio::{recording_routes, routes};

use super::{
    play::Shelf,
    web::{announce, listen},
};
use crate::{saving, world};

/// Next to that of `play --web`. A page that was left open finds the studio again when it is restarted.
const USUAL_PORT: u16 = 7374;

/// Open the author's live workbench
#[derive(clap::Args)]
#[command(after_help = "\
It runs in the browser, beside your own editor, and replays your choices each time you save.

Examples:
  dramaturg studio harbour
  dramaturg studio inquest --language de --port 8000
  dramaturg studio village --recording brawl.recording")]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    #[command(flatten)]
    language: world::LanguageArg,
    /// Show the story that a game has recorded, instead of playing one
    #[arg(long, value_name = "FILE")]
    recording: Option<PathBuf>,
    /// The port to listen on; 0 is any that is free [default: 7374]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    // The page shows the faults of whatever exists, but a name that stands for nothing is a slip of the hand.
    if !args.world.exists() {
        world::open(&args.world)?;
    }
    let language = args.language.language.as_deref();
    let routes = match &args.recording {
        Some(path) => recording_routes(&args.world, &path.display().to_string(), &saving::bytes(path)?, language),
        None => routes(&args.world, Shelf::home(), language),
    };
    let routes = routes.map_err(anyhow::Error::msg)?;
    let server = listen(args.port, USUAL_PORT)?;
    announce(&server)?;
    Ok(server.run(routes)?)
}
