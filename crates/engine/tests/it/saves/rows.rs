//! What actors hold toward one another is saved by the row.

use dramaturg_engine::{Spawn, Story, Value};
use serde_json::json;

use super::refusals::{refusal, sealed};
use super::{carry, edited};
use crate::properties::{leave, load};

const CIRCLE: &str = include_str!("../../fixtures/circle.drama");
const HELD: [(&str, f64); 5] = [
    ("Ann.Liking(Bob)", 0.25),
    ("Ann.Liking(Cy)", -0.5),
    ("Cy.Liking(Ann)", 0.75),
    ("Ann.perceived(Cy.Thirst)", 0.125),
    ("Ann.confidence(Cy.Thirst)", 0.5),
];

fn circle() -> Story {
    let mut story = Story::new(&load(CIRCLE), 1);
    HELD.iter().for_each(|&(path, value)| story.set(path, value).unwrap());
    story
}

#[test]
fn rows_that_an_earlier_release_wrote_open() {
    let (story, losses) = Story::load(&load(CIRCLE), include_bytes!("../../fixtures/v2/circle.save")).unwrap();
    assert_eq!(losses, []);
    HELD.iter().for_each(|&(path, value)| assert_eq!(story.get(path).unwrap(), Value::from(value), "{path}"));
}

#[test]
#[ignore = "it writes a file, in target/tmp"]
fn write_the_fixtures_of_rows() {
    leave("fixtures/circle.save", &circle().save());
}

#[test]
fn a_row_follows_its_actors_through_an_edit() {
    let world =
        edited(CIRCLE, &[("actor Bob { location Bar }", ""), ("actor Cy {", "actor Di { }\nactor Cyril { was Cy;")]);
    let (story, losses) = carry(&circle(), &world);
    assert_eq!(losses, ["the actor `Bob` no longer exists"]);
    assert_eq!(story.get("Ann.Liking(Di)").unwrap(), Value::from(0.0));
    for (path, value) in &HELD[1..] {
        assert_eq!(story.get(&path.replace("Cy", "Cyril")).unwrap(), Value::from(*value), "{path}");
    }
}

#[test]
fn a_row_that_no_longer_fits_is_reported() {
    let (story, losses) = carry(&circle(), &edited(CIRCLE, &[("relation Liking", "relation Liking: bool")]));
    assert_eq!(losses, ["a value of `Liking` no longer fits, and is as the world declares it (3 times)"]);
    assert_eq!(story.get("Ann.Liking(Bob)").unwrap(), Value::from(false));
}

#[test]
fn a_pair_takes_few_bytes() {
    let mut story = circle();
    let crowd: Vec<String> = (0..50).map(|_| story.spawn(&Spawn::new("Regular")).unwrap()).collect();
    let before = story.save().len();
    for (one, other) in crowd.iter().flat_map(|one| crowd.iter().map(move |other| (one, other))) {
        story.set(&format!("{one}.Liking({other})"), 0.123_456_79).unwrap();
    }
    let each = (story.save().len() - before) / (50 * 50);
    assert!((10..20).contains(&each), "{each}");
}

#[test]
fn a_row_out_of_shape_is_refused() {
    let (world, save) = (load(CIRCLE), circle().save());
    let story = serde_json::from_slice::<serde_json::Value>(&save).unwrap()["story"].take();
    let liking = story["qualities"].as_array().unwrap().iter().position(|each| each["name"] == "Liking").unwrap();
    for (field, value, why) in [
        ("toward", json!([2, 99]), "out of shape"),
        ("toward", json!([2]), "out of shape"),
        ("holds", json!("perceived"), "out of shape"),
        ("values", json!("0.5 NaN"), "of no type"),
        ("actor", json!("Nobody"), "which it does not list"),
    ] {
        let mut story = story.clone();
        story["qualities"][liking]["rows"][0][field] = value;
        let message = refusal(&world, sealed(&story));
        assert!(message.starts_with("the save is damaged: ") && message.contains(why), "{field}: {message}");
    }
}
