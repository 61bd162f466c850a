//! `dramaturg publish`.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};
use directories::BaseDirs;
use dramaturg_server::{Edition, publish, publish::Runtime};

use crate::{
    destination::{Destination, Insistence, Kind},
    output, world,
};

const RUNTIME_FILE: &str = "dramaturg-runtime.wasm";

const HOW_TO_GET_IT: &str = "The release archive has it beside the program. \
    From Dramaturg's source, `cargo xtask runtime` builds it and puts it in place.";

/// Make one web page that plays offline
#[derive(clap::Args)]
#[command(after_help = "\
The page holds the engine, the world and its pictures. For itch.io, call it index.html.

Examples:
  dramaturg publish harbour --out harbour.html
  dramaturg publish inquest --out index.html")]
pub(crate) struct Args {
    #[arg(help = world::HELP)]
    world: PathBuf,
    /// The page to write
    #[arg(long, value_name = "FILE.html")]
    out: PathBuf,
    #[command(flatten)]
    insistence: Insistence,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let destination = Destination::new(&args.out, Kind::PublishedPage, args.insistence)?;
    // The page must not tell its readers how the author's folders are named.
    let project = world::open(&args.world)?;
    world::ready(&project)?;
    let project = project.portable();
    let edition = Edition { world: project.load().map_err(world::report)?.world, project };

    let path = runtime_path()?;
    let bytes = fs::read(&path).with_context(|| format!("cannot read `{}`", path.display()))?;
    let runtime = Runtime::read(&bytes)
        .with_context(|| format!("`{}` is not this release's runtime.\n{HOW_TO_GET_IT}", path.display()))?;
    let page = publish::page(&edition, runtime);
    for path in &page.left_out {
        output::note(format_args!("warning: `{path}` is left out: it is missing, or a browser cannot use such a file"));
    }
    destination.write(page.html.as_bytes())?;
    output::note(format_args!("Wrote {} ({:.2} MB)", args.out.display(), page.html.len() as f64 / 1e6));
    Ok(())
}

/// The engine as WebAssembly: from `$DRAMATURG_RUNTIME`, else beside the program, else in the user's data folder.
fn runtime_path() -> Result<PathBuf> {
    let beside_program = || Some(env::current_exe().ok()?.canonicalize().ok()?.with_file_name(RUNTIME_FILE));
    let in_data_folder = || Some(BaseDirs::new()?.data_local_dir().join("dramaturg").join(RUNTIME_FILE));
    env::var_os("DRAMATURG_RUNTIME")
        .map(PathBuf::from)
        .or_else(|| [beside_program(), in_data_folder()].into_iter().flatten().find(|path| path.is_file()))
        .filter(|path| path.is_file())
        .with_context(|| format!("`publish` needs {RUNTIME_FILE}, which is missing.\n{HOW_TO_GET_IT}"))
}
