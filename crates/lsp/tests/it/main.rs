//! The language server, over the real protocol.

mod clients;
mod completion;
mod documents;
mod editor;
mod embedded;
mod names;

use editor::Editor;
use serde_json::{Value, json};

const CAST: &str = r#"world "Quay" { protagonist Zoë }
trait Timid_Bold
stage Quay { }
// The last passenger.
actor Zoë { about "🙂 [Late](x)."; location Quay; Timid 0.2 }
actor Oren { location Quay }
"#;

const VERBS: &str = r#"use giving
initiative idle { include calls }
options calls { option hail(Oren) }
verb hail(other: actor) {
  tags loud
  text "🙂 {subject} {hail/hails} {other}."
  role hailed when me == other { option wave(Zoë) { inclination me.Bold } }
}
verb wave(other: actor) { tags loud }
on loud { after when me == other { let shy = me.Timid_Bold; feel Happy shy } }
"#;

/// An editor with `verbs.drama` open, and `cast.drama` only on disk.
fn quay() -> Editor {
    let mut editor = Editor::new(&[("cast.drama", CAST), ("verbs.drama", VERBS)]);
    editor.open("verbs.drama");
    editor
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap_or_else(|| panic!("{value}"))
}

/// The byte in `text` that a position means.
fn offset(text: &str, position: &Value) -> usize {
    let start: usize = text.split_inclusive('\n').take(position["line"].as_u64().unwrap() as usize).map(str::len).sum();
    let units: Vec<_> = text[start..].encode_utf16().take(position["character"].as_u64().unwrap() as usize).collect();
    start + String::from_utf16(&units).unwrap().len()
}

fn bytes(text: &str, range: &Value) -> std::ops::Range<usize> {
    offset(text, &range["start"])..offset(text, &range["end"])
}

fn edited(text: &str, edits: &Value) -> String {
    let mut result = text.to_owned();
    for edit in list(edits).iter().rev() {
        result.replace_range(bytes(text, &edit["range"]), edit["newText"].as_str().unwrap());
    }
    result
}

fn about(editor: &mut Editor, method: &str, name: &str) -> Value {
    editor.ask(method, name, "^", json!({ "options": { "tabSize": 2, "insertSpaces": true } })).unwrap()
}
