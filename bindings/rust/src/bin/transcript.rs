//! The Rust player of `bindings/tests/test_agreement.py`, which says what it prints.

use std::{env, error::Error, fs};

use dramaturg_engine::{Budget, MenuKind, Narration, Phase, Step, Story, Subscription, World};
use serde_json::json;

macro_rules! show {
    ($name:literal, $value:expr) => {
        println!("{}", json!([$name, $value]))
    };
}

/// Gives whether the story is through.
fn play(story: &mut Story, mut menus: u32) -> Result<bool, Box<dyn Error>> {
    loop {
        match story.advance(Budget::through(120)) {
            Step::Witnessed(it) => show!("witnessed", it),
            Step::Notice(it) => {
                show!("notice", it);
                if it.phase == Phase::Pending && story.minute() % 7 == 3 {
                    story.veto(None, "Not now ✋")?;
                }
            }
            Step::Decision(_) if menus == 0 => return Ok(false),
            Step::Decision(it) => {
                menus -= 1;
                show!("decision", it);
                match it.kind {
                    MenuKind::Text => story.answer("Zoë 🎭")?,
                    _ => story.choose((story.minute() + story.page_count()) as usize % it.entries.len())?,
                }
            }
            Step::Ended(it) => {
                show!("ended", it);
                return Ok(true);
            }
            Step::Failed(runaway) => return Err(runaway.into()),
            _ => return Ok(true),
        }
    }
}

fn review(story: &mut Story, world: &World) -> Result<(), Box<dyn Error>> {
    let me = world.protagonist();
    let names = [Vec::from_iter(world.actors()), world.props().collect(), world.stages().collect()];
    show!("world", (world.title(), world.id(), world.about(), world.picture(), me, names));
    show!("seed", story.seed().to_string());
    show!("view", story.view(me)?);
    show!("glance", story.glance(me)?);
    story.storybook(me)?.iter().for_each(|it| show!("witnessed", it));
    (0..).map_while(|number| story.page(number)).for_each(|it| show!("page", it));
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    let [_, compiled, start, menus, save] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: transcript WORLD SEED_OR_SAVE MENUS NEW_SAVE".into());
    };
    let world = World::from_bytes(&fs::read(compiled)?)?;
    let mut story = match start.parse() {
        Ok(seed) => {
            let mut story = Story::new(&world, seed);
            story.set_narration(Narration::Everything);
            story
        }
        Err(_) => Story::load(&world, &fs::read(start)?)?.0,
    };
    story.subscribe(&Subscription::all())?;
    if play(&mut story, menus.parse()?)? {
        review(&mut story, &world)?;
    }
    Ok(fs::write(save, story.save())?)
}
