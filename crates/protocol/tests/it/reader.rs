use dramaturg_engine::{Control, Story};
use dramaturg_protocol::reader::Reader;
use serde_json::{Value as Json, json};

use crate::{Ask, MARKET, world};

impl Ask for Reader {
    fn text(&mut self, request: &str) -> String {
        self.call(request)
    }
}

fn market() -> Reader {
    Reader::new(Story::new(&world(MARKET), 7))
}

fn read(reader: &mut Reader) -> Json {
    reader.ok(json!({"op": "read", "from": 0}))
}

fn then(reader: &mut Reader, request: Json) -> Json {
    reader.ok(request);
    read(reader)
}

fn choose(reader: &mut Reader, index: usize) -> Json {
    then(reader, json!({"op": "choose", "index": index}))
}

#[test]
fn undo_takes_back_a_whole_reply_and_back_one_word() {
    let mut reader = market();
    let start = read(&mut reader);
    assert_eq!(start["can_undo"], false);
    assert_eq!(choose(&mut reader, 0)["next"]["kind"], "word");
    assert_eq!(then(&mut reader, json!({"op": "back"})), start);

    choose(&mut reader, 0);
    let bought = choose(&mut reader, 1);
    assert_eq!(bought["passages"][1]["text"], "You buy the fig.");
    choose(&mut reader, 0);
    choose(&mut reader, 0);
    assert_eq!(then(&mut reader, json!({"op": "undo"})), bought);
    reader.ok(json!({"op": "undo"}));
    assert_eq!(reader.ok(json!({"op": "read", "from": 3}))["from"], 1);
    assert_eq!(then(&mut reader, json!({"op": "undo"})), start);
}

#[test]
fn a_menu_is_answered_only_once() {
    let mut reader = market();
    read(&mut reader);
    reader.ok(json!({"op": "choose", "index": 0}));
    assert_eq!(reader.refusal(r#"{"op": "choose", "index": 0}"#), "no_decision");
}

#[test]
fn she_learns_nothing_of_what_she_does_not_know() {
    let mut reader = market();
    let told = [reader.ok(json!({"op": "cover"})), read(&mut reader)];
    assert!(!json!(told).to_string().to_lowercase().contains("thief"));
    assert!(reader.has_seen("square.png") && !reader.has_seen("thief.png"));
    for request in [
        r#"{"op": "world"}"#,
        r#"{"op": "get", "path": "sales"}"#,
        r#"{"op": "page", "page": 0}"#,
        r#"{"op": "read", "from": 0, "actor": "Thief"}"#,
    ] {
        assert_eq!(reader.refusal(request), "bad_request");
    }
}

#[test]
fn a_save_of_any_game_seats_her_as_the_protagonist() {
    let mut story = Story::new(&world(MARKET), 7);
    story.set_control("Ilse", Control::Auto).unwrap();
    story.set_control("Oren", Control::Human).unwrap();
    let save = String::from_utf8(story.save()).unwrap();
    assert_eq!(then(&mut market(), json!({"op": "load", "save": save}))["next"]["actor"], "Ilse");
}

#[test]
fn a_story_that_never_asks_is_read_a_slice_at_a_time() {
    let endless = world(
        r#"world "Drip" { protagonist Ilse }
        stage Cave { }
        actor Ilse { location Cave }
        plotpoint drip every 1 { audience everybody; text "Drip." }"#,
    );
    let reading = read(&mut Reader::new(Story::new(&endless, 1)));
    assert_eq!(reading["next"]["step"], "paused");
    assert_eq!(reading["view"]["minute"], 30);
}
