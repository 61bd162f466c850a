//! The clock, messages and commands.

use bevy_dramaturg::{Cause, Request, prelude::*};
use bevy_ecs::prelude::*;
use bevy_time::{Time, Virtual};

use crate::game::{Game, VILLAGE, strike};

#[test]
fn the_story_follows_virtual_time() {
    let mut game = Game::started("clock");
    assert_eq!(game.story().page_count(), 0);
    game.frames(30);
    assert_eq!(game.story().minute(), 3);
    game.app.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.frames(30);
    assert_eq!(game.story().minute(), 3);
    let mut time = game.app.world_mut().resource_mut::<Time<Virtual>>();
    time.unpause();
    time.set_relative_speed(2.0);
    game.frames(30);
    assert_eq!(game.story().minute(), 9);
}

#[test]
fn a_small_budget_makes_the_same_story_later() {
    let [mut free, mut tight] = ["free", "tight"].map(Game::started);
    for (game, steps_per_frame) in [(&mut free, u32::MAX), (&mut tight, 0)] {
        game.app.insert_resource(StoryPace { minute: std::time::Duration::from_millis(5), steps_per_frame });
        game.command(|commands| commands.record_deed(strike("Hans", "Greta")));
        game.frames(1);
        game.app.world_mut().resource_mut::<StoryPace>().minute = std::time::Duration::MAX;
    }
    assert_eq!((free.story().minute(), tight.story().minute(), tight.story().minutes_behind()), (20, 0, 20));
    tight.frames(1000);
    let [free, tight] =
        [free, tight].map(|mut game| Vec::from_iter(game.take::<StoryLine>().into_iter().map(|line| line.passage)));
    assert!(free.len() > 2);
    assert_eq!(free, tight);
}

#[test]
fn an_offer_is_acted_on_and_answered() {
    let mut game = Game::started("offers");
    let (pia, hans) = (game.entity("Pia"), game.entity("Hans"));
    game.command(|commands| commands.ask_offers(pia, Some(hans)));
    let offer = game.wait_for::<StoryOffers>().offers.remove(0);
    game.command(|commands| commands.act_on(offer.clone()));
    game.frames(30);
    let spoken = game.take::<StoryLine>().into_iter().filter(|line| line.speaker.is_some());
    assert_eq!(
        Vec::from_iter(spoken.map(|line| (line.viewer, line.speaker))),
        [(Some(pia), Some(pia)), (Some(pia), Some(hans))]
    );

    game.command(|commands| {
        commands.depart(hans, "Inn");
        commands.act_on(offer.clone());
    });
    let error = game.wait_for::<StoryError>();
    assert_eq!(error.request, Request::Act(Box::new(offer)));
    assert!(matches!(error.cause, Cause::Engine(engine::Error::OfferWithdrawn(_))));
}

#[test]
fn wrong_commands_are_reported() {
    let mut game = Game::new("wrong");
    game.command(|commands| commands.record_deed(strike("Hans", "Greta")));
    assert_eq!(game.wait_for::<StoryError>().cause, Cause::NoStory);
    game.start();
    let (hans, rock) = (game.entity("Hans"), game.command(|commands| commands.spawn_empty().id()));
    game.command(|commands| commands.depart(rock, "Inn"));
    assert_eq!(game.wait_for::<StoryError>().cause, Cause::NotAnActor(rock));
    game.resume(b"no save".to_vec());
    assert_eq!((game.wait_for::<StoryError>().request, game.entity("Hans")), (Request::Resume, hans));
}

#[test]
fn the_game_walks_actors_and_hears_of_them_again_after_a_load() {
    let mut game = Game::started("journeys");
    game.story().set_travel(Travel::Host).unwrap();
    game.frames(150);
    let hans = game.entity("Hans");
    let wish = game.take::<StoryJourney>().into_iter().find(|wish| wish.actor == hans).unwrap();
    game.command(|commands| commands.depart(hans, wish.journey.to));
    let save = game.story().save();
    game.resume(save);
    game.wait_for::<StoryStarted>();
    let hans = game.entity("Hans");
    assert!(game.take::<StoryJourney>().iter().any(|walk| walk.actor == hans && walk.journey.is_under_way));
    game.command(|commands| commands.arrive(hans, "Inn"));
    assert_eq!((game.errors(), game.story().get("Hans.location")), (vec![], Ok("Inn".into())));
}

#[test]
fn an_observer_vetoes_before_the_story_goes_on() {
    let mut game = Game::started("veto");
    let [hans, greta, pia] = ["Hans", "Greta", "Pia"].map(|id| game.entity(id));
    let rock = game.command(|commands| commands.spawn_empty().id());
    let mut vetoes = 0;
    game.app.add_observer(move |mut action: On<PendingAction>| {
        if action.subject == Some(hans) {
            vetoes += 1;
            match vetoes {
                1 => action.veto(Some(pia), "Enough."),
                2 => action.veto_silently(),
                _ => action.veto(Some(rock), "Enough."),
            }
        }
    });
    for villager in ["Hans", "Greta"] {
        game.story().set(&format!("{villager}.dont_move_me"), true).unwrap();
    }
    game.story().subscribe(&Subscription::all().verb("strike")).unwrap();
    for (subject, victim) in [("Hans", "Greta"), ("Hans", "Greta"), ("Hans", "Greta"), ("Greta", "Pia")] {
        game.story().give_plan(&strike(subject, victim)).unwrap();
        game.frames(20);
    }
    let notices = game.take::<StoryNotice>();
    let subjects =
        |phase| Vec::from_iter(notices.iter().filter(|it| it.notice.phase == phase).flat_map(|it| it.subject));
    assert_eq!((subjects(Phase::Cancelled), subjects(Phase::Done)), (vec![hans; 3], vec![greta]));
    let lines = game.take::<StoryLine>();
    assert_eq!(lines.iter().filter(|line| line.passage.text.contains("Enough.")).count(), 1);
    assert_eq!(Vec::from_iter(game.take::<StoryError>().into_iter().map(|it| it.cause)), [Cause::NotAnActor(rock)]);
}

#[test]
fn the_clock_waits_for_a_human() {
    let mut game = Game::started("human");
    game.story().set_control("Pia", Control::Human).unwrap();
    game.frames(50);
    assert!(game.take::<StoryDecision>().pop().is_some_and(|decision| decision.0.actor == "Pia"));
    let minute = game.story().minute();
    game.story().set_control("Pia", Control::Host).unwrap();
    game.frames(10);
    assert_eq!(game.story().minute(), minute + 1);
}

#[test]
fn the_end_is_told_once() {
    let mut game = Game::started("end");
    game.edit(&VILLAGE.replace("starts 18:00", "starts 18:00; time_limit 2"));
    game.wait_for::<StoryReloaded>();
    game.frames(60);
    let endings = game.take::<StoryEnded>().into_iter().map(|ended| ended.0.unwrap().reason);
    assert_eq!(Vec::from_iter(endings), ["time limit"]);
}
