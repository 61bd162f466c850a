//! Hover, definitions, references and renaming.

use serde_json::{Value, json};
use url::Url;

use crate::{CAST, Editor, VERBS, bytes, edited, list, quay};

/// The line at each location, with the range in brackets.
fn shown(locations: &Value) -> Vec<String> {
    let show = |location: &Value| {
        let path = Url::parse(location["uri"].as_str().unwrap()).unwrap().to_file_path().unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        let range = bytes(&text, &location["range"]);
        let before =
            text[..range.start].rsplit('\n').next().unwrap().split_whitespace().next_back().unwrap_or_default();
        format!("{before} [{}]", &text[range])
    };
    list(locations).iter().map(show).collect()
}

fn rename(editor: &mut Editor, pattern: &str, new: &str) -> Result<[String; 2], String> {
    let changes = editor.ask("rename", "verbs.drama", pattern, json!({ "newName": new }))?["changes"].take();
    Ok([("cast.drama", CAST), ("verbs.drama", VERBS)].map(|(name, text)| match changes.get(editor.uri(name)) {
        Some(edits) => edited(text, edits),
        None => text.into(),
    }))
}

#[test]
fn hover_shows_the_declaration_and_what_is_said_of_it() {
    let mut editor = quay();
    let mut hover =
        |pattern| editor.ask("hover", "verbs.drama", pattern, json!({})).unwrap()["contents"]["value"].take();
    assert_eq!(hover("Zo^ë"), "````drama\nactor Zoë\n````\n\nThe last passenger.\n\n🙂 \\[Late\\](x).");
    assert_eq!(hover("Happy shy^"), "````drama\nshy: bnumber\n````");
    assert_eq!(hover("{^subject}"), "````drama\nsubject: actor\n````\n\nWho did the event.");
    assert!(hover("^role").as_str().unwrap().contains("how a witness reacts"));
    assert!(hover("^tags").as_str().unwrap().contains("classes"));
    assert_eq!(hover("^when"), Value::Null);
}

#[test]
fn a_names_other_places_in_the_file_are_highlighted() {
    let found = quay().ask("documentHighlight", "verbs.drama", "let ^shy", json!({})).unwrap();
    let starts: Vec<_> = list(&found).iter().map(|each| bytes(VERBS, &each["range"]).start).collect();
    assert_eq!(starts, VERBS.match_indices("shy").map(|(at, _)| at).collect::<Vec<_>>());
}

#[test]
fn the_socket_being_filled_is_shown_before_its_bracket_is_closed() {
    let mut editor = quay();
    editor.replace("verbs.drama", "wave(other: actor)", "wave(other: actor, vigour: bnumber)");
    editor.replace("verbs.drama", "hail(Oren)", "wave(vigour: abs(1), other: Oren); option wave(Oren, \n");
    let mut shown = |pattern| {
        let help = editor.ask("signatureHelp", "verbs.drama", pattern, json!({})).unwrap();
        help["activeParameter"].as_u64().map(|at| help["signatures"][0]["parameters"][at as usize]["label"].clone())
    };
    assert_eq!(shown("wave(Oren, ^"), Some(json!("vigour: bnumber")));
    assert_eq!(shown("abs(1)^"), Some(json!("vigour: bnumber")));
    assert_eq!(shown("other: Or^en"), Some(json!("other: actor")));
    assert_eq!(shown("other: Oren)^"), None);
}

#[test]
fn definitions_are_found_in_other_files_in_libraries_and_for_each_tagged_verb() {
    let mut editor = quay();
    let mut definition = |pattern| editor.ask("definition", "verbs.drama", pattern, json!({})).unwrap();
    assert_eq!(shown(&definition("me.^Bold")), ["trait [Timid_Bold]"]);
    assert_eq!(shown(&definition("after when me == ^other")), ["hail( [other]", "wave( [other]"]);
    let built_in = definition("^Happy");
    assert_eq!(shown(&built_in), ["mood [Sad_Happy]"]);
    let inside = json!({ "textDocument": { "uri": built_in[0]["uri"] }, "position": built_in[0]["range"]["start"] });
    assert!(editor.request("textDocument/hover", inside).unwrap().to_string().contains("mood Sad_Happy"));
}

#[test]
fn a_verbs_references_follow_includes() {
    let mut editor = quay();
    let context = json!({ "context": { "includeDeclaration": false } });
    let found = editor.ask("references", "verbs.drama", "verb ^hail", context).unwrap();
    assert_eq!(shown(&found), ["option [hail]", "include [calls]"]);
}

#[test]
fn renaming_reaches_every_file_both_poles_and_sockets_that_go_together() {
    let mut editor = quay();
    let both = |change: fn(&str) -> String| Ok([change(CAST), change(VERBS)]);
    assert_eq!(rename(&mut editor, "^Zoë", "Ярослава"), both(|text| text.replace("Zoë", "Ярослава")));
    assert_eq!(
        rename(&mut editor, "^Bold", "Shy_Brash"),
        both(|text| text.replace("Timid", "Shy").replace("Bold", "Brash"))
    );
    assert_eq!(rename(&mut editor, "{^other}", "whom"), both(|text| text.replace("other", "whom")));
    assert_eq!(editor.ask("prepareRename", "verbs.drama", "^Bold", json!({})).unwrap()["placeholder"], "Timid_Bold");
}

#[test]
fn a_rename_that_would_change_the_story_is_refused() {
    let mut editor = quay();
    for (pattern, new, reason) in [
        ("^Zoë", "Oren", "clash"),
        ("^Zoë", "other", "clash"),
        ("^Zoë", "Old Zoë", "cannot be a name"),
        ("^Bold", "Nerve", "two poles"),
        ("^Happy", "Glad", "relies on"),
        ("^subject", "doer", "relies on"),
    ] {
        let refusal = rename(&mut editor, pattern, new).unwrap_err();
        assert!(refusal.contains(reason), "{new}: {refusal}");
    }
}
