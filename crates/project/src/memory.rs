//! A world's folder held in memory: what a zip holds, or what a host without a disk keeps.

use std::{collections::BTreeMap, path::Path, sync::Arc};

use dramaturg_compiler::Source;
use dramaturg_storytron::translate_named;
use dramaturg_syntax::nfc;
use dramaturg_worlds::STARTER;
use include_dir::Dir;

use crate::{LoadError, bundled, folder, foreign, is_source, is_storytron, limits, read, storytron, template};

/// Files by their paths from a folder, with `/` between the parts. As on disk, Unicode form does not matter.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Contents(BTreeMap<String, Arc<[u8]>>);

fn key(path: &str) -> String {
    let parts: Vec<_> = path.split('/').filter(|part| !["", "."].contains(part)).collect();
    nfc(&parts.join("/")).into_owned()
}

/// Whether it is what an editor, an archiver or version control leaves beside a world's files.
pub(crate) fn is_clutter(path: &str) -> bool {
    key(path).split('/').any(|part| part.starts_with('.') || part == "__MACOSX")
}

impl Contents {
    /// Adds a file, or replaces one. Hidden files are passed over.
    pub fn insert(&mut self, path: &str, bytes: impl Into<Arc<[u8]>>) {
        if !is_clutter(path) {
            self.0.insert(key(path), bytes.into());
        }
    }

    /// Removes a file, if it is there.
    pub fn remove(&mut self, path: &str) {
        self.0.remove(&key(path));
    }

    /// A file's bytes.
    pub fn get(&self, path: &str) -> Option<&[u8]> {
        self.0.get(&key(path)).filter(|_| !path.starts_with('/')).map(|bytes| &**bytes)
    }

    /// Each path, with its bytes.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &[u8])> {
        self.0.iter().map(|(path, bytes)| (path.as_str(), &**bytes))
    }

    /// The files of a bundled world.
    pub fn bundled(name: &str) -> Option<Self> {
        Some(Self::embedded(&bundled::find(name)?.1))
    }

    /// The files of a new world with this title and id.
    pub fn starter(title: &str, id: &str) -> Self {
        let mut contents = Self::embedded(&STARTER);
        for (_, bytes) in contents.0.iter_mut().filter(|(path, _)| is_source(Path::new(path))) {
            *bytes = template::renamed(&String::from_utf8_lossy(bytes), title, id).into_bytes().into();
        }
        contents
    }

    fn embedded(folder: &'static Dir<'static>) -> Self {
        let mut contents = Self::default();
        for file in bundled::files(folder) {
            contents.insert(&folder::order(file.path()).join("/"), file.contents());
        }
        contents
    }

    /// The world among files that someone has handed over as `name`, and a name for it.
    ///
    /// A folder that holds them all is the world's own. Where there is no source, a Storytron file is translated.
    pub fn into_world(mut self, name: &str) -> Result<(String, Self), LoadError> {
        let mut title = stem(name);
        let top = self.0.keys().next().and_then(|path| Some(path[..=path.find('/')?].to_owned()));
        if let Some(top) = top.filter(|top| self.0.keys().all(|path| path.starts_with(top))) {
            self.0 = self.0.into_iter().map(|(path, bytes)| (path[top.len()..].to_owned(), bytes)).collect();
            title = top.trim_end_matches('/').to_owned();
        }
        if self.0.keys().any(|path| is_source(Path::new(path))) {
            return Ok((title, self));
        }
        let refusal = |message, help| LoadError::about(Path::new(name), "unreadable-file", message, Some(help));
        match self.iter().filter(|(path, _)| is_storytron(Path::new(path))).collect::<Vec<_>>()[..] {
            [(path, bytes)] => Ok((stem(path), self.translated(path, bytes)?)),
            [] => Err(refusal(
                format!("there is no world in `{name}`"),
                "a world is one or more `.drama` files, or a Storytron `.stw` file",
            )),
            _ => Err(refusal(format!("`{name}` holds more than one Storytron world"), "open them one at a time")),
        }
    }

    /// Its pictures are in the folder `NAME_rsc` beside it or, where files were picked one by one, directly beside it.
    fn translated(&self, path: &str, bytes: &[u8]) -> Result<Self, LoadError> {
        if bytes.len() as u64 > limits::WORLD_FILE_BYTES {
            return Err(read::too_large(Path::new(path), limits::WORLD_FILE_BYTES));
        }
        let (home, title) = (&path[..path.rfind('/').map_or(0, |at| at + 1)], stem(path));
        let picture =
            |name: &str| self.get(&format!("{home}{title}_rsc/{name}")).or_else(|| self.get(&format!("{home}{name}")));
        let translation = translate_named(bytes, &title, &|name| picture(name).is_some())
            .map_err(|refusal| storytron::refused(Path::new(path), bytes, refusal))?;
        let mut contents = Self::default();
        for (path, text) in translation.files {
            contents.insert(&path, dramaturg_syntax::format(&text).unwrap_or(text).into_bytes());
        }
        for (path, name) in translation.pictures {
            contents.insert(&path, picture(&name).unwrap_or_default());
        }
        Ok(contents)
    }

    /// The text of the files that are wanted, in path order. One fault does not hide the next file's.
    pub(crate) fn texts(&self, is_wanted: impl Fn(&Path) -> bool, most_bytes: u64) -> Result<Vec<Source>, LoadError> {
        let mut files: Vec<_> = self.iter().filter(|(path, _)| is_wanted(Path::new(path))).collect();
        files.sort_by_cached_key(|(path, _)| folder::order(Path::new(path)));
        let (mut sources, mut faults, mut total) = (Vec::new(), LoadError::default(), 0);
        for (path, bytes) in files {
            total += bytes.len() as u64;
            if total > most_bytes {
                let message =
                    format!("with `{path}`, the world's text is over the limit of {} MB", most_bytes / 1_000_000);
                return Err(LoadError::about(Path::new(path), "too-large", message, None));
            }
            match foreign::refuse_other_formats(Path::new(path), bytes).and_then(|()| read::decode(path.into(), bytes))
            {
                Ok(source) => sources.push(source),
                Err(fault) => faults.absorb(fault),
            }
        }
        if faults.diagnostics.is_empty() { Ok(sources) } else { Err(faults) }
    }
}

fn stem(path: &str) -> String {
    Path::new(path).file_stem().unwrap_or_default().to_string_lossy().into_owned()
}
