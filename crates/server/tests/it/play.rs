use dramaturg_server::{
    Edition,
    play::{Offer, Opening, routes},
};

use crate::{ferry, http::Site, written};

const READ: &str = r#"{"op": "read"}"#;

fn serve(edition: Edition) -> Site {
    Site::serve(routes(vec![Offer { edition, opening: Opening::New, protagonist: None, is_language_chosen: false }]))
}

fn sit(site: &Site) -> String {
    serde_json::from_str(&site.post("/worlds/0/seats?seed=1", "").body).unwrap()
}

#[test]
fn only_its_own_pages_are_answered() {
    let site = serve(ferry());
    let (host, port) = (&site.host, site.host.split_once(':').unwrap().1);
    for (headers, status) in [
        (format!("Host: {host}"), 200),
        (format!("Host: localhost:{port}\r\nOrigin: http://localhost:{port}"), 200),
        (format!("Host: example.test:{port}"), 403),
        (format!("Host: localhost.example.test:{port}"), 403),
        ("Host: localhost".to_owned(), 403),
        (format!("Host: {host}\r\nHost: example.test"), 403),
        ("Accept: */*".to_owned(), 403),
        (format!("Host: {host}\r\nOrigin: http://example.test"), 403),
        (format!("Host: {host}\r\nOrigin: http://127.0.0.1:1"), 403),
        (format!("Host: {host}\r\nOrigin: null"), 403),
    ] {
        for request in ["GET /", "GET /web/served.js", "POST /worlds/0/seats?seed=1"] {
            assert_eq!(site.send(request, &headers, "").status, status, "{request} {headers}");
        }
    }
    assert!(site.get("/").head.contains("content-security-policy: default-src 'none'; script-src 'self' 'sha256-"));
}

#[test]
fn a_picture_is_served_once_she_has_seen_it_and_can_run_nothing() {
    let site = serve(ferry());
    let seat = sit(&site);
    let picture = |path: &str| site.get(&format!("{seat}/picture?path={path}"));
    assert_eq!(picture("art/oren.svg").status, 404);
    site.post(&seat, READ);
    let oren = picture("art/oren.svg");
    assert!(oren.body.starts_with("<svg") && oren.head.contains("content-security-policy: sandbox;"));
    for unseen in ["art/smuggler.svg", "art/oren-angry.svg", "world.drama", "../it/main.rs", "art/../art/smuggler.svg"]
    {
        assert_eq!(picture(unseen).status, 404, "{unseen}");
    }
    for elsewhere in ["/web/../Cargo.toml", "/web/%2e%2e/eslint.config.js", "/world.drama", "/worlds/1/cover"] {
        assert_eq!(site.get(elsewhere).status, 404, "{elsewhere}");
    }
}

#[test]
fn a_world_cannot_pass_off_another_file_as_a_picture_or_a_style() {
    let source = r#"world "W" { protagonist A; picture "notes.txt"; style "notes.txt" }
        actor A { }"#;
    let (_folder, edition) = written(&[("w.drama", source), ("notes.txt", "private")]);
    let site = serve(edition);
    assert_eq!(["/worlds/0/cover", "/worlds/0/style.css"].map(|path| site.get(path).status), [404, 404]);
}

#[test]
fn the_seat_unused_for_longest_is_given_up() {
    let site = serve(ferry());
    let (kept, dropped) = (sit(&site), sit(&site));
    site.post(&kept, READ);
    for _ in 0..31 {
        sit(&site);
    }
    assert_eq!([kept, dropped].map(|seat| site.post(&seat, READ).status), [200, 410]);
}

#[test]
fn a_seat_takes_a_body_as_large_as_a_long_storys_save() {
    let site = serve(ferry());
    let seat = sit(&site);
    let padded = " ".repeat(64_000_001) + READ;
    assert!(site.post(&seat, &padded).body.starts_with(r#"{"ok":"#));
}
