//! The committed header is what cbindgen makes of the source.

use std::fs;

const HEADER: &str = "include/dramaturg.h";

#[test]
fn the_header_is_current() {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let mut generated = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate().unwrap().write(&mut generated);
    if std::env::var_os("UPDATE_HEADER").is_some() {
        fs::write(HEADER, &generated).unwrap();
    }
    let (committed, generated) = (fs::read_to_string(HEADER).unwrap(), String::from_utf8(generated).unwrap());
    assert!(committed.lines().eq(generated.lines()), "{HEADER} is stale; run this test with UPDATE_HEADER=1");
}
