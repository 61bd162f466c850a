//! What the views are told.

use serde_json::{Value as Json, json};

use super::{INN, Studio};

#[test]
fn an_explanation_stays_with_its_event_through_an_edit_or_says_that_it_is_gone() {
    let studio = Studio::of(INN);
    studio.choose(&["Sip", "Gulp"]);
    let first = studio.post("why", json!({"page": 4}));
    assert_eq!(first["explanation"]["event"]["sentence"], "Mara: gulp (Tom)");
    let again = || studio.post("why", json!({"page": 4, "landmark": first["landmark"]}));

    studio.save(&format!("{INN}plotpoint bell at 0 {{ }}\non sip {{ takes 3 }}"));
    let event = again()["explanation"]["event"].take();
    assert_eq!([&event["sentence"], &event["page"]], [&json!("Mara: gulp (Tom)"), &json!(5)]);
    studio.save(&INN.replace("== 9", "== 1"));
    assert_eq!(again(), json!({"kind": "gone", "minute": null}));
    for topic in [json!({"page": 999}), json!({"minute": 999}), json!({"scene": "cut"})] {
        assert_eq!(studio.post("why", topic)["kind"], "gone");
    }
    studio.save(INN);
    assert_eq!(again()["explanation"], first["explanation"]);
}

#[test]
fn explanations_keep_up_as_the_story_grows_and_is_rewound() {
    let studio = Studio::of(&format!("{}plotpoint drip every 1 {{ }}", INN.replace("== 9", "== 99")));
    studio.choose(&["Sip"; 12]);
    studio.post("why", json!({"page": 0}));
    studio.post("rewind", json!({"reply": 8}));
    studio.choose(&["Gulp"; 5]);
    studio.assert_why_agrees();
}

#[test]
fn a_world_whose_verbs_all_come_from_libraries_has_a_map() {
    let verbs = Studio::of("use social\nworld \"Inn\" { protagonist Mara }\nactor Mara { }").get("verbs");
    let nodes = verbs["picture"][0]["nodes"].as_array().unwrap();
    assert!(nodes.iter().any(|node| node["name"] == "insult") && verbs["has_only_libraries"] == Json::Bool(true));
}
