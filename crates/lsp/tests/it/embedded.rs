//! The answers for a world in memory.

use dramaturg_lsp::Embedded;
use dramaturg_project::Contents;
use serde_json::json;

#[test]
fn files_go_by_their_paths() {
    let mut contents = Contents::default();
    contents.insert("world.drama", &b"world \"W\" { protagonist Ann }\nactor Bob { location Hal }"[..]);
    contents.insert("parts/cast.drama", &b"stage Hall { }\nactor Ann { location Hall }"[..]);
    let mut embedded = Embedded::new(contents);

    let place = json!({ "textDocument": { "uri": "world.drama" }, "position": { "line": 0, "character": 25 } });
    let found = embedded.answer("textDocument/definition", place).unwrap();
    assert_eq!((&found[0]["uri"], &found[0]["range"]["start"]["line"]), (&json!("parts/cast.drama"), &json!(1)));

    let reports = embedded.answer("dramaturg/diagnostics", json!({})).unwrap();
    assert_eq!(
        (&reports[0]["uri"], &reports[0]["diagnostics"][0]["code"]),
        (&json!("world.drama"), &json!("unknown-name"))
    );
}
