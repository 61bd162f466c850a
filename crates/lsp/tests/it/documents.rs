//! Diagnostics, fixes, and the requests about a whole file.

use serde_json::{Value, json};

use crate::{CAST, Editor, VERBS, about, bytes, edited, list, quay};

fn codes(editor: &Editor, name: &str) -> Vec<String> {
    list(&editor.marks[&editor.uri(name)]).iter().map(|mark| mark["code"].as_str().unwrap().into()).collect()
}

#[test]
fn a_slip_after_an_emoji_is_placed_and_mended() {
    let mut editor = quay();
    assert_eq!(codes(&editor, "verbs.drama"), [""; 0]);
    editor.replace("verbs.drama", "{other}", "{ohter}");
    let (uri, text) = (editor.uri("verbs.drama"), editor.texts["verbs.drama"].clone());
    let range = editor.marks[&uri][0]["range"].clone();
    assert_eq!(&text[bytes(&text, &range)], "ohter");
    let fixes = editor
        .ask("codeAction", "verbs.drama", "^", json!({ "range": range, "context": { "diagnostics": [] } }))
        .unwrap();
    assert_eq!(edited(&text, &fixes[0]["edit"]["changes"][&uri]), VERBS);
}

#[test]
fn an_edit_marks_and_clears_the_worlds_other_files() {
    let mut editor = Editor::new(&[("cast.drama", CAST), ("verbs.drama", VERBS)]);
    editor.open("cast.drama");
    editor.replace("cast.drama", "actor Oren", "actor Orin");
    assert_eq!(codes(&editor, "verbs.drama"), ["unknown-name"]);
    editor.replace("cast.drama", "Orin", "Oren");
    assert_eq!(codes(&editor, "verbs.drama"), [""; 0]);
}

#[test]
fn a_file_that_cannot_be_read_is_named_where_the_writer_is() {
    let mut editor = quay();
    std::fs::write(editor.folder.path().join("more.drama"), b"// caf\xe9").unwrap();
    editor.replace("verbs.drama", "idle", "bored");
    assert_eq!([codes(&editor, "more.drama"), codes(&editor, "verbs.drama")], [["bad-encoding"]; 2]);
}

#[test]
fn a_document_without_a_file_is_a_world_of_its_own() {
    let mut editor = Editor::new(&[]);
    editor.texts.insert("untitled:One".into(), "world \"New\" { }".into());
    editor.open("untitled:One");
    assert_eq!(codes(&editor, "untitled:One"), ["no-protagonist"]);
}

#[test]
fn the_outline_survives_broken_text() {
    fn names(symbols: &Value) -> String {
        let entry = |symbol: &Value| format!("{}({})", symbol["name"].as_str().unwrap(), names(&symbol["children"]));
        list(symbols).iter().map(entry).collect()
    }
    let mut editor = quay();
    editor.replace("verbs.drama", "me.Bold } }", "me. }");
    let outline = about(&mut editor, "documentSymbol", "verbs.drama");
    assert_eq!(names(&outline), "idle()calls(hail())hail(hailed(wave()))wave()loud()");
    assert_eq!(outline[2]["detail"], "verb hail(other: actor)");
}

#[test]
fn formatting_edits_only_sound_text() {
    let mut editor = quay();
    editor.replace("verbs.drama", "  tags loud", "tags   loud;");
    let edits = about(&mut editor, "formatting", "verbs.drama");
    assert_eq!(edited(&editor.texts["verbs.drama"], &edits), VERBS);
    editor.replace("verbs.drama", "loud;", "loud(");
    assert_eq!(about(&mut editor, "formatting", "verbs.drama"), Value::Null);
}

#[test]
fn tokens_tell_a_keyword_from_a_name_spelt_the_same() {
    let text = "verb text(verb: text) { takes 1; text \"\"\"🙂\r\n{verb}\"\"\" }";
    let mut editor = Editor::new(&[("a.drama", text)]);
    editor.open("a.drama");
    let data: Vec<u64> =
        serde_json::from_value(about(&mut editor, "semanticTokens/full", "a.drama")["data"].take()).unwrap();
    let (mut line, mut column, mut seen) = (0, 0, Vec::new());
    for token in data.chunks(5) {
        (line, column) = (line + token[0], if token[0] == 0 { column + token[1] } else { token[1] });
        let at = |character| json!({ "line": line, "character": character });
        let spelling = &text[bytes(text, &json!({ "start": at(column), "end": at(column + token[2]) }))];
        seen.push(format!("{spelling} {}", editor.legend[token[3] as usize].as_str().unwrap()));
    }
    let expected = "verb keyword, text event, verb parameter, text type, takes keyword, 1 number, text keyword, \
        \"\"\" string, 🙂 string, { macro, verb parameter, } macro, \"\"\" string";
    assert_eq!(seen.join(", "), expected);
}

#[test]
fn the_server_outlives_bad_requests_and_leaves_in_order() {
    let mut editor = quay();
    editor.request("textDocument/hover", json!({ "position": 3 })).unwrap_err();
    assert_eq!(editor.ask("hover", "cast.drama", "^Quay", json!({})), Ok(Value::Null));
    assert_eq!(editor.request("shutdown", Value::Null), Ok(Value::Null));
    editor.ask("hover", "verbs.drama", "^Oren", json!({})).unwrap_err();
    editor.notify("exit", Value::Null);
    editor.server.join().unwrap().unwrap();

    let mut editor = quay();
    editor.notify("exit", Value::Null);
    editor.server.join().unwrap().unwrap_err();
}

#[test]
fn a_name_from_a_library_that_is_not_in_use_brings_it_in() {
    let mut editor = quay();
    editor.replace("verbs.drama", "hail(Oren)", "hail(Anybody())");
    let (uri, text) = (editor.uri("verbs.drama"), editor.texts["verbs.drama"].clone());
    let asked = json!({ "range": editor.marks[&uri][0]["range"], "context": { "diagnostics": [] } });
    let fixes = editor.ask("codeAction", "verbs.drama", "^", asked).unwrap();
    assert_eq!(fixes[0]["title"], "Add `use pick_a_character`");
    assert_eq!(edited(&text, &fixes[0]["edit"]["changes"][&uri]), format!("use pick_a_character\n{text}"));
}

#[test]
fn every_request_is_answered_wherever_the_typing_has_stopped() {
    let mut editor = quay();
    let range = json!({ "start": { "line": 0, "character": 0 }, "end": { "line": 99, "character": 0 } });
    let context = json!({ "includeDeclaration": true, "diagnostics": [], "triggerKind": 1 });
    let asked = json!({ "range": range, "context": context, "options": { "tabSize": 2, "insertSpaces": true } });
    for (end, _) in VERBS.char_indices().skip(1).step_by(5) {
        let (before, typed) = (editor.texts["verbs.drama"].clone(), &VERBS[..end]);
        editor.replace("verbs.drama", &before, typed);
        for method in [
            "completion",
            "signatureHelp",
            "hover",
            "definition",
            "references",
            "documentHighlight",
            "documentSymbol",
            "formatting",
            "codeAction",
            "semanticTokens/full",
        ] {
            editor.ask(method, "verbs.drama", &format!("{typed}^"), asked.clone()).expect(typed);
        }
    }
}
