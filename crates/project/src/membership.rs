//! Which world a source file belongs to.

use std::path::{Path, PathBuf};

use dramaturg_syntax::{Kind, parse};

use crate::{
    Unsaved,
    folder::{order, reaches},
    read_source, source_files,
};

/// How many folders above a file are searched for its `world` declaration.
const LEVELS: usize = 4;

/// The WORLD that a source file is part of: the nearest folder above it that holds exactly one
/// `world` declaration, or the file itself if there is none, or if a nearer folder holds several.
/// A folder that would pass the file over does not count.
pub fn world_of(file: &Path, unsaved: &Unsaved) -> PathBuf {
    let declares = |path: &Path| {
        let has_world = |text: &str| parse(text).root().child(Kind::World).is_some();
        match unsaved.get(path) {
            Some(text) => has_world(text),
            None => read_source(path).is_ok_and(|source| has_world(&source.text)),
        }
    };
    let own = usize::from(declares(file));
    for folder in file.ancestors().skip(1).take(LEVELS).take_while(|folder| reaches(folder, file)) {
        let Ok(files) = source_files(folder) else { break };
        match own + files.iter().filter(|path| order(path) != order(file) && declares(path)).take(2).count() {
            0 => {}
            1 => return folder.to_owned(),
            _ => break,
        }
    }
    file.to_owned()
}
