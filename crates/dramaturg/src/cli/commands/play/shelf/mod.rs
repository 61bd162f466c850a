//! The folder in which `play` keeps one world's saves.
//!
//! Each save is one file, `KEY.save`. What the list says of it is in `index/KEY.json`, without which
//! it still opens. A lock on `index/lock` lets one window at a time look at a save and change it.

mod names;

use std::{
    env,
    fs::{self, File},
    hash::{BuildHasher, RandomState},
    io::{self, Write as _},
    path::{Path, PathBuf},
    time::SystemTime,
};

use anyhow::{Context, Result, anyhow};
use directories::ProjectDirs;
use dramaturg::World;
use dramaturg_project::{limits, read_file};
use dramaturg_sitting::{Outcome, SaveKind, Slot, SlotId, Summary, Words, Write, folded_name};
use dramaturg_syntax::nfc;
use serde::{Deserialize, Serialize};

pub(super) use self::names::shown_name;
use crate::destination;

#[derive(Clone)]
pub(crate) struct Shelf {
    folder: Option<PathBuf>,
    words: Words,
}

/// What the index holds of one save.
#[derive(Serialize, Deserialize)]
struct Record {
    version: String,
    /// The save's length. If it has another, the record is not of that text.
    bytes: u64,
    summary: Summary,
}

/// Milliseconds since 1970.
pub(super) fn timestamp(time: SystemTime) -> f64 {
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs_f64() * 1000.0
}

pub(super) fn read_save(path: &Path) -> Result<Vec<u8>> {
    read_file(path, limits::SAVE_BYTES).map_err(|error| anyhow!("{}", error.diagnostics()[0].message))
}

impl Shelf {
    /// Where the saves of all worlds go, if this user has such a place.
    pub(crate) fn home() -> Option<PathBuf> {
        let chosen = env::var_os("DRAMATURG_SAVES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        chosen.or_else(|| Some(ProjectDirs::from("", "", "dramaturg")?.data_dir().join("saves")))
    }

    pub(super) fn new(home: Option<PathBuf>, world: &World) -> Self {
        Self { folder: home.map(|home| home.join(names::folder_name(&nfc(world.id())))), words: Words::of(world) }
    }

    fn folder(&self) -> Result<&Path> {
        self.folder.as_deref().context("there is no folder for saves: set DRAMATURG_SAVES to one")
    }

    pub(super) fn path(&self, key: &str) -> Result<PathBuf> {
        Ok(self.folder()?.join(format!("{}.save", names::stem_of(key))))
    }

    fn record_path(&self, key: &str) -> Result<PathBuf> {
        Ok(self.folder()?.join("index").join(format!("{}.json", names::stem_of(key))))
    }

    /// Held until it is dropped. A shelf that cannot be locked, such as a read-only one, is used without.
    fn lock(&self) -> Option<File> {
        let file = File::options().append(true).create(true).read(true).open(self.folder().ok()?.join("index/lock"));
        file.ok().filter(|file| file.lock().is_ok())
    }

    fn keys(&self) -> impl Iterator<Item = String> {
        let entries = self.folder.iter().flat_map(fs::read_dir).flatten().flatten();
        entries.filter_map(|entry| Some(names::key_of(entry.file_name().to_str()?.strip_suffix(".save")?).to_owned()))
    }

    pub(super) fn slots(&self) -> Vec<Slot> {
        let _lock = self.lock();
        self.keys().filter_map(|key| self.slot(&key)).collect()
    }

    fn slot(&self, key: &str) -> Option<Slot> {
        let file = self.path(key).ok()?.metadata().ok().filter(fs::Metadata::is_file)?;
        let saved_at = timestamp(file.modified().ok()?);
        let record = fs::read(self.record_path(key).ok()?).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let (version, summary) = match record.filter(|record: &Record| record.bytes == file.len()) {
            Some(record) => (record.version, record.summary),
            None => (format!("{saved_at} {}", file.len()), Summary::default()),
        };
        let name = (!names::is_autosave(key)).then(|| key.to_owned());
        Some(Slot { key: key.to_owned(), version, name, saved_at, summary })
    }

    fn holds(&self, id: &SlotId) -> bool {
        self.slot(&id.key).is_some_and(|slot| slot.version == id.version)
    }

    /// The save that a player means by this name.
    pub(super) fn find(&self, name: &str) -> Result<Slot> {
        let (wanted, mut slots) = (folded_name(name), self.slots());
        slots.sort_by(|a, b| b.saved_at.total_cmp(&a.saved_at));
        let named =
            slots.iter().find(|slot| slot.key == name).or(slots.iter().find(|slot| folded_name(&slot.key) == wanted));
        let mut autosaves = slots.iter().filter(|slot| slot.name.is_none() && slot.summary.kind != SaveKind::Undone);
        let by_age =
            || autosaves.nth([names::AUTOSAVE, names::EARLIER_AUTOSAVE].iter().position(|each| *each == wanted)?);
        let translated = || slots.iter().find(|slot| folded_name(&shown_name(&slot.key, &self.words)) == wanted);
        let found = named.or_else(translated).or_else(by_age).cloned();
        found.with_context(|| self.words.fill("terminal.no_such_save", &[("name", name.into())]))
    }

    /// A save's text, and the slot as it was at that moment.
    pub(super) fn read(&self, key: &str) -> Result<(Vec<u8>, Option<Slot>)> {
        let _lock = self.lock();
        Ok((read_save(&self.path(key)?)?, self.slot(key)))
    }

    pub(super) fn write(&self, write: &Write) -> Outcome {
        match self.try_write(write) {
            Ok(Some(slot)) => Outcome::Done { slot },
            Ok(None) => Outcome::Changed,
            Err(error) => Outcome::Failed { reason: format!("{error:#}") },
        }
    }

    /// Gives nothing if another window has changed the slot, or taken its name.
    fn try_write(&self, write: &Write) -> Result<Option<SlotId>> {
        let index = self.folder()?.join("index");
        fs::create_dir_all(&index).with_context(|| format!("cannot make `{}`", index.display()))?;
        let _lock = self.lock();
        let key = match (&write.slot, &write.name) {
            (Some(slot), _) => slot.key.clone(),
            (None, Some(name)) => names::new_key(name, &self.words)?,
            (None, None) => {
                let last = self.keys().filter_map(|key| names::autosave_number(&key)).max().unwrap_or(0);
                format!("{} {}", names::AUTOSAVE, u64::from(last) + 1)
            }
        };
        let path = self.path(&key)?;
        if !write.slot.as_ref().map_or_else(|| !path.exists(), |slot| self.holds(slot)) {
            return Ok(None);
        }
        if !write.append {
            destination::write_save(&path, write.data.as_bytes())?;
        }
        let tail = if write.append { write.data.as_bytes() } else { &[] };
        let bytes = append(&path, tail).with_context(|| format!("cannot write `{}`", path.display()))?;
        let unchanged = write.slot.as_ref().filter(|_| write.append && tail.is_empty());
        let version =
            unchanged.map_or_else(|| RandomState::new().hash_one(()).to_string(), |slot| slot.version.clone());
        let record = serde_json::to_vec(&Record { version, bytes, summary: write.summary.clone() })?;
        // The save is whole without its record, and is then never tidied away.
        let _ = fs::write(self.record_path(&key)?, record);
        Ok(self.slot(&key).as_ref().map(Slot::id))
    }

    /// Deletes a save unless another window has changed it, and says whether it did.
    pub(super) fn delete(&self, id: &SlotId) -> Result<bool> {
        let (_lock, path) = (self.lock(), self.path(&id.key)?);
        if !self.holds(id) {
            return Ok(false);
        }
        fs::remove_file(&path).with_context(|| format!("cannot delete `{}`", path.display()))?;
        let _ = fs::remove_file(self.record_path(&id.key)?);
        Ok(true)
    }
}

/// Adds to a file, dates it, and gives its length. A torn tail that cannot be cut off is ignored on loading.
fn append(path: &Path, tail: &[u8]) -> io::Result<u64> {
    let mut file = File::options().append(true).open(path)?;
    if !tail.is_empty() {
        let length = file.metadata()?.len();
        file.write_all(tail).and_then(|()| file.sync_data()).inspect_err(|_| _ = file.set_len(length))?;
    }
    // A file system's own clock may be too coarse to put two saves in order.
    let _ = file.set_modified(SystemTime::now());
    Ok(file.metadata()?.len())
}
