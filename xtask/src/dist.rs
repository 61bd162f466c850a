//! `cargo xtask dist`.

use std::env::consts::{ARCH, DLL_PREFIX, DLL_SUFFIX, EXE_SUFFIX, OS};
use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};
use walkdir::WalkDir;

use crate::{notices, root, run, runtime, target};

/// These keep their places, so that the paths in the documentation hold in the archive too.
const FROM_THE_CHECKOUT: [&str; 11] = [
    "README.md",
    "LICENSE-APACHE",
    "LICENSE-MIT",
    "docs",
    "bindings/c/include",
    "bindings/c/examples",
    "bindings/csharp/Directory.Build.props",
    "bindings/csharp/Dramaturg",
    "bindings/csharp/Examples",
    "bindings/csharp/Godot",
    "crates/dramaturg/examples/gate.drama",
];

/// Build the release archive for this platform, and print its path
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Use the debug build, to try the archive quickly
    #[arg(long)]
    debug: bool,
}

pub(crate) fn archive(args: Args) -> Result<()> {
    let runtime = runtime::build()?;
    let (profile, built) = if args.debug { ("dev", "debug") } else { ("release", "release") };
    let packages = ["--package", "dramaturg", "--package", "dramaturg-c"];
    run(Command::new(env!("CARGO")).args(["build", "--locked", "--profile", profile]).args(packages))?;

    let name = format!("dramaturg-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let (built, dist) = (target().join(built), target().join("dist"));
    let folder = dist.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder).with_context(|| format!("cannot remove `{}`", folder.display()))?;
    }
    let program = format!("dramaturg{EXE_SUFFIX}");
    copy(&built.join(&program), &folder.join(program))?;
    copy(&runtime, &folder.join(runtime::FILE_NAME))?;
    let library = format!("{DLL_PREFIX}dramaturg_c{DLL_SUFFIX}");
    let import_library = cfg!(target_env = "msvc").then(|| format!("{library}.lib"));
    for file in import_library.into_iter().chain([library]) {
        copy(&built.join(&file), &folder.join("lib").join(file))?;
    }
    for entry in FROM_THE_CHECKOUT.iter().flat_map(|path| WalkDir::new(root().join(path))) {
        let path = entry?.into_path();
        if path.is_file() {
            copy(&path, &folder.join(path.strip_prefix(root())?))?;
        }
    }
    notices::write(
        &["dramaturg", "dramaturg-c", "dramaturg-unpacker", "dramaturg-wasm"],
        &folder.join("THIRD-PARTY-LICENSES"),
    )?;

    let archive = dist.join(format!("{name}.tar.gz"));
    run(Command::new("tar").arg("-czf").arg(&archive).arg("-C").arg(&dist).arg(name))?;
    println!("{}", archive.display());
    Ok(())
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    let copied = to.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::copy(from, to));
    copied.map(drop).with_context(|| format!("cannot copy `{}` to `{}`", from.display(), to.display()))
}
