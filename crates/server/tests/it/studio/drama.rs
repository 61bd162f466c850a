//! Protagonists, schemes, threads and languages.

use std::fs;

use serde_json::{Value as Json, json};

use super::{INN, Studio};

const CELLAR: &str = include_str!("../../../../rehearsal/tests/it/worlds/cellar.drama");

#[test]
fn a_telling_keeps_its_protagonist() {
    let studio = Studio::of(CELLAR);
    studio.post("start", json!({"seed": 1, "protagonist": "Hugo"}));
    studio.tell(json!({"op": "choose", "index": 0}));
    let studio = studio.restarted();
    assert_eq!(studio.get("status")["story"]["protagonist"], "Hugo");
    studio.read();
    studio.assert_why_agrees();
    assert_eq!(
        studio.save(&CELLAR.replace("Nell, Hugo", "Nell, Page").replace("protagonist Hugo", ""))["protagonist"],
        "Nell"
    );
    assert_eq!(studio.save(CELLAR)["protagonist"], "Hugo");
    studio.play(json!({"op": "restart", "seed": "2"}));
    assert_eq!(studio.get("status")["story"]["protagonist"], "Hugo");
}

#[test]
fn threads_are_open_and_then_finished_and_a_chronicle_has_the_schemes() {
    let studio = Studio::of(&CELLAR.replace("favour rebuke by 0.3", "favour rebuke by 0.3 when now > 15"));
    studio.post("start", json!({"seed": 1, "player": "auto", "minutes": 14}));
    let threads = studio.get("threads");
    assert_eq!(threads["open"][0][0]["cast"], json!([["thief", "Hugo"], ["victim", "Cook"]]));
    assert_eq!(threads["open"][0][0]["beats"][1], json!({"name": "answer", "verb": "scold", "event": null}));
    assert!(threads["acts"][1]["began"].is_object() && threads["acts"][2]["began"].is_null());

    studio.post("start", json!({"seed": 1, "player": "auto"}));
    let threads = studio.get("threads");
    assert_eq!([&threads["open"][1], &threads["finished"][1]], [0, 1]);
    let schemes = studio.post("chronicle", json!({"of": "Hugo"}))["schemes"].take();
    let kinds: Vec<_> = schemes.as_array().unwrap().iter().map(|entry| entry["kind"].as_str().unwrap()).collect();
    assert_eq!(kinds, ["arises", "found", "sets_out", "step", "step_fails", "found", "step", "met"]);
}

#[test]
fn going_back_from_a_snapshot_gives_the_story_that_a_whole_replay_does() {
    let source = format!("{}plotpoint drip every 1 {{ }}", INN.replace("== 9", "== 999"));
    let studio = Studio::of(&source);
    let assert_as_replayed = || {
        let state = || (studio.read()["prompt"].take(), studio.get("timeline"), studio.get("status")["story"].take());
        let before = state();
        studio.save(&source);
        assert_eq!(state(), before);
    };
    studio.post("start", json!({"seed": 3, "player": "random", "minutes": 90}));
    for minute in [61, 40, 11] {
        studio.post("rewind", json!({"minute": minute}));
        assert_as_replayed();
    }
    studio.choose(&["Sip", "Gulp", "Gulp", "Sip"]);
    studio.tell(json!({"op": "undo"}));
    assert_as_replayed();
    studio.post("rewind", json!({"reply": 1}));
    studio.choose(&["Sip"]);
    assert_as_replayed();
}

#[test]
fn the_language_changes_in_mid_story_and_choices_made_in_one_replay_in_another() {
    // Two entries with one verb can be told apart only by their labels.
    let source = INN.replace("option gulp(subject)", "option sip(Mara)").replace("\"Sip\"", "\"Sip with {host.name}\"");
    let source = source
        .replace("\"You sip.\"", "\"You *sip* with {host.name}.\" #sip.a1")
        .replace("have host do", "have Tom do");
    let source = source.replace("{host.name}\";", "{host.name}\" #sip.b2;");
    let studio = Studio::of(&source);
    assert_eq!(studio.status_of("language", "\"de\""), 422);
    studio.choose(&["Sip with Mara"]);

    let entry = |id, english, german| format!("msgctxt \"{id}\"\nmsgid \"{english}\"\nmsgstr \"{german}\"\n\n");
    let catalogue = entry("sip.a1", "You *sip* with {host.name}.", "Du *nippst* mit {host.name}.")
        + &entry("sip.b2", "Sip with {host.name}", "Mit {host.name} nippen");
    fs::create_dir(studio.folder.path().join("locale")).unwrap();
    fs::write(studio.folder.path().join("locale/de.po"), catalogue).unwrap();
    studio.get("status");
    studio.post("language", json!("de"));
    studio.choose(&["Mit Mara nippen", "Mit Tom nippen"]);
    assert_eq!(studio.save(&source)["misfit"], Json::Null);
    assert_eq!(studio.deeds(), ["Du nippst mit Mara.", "Du nippst mit Mara.", "Du nippst mit Tom."]);
    assert_eq!(studio.post("why", json!({"page": 2}))["spans"][1]["emphasis"], "italic");

    studio.tell(json!({"op": "undo"}));
    studio.post("language", json!("en"));
    assert_eq!(studio.deeds(), ["You sip with Mara.", "You sip with Mara."]);
}
