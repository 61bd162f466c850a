//! A world's sources and files, wherever they come from.

use std::{
    collections::{HashMap, HashSet},
    fs,
    path::{Path, PathBuf},
};

use dramaturg_compiler::{Compiled, Diagnostic, Source, compile_translated, translation};
use dramaturg_engine::{World, tooling};
use dramaturg_syntax::nearest;

use crate::{
    Contents, LoadError, bundled, catalogues, compiled, compiled_files, files::Files, folder, is_archive, is_source,
    limits, read, read_file, source_files, storytron,
};

/// The text of files as an editor holds them, by path. It is used in place of what is on disk.
pub type Unsaved = HashMap<PathBuf, String>;

/// What kind of WORLD a project was opened from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// One `.drama` file.
    File,
    /// A folder of them.
    Folder,
    /// A Storytron file, translated in memory.
    Storytron,
    /// What `dramaturg build` wrote. It has no sources.
    Compiled,
    /// A world inside the program.
    Bundled,
    /// A zip, or files that a host holds.
    Memory,
}

/// A world as it was when it was opened. To see later edits, open it again.
#[derive(Clone, Debug)]
pub struct Project {
    origin: Origin,
    sources: Vec<Source>,
    catalogues: Vec<Source>,
    files: Files,
    /// The world itself, if it came compiled.
    compiled: Option<World>,
}

/// A world without errors.
#[derive(Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// The world.
    pub world: World,
    /// What is probably not as its author meant.
    pub warnings: Vec<Diagnostic>,
}

impl Project {
    /// Reads a WORLD. A file or folder wins over a bundled world of the same name.
    pub fn open(world: impl AsRef<Path>) -> Result<Self, LoadError> {
        Self::open_unsaved(world.as_ref(), &Unsaved::new())
    }

    /// Reads a WORLD with some of its files given from memory. They need not be on disk yet, and
    /// their paths must be spelled as `world` is: all absolute, for example.
    pub fn open_unsaved(world: &Path, unsaved: &Unsaved) -> Result<Self, LoadError> {
        if world.is_dir() {
            let paths = with_unsaved(world, source_files(world)?, unsaved);
            if paths.is_empty() {
                return world.to_str().and_then(Self::embedded).unwrap_or_else(|| Err(no_sources(world)));
            }
            let sources = read_all(world, &paths, unsaved)?;
            Self::of_sources(Origin::Folder, sources, Files::in_folder(world))
        } else if fs::symlink_metadata(world).is_err() && !unsaved.contains_key(world) {
            world.to_str().and_then(Self::embedded).unwrap_or_else(|| Err(missing(world)))
        } else if is_archive(world) {
            let name = world.display().to_string();
            Self::in_memory(Contents::from_zip(&name, &read_file(world, limits::ARCHIVE_BYTES)?)?.into_world(&name)?.1)
        } else if folder::is_storytron(world) {
            let (sources, files) = storytron::open(world)?;
            Self::of_sources(Origin::Storytron, sources, files)
        } else if !is_source(world)
            && !unsaved.contains_key(world)
            && let Some(compiled) = compiled::open(world)?
        {
            let files = Files::in_folder(&compiled_files(world));
            Ok(Self {
                origin: Origin::Compiled,
                sources: Vec::new(),
                catalogues: Vec::new(),
                files,
                compiled: Some(compiled),
            })
        } else {
            let files = Files::in_folder(folder::holding(world));
            Self::of_sources(Origin::File, read_all(world, &[world.to_owned()], unsaved)?, files)
        }
    }

    /// A world's folder, without the disk. Its sources are named by their paths from that folder.
    pub fn in_memory(contents: Contents) -> Result<Self, LoadError> {
        let sources = contents.texts(is_source, limits::SOURCE_BYTES)?;
        if sources.is_empty() {
            let message = "there is no `.drama` file".to_owned();
            return Err(LoadError::about(Path::new("."), "unreadable-file", message, None));
        }
        Self::of_sources(Origin::Memory, sources, Files::Memory(contents))
    }

    fn of_sources(origin: Origin, sources: Vec<Source>, files: Files) -> Result<Self, LoadError> {
        Ok(Self { origin, sources, catalogues: catalogues::read(&files)?, files, compiled: None })
    }

    /// Opens a bundled world, whatever the current folder holds.
    pub fn bundled(name: &str) -> Result<Self, LoadError> {
        Self::embedded(name).unwrap_or_else(|| Err(missing(Path::new(name))))
    }

    fn embedded(name: &str) -> Option<Result<Self, LoadError>> {
        let (name, folder) = bundled::find(name)?;
        let sources = bundled::files(folder).into_iter().filter(|file| is_source(file.path()));
        let sources = sources.map(|file| read::decode(format!("{name}/{}", file.path().display()), file.contents()));
        let project = |sources| Self::of_sources(Origin::Bundled, sources, Files::Embedded(folder));
        Some(sources.collect::<Result<_, _>>().and_then(project))
    }

    /// What kind of WORLD this is.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The source files in path order. The name of one on disk is its path, starting with the WORLD given.
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// The `.po` files in its `locale` folder, in path order.
    pub fn catalogues(&self) -> &[Source] {
        &self.catalogues
    }

    /// Every file that a diagnostic may be about.
    pub fn sources_and_catalogues(&self) -> Vec<Source> {
        [&self.sources[..], &self.catalogues].concat()
    }

    /// The folder that the world's files lie in, and so the one to watch for edits. A bundled world has none.
    pub fn folder(&self) -> Option<&Path> {
        self.files.folder()
    }

    /// Names the sources from the world's folder, so that what is made from them holds no path of the author's machine.
    #[must_use]
    pub fn portable(mut self) -> Self {
        if let Some(folder) = self.files.folder() {
            for source in self.sources.iter_mut().chain(&mut self.catalogues) {
                let path = Path::new(&source.name);
                source.name = folder::order(path.strip_prefix(folder).unwrap_or(path)).join("/");
            }
        }
        self
    }

    /// Whether [`file`](Self::file) would find this picture or style sheet.
    pub fn has_file(&self, path: &str) -> bool {
        self.files.has(path)
    }

    /// A picture or style sheet, by the path that the source gives. One that is outside the world's
    /// folder, through `..` or a link, over the size limit, or in another letter case, counts as missing.
    pub fn file(&self, path: &str) -> Option<Vec<u8>> {
        self.files.read(path)
    }

    /// The paths of the pictures that a Storytron world's sources name, in order. Other worlds give none.
    pub fn pictures(&self) -> Vec<&str> {
        let Files::Renamed(_, names) = &self.files else { return Vec::new() };
        names.keys().map(String::as_str).collect()
    }

    /// Checks the sources. A compiled world has none, so use [`load`](Self::load) for any WORLD.
    pub fn compile(&self) -> Compiled {
        compile_translated(&self.sources, &self.catalogues, &|path| self.has_file(path))
    }

    /// All that a player could read. The catalogues play no part, so a broken one does not stand in the way.
    pub fn script(&self) -> Result<translation::Script, LoadError> {
        let listed = translation::script(&self.sources, &|path| self.has_file(path));
        listed.map_err(|diagnostics| LoadError { diagnostics, sources: self.sources.clone() })
    }

    /// Makes the world ready for play.
    pub fn load(&self) -> Result<Loaded, LoadError> {
        if let Some(world) = &self.compiled {
            return Ok(Loaded { world: world.clone(), warnings: Vec::new() });
        }
        let Compiled { world, diagnostics, .. } = self.compile();
        match world {
            Some(world) => Ok(Loaded { world: tooling::load(world), warnings: diagnostics }),
            None => Err(LoadError { diagnostics, sources: self.sources_and_catalogues() }),
        }
    }
}

/// A folder's source files, with those that only an editor holds, in path order.
fn with_unsaved(world: &Path, mut paths: Vec<PathBuf>, unsaved: &Unsaved) -> Vec<PathBuf> {
    let held: Vec<_> = unsaved.keys().filter(|path| is_source(path) && folder::reaches(world, path)).collect();
    // An editor may spell a name in another Unicode form than the disk does.
    let replaced: HashSet<_> = held.iter().map(|path| folder::order(path)).collect();
    paths.retain(|path| !replaced.contains(&folder::order(path)));
    paths.extend(held.into_iter().cloned());
    paths.sort_by_cached_key(|path| (folder::order(path), path.clone()));
    paths
}

/// Reads every file, so that one fault does not hide the next file's.
fn read_all(world: &Path, paths: &[PathBuf], unsaved: &Unsaved) -> Result<Vec<Source>, LoadError> {
    let size = |path: &PathBuf| match unsaved.get(path) {
        Some(text) => text.len() as u64,
        None => fs::metadata(path).map_or(0, |metadata| metadata.len()),
    };
    if paths.iter().map(size).fold(0, u64::saturating_add) > limits::SOURCE_BYTES {
        return Err(read::too_large(world, limits::SOURCE_BYTES));
    }
    let (mut sources, mut faults) = (Vec::new(), LoadError::default());
    for path in paths {
        let held = unsaved.get(path).map(|text| Source { name: path.display().to_string(), text: text.clone() });
        match held.map_or_else(|| read::read_source(path), Ok) {
            Ok(source) => sources.push(source),
            Err(fault) => faults.absorb(fault),
        }
    }
    if faults.diagnostics.is_empty() { Ok(sources) } else { Err(faults) }
}

fn no_sources(folder: &Path) -> LoadError {
    let message = format!("there is no `.drama` file in `{}`", folder.display());
    LoadError::about(folder, "unreadable-file", message, Some("`dramaturg new NAME` starts a world"))
}

fn missing(world: &Path) -> LoadError {
    let name = world.display().to_string();
    let with_extension = ["drama", "stw"].map(|extension| format!("{name}.{extension}"));
    let on_disk = with_extension.iter().map(String::as_str).find(|path| Path::new(path).is_file());
    let help = match on_disk.or_else(|| nearest(&name, bundled())) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the bundled worlds are {}", bundled().join(", ")),
    };
    let message = format!("there is no file, folder or bundled world called `{name}`");
    LoadError::about(world, "unreadable-file", message, Some(&help))
}
