//! Nothing that the author has played is lost.

use std::fs;

use serde_json::{Value as Json, json};

use super::{GULP, INN, Studio};

impl Studio {
    fn tellings(&self) -> Vec<Json> {
        self.get("tellings")["tellings"].as_array().unwrap().clone()
    }

    /// Goes back to the kept telling that ends with these replies.
    fn resume(&self, latest: &[&str]) {
        let tellings = self.tellings();
        let found = tellings.iter().find(|telling| telling["latest"] == json!(latest));
        self.post("resume", found.unwrap_or_else(|| panic!("{tellings:?}"))["id"].clone());
    }
}

#[test]
fn her_own_story_and_one_that_she_took_over_are_both_kept() {
    let studio = Studio::of(INN);
    studio.choose(&["Gulp", "Gulp"]);
    studio.post("start", json!({"seed": 7, "player": "auto"}));
    studio.post("rewind", json!({"minute": 6}));
    studio.choose(&["Sip"]);
    let taken_over = studio.deeds();
    studio.post("start", json!({"seed": 8, "player": "auto"}));
    studio.post("resume", studio.get("status")["own_telling"].take());
    assert_eq!(studio.deeds(), ["You gulp.", "You gulp."]);
    studio.resume(&["Sip"]);
    assert_eq!(studio.deeds(), taken_over);
}

#[test]
fn the_choices_after_a_stopped_replay_outlive_whatever_she_does_next() {
    let ways: [fn(&Studio); 4] = [
        |studio| studio.choose(&["Sip"]),
        |studio| studio.tell(json!({"op": "undo"})),
        |studio| drop(studio.post("rewind", json!({"reply": 0}))),
        |studio| {
            studio.choose(&["Toast"]);
            studio.tell(json!({"op": "back"}));
        },
    ];
    for way in ways {
        let studio = Studio::of(INN);
        studio.choose(&["Sip", "Gulp", "Sip"]);
        assert_eq!(studio.save(&INN.replace(GULP, ""))["misfit"]["fitted"], 1);
        way(&studio);
        let studio = studio.restarted();
        studio.save(INN);
        studio.resume(&["Sip", "Gulp", "Sip"]);
        assert_eq!(studio.deeds(), ["You sip.", "You gulp.", "You sip."]);
    }
}

#[test]
fn a_reworded_reply_is_the_same_reply() {
    let world = r#"world "Inn" { protagonist Mara }
        stage Bar { }
        actor Mara { location Bar }
        scene last_orders with Mara {
          reply "Well, one more" { text "You stay."; reply "Pay" { text "You pay." }; reply "Owe" { text "You owe." } }
          reply "Good night" { text "You go." }
        }"#;
    let studio = Studio::of(world);
    studio.choose(&["Well, one more", "Owe"]);
    assert_eq!(studio.save(&world.replace("Well, one", "Well one"))["misfit"], Json::Null);
    assert_eq!(studio.restarted().deeds(), ["You stay.", "You owe."]);
}

#[test]
fn a_long_wait_is_one_choice_and_is_replayed() {
    let world = r#"world "Inn" { protagonist Mara; turns open }
        stage Bar { }
        actor Mara { location Bar }
        initiative thirst { option sip }
        verb sip { choice "Sip"; text "You sip." }
        plotpoint bell at 30 { audience everybody; text "The bell." }"#;
    let studio = Studio::of(world);
    studio.choose(&["Wait until something happens", "Sip"]);
    let before = studio.get("status")["story"].take();
    assert!(before["replies"] == 2 && before["minute"].as_u64() >= Some(30), "{before}");
    assert_eq!(studio.save(world), before);
    assert_eq!(studio.post("why", json!({"page": 2}))["explanation"]["event"]["text"], "You sip.");
}

/// Each story that she was ever in must begin one that is kept.
#[test]
fn no_run_of_choices_rewinds_edits_and_restarts_loses_a_story() {
    for seed in 1..=3_u64 {
        let (mut studio, mut dice, mut played) = (Studio::of(INN), seed, Vec::new());
        for _ in 0..25 {
            dice = dice.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
            let made = studio.deeds().len();
            match (dice >> 33) % 10 {
                0 if made > 0 => studio.tell(json!({"op": "undo"})),
                1 if made > 0 => drop(studio.post("rewind", json!({"reply": made / 2}))),
                2 => drop(studio.post("start", json!({"seed": 1}))),
                3 => studio = studio.restarted(),
                4 if made < 8 => {
                    studio.save(&INN.replace(GULP, ""));
                    studio.choose(&["Sip"]);
                    studio.save(INN);
                }
                roll if made < 8 => studio.choose(&[["Sip", "Gulp"][roll as usize % 2]]),
                _ => {}
            }
            played.push(studio.deeds());
        }
        let studio = studio.restarted();
        let open = |telling: Json| {
            studio.post("resume", telling["id"].clone());
            studio.deeds()
        };
        let kept: Vec<_> = studio.tellings().into_iter().map(open).collect();
        for story in played {
            assert!(kept.iter().any(|kept| kept.starts_with(&story)), "seed {seed}: {story:?} is not in {kept:?}");
        }
    }
}

#[test]
fn two_studios_on_one_world_keep_both_their_stories() {
    let first = Studio::of(INN);
    first.choose(&["Sip"]);
    let second = Studio { site: Studio::serve(first.folder.path()), folder: tempfile::tempdir().unwrap() };
    first.choose(&["Sip"]);
    second.choose(&["Gulp"]);
    let latest: Vec<_> = first.restarted().tellings().into_iter().map(|mut each| each["latest"].take()).collect();
    assert!(latest.len() == 2 && latest.contains(&json!(["Sip", "Sip"])) && latest.contains(&json!(["Sip", "Gulp"])));
}

#[test]
fn a_telling_follows_its_world_to_another_place_and_can_be_deleted() {
    let studio = Studio::of(INN);
    studio.choose(&["Gulp"]);
    let [old, new, saves] = ["inn.drama", "moved.drama", "saves"].map(|name| studio.folder.path().join(name));
    fs::rename(old, &new).unwrap();
    let studio = Studio { site: super::Site::serve(super::routes(&new, Some(saves), None).unwrap()), ..studio };
    assert_eq!(studio.deeds(), ["You gulp."]);
    let id = studio.tellings()[0]["id"].clone();
    assert_eq!(studio.status_of("delete", &id.to_string()), 422);
    studio.post("start", json!({"seed": 2}));
    studio.post("delete", id);
    assert_eq!(studio.tellings(), [""; 0]);
}

#[test]
fn a_stored_telling_of_the_first_version_opens_and_a_damaged_one_is_left_alone() {
    let studio = Studio::of(INN);
    studio.choose(&["Gulp"]);
    let folder = fs::read_dir(studio.folder.path().join("saves/.studio")).unwrap().next().unwrap().unwrap().path();
    let stored = include_str!("telling-v1.json");
    let later = stored.replace("\"version\":1", "\"version\":2");
    for (name, text) in [("1-a.json", stored), ("2-a.json", &stored[..40]), ("3-a.json", &later)] {
        fs::write(folder.join(name), text).unwrap();
    }
    studio.resume(&["Sip"]);
    assert_eq!(studio.deeds(), ["You sip."]);
    assert!(studio.get("tellings")["unreadable"] == 2 && folder.join("2-a.json").exists());
}

#[test]
fn she_is_told_when_tellings_cannot_be_stored_and_they_are_stored_once_they_can_be() {
    let studio = Studio::of(INN);
    let saves = studio.folder.path().join("saves");
    fs::write(&saves, "in the way").unwrap();
    studio.choose(&["Gulp"]);
    assert!(studio.get("status")["storage_failure"].as_str().unwrap().starts_with("cannot write to"));
    studio.post("start", json!({"seed": 2}));
    fs::remove_file(saves).unwrap();
    studio.choose(&["Sip"]);
    assert_eq!(studio.get("status")["storage_failure"], Json::Null);
    assert_eq!(studio.restarted().tellings().len(), 2);
}
