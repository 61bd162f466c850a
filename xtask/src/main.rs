//! The project's chores, one to a file.

mod dist;
mod notices;
mod runtime;
mod site;
mod toolchain;
mod types;

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    Runtime(runtime::Args),
    Compiler(toolchain::Args),
    Site(site::Args),
    Dist(dist::Args),
    Notices(notices::Args),
    Types(types::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Runtime(args) => runtime::install(args),
        Task::Compiler(args) => toolchain::write_compiler(args),
        Task::Site(args) => site::write(args),
        Task::Dist(args) => dist::archive(args),
        Task::Notices(args) => notices::write(&args.packages, &args.out),
        Task::Types(args) => types::write(args),
    }
}

/// The checkout's top folder.
fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask lies inside the checkout")
}

/// Where builds go.
fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Runs a command from the top folder, and fails if it does.
fn run(command: &mut Command) -> Result<()> {
    let program = command.get_program().display().to_string();
    let status = command.current_dir(root()).status().with_context(|| format!("cannot start `{program}`"))?;
    ensure!(status.success(), "`{program}` failed ({status})");
    Ok(())
}
