//! `dramaturg fmt`.

use std::fs::read_to_string;

use crate::support::Scratch;

const UNTIDY: &str = "actor   Tom{male}\n";
const TIDY: &str = "actor Tom { male }\n";

#[test]
fn check_lists_what_would_change_and_changes_nothing() {
    let scratch = Scratch::new();
    scratch.write("inn/a.drama", UNTIDY).write("inn/b.drama", TIDY);
    let ran = scratch.run(&["fmt", "--check", "inn"]);
    assert!(ran.out.contains("a.drama") && !ran.out.contains("b.drama"), "{ran:?}");
    ran.refused();
    assert_eq!(read_to_string(scratch.path("inn/a.drama")).unwrap(), UNTIDY);

    scratch.run(&["fmt", "inn"]).ok();
    assert_eq!(read_to_string(scratch.path("inn/a.drama")).unwrap(), TIDY);
    assert_eq!(scratch.run(&["fmt", "--check", "inn"]).ok(), "");
}

#[test]
fn a_broken_file_is_left_alone_and_does_not_stop_the_others() {
    let scratch = Scratch::new();
    scratch.write("a.drama", "actor  Tom {").write("b.drama", UNTIDY).write("notes.txt", UNTIDY);
    let said = scratch.run(&["fmt", "a.drama", "gone.drama", "notes.txt", "b.drama"]).refused();
    for part in ["a.drama:1:12", "gone.drama", "`notes.txt` is not a `.drama` file"] {
        assert!(said.contains(part), "{said}");
    }
    let now = ["a.drama", "notes.txt", "b.drama"].map(|name| read_to_string(scratch.path(name)).unwrap());
    assert_eq!(now, ["actor  Tom {", UNTIDY, TIDY]);
}
