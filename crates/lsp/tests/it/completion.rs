//! Completion, in text that is still being typed.

use serde_json::{Value, json};

use crate::{list, quay};

/// The completions at the `^` of `typed`, which takes the place of the option in the role `hailed`.
fn completions(typed: &str) -> Vec<Value> {
    let mut editor = quay();
    editor.replace(
        "verbs.drama",
        "option wave(Zoë) { inclination me.Bold }",
        &format!("\n    {}\n ", typed.replace('^', "")),
    );
    list(&editor.ask("completion", "verbs.drama", &format!("    {typed}"), json!({})).unwrap()).to_vec()
}

fn labels(typed: &str) -> Vec<String> {
    completions(typed).iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

#[track_caller]
fn ranks(typed: &str, before: &str, after: &str) {
    let labels = labels(typed);
    let rank = |wanted| labels.iter().position(|label| label == wanted).unwrap_or(labels.len());
    assert!(rank(before) < rank(after), "{labels:?}");
}

#[test]
fn what_has_the_wanted_type_comes_first() {
    assert_eq!(labels("option wave(^")[..3], ["other", "me", "subject"]);
    ranks("option wave(^)", "Zoë", "Quay");
    ranks("move me to Q^", "Quay", "me");
    ranks("move me to subject.^", "location", "Bold");
    ranks("feel Happy subject.^", "Timid", "location");
    ranks("let x = blend(^", "other", "viewer");
    ranks("let x = \"🙂 {other.^}\"", "themself", "owner");
}

#[test]
fn each_place_offers_its_own_sort_of_word() {
    ranks("option ^", "give", "Oren");
    ranks("feel ^", "Angry", "Bold");
    ranks("^", "option", "takes");
    ranks("option wave(me) { inclination 0.5 ^ }", "because", "me");
    assert_eq!(labels("include ^"), ["calls"]);
    for quiet in ["// me.^", "let x = \"me.^\"", "let x = 0^", "let ^"] {
        assert_eq!(labels(quiet), [""; 0], "{quiet}");
    }
}

#[test]
fn the_ways_to_pick_a_character_are_a_menu_that_brings_its_library() {
    let items = completions("option wave(^)");
    let picks: Vec<_> =
        items.iter().filter(|item| item["additionalTextEdits"][0]["newText"] == "use pick_a_character\n").collect();
    assert_eq!(picks.len(), 28);
    assert!(picks.iter().all(|pick| pick["documentation"]["value"].as_str().unwrap().len() > 10));
    let hated = picks.iter().find(|pick| pick["label"] == "WhomThatPersonHatesMost").unwrap();
    assert_eq!(hated["documentation"]["value"], "The one whom that person hates most.");
    assert_eq!(hated["insertText"], "WhomThatPersonHatesMost($0)");
    assert!(!labels("feel Happy ^").contains(&"Anybody".to_owned()));
}

#[test]
fn only_the_words_that_can_go_on_from_a_value_follow_it() {
    assert_eq!(labels("option wave(me) ^"), ["when"]);
    assert_eq!(labels("alarm me ^")[..2], ["in", "meets"]);
    assert_eq!(labels("let x = best a in actors ^")[..3], ["where", "by", "and"]);
}

#[test]
fn a_planned_verb_comes_with_its_sockets() {
    let inserted =
        |typed| completions(typed).into_iter().find(|item| item["label"] == "hail").unwrap()["insertText"].take();
    assert_eq!(inserted("option ha^"), "hail(${1:other})");
    assert_eq!(inserted("option ha^(me)"), Value::Null);
    assert_eq!(inserted("let x = event.verb == ^"), Value::Null);
}

#[test]
fn an_unfinished_declaration_offers_what_its_item_takes() {
    for (typed, first) in [
        ("actor Ida { location ^ }", "Quay"),
        ("actor Ida { Familiarity ^ }", "Ida"),
        ("actor Ida { weight ^ }", "Timid_Bold"),
        ("actor Ida { perceives ^ }", "Ida"),
        ("actor Ida { override ^ }", "hail"),
        ("stage Pier { exit d^ }", "down"),
        ("on hail { tags l^ }", "loud"),
    ] {
        let mut editor = quay();
        editor.replace("verbs.drama", "verb wave", &format!("{}\nverb wave", typed.replace('^', "")));
        let items = editor.ask("completion", "verbs.drama", typed, json!({})).unwrap();
        let labels: Vec<_> = list(&items).iter().map(|item| &item["label"]).collect();
        let own = labels.iter().position(|label| *label == first);
        assert!(own.is_some_and(|at| at < 3) && !labels.contains(&&json!("now")), "{typed}: {labels:?}");
    }
}

#[test]
fn a_worlds_own_names_win_over_those_of_the_library_that_it_does_not_use() {
    let mut editor = quay();
    editor.replace("verbs.drama", "use giving", "trait Strength");
    let items = editor.ask("completion", "verbs.drama", "me.^Bold", json!({})).unwrap();
    assert!(list(&items).iter().any(|item| item["label"] == "Strength"));
}
