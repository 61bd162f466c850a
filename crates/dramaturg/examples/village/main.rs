//! Two hundred villagers as the social layer of a game, with no screen.
//!
//! `village` prints what the player hears in three hours. `village --days N` plays so many days, and gives the size
//! of a save after each. `village --measure` times each call of two days, at its least in three runs.

mod game;
mod meter;

use std::error::Error;

use dramaturg::World;
use game::{DAY, Game};

fn main() -> Result<(), Box<dyn Error>> {
    let world = dramaturg::load(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/village.drama"))?;
    let arguments = Vec::from_iter(std::env::args().skip(1));
    match &Vec::from_iter(arguments.iter().map(String::as_str))[..] {
        [] => listen(&world),
        ["--days", days] => live(&world, days.parse()?),
        ["--measure"] => measure(&world),
        _ => Err("usage: village [--days N | --measure]".into()),
    }
}

fn listen(world: &World) -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(world, 1)?;
    for minute in 0..180 {
        game.play(minute)?;
        let clock = world.clock(minute).unwrap_or_default();
        game.bubbles.drain(..).for_each(|bubble| println!("{clock}  {bubble}"));
    }
    Ok(())
}

fn live(world: &World, days: u16) -> Result<(), Box<dyn Error>> {
    let mut game = Game::new(world, 1)?;
    for minute in 0..=u32::from(days) * DAY {
        game.play(minute)?;
        game.bubbles.clear();
        if minute > 0 && minute.is_multiple_of(DAY) {
            println!(
                "day {}: {} pages so far, a save of {} bytes",
                minute / DAY,
                game.story.page_count(),
                game.story.save().len()
            );
        }
    }
    Ok(())
}

fn measure(world: &World) -> Result<(), Box<dyn Error>> {
    let run = || {
        let mut game = Game::new(world, 1)?;
        game.meter.is_on = true;
        (0..=2 * DAY).try_for_each(|minute| game.play(minute)).map(|()| game.meter)
    };
    println!("{}", run()?.least(run()?).least(run()?).report());
    Ok(())
}
