//! `dramaturg import`.

use std::{
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use dramaturg_project::{Origin, Project, source_files};

use crate::{
    output::{self, counted},
    world,
};

/// Turn a Storytron world into readable source
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  dramaturg import ChitChat.stw --out chitchat")]
pub(crate) struct Args {
    /// The Storytron world. Its pictures are copied from the folder NAME_rsc beside it
    #[arg(value_name = "FILE.stw", value_hint = clap::ValueHint::FilePath)]
    file: PathBuf,
    /// The folder to write the project into. Nothing in it is ever overwritten
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    out: PathBuf,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let project = world::open(&args.file)?;
    ensure!(project.origin() == Origin::Storytron, "`{}` is not a Storytron world (a .stw file)", args.file.display());
    let files = contents(&project, &args)?;
    refuse_clashes(&args.out, &files)?;
    write_all(&files)?;

    let folder = output::safe(&shlex::try_quote(&args.out.display().to_string())?);
    let sources = counted(project.sources().len(), "source file");
    let mut out = output::stdout();
    writeln!(out, "Wrote {sources} and {} to {folder}", counted(project.pictures().len(), "picture"))?;
    writeln!(out, "\nCheck it:   dramaturg check {folder}\nPlay it:    dramaturg play {folder}")?;
    Ok(out.flush()?)
}

/// Every file of the project, by the path that it will have.
fn contents(project: &Project, args: &Args) -> Result<Vec<(PathBuf, Vec<u8>)>> {
    let mut files = Vec::new();
    for source in project.sources() {
        let name = Path::new(&source.name).strip_prefix(args.file.display().to_string())?;
        // Source that the formatter cannot parse is still written, for `check` to say why.
        let text = dramaturg_syntax::format(&source.text).unwrap_or_else(|_| source.text.clone());
        files.push((args.out.join(name), text.into_bytes()));
    }
    for picture in project.pictures() {
        let bytes = project.file(picture).with_context(|| format!("cannot read the picture for `{picture}`"))?;
        files.push((args.out.join(picture), bytes));
    }
    Ok(files)
}

fn refuse_clashes(folder: &Path, files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        bail!("`{}` already exists, so nothing was written; give --out another folder", path.display());
    }
    // A world is every source file below its folder, so one that is there already would join this one.
    if let Some(path) = source_files(folder).unwrap_or_default().first() {
        bail!("`{}` belongs to another world, so nothing was written; give --out another folder", path.display());
    }
    Ok(())
}

/// Writes every file or, after a failure, removes those that it made, so that the import can be tried again.
fn write_all(files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
    let mut made = Vec::new();
    let written = files.iter().try_for_each(|(path, bytes)| {
        let mut write = || {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            let mut file = File::create_new(path)?;
            made.push(path);
            file.write_all(bytes)
        };
        write().with_context(|| format!("cannot write `{}`", path.display()))
    });
    if written.is_err() {
        // The failure to write is the one worth reporting.
        made.into_iter().for_each(|path| _ = fs::remove_file(path));
    }
    written
}
