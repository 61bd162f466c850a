//! `dramaturg play`.

mod game;
mod notebook;
mod plain;
mod prompt;
mod screen;
mod search;
mod shelf;
mod wording;

use std::{
    env,
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::Result;
use dramaturg::World;
use dramaturg_project::Project;

use self::{
    game::Game,
    plain::Plain,
    prompt::{Entry, Prompt},
    screen::Screen,
    shelf::{AUTOSAVE, Shelf},
};
use crate::{output, world};

/// Play a story in the terminal or the browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg play
  dramaturg play north-gate --plain
  dramaturg play harbour --seed 7
  dramaturg play harbour --load \"before the duel\"")]
pub(crate) struct Args {
    #[arg(help = format!("{} [default: choose among the bundled worlds]", world::HELP))]
    world: Option<PathBuf>,
    /// Begin the story with this number [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Go on from a save, by its file or by the name that you gave it
    #[arg(long, value_name = "SAVE")]
    load: Option<PathBuf>,
    /// Use lines of text and numbered menus, as a screen reader needs and a pipe gets
    #[arg(long)]
    plain: bool,
    /// Play in the browser
    #[arg(long, conflicts_with = "plain")]
    web: bool,
    /// The port for --web; 0 is any that is free [default: 7373]
    #[arg(long, value_name = "N", requires = "web")]
    port: Option<u16>,
}

/// A way to show the game and hear the player.
trait Frontend {
    /// Asks a question before the story starts. Gives `None` if the player leaves instead.
    fn pick(&mut self, title: &str, question: &str, entries: &[Entry]) -> Result<Option<usize>>;

    /// Plays until the player leaves.
    fn play(&mut self, game: &mut Game) -> Result<()>;
}

pub(crate) fn run(args: Args) -> Result<()> {
    if args.web {
        return super::web::play(args.world.as_deref(), args.seed, args.load.as_deref(), args.port);
    }
    // Loaded before the screen is taken over, so that any errors stay readable.
    let worlds = match &args.world {
        Some(world) => vec![world::load(world)?],
        None => dramaturg_project::bundled().into_iter().map(bundled).collect::<Result<_>>()?,
    };
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let last_words = if args.plain || !is_terminal || env::var_os("TERM").is_some_and(|term| term == "dumb") {
        sit(&mut Plain::new(io::stdin().lock(), output::stdout()), &worlds, &args)?
    } else {
        sit(&mut Screen::open()?, &worlds, &args)?
    };
    last_words.into_iter().for_each(output::note);
    Ok(())
}

fn bundled(name: &str) -> Result<World> {
    Project::bundled(name).and_then(|project| project.load()).map(|loaded| loaded.world).map_err(world::report)
}

/// Plays one of the worlds, and gives the notes that the player has not seen.
fn sit(frontend: &mut impl Frontend, worlds: &[World], args: &Args) -> Result<Vec<String>> {
    let entries: Vec<_> = worlds.iter().map(|world| Entry::new(world.title(), world.about())).collect();
    let picked = if args.world.is_some() { Some(0) } else { frontend.pick("Dramaturg", "Which story?", &entries)? };
    let Some(mut game) = picked.map_or(Ok(None), |index| start(frontend, &worlds[index], args))? else {
        return Ok(Vec::new());
    };
    let played = frontend.play(&mut game);
    game.autosave();
    played.map(|()| game.take_notes())
}

/// The file that `--load` means: that path, or else the save of that name.
pub(super) fn find_save(world: &World, save: &Path) -> Result<PathBuf> {
    if save.exists() {
        Ok(save.to_owned())
    } else {
        Shelf::new(Shelf::home(), world.id()).find(&save.to_string_lossy())
    }
}

/// The story that was asked for or, unless the player leaves, the one that she picks.
fn start(frontend: &mut impl Frontend, world: &World, args: &Args) -> Result<Option<Game>> {
    let shelf = Shelf::new(Shelf::home(), world.id());
    // Short enough to read out to a friend.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let mut new = Game::new(world, seed, shelf.clone());
    if let Some(save) = &args.load {
        new.load_file(&find_save(world, save)?)?;
        return Ok(Some(new));
    }
    let Ok(autosave) = shelf.find(AUTOSAVE) else { return Ok(Some(new)) };
    let mut old = Game::new(world, seed, shelf);
    if let Err(error) = old.load_file(&autosave) {
        new.note(format!("Your last story cannot go on, so this is a new one: {error:#}"));
        return Ok(Some(new));
    }
    old.advance();
    if matches!(old.prompt(), Prompt::Over(_)) {
        return Ok(Some(new));
    } else if args.seed.is_some() {
        new.note("This is a new story. To go on with the one that you left, load “autosave” before you choose.");
        return Ok(Some(new));
    }
    let last = old.passages().last().map_or("", |passage| &passage.text);
    let entries = [
        Entry::new("Go on where you left off", last),
        Entry::new("Begin a new story", "The old one is kept as “earlier autosave”."),
    ];
    let picked = frontend.pick(&new.title(), "You have a story in progress", &entries)?;
    Ok(picked.map(|index| if index == 0 { old } else { new }))
}
