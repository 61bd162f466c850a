//! `cargo xtask types`. The work is done by a second program, so that the other chores are quick to build.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use anyhow::Result;

use crate::{run, target};

/// Write the C, C#, Python and TypeScript types from the Rust ones
#[derive(clap::Args)]
pub(crate) struct Args {
    /// Change nothing, and fail if any is stale
    #[arg(long)]
    check: bool,
}

pub(crate) fn write(args: Args) -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    // With the tests' profile and the program's features, it reuses the libraries that `cargo test` has built.
    cargo.args(["build", "--profile", "test", "--package", "xtask", "--package", "dramaturg"]);
    cargo.args(["--features", "xtask/types", "--bin", "write-types"]);
    for package in ["dramaturg-engine", "dramaturg-rehearsal"] {
        cargo.arg("--config").arg(format!("profile.test.package.{package}.opt-level=0"));
    }
    run(&mut cargo)?;
    let program = target().join("debug").join(format!("write-types{EXE_SUFFIX}"));
    run(Command::new(program).args(args.check.then_some("--check")))
}
