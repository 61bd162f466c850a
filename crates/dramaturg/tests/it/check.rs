//! `dramaturg check` and `explain`.

use crate::support::Scratch;

#[test]
fn a_malformed_byte_is_placed() {
    let scratch = Scratch::new();
    scratch.write("inn.drama", b"// one\r\n// caf\xe9\r\n");
    assert!(scratch.run(&["check", "inn.drama"]).refused().contains("inn.drama:2:7"));
}

#[test]
fn a_code_is_explained() {
    let scratch = Scratch::new();
    assert!(scratch.run(&["explain", "no-world"]).ok().contains("`world`"));
    assert!(scratch.run(&["explain", "no-such-code"]).refused().contains("no-such-code"));
}
