//! An output replaces only an earlier output of its own kind, wherever a link leads.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;

use crate::support::{Desk, MARKET, Ran};

/// The title is what a report's ends with.
const WORLD: &str = r#"world "Art: a rehearsal" { protagonist Nell; picture "art/cover.svg"; time_limit 2 }
actor Nell { }
"#;

const COMMANDS: [&str; 4] = ["run inn --save", "build inn --out", "publish inn --out", "rehearse inn --runs 1 --html"];

/// How each command's output started in release 0.1.0.
const RELEASED: [&[u8]; 4] = [
    b"{\"dramaturg_save\":1,\"checksum\":3176679177,\"story\":{\n\"world\":\"inquest\",",
    b"\0DRAMATURG\r\n\x1a\n\x89\xff\x01\0\0\0",
    br#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'sha256-' 'wasm-unsafe-eval'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="generator" content="Dramaturg 0.1.0">"#,
    br#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Inn: a rehearsal</title>"#,
];

const FOREIGN: [&[u8]; 6] = [
    b"Chapter one.",
    b"DRAMATURG: notes on the \"dramaturg_save\" format",
    b"{\"runs\": 3}",
    b"<!doctype html>\n<title>Hamlet: a rehearsal</title>",
    b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
    WORLD.as_bytes(),
];

fn inn() -> Desk {
    let desk = Desk::new();
    desk.write("inn/inn.drama", WORLD).write("inn/art/cover.svg", "<svg/>");
    desk.write("runtime.wasm", concat!("\0asm dramaturg runtime ", env!("CARGO_PKG_VERSION"), ";"));
    desk
}

fn run(desk: &Desk, line: &str) -> Ran {
    let mut command = desk.command(&line.split_whitespace().collect::<Vec<_>>());
    let done = command.env("DRAMATURG_RUNTIME", desk.path("runtime.wasm")).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: done.status.code().unwrap(), out: text(&done.stdout), err: text(&done.stderr) }
}

/// A name for a file, through up to two links.
fn linked(desk: &Desk, file: &str, random: &mut fastrand::Rng) -> String {
    (0..random.usize(..3)).fold(file.to_owned(), |name, _| {
        let link = format!("{name}-link");
        match random.bool() {
            #[cfg(unix)]
            true => symlink(&name, desk.path(&link)).unwrap(),
            _ => fs::hard_link(desk.path(&name), desk.path(&link)).unwrap(),
        }
        link
    })
}

#[test]
fn only_its_own_kind_is_replaced_unless_she_insists() {
    let (desk, mut random) = (inn(), fastrand::Rng::with_seed(5));
    let fresh = [0, 1, 2, 3].map(|kind| {
        run(&desk, &format!("{} fresh{kind}", COMMANDS[kind])).ok();
        fs::read(desk.path(&format!("fresh{kind}"))).unwrap()
    });
    let outputs = (0..4).flat_map(|kind| [(Some(kind), &fresh[kind][..]), (Some(kind), RELEASED[kind])]);
    let contents: Vec<_> = outputs.chain(FOREIGN.map(|bytes| (None, bytes))).collect();
    for (case, (command, &(kind, bytes))) in
        (0..4).flat_map(|it| contents.iter().map(move |each| (it, each))).enumerate()
    {
        let file = format!("{case}.{}", random.choice(["save", "world", "html", "md"]).unwrap());
        // A blank line at the end tells the old output from a new one.
        let before = [bytes, b"\n\n"].concat();
        let name = linked(desk.write(&file, &before), &file, &mut random);
        let line = format!("{} {name}", COMMANDS[command]);
        if kind == Some(command) {
            run(&desk, &line).ok();
        } else {
            assert!(run(&desk, &line).refused().contains("`--force`"), "{line}");
            assert!([&file, &name].iter().all(|each| fs::read(desk.path(each)).unwrap() == before), "{line}");
            assert!(!desk.path(&format!("{name}.files")).exists(), "{line}");
            if random.u8(..4) > 0 {
                continue;
            }
            run(&desk, &format!("{line} --force")).ok();
        }
        let after = fs::read(desk.path(&name)).unwrap();
        assert!(after != before && after[..15] == fresh[command][..15], "{line}");
    }
}

#[test]
fn an_empty_file_is_filled_and_a_folder_is_named() {
    let desk = inn();
    for command in COMMANDS {
        run(desk.write("empty", ""), &format!("{command} empty")).ok();
        assert!(run(&desk, &format!("{command} inn --force")).refused().contains("it is a folder"));
    }
}

#[test]
fn a_copied_picture_is_replaced_until_someone_changes_it() {
    let (desk, build, copy) = (inn(), "build inn --out a.world", "a.world.files/art/cover.svg");
    let holds = |text: &str| assert_eq!(fs::read_to_string(desk.path(copy)).unwrap(), text);
    assert!(run(desk.write(copy, "mine"), build).refused().contains("`--force`"));
    assert!(!desk.path("a.world").exists());
    run(&desk, &format!("{build} --force")).ok();

    fs::remove_file(desk.path("a.world")).unwrap();
    run(desk.write("inn/art/cover.svg", "second"), build).ok();
    holds("second");

    // As release 0.1.0 left it.
    fs::remove_file(desk.path("a.world.files/.dramaturg-copies")).unwrap();
    run(desk.write("inn/art/cover.svg", "third"), build).ok();
    holds("third");

    run(desk.write(copy, "retouched"), build).refused();
    holds("retouched");
}

#[cfg(unix)]
#[test]
fn no_link_among_the_copies_leads_to_her_files() {
    let links = [
        ("a.world.files", "mine"),
        ("a.world.files/art", "mine/art"),
        ("a.world.files/art/cover.svg", "mine/art/cover.svg"),
        ("a.world.files/.dramaturg-copies", "mine/art/cover.svg"),
    ];
    for ((link, target), recorded) in links.into_iter().flat_map(|link| [(link, true), (link, false)]) {
        let desk = inn();
        run(desk.write("mine/art/cover.svg", "mine"), "build inn --out a.world").ok();
        if !recorded {
            fs::remove_file(desk.path("a.world.files/.dramaturg-copies")).unwrap();
        }
        let _ = fs::rename(desk.path(link), desk.path("moved"));
        symlink(desk.path(target), desk.path(link)).unwrap();
        assert!(run(&desk, "build inn --out a.world").refused().contains("`--force`"), "{link}");
        assert_eq!(fs::read(desk.path("mine/art/cover.svg")).unwrap(), b"mine");
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_never_leads_to_source() {
    let desk = inn();
    for (link, target) in [("new", "inn/new.save"), ("source", "inn/inn.drama"), ("circle", "circle")] {
        symlink(target, desk.path(link)).unwrap();
    }
    run(&desk, "run inn --save new").ok();
    assert!(desk.path("new").is_symlink() && desk.path("inn/new.save").is_file());
    assert!(run(&desk, "run inn --save source --force").refused().contains("a link to `inn/inn.drama`"));
    assert!(run(&desk, "run inn --save circle").refused().contains("circle"));
}

#[cfg(unix)]
#[test]
fn devices_and_pipes_are_written_to_and_a_redirection_is_added_to() {
    let desk = inn();
    for (command, start) in COMMANDS.iter().zip(["\"dramaturg_save\"", "DRAMATURG", "<!doctype", "<!doctype"]) {
        run(&desk, &format!("{command} /dev/null")).ok();
        assert!(run(&desk, &format!("{command} /dev/stdout")).ok().contains(start));
        assert_eq!(run(&desk, &format!("{command} /dev/stderr")).err.matches(start).count(), 1);
    }
    let log = fs::File::options().append(true).open(desk.write("log", "Monday\n").path("log")).unwrap();
    assert!(desk.command(&["build", "inn", "--out", "/dev/stdout"]).stdout(log).status().unwrap().success());
    assert!(fs::read(desk.path("log")).unwrap().starts_with(b"Monday\n\0DRAMATURG"));
}

#[cfg(unix)]
#[test]
fn an_original_is_never_taken_for_its_copy() {
    let desk = inn();
    symlink("inn", desk.path("a.world.files")).unwrap();
    run(&desk, "build inn --out a.world").ok();
    desk.write("other/inn.drama", WORLD).write("other/art/cover.svg", "other");
    run(&desk, "build other --out a.world").refused();
    assert_eq!(fs::read(desk.path("inn/art/cover.svg")).unwrap(), b"<svg/>");
}

#[test]
fn play_replaces_only_a_save() {
    let desk = Desk::new();
    desk.write("market.drama", MARKET).run_typing(&["play", "market.drama"], "save notes\n").ok();
    let file = fs::read_dir(desk.path("saves")).unwrap().next().unwrap().unwrap().path().join("notes.save");
    fs::write(&file, "Chapter one.").unwrap();
    let ran = desk.run_typing(&["play", "market.drama", "--seed", "1"], "save notes\nyes\n");
    assert!((ran.out + &ran.err).contains("is not a save"));
    assert_eq!(fs::read(file).unwrap(), b"Chapter one.");
}
