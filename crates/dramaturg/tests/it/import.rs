//! `dramaturg import`.

use std::fs;

use crate::support::Scratch;

fn stw() -> String {
    let state = "active true female true dontMoveMe false unconscious false location nowhere spyingOn Fate \
        targetStage nowhere occupiedUntil 0 cBored 0 howLongToSpy 0";
    let words: Vec<&str> = state.split(' ').collect();
    let state: String =
        words.chunks(2).map(|pair| format!("<attribute Name='{}'>{}</attribute>", pair[0], pair[1])).collect();
    let actor = |label| {
        format!(
            "<actor Label='{label}'><attributes><attribute Name='image'>{label}.png</attribute>{state}</attributes></actor>"
        )
    };
    format!(
        "<dictionary><dictionaryVersion Label='0.939'/><outerTraits/><propTraits/><actorSet>{}{}</actorSet>
        <pValueSet/><propSet/><stageSet/><optionSet/><roleSet/><categorySet><category Label='System'>
        <verb Label='once upon a time'><script><token Label='SetStoryIsOver'><token Label='true'/></token></script></verb>
        </category></categorySet></dictionary>",
        actor("Fate"),
        actor("Ann")
    )
}

fn scratch() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("Old Inn.stw", stw()).write("Old Inn_rsc/Ann.png", "a portrait");
    scratch
}

const IMPORT: [&str; 4] = ["import", "Old Inn.stw", "--out", "inn"];

#[test]
fn the_project_checks_and_has_the_pictures_that_exist() {
    let scratch = scratch();
    assert!(scratch.run(&IMPORT).ok().starts_with("Wrote 3 source files and 1 picture to inn\n"));
    assert_eq!(fs::read(scratch.path("inn/pictures/Ann.png")).unwrap(), b"a portrait");
    assert!(fs::read_to_string(scratch.path("inn/world.drama")).unwrap().contains("world \"Old Inn\""));
    assert_eq!(scratch.run(&["check", "inn"]).ok(), "No errors and no warnings.\n");
    scratch.run(&["fmt", "--check", "inn"]).ok();
}

#[test]
fn nothing_is_overwritten_or_mixed_with_another_world() {
    for (existing, complaint) in [("inn/pictures/Ann.png", "already exists"), ("inn/mine.drama", "another world")] {
        let scratch = scratch();
        scratch.write(existing, "mine");
        assert!(scratch.run(&IMPORT).refused().contains(complaint));
        assert_eq!(fs::read(scratch.path(existing)).unwrap(), b"mine");
        assert!(!scratch.path("inn/cast.drama").exists());
    }
}

#[test]
fn a_failure_to_write_leaves_no_half_project() {
    let scratch = scratch();
    scratch.write("inn/pictures", "a file where the folder should go");
    assert!(scratch.run(&IMPORT).refused().contains("cannot write"));
    assert!(!scratch.path("inn/cast.drama").exists());
}

#[test]
fn a_refused_file_is_placed_and_writes_nothing() {
    let scratch = scratch();
    scratch.write("Old Inn.stw", stw().replace("0.939", "0.92")).write("inn.drama", "");
    let said = scratch.run(&IMPORT).refused();
    assert!(said.contains("older than 0.937") && said.contains("Old Inn.stw:1:13"), "{said}");
    assert!(scratch.run(&["import", "inn.drama", "--out", "inn"]).refused().contains("not a Storytron world"));
    assert!(!scratch.path("inn").exists());
}

#[cfg(unix)]
#[test]
fn a_link_out_of_the_worlds_folder_is_not_copied() {
    let scratch = Scratch::new();
    scratch.write("old/inn.stw", stw()).write("old/inn_rsc/Fate.png", "a portrait").write("diary.txt", "private");
    std::os::unix::fs::symlink(scratch.path("diary.txt"), scratch.path("old/inn_rsc/Ann.png")).unwrap();
    scratch.run(&["import", "old/inn.stw", "--out", "inn"]).ok();
    assert!(scratch.path("inn/pictures/Fate.png").exists() && !scratch.path("inn/pictures/Ann.png").exists());
}
