//! A world that changes under its story.

use std::fs;

use bevy_asset::AssetLoadFailedEvent;
use bevy_dramaturg::{Request, prelude::*};

use crate::game::{Game, VILLAGE, strike};

#[test]
fn the_story_goes_on_in_an_edited_world() {
    let mut game = Game::started("edited");
    game.story().set_language("fr").unwrap();
    game.story().start_recording().unwrap();
    let zoe = game.command(|commands| commands.spawn(Newcomer::new("Villager")).id());
    game.command(|commands| commands.record_deed(strike("Hans", "Greta")));
    game.frames(30);
    let (hans, pedlar) = (game.entity("Hans"), game.entity("Pedlar"));

    game.edit(&VILLAGE.replace("actor Pedlar", "actor Tinker").replace("What was that for?", "Ouch!"));
    let reloaded = game.wait_for::<StoryReloaded>();
    assert!(reloaded.losses.iter().any(|loss| loss.message.contains("`Pedlar`")), "{reloaded:?}");
    assert!(reloaded.unrestored.is_empty() && reloaded.recording.is_some() && game.story().recording().is_some());
    assert_eq!(game.actors(), ["Greta", "Hans", "Pia", "Tinker", "Villager@1"]);
    assert_eq!([game.entity("Hans"), game.entity("Villager@1")], [hans, zoe]);
    assert!(game.app.world().get_entity(pedlar).is_err());
    let story = game.story();
    assert_eq!((story.minute(), story.get("blows"), story.name("Hans")), (3, Ok(1.0.into()), Ok("Jean".into())));

    game.command(|commands| commands.record_deed(strike("Greta", "Hans")));
    game.frames(30);
    assert!(game.take::<StoryLine>().iter().any(|line| line.passage.text.contains("Ouch!")));
    assert_eq!(game.errors(), [""; 0]);
}

#[test]
fn subscriptions_keep_their_ids_and_return_with_their_verbs() {
    let mut game = Game::started("subscriptions");
    let [ended, protests, blows] = ["greet", "protest", "strike"]
        .map(|verb| game.story().subscribe(&Subscription::all().verb(verb).phase(Phase::Done)).unwrap());
    assert!(game.story().unsubscribe(ended) && !game.story().unsubscribe(ended));
    for (source, unrestored, heard) in
        [(VILLAGE.replace("protest", "wail"), 1, vec![blows]), (VILLAGE.to_owned(), 0, vec![blows, protests])]
    {
        game.edit(&source);
        assert_eq!(game.wait_for::<StoryReloaded>().unrestored.len(), unrestored);
        game.command(|commands| commands.record_deed(strike("Hans", "Greta")));
        game.frames(30);
        let ids = game.take::<StoryNotice>().into_iter().flat_map(|it| it.notice.subscriptions);
        assert_eq!(Vec::from_iter(ids), heard);
    }
}

#[test]
fn notices_that_were_waiting_come_once() {
    let mut game = Game::started("waiting");
    game.story().subscribe(&Subscription::all().verb("strike").phase(Phase::Done)).unwrap();
    game.app.world_mut().resource_mut::<bevy_time::Time<bevy_time::Virtual>>().pause();
    game.command(|commands| (0..3).for_each(|_| commands.record_deed(strike("Hans", "Greta"))));
    game.reload();
    game.wait_for::<StoryReloaded>();
    game.app.world_mut().resource_mut::<bevy_time::Time<bevy_time::Virtual>>().unpause();
    game.frames(10);
    assert_eq!(game.take::<StoryNotice>().len(), 3);
}

#[test]
fn a_language_that_is_gone_is_reported() {
    let mut game = Game::started("language");
    game.story().set_language("fr").unwrap();
    fs::remove_file(game.folder.join("locale/fr.po")).unwrap();
    game.edit(VILLAGE);
    assert!(game.wait_for::<StoryReloaded>().unrestored[0].to_string().contains("`fr`"));
    assert_eq!(game.story().name("Hans").unwrap(), "Hans");
}

#[test]
fn a_broken_file_or_another_world_leaves_the_story_as_it_is() {
    let mut game = Game::started("broken");
    game.frames(20);
    let file = game.folder.join("village.world");
    let bytes = fs::read(&file).unwrap();
    fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
    game.reload();
    game.wait_for::<AssetLoadFailedEvent<StoryWorld>>();
    game.edit(&VILLAGE.replace("\"Village\"", "\"Town\""));
    assert_eq!(game.wait_for::<StoryError>().request, Request::Reload);
    game.frames(20);
    let story = game.story();
    assert_eq!((story.world().title(), story.minute()), ("Village", 4));
    game.edit(VILLAGE);
    assert_eq!(game.wait_for::<StoryReloaded>().losses, []);
}
