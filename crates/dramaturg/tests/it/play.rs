//! `dramaturg play`, through a pipe.

use std::{
    fs,
    time::{Duration, SystemTime},
};

use crate::support::{MARKET, Scratch};

fn market() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("market.drama", MARKET);
    scratch
}

fn play(scratch: &Scratch, options: &[&str], lines: &[&str]) -> String {
    let input: String = lines.iter().map(|line| format!("{line}\n")).collect();
    scratch.run_typing(&[&["play", "market.drama"], options].concat(), &input).ok()
}

#[test]
fn a_whole_sitting() {
    let looking = ["people", "places", "things plum", "events stalls", "rumours", "promises", "7", "xyzzy"];
    let acting = ["give", "back", "1", "oren", "2", "1", "shout", "undo", "/undo", "home", "undo", "home", ""];
    let lines = [&looking[..], &acting].concat();
    let mut typed = lines.iter();
    let echo = |part: &str| format!("{part}{}", typed.next().map_or(String::new(), |line| format!("\n> {line}")));
    let transcript: String = play(&market(), &["--seed", "1"], &lines).split("\n> ").map(echo).collect();
    assert!(!["Thief", "purse", "Cellar"].iter().any(|secret| transcript.contains(secret)));
    insta::assert_snapshot!(transcript);
}

#[test]
fn input_may_be_typed_or_saved_in_any_way() {
    let args = ["play", "market.drama", "--seed", "1"];
    let clean = market().run_typing(&args, "shout\nOlé\ngo home\n").ok();
    assert!(clean.contains("You shout: Olé") && clean.contains("Your ending: home"));
    assert_eq!(market().run_typing(&args, "\u{feff} SHOUT \r\nOle\u{301}\r\nGo\u{a0} home").ok(), clean);
    assert_eq!(market().run_typing(&args, "shout\rOlé\rgo home\r").ok(), clean);
    assert_eq!(market().run_typing(&args, "2.\nOlé\n03\n").ok(), clean);
}

#[test]
fn a_menu_of_one_asks_for_no_range() {
    let scratch = Scratch::new();
    let world = r#"world "Door" { protagonist Ada }
        stage Hall { }
        actor Ada { location Hall }
        scene opening with Ada { reply "Knock." { do { end "in" } } }"#;
    scratch.write("door.drama", world);
    let out = scratch.run_typing(&["play", "door.drama"], "2\n").ok();
    assert!(out.contains("That is not on the menu. Type 1, or help."), "{out}");
}

#[test]
fn a_protagonist_is_picked_or_named_and_the_clock_is_read_out() {
    let scratch = Scratch::new();
    let world = r#"world "House" { protagonist Cecily, Edmund; starts 18:00; turns open }
        stage Hall { }
        stage Study { }
        actor Cecily { location Hall }
        actor Edmund { location Study }
        initiative idling { option yawn }
        verb yawn { }"#;
    scratch.write("house.drama", world);
    let picked = scratch.run_typing(&["play", "house.drama"], "edmund\nwait\n").ok();
    assert!(picked.contains("Who will you be?\n1. Cecily\n2. Edmund\n") && !picked.contains("Hall"), "{picked}");
    assert!(picked.contains("Study\n18:00\n") && picked.contains("\n18:01\n"), "{picked}");
    let named = scratch.run(&["play", "house.drama", "--as", "Cecily"]).ok();
    assert!(named.contains("Hall") && !named.contains("Who will"), "{named}");
    assert!(scratch.run(&["play", "house.drama", "--as", "Nobody"]).refused().contains("Nobody"));
}

#[test]
fn an_endless_line_is_refused() {
    assert!(market().run_typing(&["play", "market.drama"], &"1".repeat(200_000)).refused().contains("at most"));
}

#[test]
fn the_bundled_worlds_are_offered_with_the_inquest_first() {
    let out = Scratch::new().run_typing(&["play"], "1\n").ok();
    let (offer, game) = out.split_once("\n> ").unwrap();
    assert!(offer.contains("\n1. The Inquest") && game.contains("Type help"), "{out}");
}

#[test]
fn the_next_sitting_offers_to_go_on() {
    let scratch = market();
    play(&scratch, &[], &["shout", "Hey"]);
    let out = play(&scratch, &[], &["go on", "story"]);
    assert!(out.contains("You have a story in progress") && out.contains("at dawn.\n\nYou shout: Hey"), "{out}");
}

#[test]
fn a_finished_story_is_not_offered() {
    let scratch = market();
    play(&scratch, &[], &["home"]);
    assert!(!play(&scratch, &[], &[]).contains("in progress"));
}

#[test]
fn a_new_story_keeps_the_one_that_it_replaces() {
    let scratch = market();
    play(&scratch, &[], &["shout", "First"]);
    play(&scratch, &[], &["begin", "shout", "Second", "shout", "Third"]);
    let out = play(&scratch, &["--load", "Earlier Autosave"], &[]);
    assert!(out.contains("You shout: First") && !out.contains("Second"), "{out}");
}

#[test]
fn a_save_holds_a_reply_that_is_half_built() {
    let scratch = market();
    play(&scratch, &[], &["give", "oren", "save At the stall"]);
    assert!(play(&scratch, &["--load", "at the stall"], &["plum", "yes"]).contains("You give Oren the plum."));
    assert!(scratch.run(&["play", "market.drama", "--load", "elsewhere"]).refused().contains("“elsewhere”"));
}

#[test]
fn a_story_that_run_saved_is_handed_to_the_player() {
    let scratch = market();
    scratch.run(&["run", "market.drama", "--minutes", "0", "--save", "dawn.save"]).ok();
    let out = play(&scratch, &["--load", "dawn.save"], &[]);
    assert!(out.contains("The stalls open.") && out.contains("What do you do?"), "{out}");
}

#[test]
fn an_edit_is_reported_and_the_story_goes_on() {
    let scratch = market();
    play(&scratch, &[], &["shout", "Hey"]);
    scratch.write("market.drama", MARKET.replace("prop plum { owner Ilse; carried }", ""));
    let out = play(&scratch, &[], &["go on", "home"]);
    assert!(out.contains("The world has changed") && out.contains("plum") && out.contains("You go home."), "{out}");
}

#[test]
fn a_damaged_autosave_is_explained_and_kept() {
    let scratch = market();
    play(&scratch, &[], &["shout", "Hey"]);
    let shelf = fs::read_dir(scratch.path("saves")).unwrap().next().unwrap().unwrap().path();
    fs::write(shelf.join("autosave 1.save"), "{").unwrap();
    assert!(play(&scratch, &[], &["shout", "Ho"]).contains("Your last story cannot go on"));
    assert_eq!(fs::read(shelf.join("autosave 1.save")).unwrap(), b"{");
}

#[test]
fn the_game_goes_on_when_it_cannot_save() {
    let scratch = market();
    scratch.write("saves", "a file where the folder should be");
    let out = play(&scratch, &[], &["shout", "Hey", "home"]);
    assert!(out.contains("Your last choice is not saved") && out.contains("You go home."), "{out}");
    let out = play(&scratch, &[], &["shout", "Hey", "restart", "no", "quit", "no", "story", "quit", "yes", "help"]);
    assert_eq!(out.matches("Leave this story?").count(), 3, "{out}");
    assert!(out.contains("at dawn.\n\nYou shout: Hey") && !out.contains("You can also type"), "{out}");
}

#[test]
fn each_story_is_listed_and_can_be_picked_at_the_start() {
    let scratch = market();
    play(&scratch, &["--seed", "1"], &["shout", "First"]);
    let out = play(&scratch, &["--seed", "2"], &["shout", "Second", "saves"]);
    assert!(out.contains("this story, 1 choice, seed 2) You shout: Second\nautosave 1 ("), "{out}");
    let out = play(&scratch, &[], &["load", "autosave 1", "shout", "Third", "story"]);
    assert!(out.contains("You shout: First\n\nYou shout: Third"), "{out}");
}

#[test]
fn replacing_or_deleting_a_save_asks() {
    let scratch = market();
    let saved = || play(&scratch, &["--load", "noon"], &[]);
    play(
        &scratch,
        &["--seed", "1"],
        &["save noon", "shout", "Hey", "save Noon", "no", "delete noon", "back", "save noon"],
    );
    assert!(!saved().contains("Hey"));
    play(&scratch, &["--seed", "1"], &["shout", "Ho", "save NOON", "yes"]);
    assert!(saved().contains("You shout: Ho"));
    assert!(play(&scratch, &["--seed", "1"], &["delete noon", "yes", "load noon"]).contains("there is no save called"));
}

#[test]
fn the_shelf_of_release_0_1_is_all_still_there() {
    let scratch = market();
    let saves: [(&str, &[u8]); 3] = [
        ("earlier autosave", include_bytes!("../shelves/0.1/earlier.save")),
        ("at noon", include_bytes!("../shelves/0.1/earlier.save")),
        ("autosave", include_bytes!("../shelves/0.1/autosave.save")),
    ];
    let file = |name| format!("saves/market-day-eb0bcdaf/{name}.save");
    for (age, (name, save)) in (0..3).rev().zip(saves) {
        let written = fs::File::options().append(true).open(scratch.write(&file(name), save).path(&file(name)));
        written.unwrap().set_modified(SystemTime::now() - Duration::from_secs(60 + age)).unwrap();
    }
    assert!(play(&scratch, &[], &["go on", "shout", "Third", "story"]).contains("Second\n\nYou shout: Third"));
    for (name, last) in [("autosave: old", "Second"), ("earlier autosave", "First"), ("At noon", "First")] {
        assert!(play(&scratch, &["--load", name], &[]).contains(&format!("You shout: {last}\n\nThe square")), "{name}");
    }
    assert!(saves.iter().all(|(name, save)| fs::read(scratch.path(&file(name))).unwrap() == *save));
}
