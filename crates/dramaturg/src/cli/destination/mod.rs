//! The files that commands write. An output replaces only an earlier output of its own kind.

mod copies;
mod kind;
mod links;

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use dramaturg_project::{is_source, is_storytron};

use self::links::Target;
pub(crate) use self::{copies::Copies, kind::Kind};

/// The option of every command that is told which file to write.
#[derive(Clone, Copy, Default, clap::Args)]
pub(crate) struct Insistence {
    /// Replace a file even if it is not an earlier output of the same kind
    #[arg(long)]
    force: bool,
}

/// A place that an output may go to.
pub(crate) struct Destination {
    path: PathBuf,
    kind: Kind,
    insistence: Insistence,
}

impl Destination {
    /// Refuses a place that holds something else. Call it before the work, so that none is wasted.
    pub(crate) fn new(path: &Path, kind: Kind, insistence: Insistence) -> Result<Self> {
        let destination = Self { path: path.to_owned(), kind, insistence };
        destination.target().map(|_| destination)
    }

    /// Whether it is an ordinary file, and not a pipe or a device.
    pub(crate) fn is_file(&self) -> Result<bool> {
        Ok(matches!(self.target()?, Target::File(_)))
    }

    /// Looks at the place again, since the work may have taken long, and writes to it.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<()> {
        let written = match self.target()? {
            Target::File(real) => return replace_whole(&real, bytes),
            Target::StandardOutput => io::stdout().write_all(bytes).and_then(|()| io::stdout().flush()),
            Target::Stream(path) => File::options().append(true).open(path).and_then(|mut out| out.write_all(bytes)),
        };
        written.with_context(|| cannot_write(&self.path))
    }

    fn target(&self) -> Result<Target> {
        let target = links::follow(&self.path).with_context(|| cannot_write(&self.path))?;
        let Target::File(real) = &target else { return Ok(target) };
        ensure!(
            ![&self.path, real].into_iter().any(|path| is_source(path) || is_storytron(path)),
            "{} is named like a world's source, so nothing is written to it; give another name",
            named(&self.path, real)
        );
        if holds_something(real).with_context(|| cannot_write(&self.path))?
            && !self.insistence.force
            && Kind::of(real) != Some(self.kind)
        {
            bail!(refusal(&self.path, real, self.kind.noun()));
        }
        Ok(target)
    }
}

/// Writes a save among those of `play`, which has no `--force`.
pub(crate) fn write_save(path: &Path, bytes: &[u8]) -> Result<()> {
    let is_free = !holds_something(path).with_context(|| cannot_write(path))?;
    ensure!(is_free || Kind::of(path) == Some(Kind::Save), "`{}` is not a save; move it away first", path.display());
    replace_whole(path, bytes)
}

/// Writes a whole file or, whatever goes wrong, leaves the old one as it was. It does not look at what that holds.
pub(crate) fn replace_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let mut file = AtomicWriteFile::open(path.canonicalize().as_deref().unwrap_or(path))?;
        file.write_all(bytes)?;
        file.commit()
    };
    write().with_context(|| cannot_write(path))
}

/// An empty file, such as `mktemp` makes, has nothing to lose.
fn holds_something(file: &Path) -> io::Result<bool> {
    match fs::metadata(file) {
        Ok(metadata) if metadata.is_dir() => Err(io::Error::other("it is a folder")),
        Ok(metadata) => Ok(metadata.len() > 0),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(false),
        Err(error) => Err(error),
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write `{}`", path.display())
}

fn named(path: &Path, real: &Path) -> String {
    match path == real {
        true => format!("`{}`", path.display()),
        false => format!("`{}`, a link to `{}`,", path.display(), real.display()),
    }
}

fn refusal(path: &Path, real: &Path, wanted: &str) -> String {
    let file = named(path, real);
    format!("{file} is not {wanted}, so nothing was written; give another name, or `--force` to replace it")
}
