//! What each name in a world means, for editors.

use std::{collections::HashMap, ops::Range};

/// Some bytes of one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Site {
    /// An index into [`Index::files`].
    pub file: usize,
    /// The bytes.
    pub range: Range<usize>,
}

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// An actor, a prop or a stage.
    Entity,
    /// A verb, a plotpoint or a scene.
    Verb,
    /// A tag or a kind.
    Class,
    /// A trait, a mood, a relation or a built-in member.
    Member,
    /// A variable, or a name that the story gives a value.
    Variable,
    /// A function or a procedure.
    Function,
    /// A type.
    Type,
    /// A member of a `words` type.
    Word,
    /// A socket or a parameter.
    Socket,
    /// A name from `let`, `for` or a query.
    Local,
    /// A role, an initiative or shared options.
    Role,
    /// A library.
    Library,
    /// A word of the language.
    Keyword,
}

/// Something that has a name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Symbol {
    /// Its name.
    pub name: String,
    /// Its sort.
    pub kind: SymbolKind,
    /// Its type as source, where it has one.
    pub ty: Option<String>,
    /// The name in its declaration, unless it is part of the language.
    pub definition: Option<Site>,
    /// What it means, if it is part of the language.
    pub meaning: &'static str,
}

/// One place where a name is written. In an `on TAG` or a shared role, one place may be listed
/// with several symbols: a socket of each verb.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Occurrence {
    /// Where.
    pub site: Site,
    /// An index into [`Index::symbols`].
    pub symbol: usize,
}

/// A name that could be written at the place that [`analyse`](crate::analyse) was asked about.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completion {
    /// What the name stands for.
    pub symbol: Symbol,
    /// Whether it has the type that the place wants.
    pub fits: bool,
}

/// The names of a world, broken or not.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Index {
    /// The names of the files. The world's own come last, in the order given.
    pub files: Vec<String>,
    /// Everything that is named.
    pub symbols: Vec<Symbol>,
    /// Every name that was understood, declarations too, in the order of files and bytes.
    pub occurrences: Vec<Occurrence>,
    /// What could stand at the place that was asked about.
    pub completions: Vec<Completion>,
}

/// An [`Index`] being filled.
#[derive(Default)]
pub(crate) struct Recorder {
    pub(crate) index: Index,
    /// An unknown name here asks for completions.
    pub(crate) probe: Option<(usize, usize)>,
    declared: HashMap<Site, usize>,
    built_in: HashMap<(String, &'static str), usize>,
}

impl Recorder {
    pub(crate) fn new(probe: Option<(usize, usize)>) -> Self {
        Self { probe, ..Self::default() }
    }

    pub(crate) fn record(&mut self, site: Site, symbol: Symbol) {
        let next = self.index.symbols.len();
        let id = match &symbol.definition {
            Some(definition) => *self.declared.entry(definition.clone()).or_insert(next),
            None => *self.built_in.entry((symbol.name.clone(), symbol.meaning)).or_insert(next),
        };
        match self.index.symbols.get_mut(id) {
            Some(known) => known.ty = known.ty.take().or(symbol.ty),
            None => self.index.symbols.push(symbol),
        }
        self.index.occurrences.push(Occurrence { site, symbol: id });
    }

    pub(crate) fn refer(&mut self, site: Site, definition: &Site) {
        self.index.occurrences.extend(self.declared.get(definition).map(|&symbol| Occurrence { site, symbol }));
    }

    pub(crate) fn finish(mut self) -> Index {
        self.index.occurrences.sort_by_key(|each| (each.site.file, each.site.range.start, each.symbol));
        self.index.occurrences.dedup();
        self.index
    }
}
