//! What each release wrote opens in this one, and plays on as it did then.
//!
//! The files in `fixtures/vN` are never written again. For a new version of either format, run
//! `write_the_fixtures_of_a_new_version`, and add a folder.

use dramaturg_engine::{Budget, Step, Story, World};

use super::{CLASSIC, STANDARD, events};
use crate::properties::load;

/// Plays so many steps, answering menus by a rule that the fixtures depend on. Gives what is shown.
fn play(story: &mut Story, steps: usize) -> Vec<String> {
    let mut shown = Vec::new();
    for _ in 0..steps {
        match story.advance(Budget::minutes(1)) {
            Step::Decision(menu) => {
                let pick = (story.page_count() + story.minute()) as usize % menu.entries.len();
                story.choose(pick).unwrap();
            }
            Step::Witnessed(passage) => shown.push(passage.text),
            Step::Paused => {}
            _ => break,
        }
    }
    shown
}

fn rest_of(mut story: Story) -> String {
    let shown = play(&mut story, usize::MAX);
    [shown, events(&story, 0)].concat().join("\n") + "\n"
}

macro_rules! fixture {
    ($name:literal) => {
        (
            &include_bytes!(concat!("../../fixtures/", $name, ".world"))[..],
            &include_bytes!(concat!("../../fixtures/", $name, ".save"))[..],
            include_str!(concat!("../../fixtures/", $name, ".txt")),
        )
    };
}

#[test]
fn each_version_plays_on() {
    let fixtures = [
        (STANDARD, fixture!("v1/standard")),
        (CLASSIC, fixture!("v1/classic")),
        (STANDARD, fixture!("v2/standard")),
        (CLASSIC, fixture!("v2/classic")),
    ];
    for (source, (compiled, save, rest)) in fixtures {
        for world in [World::from_bytes(compiled).unwrap(), load(source)] {
            let (story, losses) = Story::load(&world, save).unwrap();
            assert_eq!(losses, []);
            assert_eq!(rest_of(story), rest);
        }
    }
}

#[test]
#[ignore = "it writes files, in target/tmp"]
fn write_the_fixtures_of_a_new_version() {
    for (name, source) in [("standard", STANDARD), ("classic", CLASSIC)] {
        let world = load(source);
        let mut story = Story::new(&world, 1);
        // To the middle of a decision, with a word still to pick.
        while story.minute() < 10
            || !matches!(story.clone().advance(Budget::minutes(1)), Step::Decision(menu) if menu.can_go_back)
        {
            play(&mut story, 1);
        }
        let files = [("world", world.to_bytes()), ("save", story.save()), ("txt", rest_of(story).into_bytes())];
        for (extension, bytes) in files {
            crate::properties::leave(&format!("fixtures/{name}.{extension}"), &bytes);
        }
    }
}
