//! Where a path leads.

use std::{
    fs, io,
    path::{self, Component, Path, PathBuf, Prefix},
};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

pub(super) enum Target {
    /// An ordinary file or a folder, or the place for one, by a name that is no link.
    File(PathBuf),
    /// A pipe, a device, or a file that the shell has opened for the program. It is added to, never replaced.
    Stream(PathBuf),
    StandardOutput,
}

/// Follows links one by one, since the last may lead to nothing yet, or through `/dev/fd`.
pub(super) fn follow(path: &Path) -> io::Result<Target> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if is_descriptor(&path) {
            return Ok(if path.ends_with("1") { Target::StandardOutput } else { Target::Stream(path) });
        }
        if !path.is_symlink() {
            let is_special = fs::metadata(&path).is_ok_and(|found| !found.is_file() && !found.is_dir());
            return Ok(if is_special || is_windows_device(&path) { Target::Stream(path) } else { Target::File(path) });
        }
        path = path.with_file_name(fs::read_link(&path)?);
    }
    Err(io::Error::other("its links go round in a circle"))
}

fn is_descriptor(path: &Path) -> bool {
    let folder = path.parent().and_then(|folder| folder.canonicalize().ok());
    folder.is_some_and(|folder| Path::new("/dev/fd").canonicalize().is_ok_and(|own| own == folder))
}

/// `NUL`, `CON` and named pipes, which Windows expands to paths that start with `\\.\`.
fn is_windows_device(path: &Path) -> bool {
    let is_device =
        |part: Component| matches!(part, Component::Prefix(prefix) if matches!(prefix.kind(), Prefix::DeviceNS(_)));
    path::absolute(path).is_ok_and(|whole| whole.components().next().is_some_and(is_device))
}
