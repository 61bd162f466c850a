//! The studio on a game's recording.

use std::fs;

use dramaturg_engine::{Budget, Control, Deed, Spawn, Step, Story};
use dramaturg_project::Project;
use dramaturg_server::studio::recording_routes;
use serde_json::json;

use super::{Studio, text_of};
use crate::http::Site;

const GREEN: &str = r#"world "Green" { protagonist Pia }
stage Green { }
kind Villager { location Green; dont_move_me }
actor Pia { location Green }
verb strike(victim: actor) {
  tags from_game
  text "{subject} {strike/strikes} {victim}."
  role struck when me == victim { option curse(subject) { inclination 0.5 because "it hurt" } }
}
verb curse(foe: actor) { text "{subject} {curse/curses} {foe}." }
"#;

fn brawl() -> Studio {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("inn.drama");
    fs::write(&file, GREEN).unwrap();
    let mut story = Story::new(&Project::open(&file).unwrap().load().unwrap().world, 1);
    story.set_control("Pia", Control::Host).unwrap();
    story.start_recording().unwrap();
    let hans = story.spawn(&Spawn::new("Villager").named("Hans")).unwrap();
    while story.advance(Budget::through(2)) != Step::Paused {}
    story.record(Deed::new("Pia", "strike", [hans.as_str().into()])).unwrap();
    while story.advance(Budget::through(6)) != Step::Paused {}
    let routes = recording_routes(&file, "brawl.recording", &story.recording().unwrap(), None);
    Studio { site: Site::serve(routes.unwrap()), folder }
}

#[test]
fn a_recording_is_shown_and_explained_but_not_played_on() {
    let studio = brawl();
    studio.read();
    let events = studio.get("timeline")["events"].take();
    let [.., blow, curse] = &events.as_array().unwrap()[..] else { panic!("{events}") };
    assert_eq!([blow, curse].map(text_of), ["You strike Hans.", "Hans curses you."]);
    assert!(studio.post("why", json!({"page": curse["page"]})).to_string().contains("it hurt"));
    assert_eq!(studio.status_of("start", r#"{"seed": 2}"#), 422);
}

#[test]
fn a_call_that_an_edit_has_spoilt_is_listed() {
    let studio = brawl();
    studio.save(&GREEN.replace("verb strike", "verb thump"));
    studio.read();
    let problems = studio.get("draft")["problems"].take();
    let fault = problems.as_array().unwrap().iter().find(|problem| problem["code"] == "recording");
    assert!(fault.is_some_and(|fault| fault["message"].to_string().contains("strike")), "{problems}");
}
