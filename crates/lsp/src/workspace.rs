//! The open documents, the worlds that they belong to, and their addresses.

use std::{
    cell::OnceCell,
    collections::{BTreeSet, HashMap},
    fs,
    path::{Path, PathBuf},
    rc::Rc,
};

use dramaturg_compiler::Source;
use dramaturg_project::{Project, Unsaved, fingerprint, is_source, world_of};
use dramaturg_syntax::{Kind, parse};
use gen_lsp_types::{TextDocumentContentChangeEvent as Change, Uri};
use tempfile::TempDir;
use url::Url;

use crate::{
    analysis::Analysis,
    documents::{Cursor, Documents},
    positions::Text,
};

struct Document {
    /// As the editor spells it.
    uri: Uri,
    version: i32,
    world: PathBuf,
    declares_world: bool,
}

#[derive(Default)]
pub(crate) struct Workspace {
    /// By path or, for a document that has none yet, by address.
    documents: HashMap<PathBuf, Document>,
    texts: Unsaved,
    analyses: HashMap<PathBuf, Rc<Analysis>>,
    /// The worlds whose diagnostics the editor has not seen since they changed.
    pub(crate) stale: BTreeSet<PathBuf>,
    /// The fingerprint of each folder that a world has been read from, from before it was read.
    folders: HashMap<PathBuf, u64>,
    /// Copies of the libraries, so that an editor can show a definition in one.
    library_copies: OnceCell<Option<TempDir>>,
}

fn path_of(uri: &Uri) -> PathBuf {
    let url = Url::parse(&uri.0).ok().filter(|url| url.scheme() == "file");
    url.and_then(|url| url.to_file_path().ok()).unwrap_or_else(|| uri.0.clone().into())
}

impl Workspace {
    pub(crate) fn open(&mut self, uri: Uri, version: i32, text: String) {
        let path = path_of(&uri);
        if self.library_name(&path).is_none() {
            self.documents.insert(path.clone(), Document { uri, version, world: path.clone(), declares_world: false });
            self.replace(&path, text);
            self.place(&path);
        }
    }

    pub(crate) fn change(&mut self, uri: &Uri, version: i32, changes: Vec<Change>) {
        let path = path_of(uri);
        let (Some(document), Some(mut content)) = (self.documents.get_mut(&path), self.texts.remove(&path)) else {
            return;
        };
        document.version = version;
        for change in changes {
            content = match change {
                Change::TextDocumentContentChangeWholeDocument(whole) => whole.text,
                Change::TextDocumentContentChangePartial(part) => {
                    let text = Text::new(content);
                    let (start, end) = (text.offset(part.range.start), text.offset(part.range.end));
                    [&text.content[..start], &part.text, &text.content[end.max(start)..]].concat()
                }
            };
        }
        self.replace(&path, content);
    }

    fn replace(&mut self, path: &Path, text: String) {
        let declares_world = text.contains("world") && parse(&text).root().child(Kind::World).is_some();
        self.texts.insert(path.to_owned(), text);
        let Some(document) = self.documents.get_mut(path) else { return };
        let (world, declared) =
            (document.world.clone(), std::mem::replace(&mut document.declares_world, declares_world));
        self.forget(world);
        if declared != declares_world {
            self.reload();
        }
    }

    pub(crate) fn close(&mut self, uri: &Uri) {
        let path = path_of(uri);
        self.texts.remove(&path);
        if let Some(document) = self.documents.remove(&path) {
            self.forget(document.world);
        }
    }

    /// Takes in the editor's news of changed files, most of which may be no world's.
    pub(crate) fn hear_of<'a>(&mut self, changed: impl Iterator<Item = &'a Uri>) {
        let paths: Vec<_> = changed.map(path_of).collect();
        if paths.iter().any(|path| is_source(path)) {
            self.reload();
        } else if paths.iter().any(|path| self.folders.keys().any(|folder| path.starts_with(folder))) {
            self.look_at_disk();
        }
    }

    /// Reloads if anything has changed in the folder of an open world.
    pub(crate) fn look_at_disk(&mut self) {
        self.folders.retain(|folder, _| self.documents.keys().any(|path| path.starts_with(folder)));
        if self.folders.iter().any(|(folder, seen)| fingerprint(folder) != *seen) {
            self.reload();
        }
    }

    /// Finds the world that a document belongs to.
    fn place(&mut self, path: &Path) {
        let world = if path.is_absolute() && is_source(path) { world_of(path, &self.texts) } else { path.to_owned() };
        if let Some(document) = self.documents.get_mut(path) {
            let before = std::mem::replace(&mut document.world, world.clone());
            self.forget(before);
            self.forget(world);
        }
    }

    fn forget(&mut self, world: PathBuf) {
        self.analyses.remove(&world);
        self.stale.insert(world);
    }

    /// A world as it stands, if any of its files is open.
    pub(crate) fn analysis(&mut self, world: &Path) -> Option<Rc<Analysis>> {
        if let Some(analysis) = self.analyses.get(world) {
            return Some(analysis.clone());
        }
        let mut open: Vec<_> =
            self.documents.iter().filter(|(_, document)| document.world == world).map(|(path, _)| path).collect();
        open.sort();
        open.first()?;
        if let Some(folder) =
            world.ancestors().find(|path| !self.texts.contains_key(*path)).filter(|_| world.is_absolute())
        {
            self.folders.entry(folder.to_owned()).or_insert_with(|| fingerprint(folder));
        }
        let analysis = match Project::open_unsaved(world, &self.texts) {
            Ok(project) => Analysis::new(project.sources().to_vec(), Some(&project), None),
            // The open files can still be outlined and searched, but names from the others would only draw false errors.
            Err(unreadable) => {
                let source =
                    |path: &PathBuf| Source { name: path.display().to_string(), text: self.texts[path].clone() };
                let analysis = Analysis::new(open.into_iter().map(source).collect(), None, None);
                Analysis { diagnostics: unreadable.diagnostics().to_vec(), ..analysis }
            }
        };
        Some(self.analyses.entry(world.to_owned()).or_insert(Rc::new(analysis)).clone())
    }

    /// The name of the library that `path` is a copy of.
    fn library_name(&self, path: &Path) -> Option<String> {
        let copy = path.strip_prefix(self.library_copies.get()?.as_ref()?).ok()?;
        Some(format!("<{}>", copy.file_stem()?.to_str()?.replace('-', " ")))
    }

    fn copy_library(&self, name: &str, text: &str) -> Option<PathBuf> {
        let folder = self.library_copies.get_or_init(|| TempDir::with_prefix("dramaturg-libraries-").ok()).as_ref()?;
        let path = folder.path().join(name.trim_matches(['<', '>']).replace(' ', "-")).with_extension("drama");
        if !path.exists() {
            fs::write(
                &path,
                format!(
                    "{text}\n// This is a copy, for reading. To change what a verb does, write `on VERB {{ … }}`.\n"
                ),
            )
            .ok()?;
        }
        Some(path)
    }
}

impl Documents for Workspace {
    fn document(&mut self, uri: &Uri) -> Option<Cursor> {
        let path = path_of(uri);
        let (name, worlds): (_, BTreeSet<_>) = match self.library_name(&path) {
            Some(name) => (name, self.documents.values().map(|document| document.world.clone()).collect()),
            None => (path.display().to_string(), [self.documents.get(&path)?.world.clone()].into()),
        };
        let mut analyses = worlds.iter().filter_map(|world| self.analysis(world));
        analyses.find_map(|analysis| Some(Cursor { file: analysis.file_named(&name)?, analysis, offset: 0 }))
    }

    fn address(&self, name: &str) -> Option<(Uri, Option<i32>)> {
        if let Some(document) = self.documents.get(Path::new(name)) {
            return Some((document.uri.clone(), Some(document.version)));
        }
        let path = match dramaturg_compiler::library_file(name) {
            Some(text) => self.copy_library(name, text)?,
            None => name.into(),
        };
        Some((String::from(Url::from_file_path(path).ok()?).into(), None))
    }

    fn reload(&mut self) {
        self.folders.clear();
        for path in self.documents.keys().cloned().collect::<Vec<_>>() {
            self.place(&path);
        }
    }
}
