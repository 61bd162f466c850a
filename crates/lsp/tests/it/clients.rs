//! Editors that can do less, send odd text, or do not watch the disk.

use std::fs;

use serde_json::{Value, json};

use crate::{CAST, Editor, VERBS, about, bytes, list, quay};

#[test]
fn an_editor_that_claims_nothing_gets_plain_text_and_a_flat_outline() {
    let mut editor = Editor::able_to(json!({}), &[("cast.drama", CAST), ("verbs.drama", VERBS)]);
    editor.open("verbs.drama");
    let mut ask = |method, pattern| editor.ask(method, "verbs.drama", pattern, json!({})).unwrap();
    let plain = json!({ "kind": "plaintext", "value": "actor Zoë\n\nThe last passenger.\n\n🙂 [Late](x)." });
    assert_eq!(ask("hover", "^Zoë")["contents"], plain);
    for method in ["completion", "signatureHelp"] {
        let answer = ask(method, "hail(^Oren").to_string();
        assert!(answer.contains("\"plaintext\"") && !answer.contains("\"markdown\""), "{answer}");
    }
    let outline = about(&mut editor, "documentSymbol", "verbs.drama");
    let role = list(&outline).iter().find(|symbol| symbol["name"] == "hailed").unwrap();
    assert_eq!((&role["containerName"], &role["location"]["uri"]), (&json!("hail"), &editor.uri("verbs.drama").into()));
}

#[test]
fn half_a_character_or_half_a_message_does_not_end_the_server() {
    let mut editor = quay();
    let (uri, text) = (editor.uri("verbs.drama"), VERBS.replace("🙂 {subject}", "§ {subjet}"));
    let document = json!({ "uri": uri, "version": 9 });
    let params = json!({ "textDocument": document, "contentChanges": [{ "text": text }] });
    let change = json!({ "jsonrpc": "2.0", "method": "textDocument/didChange", "params": params }).to_string();
    let (before, after) = change.split_once('§').unwrap();
    for half in [&br"\ud83d"[..], br"\uDE42", b"\xe9"] {
        editor.send(&[before.as_bytes(), half, after.as_bytes()].concat());
        assert_eq!(
            editor.receive()["params"]["diagnostics"].as_array().map(|marks| &text[bytes(&text, &marks[0]["range"])]),
            Some("subjet")
        );
    }
    editor.send(before.as_bytes());
    assert_eq!(editor.receive()["error"]["code"], -32700);
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
}

#[test]
fn formatting_does_not_write_back_a_character_that_was_lost_on_the_way() {
    let mut editor = quay();
    editor.replace("verbs.drama", "  text \"🙂", "text \"\u{fffd}");
    assert_eq!(about(&mut editor, "formatting", "verbs.drama"), Value::Null);
}

#[test]
fn an_editor_that_watches_is_asked_about_every_file_and_folder() {
    let watching = json!({ "workspace": { "didChangeWatchedFiles": { "dynamicRegistration": true } } });
    let asked = Editor::able_to(watching, &[]).receive();
    assert_eq!(asked["params"]["registrations"][0]["registerOptions"]["watchers"], json!([{ "globPattern": "**/*" }]));
}

#[test]
fn changes_on_disk_are_found_whether_or_not_the_editor_tells_of_them() {
    let cast = CAST.replace("stage Quay { }", "stage Quay { picture \"art/quay.avif\" }");
    let mut editor = Editor::new(&[("cast.drama", &cast), ("verbs.drama", VERBS)]);
    editor.open("cast.drama");
    let (uri, art) = (editor.uri("cast.drama"), editor.folder.path().join("art"));
    let await_marks = |editor: &mut Editor, count| loop {
        let report = editor.receive()["params"].take();
        if report["uri"] == uri && list(&report["diagnostics"]).len() == count {
            break;
        }
    };
    assert_eq!(editor.marks[&uri][0]["code"], "missing-picture");
    fs::create_dir(&art).unwrap();
    fs::write(art.join("quay.avif"), "").unwrap();
    editor.notify("workspace/didChangeWatchedFiles", json!({ "changes": [{ "uri": editor.uri("art"), "type": 1 }] }));
    await_marks(&mut editor, 0);
    fs::remove_dir_all(&art).unwrap();
    await_marks(&mut editor, 1);
}

#[test]
fn an_open_file_under_a_dot_folder_stays_out_of_the_world() {
    let mut editor = quay();
    editor.texts.insert(".history/cast.drama".into(), "actor Oren { }".into());
    editor.open(".history/cast.drama");
    editor.replace("verbs.drama", "idle", "bored");
    assert_eq!(editor.marks[&editor.uri("verbs.drama")], json!([]));
    let marked: Vec<_> = editor.marks.iter().filter(|(_, marks)| !list(marks).is_empty()).map(|(uri, _)| uri).collect();
    assert_eq!(marked, [&editor.uri(".history/cast.drama")]);
}
