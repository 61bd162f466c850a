//! `dramaturg play`.

mod game;
mod plain;
mod screen;
mod search;
mod shelf;
mod text;
mod web;

use std::{
    env,
    hash::{BuildHasher, RandomState},
    io::{self, IsTerminal},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use dramaturg::{Story, World};
use dramaturg_project::Project;
use dramaturg_server::Edition;
use dramaturg_sitting::{ListedSave, Prompt, Words};

use self::{
    game::Game,
    plain::Plain,
    screen::Screen,
    shelf::shown_name,
    text::{line, save_detail},
};
use crate::{output, world};
pub(super) use shelf::Shelf;

/// Play a story in the terminal or the browser
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg play
  dramaturg play north-gate --plain
  dramaturg play north-gate --language de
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
    /// Play as this one of the world's protagonists [default: you are asked]
    #[arg(long = "as", value_name = "ACTOR", requires = "world", conflicts_with = "load")]
    protagonist: Option<String>,
    #[command(flatten)]
    language: world::LanguageArg,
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

/// An entry of a menu as a terminal shows it, in safe words.
struct Item {
    label: String,
    /// What it means, or nothing.
    about: String,
}

impl Item {
    fn new(label: impl ToString, about: impl ToString) -> Self {
        Self { label: line(label), about: line(about) }
    }

    fn labels(items: &[Self]) -> Vec<String> {
        items.iter().map(|item| item.label.clone()).collect()
    }
}

/// A way to show the game and hear the player.
trait Frontend {
    /// Asks a question before the story starts. Gives `None` if the player leaves instead.
    fn pick(&mut self, title: &str, question: &str, items: &[Item], words: &Words) -> Result<Option<usize>>;

    /// Plays until the player leaves.
    fn play(&mut self, game: &mut Game) -> Result<()>;
}

pub(crate) fn run(args: Args) -> Result<()> {
    if args.web {
        return web::play(&args);
    }
    // Loaded before the screen is taken over, so that any errors stay readable.
    let worlds: Vec<_> = args.editions()?.into_iter().map(|edition| edition.world).collect();
    let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
    let last_words = if args.plain || !is_terminal || env::var_os("TERM").is_some_and(|term| term == "dumb") {
        sit(&mut Plain::new(io::stdin().lock(), output::stdout()), &worlds, &args)?
    } else {
        sit(&mut Screen::open()?, &worlds, &args)?
    };
    last_words.into_iter().for_each(output::note);
    Ok(())
}

impl Args {
    /// The world that was named, or else the bundled ones that have the language.
    fn editions(&self) -> Result<Vec<Edition>> {
        if let Some(path) = &self.world {
            let project = world::open(path)?;
            let world = world::ready(&project)?;
            self.protagonist.iter().try_for_each(|actor| Story::new(&world, 0).set_protagonist(actor))?;
            return Ok(vec![Edition { project, world: self.language.apply(world)? }]);
        }
        let mut editions = Vec::new();
        for name in dramaturg_project::bundled() {
            let project = Project::bundled(name).map_err(world::report)?;
            let world = world::ready(&project)?;
            editions.extend(self.language.apply(world).map(|world| Edition { project, world }));
        }
        let language = self.language.language.as_deref().unwrap_or_default();
        Some(editions).filter(|all| !all.is_empty()).with_context(|| format!("no bundled world is in `{language}`"))
    }
}

/// Plays one of the worlds, and gives the notes that the player has not seen.
fn sit(frontend: &mut impl Frontend, worlds: &[World], args: &Args) -> Result<Vec<String>> {
    let entries: Vec<_> = worlds.iter().map(|world| Item::new(world.title(), world.about())).collect();
    let words = Words::of(&worlds[0]);
    let picked = match args.world {
        Some(_) => Some(0),
        None => frontend.pick("Dramaturg", &words.get("terminal.which_story"), &entries, &words)?,
    };
    let Some(mut game) = picked.map_or(Ok(None), |index| start(frontend, &worlds[index], args))? else {
        return Ok(Vec::new());
    };
    let played = frontend.play(&mut game);
    game.close();
    played.map(|()| game.take_notes())
}

/// Whether `--load` was given a file or a pipe, rather than a save's name.
fn is_path(save: &Path) -> bool {
    save.exists() && !save.is_dir()
}

/// The file that `--load` means: that path, or else the save of that name.
fn find_save(world: &World, save: &Path) -> Result<PathBuf> {
    let shelf = Shelf::new(Shelf::home(), world);
    if is_path(save) { Ok(save.to_owned()) } else { shelf.path(&shelf.find(&save.to_string_lossy())?.key) }
}

/// The story that was asked for or, unless the player leaves, the one that she picks.
fn start(frontend: &mut impl Frontend, world: &World, args: &Args) -> Result<Option<Game>> {
    let shelf = Shelf::new(Shelf::home(), world);
    // Short enough to read out to a friend.
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000);
    let mut new = Game::new(world, seed, args.protagonist.as_deref(), shelf.clone())?;
    if let Some(save) = &args.load {
        if is_path(save) { new.load_file(save) } else { new.load(&save.to_string_lossy(), false) }?;
        return Ok(Some(new));
    }
    let listing = new.saves();
    let Some(last) = &listing.resume else { return Ok(Some(new)) };
    let words = &new.words().clone();
    let name = shown_name(last, words);
    if args.seed.is_some() || args.protagonist.is_some() {
        new.note("terminal.this_is_new", "name", &name);
        return Ok(Some(new));
    }
    let mut old = Game::new(world, seed, args.protagonist.as_deref(), shelf)?;
    if let Err(error) = old.load(last, false) {
        new.note("terminal.cannot_resume", "cause", &format!("{error:#}"));
        return Ok(Some(new));
    }
    old.look_ahead();
    if matches!(old.prompt(), Prompt::Over { .. }) {
        return Ok(Some(new));
    }
    let mut items = vec![
        Item::new(words.get("start.resume"), old.reading().passages.last().map_or("", |passage| &passage.text)),
        Item::new(words.get("start.begin_anew"), words.fill("terminal.old_is_kept", &[("name", (&name).into())])),
    ];
    items.extend((listing.saves.len() > 1).then(|| Item::new(words.get("terminal.load_another"), "")));
    match frontend.pick(&new.title(), &words.get("terminal.in_progress"), &items, words)? {
        None => Ok(None),
        Some(0) => Ok(Some(old)),
        Some(1) => Ok(Some(new)),
        Some(_) => {
            let item = |save: &ListedSave| {
                Item::new(shown_name(&save.key, words), words.labelled(&save_detail(save, words), &save.excerpt))
            };
            let items: Vec<_> = listing.saves.iter().map(item).collect();
            let Some(index) = frontend.pick(&new.title(), &words.get("terminal.which_save"), &items, words)? else {
                return Ok(None);
            };
            new.load(&listing.saves[index].key, false).map(|()| Some(new))
        }
    }
}
