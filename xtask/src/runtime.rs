//! `cargo xtask runtime`.

use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use directories::BaseDirs;

use crate::{run, target};

/// What `dramaturg publish` looks for: beside itself, and then in the user's data folder.
pub(crate) const FILE_NAME: &str = "dramaturg-runtime.wasm";

/// [`build`] leaves it beside the runtime.
pub(crate) const UNPACKER: &str = "dramaturg_unpacker.wasm";

const TARGET: &str = "wasm32-unknown-unknown";

/// Build the WebAssembly engine, and put it where `dramaturg publish` finds it
#[derive(clap::Args)]
#[command(after_help = "\
It needs `rustup target add wasm32-unknown-unknown`, or WASM_TOOLCHAIN set to the folder of another Rust that has that target.")]
pub(crate) struct Args {
    /// Write it here instead of into your data folder
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn install(args: Args) -> Result<()> {
    let in_data_folder = || Some(BaseDirs::new()?.data_local_dir().join("dramaturg").join(FILE_NAME));
    let out = args.out.or_else(in_data_folder).context("you have no home folder; name a file with `--out`")?;
    let built = build()?;
    out.parent()
        .map_or(Ok(()), fs::create_dir_all)
        .and_then(|()| fs::copy(built, &out))
        .with_context(|| format!("cannot write `{}`", out.display()))?;
    eprintln!("Wrote {}", out.display());
    Ok(())
}

/// Builds the module, and gives its path.
pub(crate) fn build() -> Result<PathBuf> {
    let built = build_wasm("wasm", &["--package", "dramaturg-wasm", "--package", "dramaturg-unpacker"])?;
    let (engine, unpacker) = (fs::read(built.join("dramaturg_wasm.wasm"))?, fs::read(built.join(UNPACKER))?);
    let runtime = built.join(FILE_NAME);
    fs::write(&runtime, [engine, custom_section("dramaturg-unpacker", &unpacker)].concat())?;
    Ok(runtime)
}

/// Runs `cargo build` for WebAssembly, and gives the folder that holds the modules.
pub(crate) fn build_wasm(profile: &str, options: &[&str]) -> Result<PathBuf> {
    let mut cargo = Command::new(env!("CARGO"));
    if let Some(toolchain) = env::var_os("WASM_TOOLCHAIN") {
        cargo.env("RUSTC", PathBuf::from(toolchain).join("bin").join("rustc"));
    }
    // The module names its sources in case of a panic, and every published page would give away this home folder.
    if let Some(home) = env::home_dir() {
        cargo.env("CARGO_ENCODED_RUSTFLAGS", format!("--remap-path-prefix={}=~", home.display()));
    }
    // A folder of its own, so that a second compiler does not make the first one's work stale.
    let folder = target().join("wasm-runtime");
    cargo.args(["build", "--locked", "--profile", profile, "--target", TARGET]).args(options);
    run(cargo.arg("--target-dir").arg(&folder)).with_context(|| {
        format!("the WebAssembly was not built; if Rust lacks the target, run `rustup target add {TARGET}`")
    })?;
    Ok(folder.join(TARGET).join(profile))
}

/// A section that WebAssembly ignores, and `publish` reads.
fn custom_section(name: &str, content: &[u8]) -> Vec<u8> {
    let body = [&[name.len() as u8], name.as_bytes(), content].concat();
    // LEB128, which may be padded.
    let length = [0, 7, 14, 21].map(|shift| (body.len() >> shift) as u8 | 0x80);
    [&[0], &length[..], &[0], &body].concat()
}
