//! `dramaturg fmt`.

use std::fs::read_to_string;

use crate::support::Desk;

const UNTIDY: &str = "actor   Tom{male}\n";
const TIDY: &str = "actor Tom { male }\n";

#[test]
fn check_lists_what_would_change_and_changes_nothing() {
    let desk = Desk::new();
    desk.write("inn/a.drama", UNTIDY).write("inn/b.drama", TIDY);
    let ran = desk.run(&["fmt", "--check", "inn"]);
    assert!(ran.out.contains("a.drama") && !ran.out.contains("b.drama"), "{ran:?}");
    ran.refused();
    assert_eq!(read_to_string(desk.path("inn/a.drama")).unwrap(), UNTIDY);

    desk.run(&["fmt", "inn"]).ok();
    assert_eq!(read_to_string(desk.path("inn/a.drama")).unwrap(), TIDY);
    assert_eq!(desk.run(&["fmt", "--check", "inn"]).ok(), "");
}

#[test]
fn a_broken_file_is_left_alone_and_does_not_stop_the_others() {
    let desk = Desk::new();
    desk.write("a.drama", "actor  Tom {").write("b.drama", UNTIDY).write("notes.txt", UNTIDY);
    let said = desk.run(&["fmt", "a.drama", "gone.drama", "notes.txt", "b.drama"]).refused();
    for part in ["a.drama:1:12", "gone.drama", "`notes.txt` is not a `.drama` file"] {
        assert!(said.contains(part), "{said}");
    }
    let now = ["a.drama", "notes.txt", "b.drama"].map(|name| read_to_string(desk.path(name)).unwrap());
    assert_eq!(now, ["actor  Tom {", UNTIDY, TIDY]);
}
