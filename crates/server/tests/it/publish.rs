use dramaturg_server::publish::{is_runtime, page};

use crate::{ferry, written};

#[test]
fn a_page_holds_every_picture_and_the_style_sheet() {
    let published = page(&ferry(), b"engine");
    assert_eq!(published.html.matches("data:image/svg+xml;base64,").count(), 4);
    assert_eq!(published.html.matches("data:text/css;").count(), 1);
    assert!(published.left_out.is_empty());
    assert_eq!(published.html, page(&ferry(), b"engine").html);
}

#[test]
fn nothing_in_a_world_can_break_out_of_its_place() {
    let source = r#"world "</title><b>" { protagonist A; about "\"><b>"; style "s.css"; picture "notes.txt" }
        actor A { about "</script><b>" }"#;
    let (_folder, edition) = written(&[("w.drama", source), ("s.css", "</style><b>"), ("notes.txt", "private")]);
    let published = page(&edition, b"engine");
    assert!(!published.html.contains("<b>"));
    assert!(published.html.contains("<title>&lt;/title&gt;&lt;b&gt;</title>"));
    assert_eq!(published.left_out, ["notes.txt"]);
}

#[test]
fn only_this_releases_runtime_will_do() {
    let labelled = |version| format!("\0asm…dramaturg runtime {version};…");
    assert!(is_runtime(labelled(env!("CARGO_PKG_VERSION")).as_bytes()));
    assert!(!is_runtime(labelled("0.0.1").as_bytes()));
    assert!(!is_runtime(b""));
}
