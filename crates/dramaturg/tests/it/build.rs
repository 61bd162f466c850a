//! `dramaturg build`, and a compiled world as a WORLD.

use std::fs;

use crate::support::{Desk, MARKET};

fn built() -> Desk {
    let desk = Desk::new();
    desk.write("market/world.drama", MARKET.replace(r#"about "A docker.""#, r#"picture "art/oren.svg""#));
    desk.write("market/art/oren.svg", "<svg/>").write("market/art/unused.svg", "<svg/>");
    desk.run(&["build", "market", "--out", "game/market.world"]).ok();
    desk
}

#[test]
fn a_compiled_world_tells_the_same_stories() {
    let desk = built();
    let story = |world| desk.run(&["run", world, "--player", "random", "--runs", "5", "--format", "jsonl"]).ok();
    assert_eq!(story("game/market.world"), story("market"));
    assert!(desk.run_typing(&["play", "game/market.world"], "home\n").ok().contains("You go home."));
    assert_eq!(desk.run(&["check", "game/market.world"]).ok(), "No errors and no warnings.\n");
}

#[test]
fn the_pictures_that_it_names_travel_with_it() {
    let desk = built();
    desk.run(&["build", "game/market.world", "--out", "again.world"]).ok();
    assert_eq!(fs::read(desk.path("again.world.files/art/oren.svg")).unwrap(), b"<svg/>");
    assert!(!desk.path("game/market.world.files/art/unused.svg").exists());
}

#[test]
fn it_is_the_same_from_wherever_it_is_built() {
    let desk = built();
    desk.run(&["build", desk.path("market").to_str().unwrap(), "--out", "again.world"]).ok();
    assert_eq!(fs::read(desk.path("again.world")).unwrap(), fs::read(desk.path("game/market.world")).unwrap());
}

#[test]
fn a_cut_one_is_refused_as_such() {
    let desk = built();
    let whole = fs::read(desk.path("game/market.world")).unwrap();
    desk.write("cut.world", &whole[..whole.len() / 2]);
    assert!(desk.run(&["run", "cut.world"]).refused().contains("bad-compiled-world"));
}

#[test]
fn nothing_is_written_for_a_broken_world_or_over_source() {
    let desk = built();
    desk.write("broken.drama", "world").run(&["build", "broken.drama", "--out", "broken.world"]).refused();
    assert!(!desk.path("broken.world").exists());
    desk.run(&["build", "market", "--out", "market/world.drama"]).refused();
    desk.run(&["check", "market"]).ok();
}
