//! The Rust host of `bindings/tests/test_hosted.py`, which says what it prints.

use std::{env, fs};

use dramaturg_engine::{
    Budget, Control, Deed, Error, Happening, Narration, Phase, Pronouns, Spawn, Step, Story, Subscription, Travel,
    World,
};
use serde_json::json;

type Outcome = Result<(), Box<dyn std::error::Error>>;

macro_rules! show {
    ($name:literal, $value:expr) => {
        println!("{}", json!([$name, $value]))
    };
}

macro_rules! refused {
    ($kind:pat, $call:expr) => {
        match $call {
            Err(error @ $kind) => show!("refused", error.to_string()),
            other => panic!("{other:?} is not {}", stringify!($kind)),
        }
    };
}

fn play(story: &mut Story, minute: u32) -> Outcome {
    loop {
        match story.advance(Budget::through(minute).or_steps(300)) {
            Step::Witnessed(it) => show!("witnessed", it),
            Step::Journey(it) => {
                show!("journey", it);
                show!("departed", story.depart(&it.actor, &it.to)?);
            }
            Step::Notice(it) if it.phase == Phase::Pending => {
                show!("vetoed", it);
                story.veto_silently()?;
            }
            Step::Notice(_) => {}
            Step::Paused if story.minute() == minute && story.is_minute_over() => return Ok(()),
            Step::Paused => show!("paused", story.page_count()),
            other => return Err(format!("{other:?} was not expected").into()),
        }
    }
}

fn host(story: &mut Story) -> Outcome {
    let zoe = story.spawn(&Spawn::new("Villager").named("Zoë 🎭").pronouns(Pronouns::They).on("Mill"))?;
    show!("spawned", story.spawn(&Spawn::new("coin").carried_by("Pia"))?);
    story.subscribe(&Subscription::all().verb("strike").phase(Phase::Pending))?;
    play(story, 0)?;
    let blow = Happening::new(Deed::new("Hans", "strike", [zoe.as_str().into()]));
    let page = story.record(blow.on("Inn").seen_by([zoe.as_str(), "Greta"]))?;
    show!("page", story.page(page));
    story.record(Deed::new("Hans", "greet", ["Pia".into()]))?;
    story.give_plan(&Deed::new("Other_Hans", "strike", ["Hans".into()]))?;
    play(story, 1)?;
    let offers = story.offers("Pia", Some("Hans"))?;
    show!("offers", offers);
    story.act(&offers[0])?;
    refused!(Error::OfferWithdrawn(_), story.act(&offers[0]));
    refused!(Error::Invalid(_), story.arrive("Pia", "Inn"));
    refused!(Error::Unknown { .. }, story.spawn(&Spawn::new("Dragon")));
    refused!(Error::NothingToVeto, story.veto_silently());
    for minute in (3..=48).step_by(3) {
        play(story, minute)?;
        for it in story.journeys().iter().filter(|it| it.is_under_way) {
            show!("journey", it);
            show!("arrived", story.arrive(&it.actor, &it.to)?);
        }
    }
    show!("offers", story.offers("Pia", None)?);
    show!("view", story.view("Pia")?);
    show!("forgot", story.forget_before(30)?);
    show!("actors", Vec::from_iter(story.actors()));
    show!("props", Vec::from_iter(story.props()));
    Ok(())
}

fn main() -> Outcome {
    let world = World::from_bytes(&fs::read(env::args().nth(1).ok_or("usage: hosted WORLD")?)?)?;
    show!("declarations", world.declarations());
    let mut story = Story::new(&world, 5);
    story.set_control("Pia", Control::Host)?;
    story.set_travel(Travel::Host)?;
    story.set_narration(Narration::Speech);
    story.start_recording()?;
    host(&mut story)?;
    show!("last", story.page(story.page_count() - 1));
    let recording = story.stop_recording().ok_or("nothing was recorded")?;
    show!("recording", str::from_utf8(&recording)?);

    let mut replay = Story::replay(&world, &recording)?.0;
    show!("until", replay.replays_until());
    while replay.replays_until().is_some() {
        replay.advance(Budget::minutes(60));
    }
    show!("faults", replay.replay_faults());
    show!("last", replay.page(replay.page_count() - 1));

    let mut loaded = Story::load(&world, &story.save())?.0;
    play(&mut loaded, 55)?;
    show!("save", str::from_utf8(&loaded.save())?);
    Ok(())
}
