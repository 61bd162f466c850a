//! What `publish`, `play --web` and `studio` say in the terminal. The pages are tested in `web/tests`.

use std::{fs, net::TcpListener};

use crate::support::Desk;

const WORLD: &str = "world \"Inn\" { protagonist Mara }\nactor Mara { }\n";

fn publish(desk: &Desk, out: &str) -> (bool, String) {
    let mut command = desk.command(&["publish", "inn.drama", "--out", out]);
    let done = command.env("DRAMATURG_RUNTIME", desk.path("runtime.wasm")).output().unwrap();
    (done.status.success(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn publish_names_the_command_that_builds_its_runtime() {
    let desk = Desk::new();
    desk.write("inn.drama", WORLD);
    let missing = publish(&desk, "inn.html");
    desk.write("runtime.wasm", "\0asm dramaturg runtime 0.0.1;");
    for ((published, message), why) in [(missing, "is missing"), (publish(&desk, "inn.html"), "not this release's")] {
        assert!(!published && message.contains(why) && message.contains("`cargo xtask runtime`"), "{message}");
    }
    assert!(!desk.path("inn.html").exists());
}

#[test]
fn publish_writes_a_page_and_never_over_the_source() {
    let desk = Desk::new();
    desk.write("inn.drama", WORLD);
    desk.write("runtime.wasm", concat!("\0asm dramaturg runtime ", env!("CARGO_PKG_VERSION"), ";"));
    assert!(publish(&desk, "inn.html").0);
    assert!(fs::read_to_string(desk.path("inn.html")).unwrap().contains("<title>Inn</title>"));
    assert!(!publish(&desk, "inn.drama").0);
    assert_eq!(fs::read_to_string(desk.path("inn.drama")).unwrap(), WORLD);
}

#[test]
fn play_says_why_it_cannot_serve() {
    let desk = Desk::new();
    desk.write("inn.drama", WORLD).write("torn.save", "{");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let play = |more: &[&str]| desk.run(&[&["play", "--web", "--port", &port], more].concat()).refused();
    assert!(play(&["inn.drama"]).contains(&format!("cannot listen on port {port}")));
    assert!(play(&["inn.drama", "--load", "torn.save"]).contains("torn.save"));
    assert!(play(&["--load", "torn.save"]).contains("needs the WORLD"));
}

#[test]
fn the_studio_does_not_start_on_a_name_that_stands_for_nothing() {
    let desk = Desk::new();
    desk.write("inn.drama", WORLD);
    assert!(desk.run(&["studio", "inn", "--port", "0"]).refused().contains("did you mean `inn.drama`?"));
}
