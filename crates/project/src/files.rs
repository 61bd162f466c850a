//! A world's pictures and style sheet.

use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
};

use dramaturg_engine::{World, tooling};
use include_dir::Dir;

use crate::{Contents, disk::Disk, limits, read_file};

/// Where the files that a world names are kept.
#[derive(Clone, Debug)]
pub(crate) enum Files {
    /// Below a folder, by the paths that the source gives.
    Folder(Disk),
    /// Below a folder, by other paths than the source gives.
    Renamed(Disk, BTreeMap<String, String>),
    Embedded(&'static Dir<'static>),
    Memory(Contents),
}

impl Files {
    pub(crate) fn in_folder(folder: &Path) -> Self {
        Self::Folder(Disk::new(folder))
    }

    pub(crate) fn folder(&self) -> Option<&Path> {
        match self {
            Self::Folder(disk) | Self::Renamed(disk, _) => Some(&disk.folder),
            Self::Embedded(_) | Self::Memory(_) => None,
        }
    }

    pub(crate) fn has(&self, path: &str) -> bool {
        self.held(path).is_some() || self.on_disk(path).is_some()
    }

    pub(crate) fn read(&self, path: &str) -> Option<Vec<u8>> {
        let from_disk = || read_file(&self.on_disk(path)?, limits::PICTURE_BYTES).ok();
        self.held(path).map(<[u8]>::to_vec).or_else(from_disk)
    }

    fn held(&self, path: &str) -> Option<&[u8]> {
        match self {
            Self::Embedded(folder) => Some(folder.get_file(path)?.contents()),
            Self::Memory(contents) => contents.get(path).filter(|bytes| bytes.len() as u64 <= limits::PICTURE_BYTES),
            Self::Folder(_) | Self::Renamed(..) => None,
        }
    }

    fn on_disk(&self, path: &str) -> Option<PathBuf> {
        match self {
            Self::Folder(disk) => disk.find(path),
            Self::Renamed(disk, names) => disk.find(names.get(path)?),
            Self::Embedded(_) | Self::Memory(_) => None,
        }
    }
}

/// The path of every picture and style sheet that a world names, in order and each once.
pub fn named_files(world: &World) -> Vec<String> {
    let world = tooling::storyworld(world);
    let actors = world.actors.iter().map(|actor| &actor.background);
    let props = world.props.iter().map(|prop| &prop.background);
    let stages = world.stages.iter().map(|stage| &stage.background);
    let backgrounds = actors.chain(props).chain(stages).chain([&world.background]);
    let portraits = world.actors.iter().flat_map(|actor| &actor.portraits).map(|portrait| &portrait.picture);
    let paths = backgrounds.flat_map(|background| &background.picture).chain(portraits).chain(&world.style);
    paths.cloned().collect::<BTreeSet<_>>().into_iter().collect()
}
