//! `dramaturg play --web`.

use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use dramaturg_project::Project;
use dramaturg_server::{
    Edition, Server,
    play::{Offer, Opening, routes},
};

use crate::{output, saving, world};

/// A browser keeps saves by address, so they are found again only if the port stays the same.
const USUAL_PORT: u16 = 7373;

/// Plays in the browser. The arguments are those of `play`, each `None` if it was left out.
pub(crate) fn play(world: Option<&Path>, seed: Option<u64>, save: Option<&Path>, port: Option<u16>) -> Result<()> {
    ensure!(world.is_some() || save.is_none(), "with `--web`, `--load` needs the WORLD that the save is of");
    let projects = match world {
        Some(world) => vec![world::open(world)?],
        None => {
            let bundled = dramaturg_project::bundled().into_iter().map(Project::bundled);
            bundled.collect::<Result<_, _>>().map_err(world::report)?
        }
    };
    let offers = projects.into_iter().map(|project| offer(project, seed, save)).collect::<Result<_>>()?;
    let server = listen(port, USUAL_PORT)?;
    if port.is_none() && server.port() != USUAL_PORT {
        output::note(format_args!(
            "note: port {USUAL_PORT} is taken, so saves that were made there will not be listed"
        ));
    }
    announce(&server)?;
    Ok(server.run(routes(offers))?)
}

fn offer(project: Project, seed: Option<u64>, save: Option<&Path>) -> Result<Offer> {
    let world = world::ready(&project)?;
    let opening = match (save, seed) {
        (Some(save), _) => {
            let (story, losses) = saving::read(&world, &super::play::find_save(&world, save)?)?;
            losses.iter().for_each(|loss| output::note(format_args!("note: {loss}")));
            Opening::Loaded { story: Box::new(story) }
        }
        (None, Some(seed)) => Opening::Seeded { seed },
        (None, None) => Opening::New,
    };
    Ok(Offer { edition: Edition { project, world }, opening })
}

/// Listens on the port that was asked for or else, if it is free, on the usual one.
pub(super) fn listen(port: Option<u16>, usual: u16) -> Result<Server> {
    match port {
        Some(port) => Server::bind(port).with_context(|| format!("cannot listen on port {port}")),
        None => Server::bind(usual).or_else(|_| Server::bind(0)).context("cannot listen on any port"),
    }
}

/// Prints the server's address, and opens it if a person is watching.
pub(super) fn announce(server: &Server) -> Result<()> {
    writeln!(io::stdout(), "{}", server.url())?;
    let is_open = io::stdout().is_terminal() && open::that_detached(server.url()).is_ok();
    let advice = if is_open { "That address is opening in your browser" } else { "Open that address in a browser" };
    output::note(format_args!("{advice}. Ctrl-C stops the server."));
    Ok(())
}
