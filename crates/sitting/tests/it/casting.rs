//! A choice of protagonist, and what is hers: the time of day and her wants.

use dramaturg_engine::Story;
use dramaturg_sitting::{Prompt, Purpose, Sitting, Topic};

use crate::{Play, world};

const HOUSE: &str = r#"world "House" { protagonist Cecily, Edmund; starts 18:00; turns open }
    stage Hall { }
    stage Study { }
    actor Cecily { location Hall; about "The niece." }
    actor Edmund { location Study }
    var rung: bool
    verb ring { choice "Ring"; text "{subject} rang."; do { set rung = true } }
    verb yawn { }
    initiative idling { option yawn }
    want noise when me == Edmund { until rung; inclination 0.5; report "wake the house"; option ring }"#;

fn asked() -> Sitting {
    let mut sitting = Sitting::as_protagonist(Story::new(&world(HOUSE), 1));
    sitting.settle();
    sitting
}

fn is_asking(sitting: &Sitting) -> bool {
    matches!(sitting.prompt(), Prompt::Menu { purpose: Purpose::Protagonist, .. })
}

#[test]
fn she_knows_nothing_until_she_has_picked() {
    let mut sitting = asked();
    assert_eq!(sitting.labels(), ["Cecily", "Edmund"]);
    assert_eq!(sitting.prompt().entries()[0].about, "The niece.");
    assert_eq!((sitting.reading().here.stage, sitting.notebook(Topic::People, 0, 9).total), (None, 0));
    assert_eq!(sitting.pick("Edmund").reading().here.title, "Study");
}

#[test]
fn a_save_keeps_its_protagonist_and_a_new_story_asks_again() {
    let save = asked().pick("Edmund").pick("Wait").export();
    let mut sitting = asked();
    sitting.pick("Cecily").load(save.as_bytes(), None, false).unwrap();
    assert_eq!(sitting.settle().reading().here.title, "Study");
    sitting.restart(2, false).unwrap();
    assert!(is_asking(sitting.settle()));
}

#[test]
fn one_who_was_named_is_kept_for_a_new_story() {
    let mut story = Story::new(&world(HOUSE), 1);
    story.set_protagonist("Edmund").unwrap();
    let mut sitting = Sitting::new(story, "Edmund").unwrap();
    sitting.restart(2, false).unwrap();
    assert!(!is_asking(sitting.settle()));
    assert_eq!(sitting.story().protagonist(), "Edmund");
}

#[test]
fn the_clock_moves_and_only_her_own_wants_are_noted() {
    let wants = |sitting: &Sitting| -> Vec<_> {
        let facts = sitting.notebook(Topic::People, 0, 9).cards.into_iter().flat_map(|card| card.facts);
        facts.filter(|fact| fact.heading == "You want to").map(|fact| fact.text).collect()
    };
    assert!(wants(asked().pick("Cecily")).is_empty());
    let mut sitting = asked();
    assert_eq!(wants(sitting.pick("Edmund")), ["wake the house"]);
    assert_eq!(sitting.notebook(Topic::People, 0, 1).cards[0].title, "Edmund (you)");
    let reading = sitting.pick("Wait").reading();
    assert!(reading.minute > 0);
    assert_eq!(reading.clock, Some(format!("18:{:02}", reading.minute)));
}
