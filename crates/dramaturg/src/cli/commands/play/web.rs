//! `dramaturg play --web`.

use anyhow::{Result, ensure};
use dramaturg_server::{
    Edition,
    play::{Offer, Opening, routes},
};

use super::{Args, find_save};
use crate::{
    commands::web::{announce, listen},
    output, saving,
};

/// A browser keeps saves by address, so they are found again only if the port stays the same.
const USUAL_PORT: u16 = 7373;

pub(super) fn play(args: &Args) -> Result<()> {
    ensure!(args.world.is_some() || args.load.is_none(), "with `--web`, `--load` needs the WORLD that the save is of");
    let offers = args.editions()?.into_iter().map(|edition| offer(edition, args)).collect::<Result<_>>()?;
    let server = listen(args.port, USUAL_PORT)?;
    if args.port.is_none() && server.port() != USUAL_PORT {
        output::note(format_args!(
            "note: port {USUAL_PORT} is taken, so saves that were made there will not be listed"
        ));
    }
    announce(&server)?;
    Ok(server.run(routes(offers))?)
}

fn offer(edition: Edition, args: &Args) -> Result<Offer> {
    let opening = match (&args.load, args.seed) {
        (Some(save), _) => {
            let (story, losses) = saving::read(&edition.world, &find_save(&edition.world, save)?)?;
            losses.iter().for_each(|loss| output::note(format_args!("note: {loss}")));
            Opening::Loaded { story: Box::new(story) }
        }
        (None, Some(seed)) => Opening::Seeded { seed },
        (None, None) => Opening::New,
    };
    Ok(Offer {
        edition,
        opening,
        protagonist: args.protagonist.clone(),
        is_language_chosen: args.language.language.is_some(),
    })
}
