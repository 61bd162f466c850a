//! One world as it stands: its files, its diagnostics and the meaning of its names.

use std::cell::OnceCell;

use dramaturg_compiler::{
    Diagnostic, Source, analyse,
    index::{Index, Occurrence, Site, Symbol},
    library_file,
};
use dramaturg_project::Project;
use dramaturg_syntax::{Node, Token, parse};

use crate::positions::Text;

pub(crate) struct File {
    /// The path of one of the world's own, or a library's name in angle brackets.
    pub(crate) name: String,
    pub(crate) text: Text,
    pub(crate) is_own: bool,
    tree: OnceCell<Node>,
}

impl File {
    pub(crate) fn tree(&self) -> &Node {
        self.tree.get_or_init(|| parse(&self.text.content).root())
    }
}

pub(crate) struct Analysis {
    /// In the order of the index.
    pub(crate) files: Vec<File>,
    pub(crate) index: Index,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    /// Without a project, every picture is taken to be there. `probe` is as for [`analyse`].
    pub(crate) fn new(sources: Vec<Source>, project: Option<&Project>, probe: Option<(usize, usize)>) -> Self {
        let (compiled, index) = analyse(&sources, &|path| project.is_none_or(|project| project.has_file(path)), probe);
        let bundled = index.files.iter().take(index.files.len().saturating_sub(sources.len()));
        let bundled = bundled
            .map(|name| (Source { name: name.clone(), text: library_file(name).unwrap_or_default().into() }, false));
        let file = |(source, is_own): (Source, bool)| File {
            name: source.name,
            text: Text::new(source.text),
            is_own,
            tree: OnceCell::new(),
        };
        let files = bundled.chain(sources.into_iter().map(|source| (source, true))).map(file).collect();
        Self { files, index, diagnostics: compiled.diagnostics }
    }

    /// The world's own files, to change and analyse again.
    pub(crate) fn sources(&self) -> Vec<Source> {
        let own = self.files.iter().filter(|file| file.is_own);
        own.map(|file| Source { name: file.name.clone(), text: file.text.content.clone() }).collect()
    }

    /// How many files come before the world's own.
    pub(crate) fn bundled(&self) -> usize {
        self.files.partition_point(|file| !file.is_own)
    }

    pub(crate) fn file_named(&self, name: &str) -> Option<usize> {
        self.files.iter().position(|file| file.name == name)
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = &Diagnostic> {
        self.diagnostics.iter().filter(|diagnostic| diagnostic.is_error())
    }

    /// Each meaning of the name that holds or touches `offset`.
    pub(crate) fn at(&self, file: usize, offset: usize) -> &[Occurrence] {
        let all = &self.index.occurrences;
        let first = all.partition_point(|each| (each.site.file, each.site.range.end) < (file, offset));
        let holds = |each: &&Occurrence| each.site.file == file && each.site.range.start <= offset;
        &all[first..first + all[first..].iter().take_while(holds).count()]
    }

    pub(crate) fn symbol(&self, occurrence: &Occurrence) -> &Symbol {
        &self.index.symbols[occurrence.symbol]
    }

    pub(crate) fn token(&self, site: &Site) -> Option<Token> {
        self.files[site.file].tree().token_before(site.range.end)
    }

    pub(crate) fn spelling(&self, site: &Site) -> &str {
        &self.files[site.file].text.content[site.range.clone()]
    }
}
