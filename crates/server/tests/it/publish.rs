use dramaturg_server::publish::{Page, Runtime};

use crate::{ferry, written};

/// A module of two custom sections: a release's label, and an unpacker.
fn runtime(version: &str) -> Vec<u8> {
    let section = |content: String| [vec![0, content.len() as u8], content.into_bytes()].concat();
    let sections = [format!("\x01xdramaturg runtime {version};"), "\x12dramaturg-unpacker…".to_owned()].map(section);
    [b"\0asm\x01\0\0\0".to_vec(), sections.concat()].concat()
}

fn page(edition: &dramaturg_server::Edition) -> Page {
    dramaturg_server::publish::page(edition, Runtime::read(&runtime(env!("CARGO_PKG_VERSION"))).unwrap())
}

#[test]
fn a_page_holds_every_picture_and_the_style_sheet() {
    let published = page(&ferry());
    assert_eq!(published.html.matches("data:image/svg+xml;base64,").count(), 4);
    assert_eq!(published.html.matches("data:text/css;").count(), 1);
    assert!(published.left_out.is_empty());
    assert_eq!(published.html, page(&ferry()).html);
}

#[test]
fn nothing_in_a_world_can_break_out_of_its_place() {
    let source = r#"world "</title><b>" { protagonist A; about "\"><b>"; style "s.css"; picture "notes.txt" }
        actor A { about "</script><b>" }"#;
    let (_folder, edition) = written(&[("w.drama", source), ("s.css", "</style><b>"), ("notes.txt", "private")]);
    let published = page(&edition);
    assert!(!published.html.contains("<b>"));
    assert!(published.html.contains("<title>&lt;/title&gt;&lt;b&gt;</title>"));
    assert_eq!(published.left_out, ["notes.txt"]);
}

#[test]
fn only_this_releases_runtime_will_do() {
    let ours = runtime(env!("CARGO_PKG_VERSION"));
    assert!(Runtime::read(&ours).is_some());
    assert!(Runtime::read(&runtime("0.0.1")).is_none());
    assert!((0..ours.len()).all(|length| Runtime::read(&ours[..length]).is_none()));
}
