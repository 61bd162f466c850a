//! What a game that ships a compiled world has to build.

use std::{collections::BTreeSet, process::Command};

#[test]
fn the_game_depends_on_the_engine_alone() {
    let arguments = ["tree", "--frozen", "--edges", "normal,build", "--prefix", "none", "--package"];
    let tree = Command::new(env!("CARGO")).args(arguments).arg(env!("CARGO_PKG_NAME")).output().unwrap();
    assert!(tree.status.success(), "{}", String::from_utf8_lossy(&tree.stderr));
    let tree = String::from_utf8(tree.stdout).unwrap();
    let crates: BTreeSet<_> = tree.lines().filter_map(|line| line.split(' ').next()).collect();

    let ours: Vec<_> = crates.iter().copied().filter(|name| name.starts_with("dramaturg")).collect();
    assert_eq!(ours, ["dramaturg-engine", "dramaturg-example-game", "dramaturg-wording", "dramaturg-world"]);
    let unwanted = [
        "clap",
        "crossterm",
        "ratatui",
        "axum",
        "tokio",
        "rayon",
        "logos",
        "rowan",
        "ferrocat-po",
        "annotate-snippets",
    ];
    assert_eq!(unwanted.into_iter().find(|name| crates.contains(name)), None);
}
