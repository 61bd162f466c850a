//! The world's files: noticing that they have changed, and compiling them.

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    time::SystemTime,
};

use dramaturg_project::{LOCALE, Origin, Project, limits::FOLDER_ENTRIES, named_files, source_files};
use dramaturg_studio::{Draft, GameRecording};

use crate::Edition;

/// A file's path, size and time. Comparing these works on every file system, and with editors that save by renaming.
type Stamp = (PathBuf, Option<(u64, Option<SystemTime>)>);

pub(super) struct WorldFiles {
    world: PathBuf,
    recording: Option<GameRecording>,
    source_stamps: Vec<Stamp>,
    picture_stamps: Vec<Stamp>,
    /// The last version that compiled.
    pub(super) edition: Option<Edition>,
}

impl WorldFiles {
    pub(super) fn open(world: &Path, recording: Option<GameRecording>) -> (Self, Draft) {
        let mut files = Self {
            world: world.to_owned(),
            recording,
            source_stamps: Vec::new(),
            picture_stamps: Vec::new(),
            edition: None,
        };
        let draft = files.read(files.stamp_sources());
        (files, draft)
    }

    /// A new draft, if a file has changed.
    pub(super) fn edited(&mut self) -> Option<Draft> {
        let stamps = self.stamp_sources();
        (stamps != self.source_stamps || self.stamp_pictures() != self.picture_stamps).then(|| self.read(stamps))
    }

    /// The stamps are from before the reading, so that a save made during it is noticed next time.
    fn read(&mut self, source_stamps: Vec<Stamp>) -> Draft {
        let mut draft =
            Draft { name: self.world.display().to_string(), recording: self.recording.clone(), ..Draft::default() };
        let opened = Project::open(&self.world).inspect(|project| {
            draft.sources = project.sources_and_catalogues();
            let on_disk = draft.sources.iter().filter(|_| matches!(project.origin(), Origin::File | Origin::Folder));
            let path = |name: &String| Some((name.clone(), std::path::absolute(name).ok()?.display().to_string()));
            draft.paths = on_disk.filter_map(|source| path(&source.name)).collect();
        });
        match opened.and_then(|project| Ok((project.load()?, project))) {
            Ok((loaded, project)) => {
                (draft.world, draft.diagnostics) = (Some(loaded.world.clone()), loaded.warnings);
                self.edition = Some(Edition { project, world: loaded.world });
            }
            Err(error) => draft.diagnostics = error.diagnostics().to_vec(),
        }
        (self.source_stamps, self.picture_stamps) = (source_stamps, self.stamp_pictures());
        let assets = (self.edition.as_ref().map(Edition::style_path), &self.picture_stamps);
        Draft { assets: BuildHasherDefault::<DefaultHasher>::new().hash_one(assets).to_string(), ..draft }
    }

    fn stamp_sources(&self) -> Vec<Stamp> {
        let listed = self.world.is_dir().then(|| source_files(&self.world).ok()).flatten();
        let folder = if self.world.is_dir() { &self.world } else { self.world.parent().unwrap_or(&self.world) };
        let locale = fs::read_dir(folder.join(LOCALE)).into_iter().flatten().flatten().take(FOLDER_ENTRIES);
        let mut catalogues: Vec<_> = locale.map(|entry| entry.path()).collect();
        catalogues.sort();
        listed.unwrap_or_else(|| vec![self.world.clone()]).into_iter().chain(catalogues).map(stamp).collect()
    }

    /// The style sheet counts as one of them.
    fn stamp_pictures(&self) -> Vec<Stamp> {
        let Some(edition) = &self.edition else { return Vec::new() };
        let Some(folder) = edition.project.folder() else { return Vec::new() };
        let present = named_files(&edition.world).into_iter().filter(|path| edition.project.has_file(path));
        present.map(|path| stamp(folder.join(path))).collect()
    }
}

fn stamp(path: PathBuf) -> Stamp {
    let found = fs::metadata(&path).ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
    (path, found)
}
