//! The C library's functions and structs for C#, by csbindgen. The public classes are written on top of them.

use std::fs;
use std::path::Path;

use anyhow::{Result, anyhow};
use regex::Regex;

use crate::{File, NOTICE, rust_files};

/// csbindgen reads only plain C types, so it is given a copy of the source with these patterns replaced.
const SIMPLER: [(&str, &str); 8] = [
    // The header has the documentation.
    (r"(?m)^\s*///.*$", ""),
    (r"Option<&mut MaybeUninit<\*mut (?:Story|World)>>", "*mut IntPtr"),
    // A `SafeHandle`, which cannot be freed during a call.
    (r"\*(?:const|mut) Story\b|Option<&World>", "Handle"),
    (r"Option<&mut MaybeUninit<([^<>]+)>>", "*mut $1"),
    (r"Option<&(\w+)>", "*const $1"),
    (r"MaybeUninit<(\w+)>", "$1"),
    // C#'s `bool` is not blittable, and IL2CPP would have to marshal each struct that held one.
    (r"\bbool\b", "u8"),
    (r"\bc_char\b", "u8"),
];

pub(crate) fn native() -> Result<File> {
    let scratch = tempfile::tempdir()?;
    let mut builder = csbindgen::Builder::new()
        .csharp_file_header(format!("// {NOTICE}"))
        .csharp_namespace("Dramaturg.Native")
        .csharp_class_name("Library")
        .csharp_disable_emit_dll_name(true);
    let patterns = SIMPLER.map(|(pattern, simpler)| (Regex::new(pattern).expect("it is valid"), simpler));
    for (number, path) in rust_files(Path::new("bindings/c/src"))?.iter().enumerate() {
        let simplify =
            |source: String, (pattern, simpler): &(Regex, &str)| pattern.replace_all(&source, *simpler).into();
        let copy = scratch.path().join(format!("{number}.rs"));
        fs::write(&copy, patterns.iter().fold(fs::read_to_string(path)?, simplify))?;
        builder = builder.input_extern_file(copy);
    }
    let out = scratch.path().join("out.cs");
    builder.generate_csharp_file(&out).map_err(|error| anyhow!("csbindgen: {error}"))?;
    let text = Regex::new(r"\n(\s*\n)+")?.replace_all(&fs::read_to_string(out)?, "\n\n").into_owned();
    Ok(("bindings/csharp/Dramaturg/Native.g.cs".to_owned(), text))
}
