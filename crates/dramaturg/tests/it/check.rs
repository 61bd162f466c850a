//! `dramaturg check` and `explain`.

use crate::support::Desk;

#[test]
fn a_malformed_byte_is_placed() {
    let desk = Desk::new();
    desk.write("inn.drama", b"// one\r\n// caf\xe9\r\n");
    assert!(desk.run(&["check", "inn.drama"]).refused().contains("inn.drama:2:7"));
}

#[test]
fn a_code_is_explained() {
    let desk = Desk::new();
    assert!(desk.run(&["explain", "no-world"]).ok().contains("`world`"));
    assert!(desk.run(&["explain", "no-such-code"]).refused().contains("no-such-code"));
}
