//! Writes every file that mirrors Rust's types in another language. `cargo xtask types` runs it in the top folder.

mod c;
mod csharp;
mod docs;
mod python;
mod typescript;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use walkdir::WalkDir;

/// A generated file's path from the top folder, and its text.
type File = (String, String);

const NOTICE: &str = "Generated from the Rust types by `cargo xtask types`. Do not edit.";

fn main() -> Result<()> {
    let only_check = env::args().any(|argument| argument == "--check");
    let mut files = typescript::files()?;
    files.extend([c::header()?, csharp::native()?]);
    files.extend(python::files()?);

    // Git may have given the committed file other line ends.
    files.retain(|(path, text)| !fs::read_to_string(path).is_ok_and(|old| old.lines().eq(text.lines())));
    let stale: Vec<_> = files.iter().map(|(path, _)| path.as_str()).collect();
    ensure!(!only_check || stale.is_empty(), "these are stale; run `cargo xtask types`:\n{}", stale.join("\n"));
    for (path, text) in files {
        fs::write(&path, text).with_context(|| format!("cannot write `{path}`"))?;
        eprintln!("Wrote {path}");
    }
    Ok(())
}

/// Every Rust file below a folder, in order.
fn rust_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    let paths = entries.into_iter().map(walkdir::DirEntry::into_path);
    Ok(paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs")).collect())
}
