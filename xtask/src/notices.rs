//! The licences of the libraries that are compiled into what we ship.

use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, fmt::Write, fs, process::Command};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::root;

/// Write the licences of the libraries that some of our crates are built with
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Such as dramaturg-c
    #[arg(required = true, value_name = "CRATE")]
    pub(crate) packages: Vec<String>,
    /// The file to write
    #[arg(long, value_name = "FILE")]
    pub(crate) out: PathBuf,
}

pub(crate) fn write(packages: &[impl AsRef<str>], out: &Path) -> Result<()> {
    fs::write(out, notices(packages)?).with_context(|| format!("cannot write `{}`", out.display()))
}

/// Each library that `packages` need on this platform, with the licence files that it comes with.
fn notices(packages: &[impl AsRef<str>]) -> Result<String> {
    let mut tree = vec!["tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none"];
    tree.extend(packages.iter().flat_map(|package| ["--package", package.as_ref()]));
    let tree = cargo(&tree)?;
    let used: BTreeSet<_> = tree.lines().filter_map(name_and_version).collect();

    let metadata: Value = serde_json::from_str(&cargo(&["metadata", "--locked", "--format-version", "1"])?)?;
    let mut text = "Dramaturg is built with these libraries.\n".to_owned();
    for package in metadata["packages"].as_array().context("`cargo metadata` lists no packages")? {
        let [name, version, licence, manifest] =
            ["name", "version", "license", "manifest_path"].map(|key| package[key].as_str().unwrap_or_default());
        if package["source"].is_null() || !used.contains(&(name, version)) {
            continue;
        }
        writeln!(text, "\n==== {name} {version} ({licence}) ====")?;
        let mut files = Path::new(manifest).with_file_name("").read_dir()?.collect::<Result<Vec<_>, _>>()?;
        files.sort_by_key(fs::DirEntry::file_name);
        for file in files.iter().filter(|file| is_notice(&file.path())) {
            writeln!(text, "\n{}", String::from_utf8_lossy(&fs::read(file.path())?).trim_end())?;
        }
    }
    Ok(text)
}

/// From a line such as `serde v1.0.0 (*)`.
fn name_and_version(line: &str) -> Option<(&str, &str)> {
    let mut words = line.split(' ');
    Some((words.next()?, words.next()?.strip_prefix('v')?))
}

fn is_notice(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_uppercase();
    path.is_file() && ["LICEN", "COPYING", "COPYRIGHT", "NOTICE"].iter().any(|start| name.starts_with(start))
}

fn cargo(arguments: &[&str]) -> Result<String> {
    let output = Command::new(env!("CARGO")).args(arguments).current_dir(root()).output()?;
    ensure!(output.status.success(), "`cargo {}` failed: {}", arguments[0], String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
