//! `cargo xtask site`.

use std::{
    fs,
    io::Write,
    path::{self, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};
use lzma_rust2::{LzmaOptions, LzmaWriter};

use crate::{notices, root, run, runtime, toolchain};

/// What tells an earlier site from any other folder.
const MARKS: [&str; 3] = ["manual.json", "studio.html", "service-worker.js"];

const MODULES: [&str; 3] = ["toolchain.wasm.lzma", "runtime.wasm.lzma", "unpacker.wasm"];

/// Build the playground, a static site that any file server can host
#[derive(clap::Args)]
#[command(after_help = "It needs Node with npm, and what `cargo xtask runtime` needs.")]
pub(crate) struct Args {
    /// The folder to write: a new or empty one, or an earlier site
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    effort: toolchain::Effort,
}

pub(crate) fn write(args: Args) -> Result<()> {
    let out = path::absolute(&args.out)?;
    let is_empty = fs::read_dir(&out).map_or(!out.exists(), |mut entries| entries.next().is_none());
    ensure!(
        is_empty || MARKS.iter().all(|name| out.join(name).is_file()),
        "`{}` holds something other than the site; give --out a new or empty folder",
        args.out.display()
    );
    install_packages()?;
    let (toolchain, runtime) = (toolchain::build(args.effort, &[])?, runtime::build()?);
    let modules = [
        packed(&toolchain, args.effort)?,
        packed(&fs::read(&runtime)?, args.effort)?,
        fs::read(runtime.with_file_name(runtime::UNPACKER))?,
    ];
    let copy = |(module, name)| fs::write(out.join(name), module);
    fs::create_dir_all(&out)
        .and_then(|()| modules.iter().zip(MODULES).try_for_each(copy))
        .with_context(|| format!("cannot write to `{}`", args.out.display()))?;
    let packages = [toolchain::PACKAGE, "dramaturg-wasm", "dramaturg-unpacker"];
    notices::write(&packages, &out.join("THIRD-PARTY-LICENSES"))?;
    run(Command::new("node").arg("playground/build/site.js").arg(&out))?;
    eprintln!("Wrote {}", args.out.display());
    Ok(())
}

/// A module as a `.lzma` file, which is 30% smaller than gzip would make it.
fn packed(module: &[u8], effort: toolchain::Effort) -> Result<Vec<u8>> {
    // Instructions are not aligned, so a byte's position says nothing about it.
    let options = LzmaOptions { lc: 4, pb: 0, ..LzmaOptions::with_preset(if effort.quick { 0 } else { 7 }) };
    let mut writer = LzmaWriter::new_use_header(Vec::new(), &options, Some(module.len() as u64))?;
    writer.write_all(module)?;
    Ok(writer.finish()?)
}

/// Installs what the lock file lists, unless that has been done since it last changed.
fn install_packages() -> Result<()> {
    let changed = |path: &str| fs::metadata(root().join("playground").join(path)).and_then(|it| it.modified()).ok();
    if changed("node_modules/.package-lock.json") >= changed("package-lock.json") {
        return Ok(());
    }
    let npm = if cfg!(windows) { "npm.cmd" } else { "npm" };
    run(Command::new(npm).args(["ci", "--prefix", "playground", "--ignore-scripts", "--no-audit", "--no-fund"]))
        .context("the site's JavaScript libraries were not installed; that needs Node and npm")
}
