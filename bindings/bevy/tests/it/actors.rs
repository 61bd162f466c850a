//! Actors and their entities.

use bevy_dramaturg::prelude::*;
use bevy_ecs::prelude::*;

use crate::game::{Game, strike};

#[test]
fn newcomers_join_in_order_before_the_story_starts_and_after() {
    let mut game = Game::new("newcomers");
    let early = game.command(|commands| commands.spawn(Newcomer::new("Villager").named("Zoe")).id());
    game.command(|commands| commands.spawn(Newcomer::new("Villager")).despawn());
    game.start();
    let late = game.command(|commands| {
        let late = commands.spawn(Newcomer::new("Villager").on("Inn")).id();
        commands.depart(late, "Green");
        late
    });
    assert_eq!(game.errors(), [""; 0]);
    assert_eq!(game.actors(), ["Greta", "Hans", "Pedlar", "Pia", "Villager@1", "Villager@2"]);
    assert_eq!([game.entity("Villager@1"), game.entity("Villager@2")], [early, late]);
    assert_eq!(game.story().name("Villager@1").unwrap(), "Zoe");
    assert_eq!(game.story().journeys()[0].actor, "Villager@2");
}

#[test]
fn a_newcomer_that_is_refused_changes_nothing() {
    let mut game = Game::started("refused");
    let (hans, props) = (game.entity("Hans"), game.story().props().len());
    game.command(|commands| {
        commands.spawn(Newcomer::new("Dragon"));
        commands.spawn(Newcomer::new(" cup "));
        commands.entity(hans).insert(Newcomer::new("Villager"));
    });
    let errors = game.errors();
    assert_eq!(errors.len(), 3);
    for (error, cause) in errors.iter().zip(["`Dragon`", "is a prop", "already an actor"]) {
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!((game.actors().len(), game.story().props().len()), (4, props));
}

#[test]
fn the_despawned_are_inactive_and_stay_away_after_a_load() {
    let mut game = Game::started("despawned");
    let (greta, hans) = (game.entity("Greta"), game.entity("Hans"));
    game.command(|commands| {
        commands.record_deed(strike("Hans", "Greta"));
        commands.entity(greta).despawn();
    });
    game.frames(20);
    assert_eq!(game.story().get("Greta.active"), Ok(false.into()));
    let save = game.story().save();
    game.resume(save);
    assert!(game.wait_for::<StoryStarted>().is_resumed);
    assert_eq!(game.actors(), ["Hans", "Pedlar", "Pia"]);
    assert!(game.app.world().get_entity(hans).is_err());
    assert_eq!(game.story().get("blows"), Ok(1.0.into()));
}

#[test]
fn entities_follow_what_the_story_does_to_a_large_cast() {
    let mut game = Game::started("large");
    game.app.add_observer(|added: On<Add, Actor>, actors: Query<&Actor>, cast: Res<Cast>, _: Res<LiveStory>| {
        assert_eq!(cast.entity(actors.get(added.entity).unwrap().id()), Some(added.entity));
    });
    let before = engine::Story::clone(&game.story());
    for _ in 0..150 {
        game.story().spawn(&engine::Spawn::new("Villager")).unwrap();
    }
    game.frames(1);
    assert_eq!(game.actors().len(), 154);
    let last = game.entity("Villager@150");
    for is_active in [false, true] {
        game.story().set("Villager@150.active", is_active).unwrap();
        game.frames(3);
        assert_eq!(game.app.world().entity(last).contains::<Inactive>(), !is_active);
    }
    **game.story() = before;
    assert_eq!((game.errors(), game.actors().len()), (vec![], 4));
}
