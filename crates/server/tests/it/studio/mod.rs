//! The studio through its routes, beside an author who edits.

mod drama;
mod explaining;
mod recordings;
mod tellings;

use std::{fs, path::Path, thread};

use dramaturg_server::studio::routes;
use serde_json::{Value as Json, json};

use crate::http::Site;

const INN: &str = r#"world "Inn" { protagonist Mara }
stage Bar { }
actor Mara { location Bar; dont_move_me }
actor Tom { location Bar; dont_move_me }
var rounds: number
on once_upon_a_time { role host when me == Tom { option pour(Mara) } }
verb pour(guest: actor) {
  text "Tom pours."
  do { adjust rounds by 1; if rounds == 9 { end "closing time" } }
  role served when me == guest {
    option sip(subject) { inclination random() }
    option gulp(subject) { inclination random() }
    option toast(subject, ask "To what?" otherwise "Health")
  }
}
verb sip(host: actor) { choice "Sip"; text "You sip."; do { have host do pour(subject) } }
verb gulp(host: actor) { choice "Gulp"; text "You gulp."; do { have host do pour(subject) } }
verb toast(host: actor, cause: text) { choice "Toast"; text "{cause}!"; do { have host do pour(subject) } }
"#;

const GULP: &str = "    option gulp(subject) { inclination random() }\n";

fn text_of(event: &Json) -> String {
    event["spans"].as_array().unwrap().iter().map(|span| span["text"].as_str().unwrap()).collect()
}

struct Studio {
    site: Site,
    folder: tempfile::TempDir,
}

impl Studio {
    fn of(source: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("inn.drama"), source).unwrap();
        Self { site: Self::serve(folder.path()), folder }
    }

    fn serve(folder: &Path) -> Site {
        Site::serve(routes(&folder.join("inn.drama"), Some(folder.join("saves")), None).unwrap())
    }

    fn restarted(self) -> Self {
        Self { site: Self::serve(self.folder.path()), ..self }
    }

    /// Gives how the story then stands.
    fn save(&self, source: &str) -> Json {
        // As careful editors do it. The first line differs in length each time, so no test rests on the clock.
        let padding = " ".repeat(self.get("status")["draft"].as_u64().unwrap() as usize * 1000);
        fs::write(self.folder.path().join(".saving"), padding + source).unwrap();
        fs::rename(self.folder.path().join(".saving"), self.folder.path().join("inn.drama")).unwrap();
        self.get("status")["story"].take()
    }

    fn get(&self, request: &str) -> Json {
        self.post(request, json!({}))
    }

    fn post(&self, request: &str, body: Json) -> Json {
        self.site.post(&format!("/call/{request}"), &body.to_string()).json()
    }

    fn status_of(&self, request: &str, body: &str) -> u16 {
        self.site.post(&format!("/call/{request}"), body).status
    }

    fn play(&self, request: Json) -> Json {
        self.post("play", json!({"page": 1, "request": request}))
    }

    /// Once the story is no longer busy.
    fn read(&self) -> Json {
        let mut readings = std::iter::repeat_with(|| self.play(json!({"op": "read"}))["ok"].take());
        readings.find(|reading| reading["prompt"]["kind"] != "busy").unwrap()
    }

    fn tell(&self, mut request: Json) {
        request["serial"] = self.read()["serial"].take();
        assert_eq!(self.play(request)["error"], Json::Null);
        self.read();
    }

    fn choose(&self, labels: &[&str]) {
        for label in labels {
            let menu = self.read()["prompt"]["entries"].take();
            let index = menu.as_array().unwrap().iter().position(|entry| entry["label"][0] == *label);
            self.tell(json!({"op": "choose", "index": index.unwrap_or_else(|| panic!("no {label} in {menu}"))}));
        }
    }

    /// What the protagonist has read of her own deeds.
    fn deeds(&self) -> Vec<String> {
        self.read();
        let events = self.get("timeline")["events"].take();
        let hers = events.as_array().unwrap().iter().filter(|event| event["subject"] == "Mara");
        hers.map(text_of).collect()
    }

    /// `why` tells the story again by itself, and must come to the same events.
    fn assert_why_agrees(&self) {
        let events = self.get("timeline")["events"].take();
        assert!(events.as_array().unwrap().len() > 4);
        for event in events.as_array().unwrap() {
            let explained = self.post("why", json!({"page": event["page"]}))["explanation"]["event"].take();
            assert_eq!(explained["minute"], event["minute"]);
            assert_eq!(explained["text"].as_str().unwrap_or_default(), text_of(event));
        }
    }
}

#[test]
fn choices_are_replayed_though_their_entries_move_or_are_reworded() {
    let studio = Studio::of(INN);
    studio.choose(&["Gulp", "Sip", "Toast"]);
    studio.tell(json!({"op": "answer", "text": "Absent friends"}));
    let edited = INN.replace(GULP, "").replace("    option sip", &format!("{GULP}    option sip"));
    let story = studio.save(&edited.replace(r#""Sip"; text "You sip."#, r#""Taste"; text "You taste."#));
    assert_eq!([&story["replies"], &story["misfit"]], [&json!(3), &Json::Null]);
    assert_eq!(studio.deeds(), ["You gulp.", "You taste.", "Absent friends!"]);
    studio.assert_why_agrees();
}

#[test]
fn a_replay_stops_at_a_choice_that_is_gone_and_goes_on_when_it_is_back() {
    let studio = Studio::of(INN);
    studio.choose(&["Sip", "Gulp", "Sip"]);
    let misfit = json!({"reason": "not_offered", "sentence": "Gulp", "fitted": 1, "of": 3});
    assert_eq!(studio.save(&INN.replace(GULP, ""))["misfit"], misfit);
    assert_eq!(studio.deeds(), ["You sip."]);
    assert_eq!(studio.save(&INN.replace("== 9", "== 2"))["misfit"]["reason"], "ended");
    assert_eq!(studio.save(INN)["misfit"], Json::Null);
    assert_eq!(studio.deeds(), ["You sip.", "You gulp.", "You sip."]);

    studio.save(&INN.replace(GULP, ""));
    studio.choose(&["Sip"]);
    studio.save(INN);
    assert_eq!(studio.deeds(), ["You sip.", "You sip."]);
}

#[test]
fn errors_are_placed_and_leave_the_last_story_playing() {
    let broken = INN.replace("pour(Mara)", "pour(Marra)");
    let studio = Studio::of(&broken);
    let problem = studio.get("draft")["problems"][0].take();
    assert_eq!([&problem["line"], &problem["column"], &problem["length"]], [6, 62, 5]);
    assert_eq!(problem["text"], broken.lines().nth(5).unwrap());
    assert_eq!(studio.status_of("timeline", "{}"), 422);

    studio.save(INN);
    studio.choose(&["Gulp"]);
    studio.save(&broken);
    assert_eq!((studio.get("draft")["errors"].take(), studio.deeds()), (json!(1), vec!["You gulp.".to_owned()]));
    fs::remove_file(studio.folder.path().join("inn.drama")).unwrap();
    studio.get("status");
    assert_eq!(studio.get("draft")["problems"][0]["code"], "unreadable-file");
}

#[test]
fn steps_back_undoing_and_rewinding_leave_nothing_in_the_record() {
    let studio = Studio::of(INN);
    studio.choose(&["Sip", "Toast"]);
    studio.tell(json!({"op": "back"}));
    studio.choose(&["Gulp", "Sip", "Gulp"]);
    studio.tell(json!({"op": "undo"}));
    studio.save(INN);
    assert_eq!(studio.deeds(), ["You sip.", "You gulp.", "You sip."]);
    studio.assert_why_agrees();
    studio.post("rewind", json!({"reply": 1}));
    assert_eq!(studio.deeds(), ["You sip."]);
    assert_eq!(studio.status_of("rewind", r#"{"reply": 1}"#), 422);
}

#[test]
fn the_author_takes_over_from_a_stand_in_and_comes_back_to_her_own_story() {
    let studio = Studio::of(INN);
    studio.choose(&["Gulp"]);
    for player in ["auto", "random"] {
        studio.post("start", json!({"seed": "7", "player": player}));
        let whole = studio.deeds();
        assert_eq!(whole.len(), 8);
        studio.post("rewind", json!({"minute": 6}));
        let before = studio.deeds();
        assert!((1..8).contains(&before.len()) && whole.starts_with(&before), "{before:?}");
        assert_eq!(studio.read()["prompt"]["kind"], "menu");
    }
    studio.post("resume", studio.get("status")["own_telling"].take());
    assert_eq!(studio.deeds(), ["You gulp."]);

    studio.post("start", json!({"seed": "7", "player": "random"}));
    studio.post("rewind", json!({"minute": 6}));
    studio.choose(&["Sip", "Gulp"]);
    let deeds = studio.deeds();
    studio.save(INN);
    assert_eq!(studio.deeds(), deeds);
    studio.assert_why_agrees();
}

#[test]
fn a_long_timeline_comes_a_window_at_a_time_and_an_edit_leaves_its_story_at_rest() {
    let source = "world \"Drip\" { protagonist A }\nactor A { }\nplotpoint drip every 1 { }\nplotpoint plop at 7 { }";
    let studio = Studio::of(source);
    studio.post("start", json!({"seed": 1, "player": "auto", "minutes": 999}));
    let (last, first) = (studio.get("timeline"), studio.post("timeline", json!({"around": 0})));
    assert_eq!([&last["events"][149]["minute"], &first["events"][0]["page"]], [999, 0]);
    assert_eq!(studio.post("timeline", json!({"around": first["later"]}))["start"], 150);
    assert_eq!(studio.post("timeline", json!({"find": "PLOP"}))["total"], 1);
    assert_eq!(studio.post("timeline", json!({"actor": "A"}))["total"], 0);
    studio.save(source);
    assert_eq!([&studio.read()["minute"], &studio.get("timeline")["total"]], [&json!(999), &last["total"]]);
}

#[test]
fn a_rehearsal_is_reported_weights_the_map_and_can_be_stopped() {
    let studio = Studio::of(INN);
    studio.post("rehearse", json!({"runs": 5}));
    while studio.get("status")["rehearsal"]["last"].is_null() {
        thread::yield_now();
    }
    assert_eq!(studio.get("rehearsal")["endings"], json!([{"name": "closing time", "count": 5, "seed": 1}]));
    assert_eq!(studio.get("verbs")["picture"][0]["runs"], 5);
    assert!(studio.site.get("/report").head.contains("content-security-policy: sandbox;"));
    studio.save(&INN.replace("== 9", "== 9000"));
    assert_eq!(studio.get("verbs")["picture"][0]["runs"], Json::Null);

    studio.post("rehearse", json!({"runs": 1_000_000}));
    assert_eq!(studio.get("status")["rehearsal"]["progress"][1], 1_000_000);
    studio.get("stop_rehearsal");
    assert_eq!(studio.get("status")["rehearsal"]["progress"], Json::Null);
    assert_eq!(studio.get("rehearsal")["runs"], 5);
}

#[test]
fn what_is_past_a_limit_or_names_nothing_is_refused() {
    let studio = Studio::of(INN);
    for (path, body) in [
        ("rehearse", json!({"runs": 0})),
        ("rehearse", json!({"runs": 1_000_001})),
        ("rehearse", json!({"minutes": 525_601})),
        ("start", json!({"seed": -1})),
        ("start", json!({"seed": 1, "player": "auto", "minutes": 525_601})),
        ("rewind", json!({"minute": 0})),
        ("resume", json!(77)),
        ("suppose", json!({"deliberation": 999, "values": {}})),
        ("suppose", json!({"deliberation": 1, "values": {"Nobody.Angry": 0}})),
        ("suppose", json!({"deliberation": 1, "values": {}, "sweep": ["rounds", vec![0; 42]]})),
        ("start", json!({"seed": 1, "protagonist": "Tom"})),
        ("chronicle", json!({"of": "Nobody"})),
        ("timeline", json!({"stage": "Moon"})),
        ("rehearsal", json!({})),
        ("nothing", json!({})),
    ] {
        assert_eq!(studio.status_of(path, &body.to_string()), 422, "{path} {body}");
    }
}

#[test]
fn it_serves_only_the_worlds_own_source_and_pictures_and_only_to_its_own_pages() {
    let ferry = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/ferry");
    let site = Site::serve(routes(&ferry, None, None).unwrap());
    let source = |file: &str| site.post("/call/source", &json!({"line": 1, "file": file}).to_string()).status;
    let files = ["world.drama", "ferry.css", "../it/main.rs"].map(|name| ferry.join(name).display().to_string());
    assert_eq!(files.map(|file| source(&file)), [200, 422, 422]);
    assert_eq!(source("<built in>"), 200);
    let picture = |path| site.get(&format!("/game/picture?path={path}")).status;
    assert_eq!(["art/smuggler.svg", "world.drama", "../it/main.rs"].map(picture), [200, 404, 404]);
    for headers in ["Host: example.test".to_owned(), format!("Host: {}\r\nOrigin: http://example.test", site.host)] {
        assert_eq!(
            ["GET /report", "POST /call/draft"].map(|request| site.send(request, &headers, "").status),
            [403, 403]
        );
    }
}
