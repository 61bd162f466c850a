use dramaturg_engine::{Control, Story};
use dramaturg_protocol::sitting::Seat;
use dramaturg_sitting::Sitting;
use serde_json::{Value as Json, json};

use crate::{Ask, MARKET, world};

impl Ask for Seat {
    fn text(&mut self, request: &str) -> String {
        self.call(request)
    }
}

fn market() -> Seat {
    Seat::new(Sitting::new(Story::new(&world(MARKET), 7), "Ilse").unwrap())
}

fn read(seat: &mut Seat) -> Json {
    seat.ok(json!({"op": "read"}))
}

fn choose(seat: &mut Seat, index: usize) -> Json {
    let serial = read(seat)["serial"].clone();
    seat.ok(json!({"op": "choose", "serial": serial, "index": index}))
}

#[test]
fn a_menu_is_answered_only_once() {
    let mut seat = market();
    let pick = json!({"op": "choose", "serial": read(&mut seat)["serial"], "index": 0});
    let next = seat.ok(pick.clone());
    assert_eq!(seat.refusal(&pick.to_string()), "stale");
    assert_eq!((read(&mut seat), &next["prompt"]["purpose"]), (next.clone(), &json!("word")));
}

#[test]
fn what_is_written_goes_on_in_another_seat() {
    let mut seat = market();
    let [_, confirming, bought] = [0, 1, 0].map(|index| choose(&mut seat, index));
    assert_eq!(confirming["prompt"]["purpose"], "confirm");
    assert_eq!(bought["passages"][0]["text"], "You buy the fig.");
    let write = seat.ok(json!({"op": "next_write"}));
    assert_eq!((&write["slot"], seat.ok(json!({"op": "next_write"}))), (&Json::Null, Json::Null));
    seat.ok(json!({"op": "written", "outcome": {"kind": "done", "slot": {"key": "k", "version": "1"}}}));

    let slot = json!({"key": "k", "version": "1", "name": null, "saved_at": 5, "summary": write["summary"]});
    let named = json!({"key": "4 Noon", "version": "4", "name": "Noon", "saved_at": 4, "summary": {"excerpt": "Hm."}});
    let mut other = market();
    assert_eq!(other.ok(json!({"op": "shelf", "slots": [named, slot]}))["resume"], "k");
    assert_eq!(other.ok(json!({"op": "load", "save": write["data"], "slot": slot}))["prompt"], bought["prompt"]);
    assert_eq!(other.refusal(&json!({"op": "save", "name": "noon", "slots": [named]}).to_string()), "needs_consent");
}

#[test]
fn she_learns_nothing_of_what_she_does_not_know() {
    let mut seat = market();
    let looks = ["cover", "read", "relationships"].map(|op| json!({"op": op}));
    let pages = ["people", "places", "things", "events"].map(|topic| json!({"op": "notebook", "topic": topic}));
    let told = Vec::from_iter(looks.into_iter().chain(pages).map(|request| seat.ok(request)));
    assert!(!json!(told).to_string().to_lowercase().contains("thief"));
    assert!(seat.has_seen("square.png") && !seat.has_seen("thief.png"));
    for request in [
        r#"{"op": "world"}"#,
        r#"{"op": "get", "path": "sales"}"#,
        r#"{"op": "page", "page": 0}"#,
        r#"{"op": "read", "actor": "Thief"}"#,
    ] {
        assert_eq!(seat.refusal(request), "bad_request");
    }
}

#[test]
fn a_save_of_any_game_seats_her_as_the_protagonist() {
    let mut story = Story::new(&world(MARKET), 7);
    story.set_control("Ilse", Control::Auto).unwrap();
    story.set_control("Oren", Control::Human).unwrap();
    let save = String::from_utf8(story.save()).unwrap();
    assert_eq!(market().ok(json!({"op": "load", "save": save}))["prompt"], read(&mut market())["prompt"]);
}
