//! `dramaturg build`, and a compiled world as a WORLD.

use std::fs;

use crate::support::{MARKET, Scratch};

fn built() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("market/world.drama", MARKET.replace(r#"about "A docker.""#, r#"picture "art/oren.svg""#));
    scratch.write("market/art/oren.svg", "<svg/>").write("market/art/unused.svg", "<svg/>");
    scratch.run(&["build", "market", "--out", "game/market.world"]).ok();
    scratch
}

#[test]
fn a_compiled_world_tells_the_same_stories() {
    let scratch = built();
    let story = |world| scratch.run(&["run", world, "--player", "random", "--runs", "5", "--format", "jsonl"]).ok();
    assert_eq!(story("game/market.world"), story("market"));
    assert!(scratch.run_typing(&["play", "game/market.world"], "home\n").ok().contains("You go home."));
    assert_eq!(scratch.run(&["check", "game/market.world"]).ok(), "No errors and no warnings.\n");
}

#[test]
fn the_pictures_that_it_names_travel_with_it() {
    let scratch = built();
    scratch.run(&["build", "game/market.world", "--out", "again.world"]).ok();
    assert_eq!(fs::read(scratch.path("again.world.files/art/oren.svg")).unwrap(), b"<svg/>");
    assert!(!scratch.path("game/market.world.files/art/unused.svg").exists());
}

#[test]
fn it_is_the_same_from_wherever_it_is_built() {
    let scratch = built();
    scratch.run(&["build", scratch.path("market").to_str().unwrap(), "--out", "again.world"]).ok();
    assert_eq!(fs::read(scratch.path("again.world")).unwrap(), fs::read(scratch.path("game/market.world")).unwrap());
}

#[test]
fn a_cut_one_is_refused_as_such() {
    let scratch = built();
    let whole = fs::read(scratch.path("game/market.world")).unwrap();
    scratch.write("cut.world", &whole[..whole.len() / 2]);
    assert!(scratch.run(&["run", "cut.world"]).refused().contains("bad-compiled-world"));
}

#[test]
fn nothing_is_written_for_a_broken_world_or_over_source() {
    let scratch = built();
    scratch.write("broken.drama", "world").run(&["build", "broken.drama", "--out", "broken.world"]).refused();
    assert!(!scratch.path("broken.world").exists());
    scratch.run(&["build", "market", "--out", "market/world.drama"]).refused();
    scratch.run(&["check", "market"]).ok();
}
