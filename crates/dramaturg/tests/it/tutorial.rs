//! Follows the tutorial in an empty folder.
//!
//! A `drama` block starts the file and a `drama fragment` is added to it, a `diff` block changes a
//! line, and a `console` block is a command with what it prints, where a line of `…` leaves some out.

use std::{fs, path::Path};

use crate::support::Scratch;

#[test]
fn every_step_gives_what_the_page_says() {
    let page = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/tutorial.md")).unwrap();
    let (scratch, mut source, mut commands) = (Scratch::new(), String::new(), 0);
    for block in page.replace("\r\n", "\n").split("```").skip(1).step_by(2) {
        let (kind, body) = block.split_once('\n').unwrap();
        match kind {
            "drama" | "drama fragment" => source += body,
            "diff" => {
                let (old, new) = body.trim_end().strip_prefix('-').unwrap().split_once("\n+").unwrap();
                assert_eq!(source.matches(old).count(), 1, "{old}");
                source = source.replace(old, new);
            }
            "console" | "sh" => {
                let (command, quoted) = body.trim_start_matches("$ ").split_once('\n').unwrap();
                let ran = scratch.run(&command.split(' ').skip(1).collect::<Vec<_>>());
                // `cargo test` does not build the WebAssembly runtime. The browser tests publish with it.
                if command.contains("publish") && ran.err.contains("`cargo xtask runtime`") {
                    assert!(page.contains("`cargo xtask runtime`"));
                    continue;
                }
                assert_eq!(ran.status, i32::from(quoted.starts_with("error")), "{command}: {}{}", ran.out, ran.err);
                let printed = ran.err + &ran.out;
                assert!(kind == "sh" || agrees(quoted, &printed), "{command} prints\n{printed}");
                commands += 1;
            }
            _ => panic!("a `{kind}` block is not a step"),
        }
        scratch.write("ferry.drama", &source);
        if kind == "drama fragment" {
            source.push('\n');
        }
    }
    assert!(commands > 5);
    assert_eq!(scratch.run(&["check", "ferry.drama"]).ok(), "No errors and no warnings.\n");
}

fn agrees(quoted: &str, printed: &str) -> bool {
    let mut parts = quoted.split("…\n");
    let after_first = parts.next().and_then(|first| printed.strip_prefix(first));
    let rest = parts.fold(after_first, |rest, part| Some(rest?.split_once(part)?.1));
    rest.is_some_and(|rest| rest.is_empty() || quoted.ends_with("…\n"))
}
