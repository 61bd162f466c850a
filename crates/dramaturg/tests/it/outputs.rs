//! An output replaces only an earlier output of its own kind, wherever a link leads.

use std::fs;
#[cfg(unix)]
use std::os::unix::fs::symlink;

use crate::support::{MARKET, Ran, Scratch};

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

fn inn() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("inn/inn.drama", WORLD).write("inn/art/cover.svg", "<svg/>");
    scratch.write("runtime.wasm", crate::support::runtime(env!("CARGO_PKG_VERSION")));
    scratch
}

fn run(scratch: &Scratch, line: &str) -> Ran {
    let mut command = scratch.command(&line.split_whitespace().collect::<Vec<_>>());
    let done = command.env("DRAMATURG_RUNTIME", scratch.path("runtime.wasm")).output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran { status: done.status.code().unwrap(), out: text(&done.stdout), err: text(&done.stderr) }
}

/// A name for a file, through up to two links.
fn linked(scratch: &Scratch, file: &str, random: &mut fastrand::Rng) -> String {
    (0..random.usize(..3)).fold(file.to_owned(), |name, _| {
        let link = format!("{name}-link");
        match random.bool() {
            #[cfg(unix)]
            true => symlink(&name, scratch.path(&link)).unwrap(),
            _ => fs::hard_link(scratch.path(&name), scratch.path(&link)).unwrap(),
        }
        link
    })
}

#[test]
fn only_its_own_kind_is_replaced_unless_she_insists() {
    let (scratch, mut random) = (inn(), fastrand::Rng::with_seed(5));
    let fresh = [0, 1, 2, 3].map(|kind| {
        run(&scratch, &format!("{} fresh{kind}", COMMANDS[kind])).ok();
        fs::read(scratch.path(&format!("fresh{kind}"))).unwrap()
    });
    let outputs = (0..4).flat_map(|kind| [(Some(kind), &fresh[kind][..]), (Some(kind), RELEASED[kind])]);
    let contents: Vec<_> = outputs.chain(FOREIGN.map(|bytes| (None, bytes))).collect();
    for (case, (command, &(kind, bytes))) in
        (0..4).flat_map(|it| contents.iter().map(move |each| (it, each))).enumerate()
    {
        let file = format!("{case}.{}", random.choice(["save", "world", "html", "md"]).unwrap());
        // A blank line at the end tells the old output from a new one.
        let before = [bytes, b"\n\n"].concat();
        let name = linked(scratch.write(&file, &before), &file, &mut random);
        let line = format!("{} {name}", COMMANDS[command]);
        if kind == Some(command) {
            run(&scratch, &line).ok();
        } else {
            assert!(run(&scratch, &line).refused().contains("`--force`"), "{line}");
            assert!([&file, &name].iter().all(|each| fs::read(scratch.path(each)).unwrap() == before), "{line}");
            assert!(!scratch.path(&format!("{name}.files")).exists(), "{line}");
            if random.u8(..4) > 0 {
                continue;
            }
            run(&scratch, &format!("{line} --force")).ok();
        }
        let after = fs::read(scratch.path(&name)).unwrap();
        assert!(after != before && after[..15] == fresh[command][..15], "{line}");
    }
}

#[test]
fn an_empty_file_is_filled_and_a_folder_is_named() {
    let scratch = inn();
    for command in COMMANDS {
        run(scratch.write("empty", ""), &format!("{command} empty")).ok();
        assert!(run(&scratch, &format!("{command} inn --force")).refused().contains("it is a folder"));
    }
}

#[test]
fn a_copied_picture_is_replaced_until_someone_changes_it() {
    let (scratch, build, copy) = (inn(), "build inn --out a.world", "a.world.files/art/cover.svg");
    let holds = |text: &str| assert_eq!(fs::read_to_string(scratch.path(copy)).unwrap(), text);
    assert!(run(scratch.write(copy, "mine"), build).refused().contains("`--force`"));
    assert!(!scratch.path("a.world").exists());
    run(&scratch, &format!("{build} --force")).ok();

    fs::remove_file(scratch.path("a.world")).unwrap();
    run(scratch.write("inn/art/cover.svg", "second"), build).ok();
    holds("second");

    // As release 0.1.0 left it.
    fs::remove_file(scratch.path("a.world.files/.dramaturg-copies")).unwrap();
    run(scratch.write("inn/art/cover.svg", "third"), build).ok();
    holds("third");

    run(scratch.write(copy, "retouched"), build).refused();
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
        let scratch = inn();
        run(scratch.write("mine/art/cover.svg", "mine"), "build inn --out a.world").ok();
        if !recorded {
            fs::remove_file(scratch.path("a.world.files/.dramaturg-copies")).unwrap();
        }
        let _ = fs::rename(scratch.path(link), scratch.path("moved"));
        symlink(scratch.path(target), scratch.path(link)).unwrap();
        assert!(run(&scratch, "build inn --out a.world").refused().contains("`--force`"), "{link}");
        assert_eq!(fs::read(scratch.path("mine/art/cover.svg")).unwrap(), b"mine");
    }
}

#[cfg(unix)]
#[test]
fn a_link_stays_a_link_and_never_leads_to_source() {
    let scratch = inn();
    for (link, target) in [("new", "inn/new.save"), ("source", "inn/inn.drama"), ("circle", "circle")] {
        symlink(target, scratch.path(link)).unwrap();
    }
    run(&scratch, "run inn --save new").ok();
    assert!(scratch.path("new").is_symlink() && scratch.path("inn/new.save").is_file());
    assert!(run(&scratch, "run inn --save source --force").refused().contains("a link to `inn/inn.drama`"));
    assert!(run(&scratch, "run inn --save circle").refused().contains("circle"));
}

#[cfg(unix)]
#[test]
fn devices_and_pipes_are_written_to_and_a_redirection_is_added_to() {
    let scratch = inn();
    for (command, start) in COMMANDS.iter().zip(["\"dramaturg_save\"", "DRAMATURG", "<!doctype", "<!doctype"]) {
        run(&scratch, &format!("{command} /dev/null")).ok();
        assert!(run(&scratch, &format!("{command} /dev/stdout")).ok().contains(start));
        assert_eq!(run(&scratch, &format!("{command} /dev/stderr")).err.matches(start).count(), 1);
    }
    let log = fs::File::options().append(true).open(scratch.write("log", "Monday\n").path("log")).unwrap();
    assert!(scratch.command(&["build", "inn", "--out", "/dev/stdout"]).stdout(log).status().unwrap().success());
    assert!(fs::read(scratch.path("log")).unwrap().starts_with(b"Monday\n\0DRAMATURG"));
}

#[cfg(unix)]
#[test]
fn an_original_is_never_taken_for_its_copy() {
    let scratch = inn();
    symlink("inn", scratch.path("a.world.files")).unwrap();
    run(&scratch, "build inn --out a.world").ok();
    scratch.write("other/inn.drama", WORLD).write("other/art/cover.svg", "other");
    run(&scratch, "build other --out a.world").refused();
    assert_eq!(fs::read(scratch.path("inn/art/cover.svg")).unwrap(), b"<svg/>");
}

#[test]
fn play_replaces_only_a_save() {
    let scratch = Scratch::new();
    scratch.write("market.drama", MARKET).run_typing(&["play", "market.drama"], "save notes\n").ok();
    let file = fs::read_dir(scratch.path("saves")).unwrap().next().unwrap().unwrap().path().join("notes.save");
    fs::write(&file, "Chapter one.").unwrap();
    let ran = scratch.run_typing(&["play", "market.drama", "--seed", "1"], "save notes\nyes\n");
    assert!((ran.out + &ran.err).contains("is not a save"));
    assert_eq!(fs::read(file).unwrap(), b"Chapter one.");
}
