//! The folder that holds one world's tellings, a file for each.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    time::{SystemTime, UNIX_EPOCH},
};

use dramaturg_studio::Storage;
use sha2::{Digest, Sha256};

/// Holds the world's identifier and, on the next line, where it is.
const LABEL: &str = "world.txt";

pub(super) struct Folder {
    path: Option<PathBuf>,
    label: String,
    /// Keeps the names of its files apart from another studio's.
    run: u32,
    /// The time in the last name that it made.
    newest: u64,
}

impl Folder {
    /// A world goes by where it is, which no edit changes and which is known even while it has errors.
    pub(super) fn of(world: &Path, id: Option<&str>, saves: Option<PathBuf>, run: u32) -> Self {
        let place = fs::canonicalize(world).unwrap_or_else(|_| world.to_owned());
        let digest = Sha256::digest(place.as_os_str().as_encoded_bytes());
        let name: String = digest[..8].iter().map(|byte| format!("{byte:02x}")).collect();
        let all = saves.map(|saves| saves.join(".studio"));
        let own = all.as_ref().map(|all| all.join(name));
        let moved = all.zip(id).filter(|_| own.as_ref().is_some_and(|own| !own.exists()));
        if let Some((old, own)) = moved.and_then(|(all, id)| left_behind(&all, id)).zip(own.as_ref()) {
            // If this fails, they stay where they were.
            fs::rename(old, own).ok();
        }
        let label = format!("{}\n{}", id.unwrap_or_default().escape_debug(), place.display());
        let folder = Self { path: own, label, run, newest: 0 };
        if let Some(path) = folder.path.as_ref().filter(|path| id.is_some() && path.exists()) {
            fs::write(path.join(LABEL), &folder.label).ok();
        }
        folder
    }

    fn path(&self) -> Result<&Path, String> {
        self.path.as_deref().ok_or_else(|| "there is no folder for saves: set DRAMATURG_SAVES to one".to_owned())
    }

    fn file(&self, key: &str) -> Result<PathBuf, String> {
        Ok(self.path()?.join(format!("{key}.json")))
    }

    fn write(&self, folder: &Path, file: &Path, text: &str) -> io::Result<()> {
        if !folder.exists() {
            fs::create_dir_all(folder)?;
            fs::write(folder.join(LABEL), &self.label)?;
        }
        let mut partial = tempfile::NamedTempFile::new_in(folder)?;
        partial.write_all(text.as_bytes())?;
        partial.as_file().sync_all()?;
        partial.persist(file)?;
        Ok(())
    }
}

/// The folder of a world with this identifier that is no longer where it was.
fn left_behind(all: &Path, id: &str) -> Option<PathBuf> {
    fs::read_dir(all).ok()?.flatten().map(|entry| entry.path()).find(|folder| {
        let label = fs::read_to_string(folder.join(LABEL)).unwrap_or_default();
        label.split_once('\n').is_some_and(|(other, place)| {
            let place = Path::new(place);
            other == id.escape_debug().to_string() && place.is_absolute() && !place.exists()
        })
    })
}

fn failure(doing: &str, path: &Path, error: io::Error) -> String {
    format!("cannot {doing} `{}`: {error}", path.display())
}

impl Storage for Folder {
    fn list(&self) -> Result<Vec<(String, u64)>, String> {
        let path = self.path()?;
        let entries = match fs::read_dir(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            entries => entries.map_err(|error| failure("read", path, error))?,
        };
        let key_and_time = |name: String| {
            let key = name.strip_suffix(".json")?;
            Some((key.to_owned(), key.split_once('-')?.0.parse().ok()?))
        };
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut stored: Vec<_> = names.filter_map(key_and_time).collect();
        stored.sort_by_key(|&(_, time)| time);
        Ok(stored)
    }

    fn read(&self, key: &str) -> Result<String, String> {
        let file = self.file(key)?;
        fs::read_to_string(&file).map_err(|error| failure("read", &file, error))
    }

    fn add(&mut self, text: &str) -> Result<(String, u64), String> {
        let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_millis() as u64;
        self.newest = now.max(self.newest + 1);
        let (key, folder) = (format!("{}-{:08x}", self.newest, self.run), self.path()?);
        self.write(folder, &self.file(&key)?, text).map_err(|error| failure("write to", folder, error))?;
        Ok((key, self.newest))
    }

    fn remove(&mut self, key: &str) -> Result<(), String> {
        let file = self.file(key)?;
        match fs::remove_file(&file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(failure("remove", &file, error)),
            _ => Ok(()),
        }
    }
}
