//! The notebook's pages.

use dramaturg_sitting::{Sitting, Topic};

use crate::{Play, YARD, sit, world, yard_with_bo_free};

fn notes(sitting: &Sitting, topic: Topic) -> Vec<String> {
    let cards = sitting.notebook(topic, 0, usize::MAX).cards;
    cards.iter().map(|card| format!("{} | {}", card.title, card.aside)).collect()
}

#[test]
fn a_broken_promise_stays() {
    let promising = r#"verb sweep { choice "Sweep" }
        on once_upon_a_time { do { promise Nell does sweep to Abe within 2 } }"#;
    let mut sitting = sit(&world(&format!("{YARD}{promising}")), 1);
    assert_eq!(
        notes(&sitting, Topic::Promises),
        ["You have promised Abe to sweep. | Yours to keep, within 2 minutes."]
    );
    for _ in 0..4 {
        sitting.pick("Wait");
    }
    assert_eq!(notes(&sitting, Topic::Promises), ["You had promised Abe to sweep. | You did not keep it."]);
}

#[test]
fn a_reading_holds_only_what_is_new_and_the_rest_is_read_in_stretches() {
    let mut sitting = sit(&world(YARD), 1);
    for words in ["one", "two", "three"] {
        let serial = sitting.pick("Shout …").serial();
        sitting.answer(serial, words).unwrap();
        sitting.settle();
    }
    let reading = sitting.reading();
    assert_eq!((reading.fresh, reading.passages.len()), (2, 1));
    let (storybook, events) = (sitting.storybook(1, 1), sitting.notebook(Topic::Events, 2, 9));
    assert_eq!((storybook.total, storybook.passages[0].text.as_str()), (3, "Shout two"));
    assert_eq!((events.total, events.cards.len(), events.cards[0].title.as_str()), (3, 1, "Shout one"));
    assert!(sitting.storybook(usize::MAX, usize::MAX).passages.is_empty());
}

#[test]
fn someone_who_has_just_left_still_has_his_face() {
    let leaving = r#"verb slip_out { text "{subject} slips out."; do { move subject to Lane } }
        plotpoint cue at 2 { do { have Bo do slip_out } }"#;
    let mut sitting = sit(&yard_with_bo_free(leaving), 1);
    let reading = sitting.pick("Wait until something happens").reading();
    assert_eq!(Vec::from_iter(reading.here.people.iter().map(|person| &person.id)), ["Abe"]);
    assert_eq!(reading.passages[0].speaker.as_ref().unwrap().id, "Bo");
}

#[test]
fn comings_and_goings_that_no_passage_tells_of_share_a_line() {
    let unseen = r#"actor Cy { location Lane }
        verb slip_out { text "{subject} slips out."; do { move subject to Lane; move Cy to Yard; move Di to Lane } }
        actor Di { location Yard }
        plotpoint cue at 2 { do { have Bo do slip_out } }"#;
    let mut sitting = sit(&yard_with_bo_free(unseen), 1);
    let reading = sitting.pick("Wait until something happens").reading();
    assert_eq!(reading.passages[0].text, "Bo slips out.");
    assert_eq!(reading.lull.unwrap(), "Now here: Cy. No longer here: Di.");
    assert_eq!(sitting.pick("Pace").reading().lull, None);
}

#[test]
fn a_crowd_is_counted_past_its_first_names() {
    let crowd: String =
        (0..30).map(|number| format!("actor Guest{number} {{ location Yard; dont_move_me }}\n")).collect();
    let here = sit(&world(&format!("{YARD}{crowd}")), 1).reading().here;
    assert_eq!((here.people.len(), here.others.unwrap().text), (24, "8 more".to_owned()));
    assert!(here.company.unwrap().text.ends_with("Guest21 and 8 more"));
}

#[test]
fn relationships_are_on_scales_and_leave_out_counts() {
    let source =
        YARD.replace("actor Nell { ", "relation Cold_Warm\ntrait coins: number hidden\nactor Nell { Warm Bo 0.7; ");
    let sitting = sit(&world(&source), 1);
    let own = sitting.notebook(Topic::People, 2, 1).cards.remove(0);
    assert!(own.facts.iter().any(|fact| fact.heading == "By your count" && fact.text == "coins: 0"), "{own:?}");
    let relationships = sitting.relationships();
    let warmth = &relationships.measures[0];
    assert_eq!((warmth.label.as_str(), relationships.people[warmth.ties[0].person].id.as_str()), ("Cold – Warm", "Bo"));
    assert!(relationships.measures.iter().all(|measure| measure.label != "coins"));
}
