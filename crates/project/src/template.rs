//! The world that `dramaturg new` writes.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::{Path, PathBuf},
};

use dramaturg_syntax::{Kind, parse, quote};
use dramaturg_worlds::STARTER;

use crate::{bundled, is_source};

/// Writes a small world with this title and id into a folder that is new or empty, and returns the
/// paths of its source files. Nothing is ever overwritten.
pub fn create(folder: &Path, title: &str, id: &str) -> io::Result<Vec<PathBuf>> {
    fs::create_dir_all(folder)?;
    if fs::read_dir(folder)?.next().is_some() {
        return Err(io::Error::new(io::ErrorKind::AlreadyExists, "that folder already holds files; give another name"));
    }
    let mut sources = Vec::new();
    for file in bundled::files(&STARTER) {
        let path = folder.join(file.path());
        fs::create_dir_all(path.parent().unwrap_or(folder))?;
        let mut out = File::create_new(&path)?;
        match file.contents_utf8().filter(|_| is_source(&path)) {
            Some(text) => {
                out.write_all(renamed(text, title, id).as_bytes())?;
                sources.push(path);
            }
            None => out.write_all(file.contents())?,
        }
    }
    Ok(sources)
}

pub(crate) fn renamed(source: &str, title: &str, id: &str) -> String {
    let mut text = source.to_owned();
    let world = parse(source).root().child(Kind::World);
    if let Some((old, block)) = world.and_then(|world| world.child(Kind::Text).zip(world.child(Kind::Block))) {
        let item = format!("\n  // Saves know the world by this, so leave it as it is.\n  id {}", quote(id));
        text.insert_str(block.range().start + "{".len(), &item);
        text.replace_range(old.range(), &quote(title));
    }
    text
}
