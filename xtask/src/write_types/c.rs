//! The C header, by cbindgen.

use anyhow::{Error, Result};

use crate::File;

pub(crate) fn header() -> Result<File> {
    let config = cbindgen::Config::from_file("bindings/c/cbindgen.toml").map_err(Error::msg)?;
    let mut text = Vec::new();
    cbindgen::Builder::new().with_config(config).with_src("bindings/c/src/lib.rs").generate()?.write(&mut text);
    Ok(("bindings/c/include/dramaturg.h".to_owned(), String::from_utf8(text)?))
}
