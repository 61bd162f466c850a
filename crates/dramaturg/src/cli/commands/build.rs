//! `dramaturg build`.

use std::{fs, io::Write, path::PathBuf};

use anyhow::{Context, Result};
use dramaturg::World;
use dramaturg_project::named_files;

use crate::{
    destination::{Copies, Destination, Insistence, Kind},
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
    #[command(flatten)]
    insistence: Insistence,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let destination = Destination::new(&args.out, Kind::CompiledWorld, args.insistence)?;
    let project = world::open(&args.world)?;
    // Faults are reported with the paths that the user knows, and the result holds none of them.
    world::ready(&project)?;
    let project = project.portable();
    let world = project.load().map_err(world::report)?.world;

    let bytes = world.to_bytes();
    // Better refused now than in the game.
    World::from_bytes(&bytes).context("the engine would not load this world")?;
    if !destination.is_file()? {
        // A pipe or a device has no place beside it, and may be standard output.
        return destination.write(&bytes);
    }
    let copies = Copies::new(&project, named_files(&world), &args.out, args.insistence)?;
    if let Some(folder) = args.out.parent() {
        fs::create_dir_all(folder).with_context(|| format!("cannot make `{}`", folder.display()))?;
    }
    let copied = copies.write()?;
    destination.write(&bytes)?;

    let mut out = output::stdout();
    writeln!(out, "Wrote {} ({} kB)", safe(&args.out.display().to_string()), bytes.len().div_ceil(1000))?;
    if copied > 0 {
        writeln!(out, "Copied {} to {}", counted(copied, "file"), safe(&copies.folder.display().to_string()))?;
    }
    Ok(out.flush()?)
}
