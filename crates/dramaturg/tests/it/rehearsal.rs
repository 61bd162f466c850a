//! `rehearse`, `why`, `test` and `map`, as they are typed.

use serde_json::Value;

use crate::support::Scratch;

const NAME: &str = "Zoë's café (2).drama";

const WORLD: &str = r#"world "Café" { protagonist Zoë; idle_limit 30 }
stage Terrace { }
actor Zoë { location Terrace; dont_move_me }
actor Ярослав { location Terrace; dont_move_me }
on once_upon_a_time { role host when me == Zoë { option toast(Ярослав); option yawn } }
verb yawn { }
verb leave { do { end "closing time" } }
verb toast(guest: actor) {
  role toasted when me == guest {
    option leave { inclination me.Tired because "it is late" }
    option toast(best a in actors where a.Angry > 0 by 1)
    option yawn { inclination -0.5 }
  }
}
test "Zoë's toast" { choose toast; play to the end; expect ending == "closing time" }
"#;

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write(NAME, WORLD);
    scratch
}

fn report(scratch: &Scratch, args: &[&str]) -> Value {
    let mut report: Value =
        serde_json::from_str(&scratch.run(&[&["rehearse", "--format", "json"], args].concat()).ok()).unwrap();
    assert!(report["seconds"].take().is_f64());
    report
}

/// Runs a command that the program has printed.
fn paste(scratch: &Scratch, command: &str) -> String {
    let words = shlex::split(command).unwrap();
    scratch.run(&words[1..].iter().map(String::as_str).collect::<Vec<_>>()).ok()
}

#[test]
fn every_findings_command_runs() {
    let scratch = scratch();
    let report = report(&scratch, &[NAME, "--runs", "20", "--player", "random"]);
    let findings = report["findings"].as_array().unwrap();
    let shown: String = findings.iter().map(|finding| paste(&scratch, finding["replay"].as_str().unwrap())).collect();
    assert!(shown.contains("a `best` query found nothing") && shown.contains("Zoë: yawn"), "{shown}");
}

#[test]
fn reports_merge_however_they_were_saved() {
    let scratch = scratch();
    let part = |seed| {
        scratch.run(&["rehearse", NAME, "--seed", seed, "--runs", "10", "--player", "random", "--format", "json"]).ok()
    };
    // This is what PowerShell's `>` writes.
    let utf16: Vec<u8> =
        format!("\u{feff}{}\r\n", part("11").trim_end()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("a.json", format!("\u{feff}{}", part("1"))).write("b.json", utf16);
    assert_eq!(
        report(&scratch, &["--merge", "b.json", "a.json"]),
        report(&scratch, &[NAME, "--runs", "20", "--player", "random"])
    );

    assert!(scratch.run(&["rehearse", "--merge", "a.json", "a.json"]).refused().contains("seed 1 is in both"));
    assert!(scratch.run(&["rehearse", "--merge", NAME]).refused().contains("not a rehearsal's report"));
    assert!(scratch.run(&["map", NAME, "--report", "b.json", "--format", "dot"]).ok().contains("taken 1"));
}

#[test]
fn the_page_is_written_beside_the_report_and_never_over_source() {
    let scratch = scratch();
    assert!(scratch.run(&["rehearse", NAME, "--runs", "3", "--html", "page.html"]).ok().contains("closing time"));
    assert!(std::fs::read_to_string(scratch.path("page.html")).unwrap().contains("<h1>Café</h1>"));
    scratch.run(&["rehearse", NAME, "--runs", "3", "--html", NAME]).refused();
    assert_eq!(std::fs::read_to_string(scratch.path(NAME)).unwrap(), WORLD);
}

#[test]
fn why_takes_suppositions_choices_and_tests() {
    let scratch = scratch();
    let why = |args: &[&str]| scratch.run(&[&["why", NAME], args].concat());
    assert!(why(&["--page", "2"]).ok().contains("▶ +0.000  leave"));
    assert!(why(&["--page", "2", "--suppose", "Ярослав.Energetic = 0.9"]).ok().contains("▶ -0.500  yawn"));
    assert!(why(&["--page", "1", "--choices", "2"]).ok().contains("▶ picked  yawn"));
    assert!(why(&["--page", "1", "--test", "toast", "--actor", "ярослав"]).ok().contains("because it is late"));
    assert!(why(&["--page", "99"]).refused().contains("this story has no page 99"));
    assert_eq!(why(&[]).status, 2);
}

#[test]
fn a_failed_test_fails_the_program_and_prints_its_replay() {
    let scratch = scratch();
    assert!(scratch.run(&["test", NAME]).ok().ends_with("1 test: 1 passed, 0 failed.\n"));
    scratch.write(NAME, WORLD.replace("choose toast", "choose yawn"));
    let failed = scratch.run(&["test", NAME]);
    assert_eq!(failed.status, 1);
    let replay = failed.out.lines().find_map(|line| line.trim().strip_prefix("replay: ")).unwrap();
    assert!(paste(&scratch, replay).contains("page 1, minute 1: You yawn."));
}
