//! A player's view holds nothing that her actor does not know.

use std::convert::identity;

use dramaturg_engine::{Story, Value, View, tooling};

use super::for_worlds;
use super::host::Host;

fn holds(story: &Story, path: &str) -> bool {
    story.get(path).unwrap() == Value::Bool(true)
}

/// Her view, without the words that the author's scripts write, since those can read anything.
fn view_of(story: &mut Story, me: &str) -> View {
    let mut view = story.view(me).unwrap();
    view.rumours.iter_mut().for_each(|rumour| rumour.text.clear());
    view.promises.iter_mut().for_each(|promise| promise.text.clear());
    view
}

fn assert_only_the_known_is_shown(story: &Story, me: &str, view: &View) {
    let here = story.get(&format!("{me}.location")).unwrap();
    for card in view.people.iter().chain(&view.places).chain(&view.things) {
        assert!(card.here || holds(story, &format!("{me}.knows({})", card.id)), "{me} does not know {}", card.id);
    }
    for card in &view.people {
        let id = &card.id;
        let is_evident = story.get(&format!("{id}.spying_on")).unwrap() == "Fate".into();
        let is_here = story.get(&format!("{id}.location")).unwrap() == here && here != "Nowhere".into();
        assert!(holds(story, &format!("{id}.active")) && (!card.here || (is_here && is_evident)), "{me} is shown {id}");
    }
    for card in view.things.iter().filter(|card| card.here && !card.yours) {
        assert!(holds(story, &format!("{}.visible", card.id)), "{me} is shown {}", card.id);
        assert_eq!(story.get(&format!("{}.location", card.id)).unwrap(), here);
    }
}

/// Changes all sorts of things that she cannot know.
fn change_secrets(story: &mut Story, me: &str, view: &View) {
    let world = story.world().clone();
    let is_shown = |id: &str| view.people.iter().chain(&view.things).chain(&view.places).any(|card| card.id == id);
    for other in world.actors().filter(|&other| other != me) {
        story.set(&format!("{other}.Aura(red)"), 99.0).unwrap();
        story.set(&format!("{other}.Friend"), me).unwrap();
        story.set(&format!("{other}.Liking({me})"), -0.9).unwrap();
        story.set(&format!("{other}.perceived({me}.Bold)"), 0.9).unwrap();
        if !view.people.iter().any(|card| card.id == other && card.here) {
            story.set(&format!("{other}.Angry"), 0.99).unwrap();
            story.set(&format!("{other}.dont_move_me"), false).unwrap();
            story.set(&format!("{other}.location"), "Nowhere").unwrap();
        }
        if !is_shown(other) {
            story.set(&format!("{other}.Fair"), 0.9).unwrap();
        }
    }
    for prop in world.props().filter(|prop| !is_shown(prop)) {
        story.set(&format!("{prop}.Dear"), 0.9).unwrap();
    }
    for stage in
        world.stages().filter(|&stage| !is_shown(stage) && view.stage.as_ref().is_none_or(|own| own.id != stage))
    {
        story.set(&format!("{stage}.Light"), 0.9).unwrap();
    }
}

/// Each passage is of a page that she saw, of something that she has learned, or of the ending.
fn assert_she_read_only_what_she_knows(story: &Story, me: &str) {
    let saved: serde_json::Value = serde_json::from_slice(&story.save()).unwrap();
    let hearings = saved["story"]["hearings"].as_array().cloned().unwrap_or_default();
    let revealed = hearings
        .iter()
        .filter(|hearing| hearing["actor"] == me && hearing["source"].is_null() && !hearing["pages_then"].is_null())
        .count();
    let pages = (0..story.page_count()).map(|page| story.page(page).unwrap());
    let seen = pages.filter(|page| page.witnesses.iter().any(|name| name == me) || page.verb == "the end").count();
    assert!(story.storybook(me).unwrap().len() <= seen + revealed);
    let told = hearings.iter().filter(|hearing| hearing["actor"] == me && !hearing["source"].is_null()).count();
    assert_eq!(story.view(me).unwrap().rumours.len(), told);
}

#[test]
fn a_view_holds_nothing_that_its_actor_does_not_know() {
    for_worlds(15, identity, |seed, world| {
        let (world, mut host) = (tooling::load(world), Host::plain(seed));
        let (mut story, mut calls) = (host.start(&world, seed), 0);
        let actors: Vec<&str> = world.actors().collect();
        host.play(&mut story, 200, |_, story| {
            calls += 1;
            if calls % 7 == 0 {
                let (me, mut story) = (actors[calls % actors.len()], story.clone());
                let view = view_of(&mut story, me);
                assert_only_the_known_is_shown(&story, me, &view);
                change_secrets(&mut story, me, &view);
                assert_eq!(view, view_of(&mut story, me));
            }
        });
        assert_she_read_only_what_she_knows(&story, world.protagonist());
    });
}

#[test]
fn under_the_classic_rules_too_a_hearer_is_not_shown_the_event() {
    let world = super::load(
        r#"world "Told" { protagonist Ann; rules classic }
        stage Hall { }; stage Yard { }
        actor Ann { location Hall }; actor Bob { location Yard }
        verb opening(nobody: actor) { text none; audience everybody; role thief when me == Bob { option steal } }
        verb steal { text "A secret deed."; do { reveal event to Ann from Fate } }"#,
    );
    let mut story = Story::new(&world, 1);
    Host::plain(1).play(&mut story, 20, |_, _| {});
    assert_eq!(story.view("Ann").unwrap().rumours.len(), 1);
    assert_eq!(story.storybook("Ann").unwrap(), []);
}
