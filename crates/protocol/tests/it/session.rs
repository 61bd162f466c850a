use dramaturg_protocol::Session;
use serde_json::{Value as Json, json};

use crate::{Ask, MARKET, world};

impl Ask for Session {
    fn text(&mut self, request: &str) -> String {
        self.call(request)
    }
}

fn market() -> Session {
    Session::new(&world(MARKET), 7)
}

fn advance_to(session: &mut Session, step: &str) -> Json {
    let mut steps = (0..100).map(|_| session.ok(json!({"op": "advance"})));
    steps.find(|each| each["step"] == step).unwrap()
}

#[test]
fn a_story_is_played_to_its_end() {
    let mut session = market();
    assert_eq!(session.ok(json!({"op": "world"}))["actors"], json!(["Ilse", "Oren", "Thief"]));
    assert_eq!(advance_to(&mut session, "witnessed")["text"], "Oren cries his wares.");
    assert_eq!(advance_to(&mut session, "decision")["kind"], "reply");
    session.ok(json!({"op": "choose", "index": 0}));
    assert_eq!(advance_to(&mut session, "decision")["kind"], "word");
    assert_eq!(session.ok(json!({"op": "back"})), true);
    advance_to(&mut session, "decision");
    session.ok(json!({"op": "choose", "index": 1}));
    advance_to(&mut session, "decision");
    session.ok(json!({"op": "answer", "text": "Adieu."}));
    assert_eq!(advance_to(&mut session, "ended")["reason"], "gone");
    assert_eq!(session.ok(json!({"op": "storybook", "from": 1}))[0]["text"], "Adieu.");
    assert_eq!(session.ok(json!({"op": "storybook", "from": 99})), json!([]));
    assert_eq!(session.ok(json!({"op": "page", "page": 1}))["verb"], "hawk");
    assert_eq!(session.ok(json!({"op": "page", "page": 99})), Json::Null);
}

#[test]
fn the_host_reads_writes_plans_and_vetoes() {
    let mut session = market();
    session.ok(json!({"op": "control", "control": "auto"}));
    session.ok(json!({"op": "set", "path": "Oren.Angry", "value": 0.5}));
    assert_eq!(session.ok(json!({"op": "get", "path": "Oren.Fearful"})), -0.5);
    assert_eq!(session.ok(json!({"op": "view", "actor": "Thief"}))["stage"]["id"], "Cellar");

    let id = session.ok(json!({"op": "subscribe", "to": {"verb": "whistle", "phase": "pending"}}));
    session.ok(json!({"op": "give_plan", "deed": {"subject": "Thief", "verb": "whistle"}}));
    assert_eq!(advance_to(&mut session, "notice")["phase"], "pending");
    session.ok(json!({"op": "veto", "reason": "Hush."}));
    assert_eq!(advance_to(&mut session, "notice")["phase"], "cancelled");
    assert_eq!(session.ok(json!({"op": "unsubscribe", "id": id})), true);
}

#[test]
fn a_save_carries_a_story_to_another_session() {
    let (mut first, mut second) = (market(), Session::new(&world(MARKET), 1));
    let menu = advance_to(&mut first, "decision");
    let save = first.ok(json!({"op": "save"}));
    assert_eq!(second.ok(json!({"op": "load", "save": save})), json!([]));
    assert_eq!(second.ok(json!({"op": "advance"})), menu);
    assert_eq!(second.ok(json!({"op": "status"})), first.ok(json!({"op": "status"})));
}

#[test]
fn every_seed_survives_javascript() {
    let mut session = market();
    for (given, seed) in [(json!(3), "3"), (json!("18446744073709551615"), "18446744073709551615")] {
        session.ok(json!({"op": "restart", "seed": given}));
        assert_eq!(session.ok(json!({"op": "status"}))["seed"], seed);
    }
}

#[test]
fn a_bad_request_is_named_and_changes_nothing() {
    let mut session = market();
    assert_eq!(session.refusal(r#"{"op": "choose", "index": 0}"#), "no_decision");
    advance_to(&mut session, "decision");
    let before = session.ok(json!({"op": "save"}));
    let deep = format!(r#"{{"op": "set", "path": "sales", "value": {}}}"#, "[".repeat(100_000));
    for (request, kind) in [
        ("", "bad_request"),
        (&deep, "bad_request"),
        (r#"{"op": "dance"}"#, "bad_request"),
        (r#"{"op": "advance", "minuets": 1}"#, "bad_request"),
        (r#"{"op": "advance", "minutes": 1, "through": 1}"#, "bad_request"),
        (r#"{"op": "restart", "seed": -1}"#, "bad_request"),
        (r#"{"op": "choose", "index": 9}"#, "no_such_entry"),
        (r#"{"op": "view", "actor": "Nobody"}"#, "unknown"),
        (r#"{"op": "set", "path": "sales", "value": "many"}"#, "invalid"),
        (r#"{"op": "veto", "reason": ""}"#, "nothing_to_veto"),
        (r#"{"op": "load", "save": "{}"}"#, "unreadable"),
    ] {
        assert_eq!(session.refusal(request), kind, "{request:.60}");
    }
    assert_eq!(session.ok(json!({"op": "save"})), before);
}
