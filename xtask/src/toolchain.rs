//! `cargo xtask compiler`, and the larger module that the site runs.

use std::{fs, path::PathBuf};

use anyhow::{Context, Result};

use crate::runtime::build_wasm;

pub(crate) const PACKAGE: &str = "dramaturg-toolchain";

/// Build the compiler as WebAssembly, for the npm package
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    #[command(flatten)]
    effort: Effort,
}

#[derive(Clone, Copy, clap::Args)]
pub(crate) struct Effort {
    /// Optimise little, for tests: it builds much sooner, but is large and slow
    #[arg(long, env = "DRAMATURG_QUICK", value_parser = clap::builder::FalseyValueParser::new())]
    pub(crate) quick: bool,
}

pub(crate) fn write_compiler(args: Args) -> Result<()> {
    let built = build(args.effort, &["--no-default-features"])?;
    fs::write(&args.out, built).with_context(|| format!("cannot write `{}`", args.out.display()))
}

/// Builds the module with these options of Cargo's. It is read at once, as other options write to the same file.
pub(crate) fn build(effort: Effort, options: &[&str]) -> Result<Vec<u8>> {
    let profile = if effort.quick { "toolchain-quick" } else { "toolchain" };
    let folder = build_wasm(profile, &[&["--package", PACKAGE], options].concat())?;
    Ok(fs::read(folder.join("dramaturg_toolchain.wasm"))?)
}
