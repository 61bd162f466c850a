//! Going on from a save gives exactly the story that would have happened.

use std::convert::identity;
use std::path::{Path, PathBuf};

use dramaturg_compiler::Source;
use dramaturg_engine::{Story, World, tooling};

use crate::properties::host::{Host, assert_same_story};
use crate::properties::{Generator, compile_all, for_worlds, keep_as_seed, load};

/// Plays a story twice: straight through, and with a save and a load whenever the host has control.
fn assert_resumes_at_every_step(world: &World, seed: u64, steps: usize) {
    let (mut straight, mut interrupted) = (Host::new(seed), Host::new(seed));
    let (mut one, mut other) = (straight.start(world, seed), interrupted.start(world, seed));
    straight.play(&mut one, steps, |_, _| {});
    interrupted.play(&mut other, steps, |host, story| {
        let (loaded, losses) = Story::load(world, &story.save()).unwrap();
        assert_eq!(losses, []);
        *story = loaded;
        host.subscribe(story);
    });
    assert_same_story(&straight.log, &interrupted.log);
    let dice =
        |story: &Story| serde_json::from_slice::<serde_json::Value>(&story.save()).unwrap()["story"]["dice"].take();
    assert_eq!(dice(&one), dice(&other));
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<PathBuf> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    paths
}

#[expect(clippy::disallowed_methods, reason = "a test may read files")]
fn sources(path: &Path) -> Vec<Source> {
    if path.is_dir() {
        return entries(path).iter().flat_map(|path| sources(path)).collect();
    }
    let read = || Source { name: path.display().to_string(), text: std::fs::read_to_string(path).unwrap() };
    Vec::from_iter(path.extension().is_some_and(|extension| extension == "drama").then(read))
}

/// `DRAMATURG_WORLDS` names another folder of worlds to try.
#[test]
#[expect(clippy::disallowed_methods, clippy::disallowed_macros, reason = "a test may have surroundings")]
fn every_sample_world_resumes_at_every_step() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/../../worlds");
    let folder = std::env::var("DRAMATURG_WORLDS").unwrap_or(samples.to_owned());
    let worlds: Vec<_> =
        entries(folder.as_ref()).iter().map(|path| sources(path)).filter(|each| !each.is_empty()).collect();
    assert!(worlds.len() >= 3);
    for sources in worlds {
        eprintln!("{}", sources[0].name);
        let world = World::from_bytes(&tooling::load(compile_all(&sources)).to_bytes()).unwrap();
        assert_resumes_at_every_step(&world, 1, 2000);
    }
}

#[test]
fn the_fixtures_worlds_resume_at_every_step() {
    for (name, source) in [("standard", super::STANDARD), ("classic", super::CLASSIC)] {
        let world = load(source);
        (0..3).for_each(|seed| assert_resumes_at_every_step(&world, seed, 100));
        let (mut host, mut count) = (Host::new(2), 0);
        let mut story = host.start(&world, 2);
        host.play(&mut story, 150, |_, story| {
            count += 1;
            keep_as_seed(&format!("save/{name}-{count}"), || story.save());
        });
    }
}

#[test]
fn schemes_routines_and_threads_resume_at_every_step() {
    let world = World::from_bytes(&load(super::DRAMA).to_bytes()).unwrap();
    (0..8).for_each(|seed| assert_resumes_at_every_step(&world, seed, 400));
}

#[test]
fn generated_worlds_resume_at_every_step() {
    for_worlds(10, identity, |seed, world| assert_resumes_at_every_step(&tooling::load(world), seed, 120));
}

/// Two generated worlds share their names, but hardly a type, a socket or a role.
#[test]
fn a_save_opens_and_plays_on_after_any_edit() {
    for_worlds(10, identity, |seed, world| {
        let (world, edited) = (tooling::load(world), load(&Generator::new(seed + 5).source()));
        let (mut host, mut calls) = (Host::new(seed), 0);
        let mut story = host.start(&world, seed);
        host.play(&mut story, 120, |_, story| {
            calls += 1;
            if calls % 9 == 0 {
                let (mut moved, _) = Story::load(&edited, &story.save()).unwrap();
                assert_eq!(Story::load(&edited, &moved.save()).unwrap().1, []);
                Host::plain(seed).play(&mut moved, 15, |_, _| {});
                assert_eq!(Story::load(&edited, &moved.save()).unwrap().1, []);
            }
        });
    });
}
