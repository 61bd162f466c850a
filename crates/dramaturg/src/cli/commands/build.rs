//! `dramaturg build`.

use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use dramaturg::World;
use dramaturg_project::{compiled_files, named_files};

use crate::{
    output::{self, counted, safe},
    world,
};

/// Compile a world for a game to ship
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg build harbour --out game/harbour.world
  dramaturg build ChitChat.stw --out chitchat.world")]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    /// The file to write. The world's pictures are copied to the folder FILE.files
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    out: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<()> {
    world::spare_source(&args.out)?;
    let project = world::open(&args.world)?;
    // Faults are reported with the paths that the user knows, and the result holds none of them.
    world::ready(&project)?;
    let project = project.portable();
    let world = project.load().map_err(world::report)?.world;

    let bytes = world.to_bytes();
    // Better refused now than in the game.
    World::from_bytes(&bytes).context("the engine would not load this world")?;
    write(&args.out, &bytes)?;
    if !args.out.is_file() {
        // It went to a pipe or a device, which has no place beside it and may be standard output.
        return Ok(());
    }
    // A folder of their own, so that no path in a world can lead to another of the user's files.
    let (folder, mut copied) = (compiled_files(&args.out), 0);
    for path in named_files(&world) {
        if let Some(bytes) = project.file(&path) {
            write(&folder.join(path), &bytes)?;
            copied += 1;
        }
    }

    let mut out = output::stdout();
    writeln!(out, "Wrote {} ({} kB)", safe(&args.out.display().to_string()), bytes.len().div_ceil(1000))?;
    if copied > 0 {
        writeln!(out, "Copied {} to {}", counted(copied, "file"), safe(&folder.display().to_string()))?;
    }
    Ok(out.flush()?)
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make `{}`", folder.display()))?;
    }
    output::write_file(path, bytes)
}
