//! `dramaturg run`.

use std::{fs, io::Read};

use serde_json::{Value, json};

use crate::support::{MARKET, Scratch};

/// Two who toast each other for ever, and not always in the same way.
const TOASTS: &str = r#"world "Toasts" { protagonist Ada }
stage Bar { }
actor Ada { location Bar; dont_move_me }
actor Ben { location Bar; dont_move_me }
on once_upon_a_time { role host when me == Ben { option toast(Ada, small) } }
verb toast(guest: actor, size: quantifier) {
  role guest when me == guest { option toast(subject, choose q in quantifiers by random()) }
}"#;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("market.drama", MARKET).write("toasts.drama", TOASTS);
    scratch
}

fn lines(scratch: &Scratch, options: &[&str]) -> Vec<Value> {
    let out = scratch.run(&[&["run", "toasts.drama", "--format", "jsonl"], options].concat()).ok();
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn text_is_what_the_protagonist_reads() {
    let out = scratch().run(&["run", "market.drama"]).ok();
    assert_eq!(out, "The stalls open.\nOren whispers that 美玲 sang at dawn.\nYou go home.\n\n[minute 2: home]\n");
}

#[test]
fn all_adds_what_she_did_not_see() {
    assert!(
        scratch().run(&["run", "market.drama", "--all"]).ok().contains("page 2, minute 1: Thief pockets the purse.")
    );
}

#[test]
fn jsonl_has_every_page_and_a_closing_line() {
    let lines = lines(&scratch(), &["--minutes", "1000"]);
    let (closing, pages) = lines.split_last().unwrap();
    assert!(pages.len() > 1000 && pages.iter().enumerate().all(|(number, page)| page["page"] == number));
    let told = ["minute", "subject", "verb", "words", "stage", "cause", "witnesses"].map(|key| &pages[1][key]);
    assert_eq!(json!(told), json!([1, "Ben", "toast", ["Ada", "small"], "Bar", 0, ["Ada", "Ben"]]));
    assert_eq!(json!([closing["end"]["minute"], closing["end"]["reason"]]), json!([1000, "stopped"]));
}

#[test]
fn several_runs_are_the_stories_of_the_seeds_that_follow() {
    let scratch = scratch();
    let story = |seed, runs| lines(&scratch, &["--minutes", "9", "--player", "random", "--seed", seed, "--runs", runs]);
    assert_ne!(story("7", "1"), story("8", "1"));
    assert_eq!(story("7", "2"), [story("7", "1"), story("8", "1")].concat());
}

#[test]
fn a_loaded_story_prints_only_what_follows() {
    let scratch = scratch();
    let mut told = lines(&scratch, &["--minutes", "9", "--player", "random", "--seed", "5", "--save", "a.save"]);
    told.pop();
    told.extend(lines(&scratch, &["--minutes", "20", "--player", "random", "--load", "a.save"]));
    assert_eq!(told, lines(&scratch, &["--minutes", "20", "--player", "random", "--seed", "5"]));
}

#[test]
fn what_is_not_this_worlds_save_is_refused_by_name() {
    let scratch = scratch();
    scratch.run(&["run", "market.drama", "--save", "market.save"]).ok();
    for save in ["market.save", "missing.save", "market.drama", "."] {
        assert!(scratch.run(&["run", "toasts.drama", "--load", save]).refused().contains(&format!("`{save}`")));
    }
}

#[test]
fn a_save_never_replaces_source() {
    let scratch = scratch();
    scratch.run(&["run", "market.drama", "--save", "market.drama"]).refused();
    assert_eq!(fs::read_to_string(scratch.path("market.drama")).unwrap(), MARKET);
}

#[test]
fn a_closed_pipe_is_quiet_and_the_save_is_still_written() {
    let scratch = scratch();
    let mut child = scratch.command(&["run", "toasts.drama", "--format", "jsonl", "--save", "a.save"]).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let done = child.wait_with_output().unwrap();
    assert_eq!((done.status.code(), &done.stderr[..]), (Some(0), &[][..]));
    assert_eq!(lines(&scratch, &["--load", "a.save"])[0]["end"]["minute"], 10_080);
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_save() {
    let scratch = scratch();
    lines(&scratch, &["--minutes", "2", "--save", "a.save"]);
    let old = fs::read(scratch.path("a.save")).unwrap();
    let script = r#"ulimit -f 8 && exec "$0" run toasts.drama --minutes 2000 --save a.save"#;
    let mut shell = std::process::Command::new("sh");
    let done =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_dramaturg")]).current_dir(scratch.path("")).output().unwrap();
    assert_eq!(done.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&done.stderr).contains("cannot write `a.save`"));
    assert_eq!(fs::read(scratch.path("a.save")).unwrap(), old);
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 3);
}
