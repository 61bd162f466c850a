//! `lines`, `translate` and `--language`.

use std::fs;

use serde_json::Value;

use crate::support::Scratch;

const QUARREL: &str = r#"world "Quarrel <b>" { protagonist Nell; time_limit 4 }
stage Hall { }
actor Nell { male false; location Hall }
actor Bob { location Hall }
on once_upon_a_time { do { have Bob do grumble(Nell) } }
verb grumble(other: actor) {
  choice "1/2"
  say "=Half past, and no <i>supper</i>, {other.name}!"when now < 9
}
"#;

const FERRY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/worlds/ferry");

fn quarrel() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("w/world.drama", QUARREL);
    scratch
}

fn supper(scratch: &Scratch) -> Value {
    let listed = scratch.run(&["lines", "w", "--format", "json"]).ok();
    serde_json::from_str(listed.lines().find(|line| line.contains("supper")).unwrap()).unwrap()
}

#[test]
fn a_stamp_keeps_an_id_through_rewording() {
    let scratch = quarrel();
    let line = supper(&scratch);
    assert_eq!((&line["file"], &line["speakers"][0]), (&"world.drama".into(), &"Bob".into()));
    assert!(scratch.run(&["run", "w", "--format", "jsonl"]).ok().contains(&format!("\"line\":{}", line["id"])));
    assert_eq!(scratch.run(&["lines", "w", "--stamp"]).ok(), "Stamped 1 line.\n");
    assert_eq!(scratch.run(&["lines", "w", "--stamp"]).ok(), "Stamped 0 lines.\n");
    scratch.run(&["fmt", "w"]).ok();
    let stamped = fs::read_to_string(scratch.path("w/world.drama")).unwrap();
    scratch.write("w/world.drama", stamped.replace("Half past", "Gone eight"));
    assert_eq!(supper(&scratch)["id"], line["id"]);
    assert!(scratch.run(&["lines", "inquest", "--stamp"]).refused().contains("of your own"));
}

#[test]
fn a_line_stays_text_in_a_spreadsheet_and_on_a_page() {
    let scratch = quarrel();
    let table = scratch.run(&["lines", "w", "--format", "csv"]).ok();
    assert!(
        table.starts_with("\u{feff}id,") && table.ends_with("\r\n") && table.contains(",\"'=Half past, and"),
        "{table}"
    );
    let page = scratch.run(&["lines", "w", "--format", "html"]).ok();
    assert!(page.contains("&lt;i&gt;supper") && !page.contains("Quarrel <b>"), "{page}");
    assert!(scratch.run(&["lines", "w"]).ok().contains("      1        6  Bob\n"));
}

#[test]
fn a_catalogue_is_written_checked_played_and_built_in() {
    let scratch = quarrel();
    assert!(scratch.run(&["run", "w", "--language", "pt"]).refused().contains("it has en"));
    assert!(scratch.run(&["translate", "w", "--language", "pt_br"]).ok().contains("0 translated"));
    let fresh = fs::read_to_string(scratch.path("w/locale/pt-BR.po")).unwrap();
    assert!(["pronoun.you", "menu.wait", "player."].iter().all(|id| fresh.contains(&format!("msgctxt \"{id}"))));
    let with = |text: &str| fresh.replace("!\"\nmsgstr \"\"", &format!("!\"\nmsgstr \"{text}\""));

    scratch.write("w/locale/pt-BR.po", with("E o jantar, {outra}?"));
    assert!(scratch.run(&["check", "w"]).refused().contains("msgstr \"E o jantar"));
    scratch.run(&["translate", "w", "--language", "pt-BR"]).ok();

    scratch.write("w/locale/pt-BR.po", format!("\u{feff}{}", with("E o jantar, {other.name}?").replace('\n', "\r\n")));
    scratch.run(&["build", "w", "--out", "w.world"]).ok();
    assert!(scratch.run(&["run", "w.world", "--language", "pt"]).ok().starts_with("Bob: “E o jantar, Nell?”"));
}

#[test]
fn the_tutorials_world_reads_in_russian_and_arabic() {
    let told = |language| Scratch::new().run(&["run", FERRY, "--language", language]).ok();
    let russian = told("ru");
    assert!(russian.contains("Озрик оттесняет вас плечом и идёт к лодке."), "{russian}");
    assert!(russian.contains("как Озрик толкнул вас, а потом взялся за ведро."), "{russian}");
    assert!(told("ar").contains("يزاحمكِ أوزريك في الطريق إلى القارب."));
}

/// An edit to a library must not leave a translation behind.
#[test]
fn the_translated_worlds_lack_nothing() {
    for world in [FERRY, "north-gate"] {
        assert_eq!(Scratch::new().run(&["check", world]).ok(), "No errors and no warnings.\n");
    }
}
