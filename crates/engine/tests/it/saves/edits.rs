//! A save outlives edits to its world.

use dramaturg_engine::{Control, Story, Value};

use super::{STANDARD, carry, edited, events, play_through};
use crate::properties::load;

const INN: &str = r#"
world "Inn" { protagonist Ann }
words drink { ale, wine }
trait Thirst hidden
trait Tab(drink): number
relation Liking
var rounds: number
var host: actor
var guests: [actor]
var first_toast: event
stage Bar { }
stage Cellar { at 6, 0 }
actor Ann { location Bar; dont_move_me }
actor Bob { location Bar; dont_move_me; Quiet_Chatty 0.2 }
actor Cy { location Bar; target_stage Cellar }
prop mug { owner Bob; carried }

on once_upon_a_time {
  do { set host = Bob; set guests = [Ann, Cy]; alarm Cy in 30; promise Cy does toast to Ann }
  role opener when me == Bob { option toast(Ann, wine) }
}
verb toast(guest: actor, cup: drink) {
  do {
    adjust rounds by 1
    adjust subject.Tab(cup) by 1
    set guest.perceived(subject.Thirst) = 0.5
    set guest.Liking(subject) = 0.25
    if not exists first_toast { set first_toast = event }
  }
  role toasted when me == guest { option toast(subject, cup) }
}
"#;

/// The inn after minute 3, with Cy on the road and Ann about to toast.
fn inn() -> Story {
    let mut story = Story::new(&load(INN), 1);
    story.set_control("Ann", Control::Auto).unwrap();
    play_through(&mut story, 3);
    story
}

fn after(edits: &[(&str, &str)]) -> (Story, Vec<String>) {
    carry(&inn(), &edited(INN, edits))
}

fn next_events(mut story: Story, minute: u32) -> Vec<String> {
    let first = story.page_count();
    play_through(&mut story, minute);
    events(&story, first)
}

#[track_caller]
fn assert_reads(story: &Story, path: &str, value: impl Into<Value>) {
    assert_eq!(story.get(path).unwrap(), value.into(), "{path}");
}

#[test]
fn additions_and_reorderings_change_nothing() {
    let additions = "actor Abe { }\nstage Attic { }\nprop axe { }\nverb abstain { }\ntrait Age\nmood Awe\nrelation Awe_of\n\
                     var ante: number = 7\nwords aim { far }\nworld";
    let (story, losses) = after(&[
        ("world", additions),
        ("ale, wine", "wine, cider, ale"),
        ("toast(guest: actor, cup: drink)", "toast(cup: drink, guest: actor)"),
        ("toast(Ann, wine)", "toast(wine, Ann)"),
        ("toast(subject, cup)", "toast(cup, subject)"),
    ]);
    assert!(losses.is_empty(), "{losses:?}");
    assert_reads(&story, "ante", 7.0);
    assert_reads(&story, "Bob.Tab(wine)", 2.0);
    assert_reads(&story, "Ann.perceived(Bob.Thirst)", 0.5);
    assert_eq!(next_events(story, 5), ["4 Ann toast(wine, Bob)", "5 Bob toast(wine, Ann)"]);
}

#[test]
fn everything_follows_a_declared_rename() {
    let renames = [
        ("Bob", "Rob"),
        ("actor Rob {", "actor Rob { was Bob;"),
        ("Cellar", "Vault"),
        ("stage Vault {", "stage Vault { was Cellar;"),
        ("prop mug {", "prop cup2 { was mug;"),
        ("wine", "claret"),
        ("drink", "tipple"),
        ("words tipple { ale, claret }", "words tipple was drink { ale, claret was wine }"),
        ("Thirst", "Drouth"),
        ("trait Drouth", "trait Drouth was Thirst"),
        ("Liking", "Fondness"),
        ("relation Fondness", "relation Fondness was Liking"),
        ("rounds", "score"),
        ("var score", "var score was rounds"),
        ("does toast", "does salute"),
        ("option toast", "option salute"),
        ("verb toast(guest: actor, cup: tipple) {", "verb salute(guest: actor, glass was cup: tipple) {\nwas toast"),
        ("cup)", "glass)"),
    ];
    let (story, losses) = after(&renames);
    assert!(losses.is_empty(), "{losses:?}");
    assert_reads(&story, "score", 3.0);
    assert_reads(&story, "host", "Rob");
    assert_reads(&story, "Rob.Tab(claret)", 2.0);
    assert_reads(&story, "Ann.Fondness(Rob)", 0.25);
    assert_reads(&story, "Ann.perceived(Rob.Drouth)", 0.5);
    assert!(next_events(story, 7).contains(&"7 Cy arrive at(Vault)".to_owned()));
}

#[test]
fn a_scene_takes_its_replies_and_its_cast_through_a_rename() {
    let mut story = Story::new(&load(STANDARD), 1);
    story.set_control("Ilse", Control::Random).unwrap();
    story.set("tolls", 9.0).unwrap();
    play_through(&mut story, 0);
    let renames = [
        ("Ilse", "Elsa"),
        ("actor Elsa {", "actor Elsa { was Ilse;"),
        ("scene reckoning", "scene audit"),
        ("tolls > 4 {", "tolls > 4 {\nwas reckoning"),
    ];
    let (renamed, losses) = carry(&story, &edited(STANDARD, &renames));
    assert!(losses.is_empty(), "{losses:?}");
    assert_eq!(events(&renamed, 1)[0], "0 Fate audit(Elsa, Oren)");
    assert_eq!(renamed.page_count(), story.page_count());
}

#[test]
fn what_is_gone_is_dropped_and_reported() {
    let (story, losses) = after(&[
        ("actor Cy { location Bar; target_stage Cellar }", ""),
        ("[Ann, Cy]; alarm Cy in 30; promise Cy does toast to Ann", "[Ann]"),
        ("prop mug { owner Bob; carried }", ""),
    ]);
    let expected = [
        "the actor `Cy` no longer exists",
        "a `depart_for` event was dropped from history",
        "a list has lost members",
        "the prop `mug` no longer exists",
        "an alarm of `Cy` was dropped",
        "a promise to `Ann` was dropped",
    ];
    assert_eq!(losses, expected);
    assert_reads(&story, "guests", Value::List(vec!["Ann".into()]));
    assert_eq!(events(&story, 1), ["1 Bob toast(Ann, wine)", "2 Ann toast(Bob, wine)", "3 Bob toast(Ann, wine)"]);
    assert_eq!(story.page(2).unwrap().cause, Some(1));
    assert_eq!(next_events(story, 4), ["4 Ann toast(Bob, wine)"]);
}

#[test]
fn a_value_is_kept_if_it_fits_its_new_type() {
    let (story, losses) = after(&[
        ("var host: actor", "var host: thing"),
        ("relation Liking", "relation Liking: number"),
        ("var rounds: number", "var rounds: bnumber = 0.5"),
        ("trait Thirst hidden", "trait Thirst"),
    ]);
    assert_reads(&story, "host", "Bob");
    assert_reads(&story, "Ann.Liking(Bob)", 0.25);
    assert_reads(&story, "rounds", 0.5);
    let expected = [
        "a value of `rounds` no longer fits, and is as the world declares it",
        "a value of `Thirst` no longer fits, and is as the world declares it (2 times)",
    ];
    assert_eq!(losses, expected);
}

#[test]
fn a_new_socket_is_empty_in_history_and_drops_a_plan() {
    let (story, losses) = after(&[
        ("cup: drink)", "cup: drink, loud: bool)"),
        ("Ann, wine)", "Ann, wine, true)"),
        ("subject, cup)", "subject, cup, loud)"),
    ]);
    assert_eq!(losses, ["a plan to `toast` was dropped"]);
    assert_eq!(events(&story, 1)[0], "1 Bob toast(Ann, wine, …)");
}

#[test]
fn a_traveller_to_a_stage_that_is_gone_is_back_where_he_started() {
    let (story, losses) = after(&[("stage Cellar { at 6, 0 }", ""), ("; target_stage Cellar", "")]);
    assert!(losses.contains(&"a plan to `arrive_at` was dropped".to_owned()), "{losses:?}");
    assert_reads(&story, "Cy.location", "Bar");
}

#[test]
fn retuning_reaches_what_the_story_has_not_changed_but_moves_nobody() {
    let (story, _) = after(&[
        (
            "actor Bob { location Bar; dont_move_me; Quiet_Chatty 0.2",
            "actor Bob { location Cellar; Quiet_Chatty 0.7; Tab wine 50",
        ),
        ("var rounds: number", "var rounds: number = 50"),
    ]);
    assert_reads(&story, "Bob.Quiet_Chatty", 0.7);
    assert_reads(&story, "Bob.Tab(wine)", 2.0);
    assert_reads(&story, "Bob.location", "Bar");
    assert_reads(&story, "rounds", 3.0);
}
