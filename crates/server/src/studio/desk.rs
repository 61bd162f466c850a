//! What the author has before her: the world as last saved, and a story of its last version that compiled.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use dramaturg_project::{named_files, source_files};
use serde::Serialize;

use super::{
    Refusal,
    draft::{Draft, Production},
    replay::Script,
    telling::Telling,
};

/// A file's path, size and time. Comparing these works on every file system, and with editors that save by renaming.
type Stamp = (PathBuf, Option<(u64, Option<SystemTime>)>);

#[derive(Default)]
pub(super) struct Desk {
    world: PathBuf,
    source_stamps: Vec<Stamp>,
    picture_stamps: Vec<Stamp>,
    pub(super) draft: Draft,
    pub(super) turn: Turn,
    /// Nothing until the world has compiled once.
    telling: Option<Telling>,
    /// The author's own story, while she looks at another.
    set_aside: Option<Script>,
}

/// Counts the changes to the story, other than reading on, so that the pages which did not make one catch up.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Turn {
    number: u64,
    /// The page in whose game it was made.
    by: Option<u32>,
}

impl Turn {
    pub(super) fn pass(&mut self, by: Option<u32>) {
        *self = Self { number: self.number + 1, by };
    }
}

impl Desk {
    pub(super) fn open(world: &Path) -> Self {
        let mut desk = Self { world: world.to_owned(), ..Self::default() };
        desk.read(desk.stamp_sources());
        desk
    }

    pub(super) fn telling(&mut self) -> Result<&mut Telling, Refusal> {
        self.telling.as_mut().ok_or_else(|| "there is no story until the world's errors are mended".into())
    }

    pub(super) fn production(&mut self) -> Result<Arc<Production>, Refusal> {
        Ok(Arc::clone(&self.telling()?.production))
    }

    /// Starts another story. One in which the author has made choices is set aside.
    pub(super) fn start(&mut self, script: Script) -> Result<(), Refusal> {
        let telling = Telling::new(self.production()?, script);
        let old = self.telling.replace(telling).map(Telling::into_script);
        self.set_aside = old.filter(|old| !old.picks.is_empty()).or(self.set_aside.take());
        self.turn.pass(None);
        Ok(())
    }

    pub(super) fn can_resume(&self) -> bool {
        self.set_aside.is_some()
    }

    pub(super) fn resume(&mut self) -> Result<(), Refusal> {
        let script = self.set_aside.take().ok_or("no story has been set aside")?;
        self.start(script)
    }

    /// Compiles the world and replays the story, if a file has changed.
    pub(super) fn notice_edits(&mut self) {
        let stamps = self.stamp_sources();
        if stamps != self.source_stamps || self.stamp_pictures() != self.picture_stamps {
            self.read(stamps);
        }
    }

    /// The stamps are from before the reading, so that a save made during it is noticed next time.
    fn read(&mut self, source_stamps: Vec<Stamp>) {
        let (draft, production) = Draft::read(&self.world, self.draft.number + 1);
        if let Some(production) = production.map(Arc::new) {
            let script = self.telling.take().map(Telling::into_script).unwrap_or_default();
            self.telling = Some(Telling::new(production, script));
            self.turn.pass(None);
        }
        (self.draft, self.source_stamps, self.picture_stamps) = (draft, source_stamps, self.stamp_pictures());
    }

    fn stamp_sources(&self) -> Vec<Stamp> {
        let listed = self.world.is_dir().then(|| source_files(&self.world).ok()).flatten();
        listed.unwrap_or_else(|| vec![self.world.clone()]).into_iter().map(stamp).collect()
    }

    /// The style sheet counts as one of them.
    fn stamp_pictures(&self) -> Vec<Stamp> {
        let Some(edition) = self.telling.as_ref().map(|telling| &telling.production.edition) else { return Vec::new() };
        let Some(folder) = edition.project.folder() else { return Vec::new() };
        let present = named_files(&edition.world).into_iter().filter(|path| edition.project.has_file(path));
        present.map(|path| stamp(folder.join(path))).collect()
    }

    /// Changes when the game's page has to be loaded afresh: with its title, a picture or the style sheet.
    pub(super) fn dressing(&self) -> impl std::hash::Hash {
        let edition = self.telling.as_ref().map(|telling| &telling.production.edition);
        (edition.map(|edition| (edition.world.title(), edition.style_path())), &self.picture_stamps)
    }
}

fn stamp(path: PathBuf) -> Stamp {
    let found = fs::metadata(&path).ok().map(|metadata| (metadata.len(), metadata.modified().ok()));
    (path, found)
}
