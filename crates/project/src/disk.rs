//! Finding a picture on disk, with the same verdict on every file system.

use std::{
    collections::HashMap,
    ffi::OsString,
    fs,
    path::{Component, Path, PathBuf},
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use dramaturg_syntax::nfc;

use crate::limits;

/// The coarsest step of a file system's clock, which is FAT's.
const CLOCK_STEP: Duration = Duration::from_secs(2);

/// A world's folder.
#[derive(Clone, Debug)]
pub(crate) struct Disk {
    pub(crate) folder: PathBuf,
    /// The folder that paths start from: the world's, or one inside it.
    start: PathBuf,
    /// So that a folder of many pictures is not listed once for each.
    listings: Arc<Mutex<HashMap<PathBuf, Listing>>>,
}

#[derive(Debug)]
struct Listing {
    /// When the folder had last changed, if that was so long before that any other change would show.
    changed: Option<SystemTime>,
    /// Each entry as the disk spells it, by its name in NFC.
    names: HashMap<String, OsString>,
}

impl Disk {
    pub(crate) fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), start: folder.to_owned(), listings: Arc::default() }
    }

    /// Has paths start from a folder inside.
    pub(crate) fn starting_in(self, inner: &str) -> Self {
        Self { start: self.folder.join(inner), ..self }
    }

    /// The real path of an ordinary file, if it lies inside the world's folder once links are followed.
    ///
    /// Letter case matters, and Unicode form does not. File systems differ on both, so names are
    /// looked up in listings instead of being opened.
    pub(crate) fn find(&self, path: &str) -> Option<PathBuf> {
        let mut found = self.start.clone();
        for part in Path::new(path).components() {
            match part {
                Component::Normal(name) => found.push(self.spelling(&found, name.to_str()?)?),
                Component::CurDir => {}
                _ => return None,
            }
        }
        let (root, real) = (fs::canonicalize(&self.folder).ok()?, fs::canonicalize(found).ok()?);
        let metadata = fs::metadata(&real).ok()?;
        (real.starts_with(root) && metadata.is_file() && metadata.len() <= limits::PICTURE_BYTES).then_some(real)
    }

    fn spelling(&self, folder: &Path, name: &str) -> Option<OsString> {
        let changed = fs::metadata(folder).ok()?.modified().ok();
        let mut listings = self.listings.lock().ok()?;
        if listings.get(folder).is_none_or(|listing| listing.changed.is_none() || listing.changed != changed) {
            let changed = changed.filter(|time| time.elapsed().map_or(true, |age| age > CLOCK_STEP));
            listings.insert(folder.to_owned(), Listing { changed, names: self.list(folder)? });
        }
        listings[folder].names.get(&*nfc(name)).cloned()
    }

    fn list(&self, folder: &Path) -> Option<HashMap<String, OsString>> {
        // A link may have led elsewhere.
        if !fs::canonicalize(folder).ok()?.starts_with(fs::canonicalize(&self.folder).ok()?) {
            return None;
        }
        let mut names: Vec<_> = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name()).collect();
        // Of two forms of one name, the same one then wins every time.
        names.sort();
        Some(names.into_iter().filter_map(|name| Some((nfc(name.to_str()?).into_owned(), name))).collect())
    }
}
