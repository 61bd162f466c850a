//! What `publish`, `play --web` and `studio` say in the terminal. The pages are tested in `web/tests`.

use std::{fs, net::TcpListener};

use crate::support::Scratch;

const WORLD: &str = "world \"Inn\" { protagonist Mara }\nactor Mara { }\n";

fn publish(scratch: &Scratch, out: &str) -> (bool, String) {
    let mut command = scratch.command(&["publish", "inn.drama", "--out", out]);
    let done = command.env("DRAMATURG_RUNTIME", scratch.path("runtime.wasm")).output().unwrap();
    (done.status.success(), String::from_utf8(done.stderr).unwrap())
}

#[test]
fn publish_names_the_command_that_builds_its_runtime() {
    let scratch = Scratch::new();
    scratch.write("inn.drama", WORLD);
    let missing = publish(&scratch, "inn.html");
    scratch.write("runtime.wasm", crate::support::runtime("0.0.1"));
    for ((published, message), why) in [(missing, "is missing"), (publish(&scratch, "inn.html"), "not this release's")]
    {
        assert!(!published && message.contains(why) && message.contains("`cargo xtask runtime`"), "{message}");
    }
    assert!(!scratch.path("inn.html").exists());
}

#[test]
fn publish_writes_a_page_and_never_over_the_source() {
    let scratch = Scratch::new();
    scratch.write("inn.drama", WORLD);
    scratch.write("runtime.wasm", crate::support::runtime(env!("CARGO_PKG_VERSION")));
    assert!(publish(&scratch, "inn.html").0);
    assert!(fs::read_to_string(scratch.path("inn.html")).unwrap().contains("<title>Inn</title>"));
    assert!(!publish(&scratch, "inn.drama").0);
    assert_eq!(fs::read_to_string(scratch.path("inn.drama")).unwrap(), WORLD);
}

#[test]
fn play_says_why_it_cannot_serve() {
    let scratch = Scratch::new();
    scratch.write("inn.drama", WORLD).write("torn.save", "{");
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port().to_string();
    let play = |more: &[&str]| scratch.run(&[&["play", "--web", "--port", &port], more].concat()).refused();
    assert!(play(&["inn.drama"]).contains(&format!("cannot listen on port {port}")));
    assert!(play(&["inn.drama", "--load", "torn.save"]).contains("torn.save"));
    assert!(play(&["--load", "torn.save"]).contains("needs the WORLD"));
}

#[test]
fn the_studio_does_not_start_on_a_name_that_stands_for_nothing() {
    let scratch = Scratch::new();
    scratch.write("inn.drama", WORLD);
    assert!(scratch.run(&["studio", "inn", "--port", "0"]).refused().contains("did you mean `inn.drama`?"));
}

#[test]
fn the_studio_does_not_start_in_a_language_that_the_world_lacks() {
    let scratch = Scratch::new();
    scratch.write("inn.drama", WORLD);
    assert!(scratch.run(&["studio", "inn.drama", "--language", "de", "--port", "0"]).refused().contains("it has en"));
}
