//! What holds for every command.

use std::{fs, path::Path};

use crate::support::{MARKET, Scratch};

fn commands() -> Vec<String> {
    let help = Scratch::new().run(&["--help"]).ok();
    let list = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = list.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).map(str::to_owned).collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn each_has_an_example_in_its_help_and_a_row_in_the_manual() {
    let manual = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/commands.md")).unwrap();
    let scratch = Scratch::new();
    let lacking = |name: &String| {
        let help = scratch.run(&[name, "--help"]).ok();
        let has_example = help.split_once("\nExample").is_some_and(|(_, examples)| examples.contains(name));
        !has_example || !manual.contains(&format!("\n| `{name}"))
    };
    assert_eq!(commands().into_iter().filter(lacking).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn each_is_completed_in_every_shell() {
    let commands = commands();
    for shell in ["bash", "elvish", "fish", "powershell", "zsh"] {
        let script = Scratch::new().run(&["completions", shell]).ok();
        assert!(commands.iter().all(|name| script.contains(name)) && script.contains("minutes"), "{shell}");
    }
}

#[test]
fn wrong_usage_has_status_2() {
    let wrong: [&[&str]; 6] = [
        &[],
        &["dance"],
        &["run"],
        &["run", "inquest", "--runs", "0"],
        &["run", "inquest", "--runs", "2", "--save", "a.save"],
        &["play", "--plain", "--web"],
    ];
    for args in wrong {
        let ran = Scratch::new().run(args);
        assert_eq!((ran.status, ran.out.is_empty(), ran.err.is_empty()), (2, true, false), "{args:?}");
    }
}

#[test]
fn a_misspelt_world_gets_the_nearest_name() {
    assert!(Scratch::new().run(&["run", "inqest"]).refused().contains("did you mean `inquest`?"));
}

#[test]
fn no_control_code_from_a_world_reaches_the_terminal() {
    let codes = "\u{1b}]0;x\u{7}\u{9b}2J\u{202e}";
    let words = ["Market Day", "One pear", "美玲", "the square", "Cobbles", "stalls", "Go home", "It will not"];
    let hostile = words.iter().fold(MARKET.to_owned(), |source, word| source.replace(word, &format!("{word}{codes}")));
    let hostile = hostile.replace(r#"end "home""#, &format!(r#"end "home{codes}""#))
        + &format!("prop cup {{ picture \"{codes}.svg\" }}\ntest \"{codes}\" {{ expect 1 == 2 }} // {codes}\n");
    let scratch = Scratch::new();
    scratch.write("world.drama", &hostile).write("broken.drama", format!("{hostile}{codes}\nuse \"{codes}\""));
    let commands = [
        "run",
        "run --all",
        "run --format jsonl",
        "play",
        "check",
        "check --format json",
        "build --out a.world",
        "rehearse --runs 3",
        "rehearse --runs 3 --format json",
        "why --seed 1 --page 3",
        "test",
        "map",
        "map --format dot",
        "fmt --check",
    ];
    for (command, world) in commands.iter().flat_map(|command| [(command, "world.drama"), (command, "broken.drama")]) {
        let args: Vec<_> = command.split(' ').chain([world]).collect();
        let ran = scratch.run_typing(&args, "people\nplaces\nevents\nrumours\nabout\nhome\n");
        let said = ran.out + &ran.err;
        assert!(ran.status < 2 && !said.is_empty(), "{args:?}: {said}");
        assert!(!said.contains(['\u{1b}', '\u{7}', '\u{9b}', '\u{202e}']), "{args:?}: {said:?}");
    }
}

#[test]
fn a_new_world_plays_and_replaces_nothing() {
    let scratch = Scratch::new();
    assert!(scratch.run(&["new", "Zoë's {inn}"]).ok().contains("dramaturg play \"Zoë's {inn}\""));
    assert_eq!(scratch.run(&["check", "Zoë's {inn}"]).ok(), "No errors and no warnings.\n");
    assert!(scratch.run(&["play", "Zoë's {inn}"]).ok().starts_with("Zoë's {inn}\n"));
    assert!(scratch.run(&["new", "Zoë's {inn}"]).refused().contains("already holds files"));
}

#[test]
fn a_new_world_has_saves_of_its_own_and_keeps_them_under_another_title() {
    let scratch = Scratch::new();
    for folder in ["one/story", "other/story"] {
        scratch.run(&["new", folder]).ok();
    }
    scratch.run(&["fmt", "--check", "one"]).ok();
    scratch.run(&["run", "one", "--minutes", "1", "--save", "a.save"]).ok();
    assert!(scratch.run(&["run", "other", "--load", "a.save"]).refused().contains("another world"));
    let source = std::fs::read_to_string(scratch.path("one/story/world.drama")).unwrap();
    assert!(source.contains("world \"story\""));
    scratch.write("one/story/world.drama", source.replace("world \"story\"", "world \"The Ferry\""));
    scratch.run(&["run", "one", "--load", "a.save", "--minutes", "2"]).ok();
}
