//! Where every pass sends its diagnostics, and what it learns about names.

use std::{
    cell::{Cell, RefCell},
    collections::HashSet,
    ops::Range,
};

use dramaturg_syntax::{Node, Token, nearest};
use dramaturg_world::Spot;

use crate::{
    Diagnostic, Fix, Severity, advice,
    codes::Code,
    files::{Files, Origin},
    index::{Completion, Index, Recorder, Site, Symbol, SymbolKind},
    limits,
    translation::{Complaint, Texts},
};

/// How many names may be compared with misspelt ones, so that thousands of slips stay cheap.
const COMPARISONS: usize = 500_000;

/// A node or a token.
pub(crate) trait Placed {
    fn node(&self) -> Node;
    fn bytes(&self) -> Range<usize>;
}

impl Placed for Node {
    fn node(&self) -> Node {
        self.clone()
    }

    fn bytes(&self) -> Range<usize> {
        self.range()
    }
}

impl Placed for Token {
    fn node(&self) -> Node {
        self.parent().expect("every token is inside its file's node")
    }

    fn bytes(&self) -> Range<usize> {
        self.range()
    }
}

/// A name that could have been meant.
pub(crate) struct Candidate {
    pub(crate) name: String,
    pub(crate) kind: SymbolKind,
    pub(crate) ty: Option<String>,
    pub(crate) declared: Option<Token>,
    pub(crate) meaning: &'static str,
    /// Whether it has the type that is wanted.
    pub(crate) fits: bool,
}

impl Candidate {
    pub(crate) fn declared(token: &Token, kind: SymbolKind) -> Self {
        Self { declared: Some(token.clone()), ..Self::built_in(&token.name(), kind, "") }
    }

    pub(crate) fn built_in(name: &str, kind: SymbolKind, meaning: &'static str) -> Self {
        Self { name: name.to_owned(), kind, ty: None, declared: None, meaning, fits: true }
    }

    pub(crate) fn keywords(words: &[&str]) -> Vec<Self> {
        words.iter().map(|word| Self::built_in(word, SymbolKind::Keyword, "")).collect()
    }
}

pub(crate) struct Report<'a> {
    pub(crate) files: &'a Files<'a>,
    pub(crate) texts: Texts<'a>,
    /// While a translation is checked: where its original is, and what is wrong with it.
    translating: RefCell<Option<(Site, Vec<Complaint>)>>,
    found: RefCell<Vec<(usize, Diagnostic)>>,
    /// Shared scripts are checked many times, but each fault is told once.
    told: RefCell<HashSet<(Site, String)>>,
    /// Files and lines with a syntax error, where anything more would be an echo of it.
    broken_lines: HashSet<(usize, usize)>,
    /// The verb for which shared source is being checked.
    checking_for: RefCell<Option<String>>,
    failed: Cell<bool>,
    repeated: Cell<usize>,
    compared: Cell<usize>,
    recorder: Option<RefCell<Recorder>>,
}

impl<'a> Report<'a> {
    /// Starts with the files' syntax errors.
    pub(crate) fn new(files: &'a Files<'a>, texts: Texts<'a>, recorder: Option<Recorder>) -> Self {
        let mut report = Self {
            files,
            texts,
            translating: RefCell::default(),
            found: RefCell::default(),
            told: RefCell::default(),
            broken_lines: HashSet::new(),
            checking_for: RefCell::default(),
            failed: Cell::new(false),
            repeated: Cell::new(0),
            compared: Cell::new(0),
            recorder: recorder.map(RefCell::new),
        };
        for (index, file) in files.all.iter().enumerate() {
            for error in file.parse.errors() {
                let site = Site { file: index, range: error.range.clone() };
                let fix = error.replacement.clone().map(|replacement| Fix { range: site.range.clone(), replacement });
                let help = error.help.as_deref().unwrap_or_default();
                report.add(error.fault.into(), site, error.message.clone(), help, fix);
                report.broken_lines.insert((index, file.place(error.range.start).0));
            }
        }
        report
    }

    pub(crate) fn site(&self, at: &impl Placed) -> Site {
        match &*self.translating.borrow() {
            Some((original, _)) if !self.files.holds(&at.node()) => original.clone(),
            _ => Site { file: self.files.index_of(&at.node()), range: at.bytes() },
        }
    }

    /// Runs `check` on the translation of a text, whose names mean what they would there. Gives its errors.
    pub(crate) fn for_translation<T>(&self, original: &Node, check: impl FnOnce() -> T) -> (T, Vec<Complaint>) {
        self.translating.replace(Some((self.site(original), Vec::new())));
        let result = check();
        (result, self.translating.take().map(|(_, complaints)| complaints).unwrap_or_default())
    }

    pub(crate) fn origin(&self, at: &impl Placed) -> Origin {
        self.files.all[self.site(at).file].origin
    }

    /// Whether it is in the world's own source.
    pub(crate) fn is_own(&self, at: &impl Placed) -> bool {
        self.origin(at) == Origin::Own
    }

    pub(crate) fn spot(&self, at: &impl Placed) -> Spot {
        let Site { file, range } = self.site(at);
        if self.files.all[file].origin == Origin::BuiltIn {
            return Spot::default();
        }
        let (line, column) = self.files.all[file].place(range.start);
        Spot { file: file as u32, line: line as u32, column: column as u32 }
    }

    /// Where something is, in words that fit after "declared".
    pub(crate) fn whereabouts(&self, at: &impl Placed) -> String {
        let Site { file, range } = self.site(at);
        let file = &self.files.all[file];
        match file.origin {
            Origin::BuiltIn => "in every world".to_owned(),
            Origin::Library => format!("in the library `{}`", file.name.trim_matches(['<', '>'])),
            Origin::Own => format!("at {}:{}", file.name, file.place(range.start).0),
        }
    }

    pub(crate) fn add(&self, code: Code, site: Site, message: String, help: &str, fix: Option<Fix>) {
        let (file, severity) = (&self.files.all[site.file], code.severity());
        if let Some((_, complaints)) = &mut *self.translating.borrow_mut() {
            return complaints
                .extend((severity == Severity::Error).then(|| Complaint { message, help: help.to_owned() }));
        }
        self.failed.set(self.failed.get() || severity == Severity::Error);
        let mut found = self.found.borrow_mut();
        let (line, column) = file.place(site.range.start);
        // Warnings must leave room for an error that is found after them.
        let most = if severity == Severity::Error { limits::DIAGNOSTICS } else { limits::DIAGNOSTICS / 2 };
        if found.len() > most
            || self.broken_lines.contains(&(site.file, line))
            || severity == Severity::Warning && file.origin != Origin::Own
            || !self.told.borrow_mut().insert((site.clone(), message.clone()))
        {
            return;
        }
        let (message, help, fix) = match &*self.checking_for.borrow() {
            _ if found.len() == most => {
                ("there is more to report from here on".into(), "mend these first".into(), None)
            }
            Some(verb) => (message, format!("{help} (found while checking this for `{verb}`)"), fix),
            None => (message, help.to_owned(), fix),
        };
        let (code, help, range) = (code.name(), Some(help), site.range);
        let file = file.name.clone();
        found.push((site.file, Diagnostic { severity, code, message, help, file, line, column, range, fix }));
    }

    pub(crate) fn tell(&self, code: Code, at: &impl Placed, message: impl Into<String>, help: impl AsRef<str>) {
        self.add(code, self.site(at), message.into(), help.as_ref(), None);
    }

    /// Reports an error, and gives no result.
    pub(crate) fn refuse<T>(
        &self,
        code: Code,
        at: &impl Placed,
        message: impl Into<String>,
        help: impl AsRef<str>,
    ) -> Option<T> {
        self.tell(code, at, message, help);
        None
    }

    /// Reports an error that writing `replacement` in its place would mend.
    pub(crate) fn offer(&self, code: Code, at: &impl Placed, message: String, help: &str, replacement: String) {
        self.add(code, self.site(at), message, help, Some(Fix { range: at.bytes(), replacement }));
    }

    /// Reports a name that means nothing here, with the nearest of the candidates or else `help`.
    pub(crate) fn unknown<T>(
        &self,
        code: Code,
        name: &Token,
        message: String,
        help: impl AsRef<str>,
        candidates: impl FnOnce() -> Vec<Candidate>,
    ) -> Option<T> {
        let site = self.site(name);
        let probe = self.recorder.as_ref().and_then(|recorder| recorder.borrow().probe);
        let asked = probe.is_some_and(|(file, at)| file == site.file && site.range.contains(&at));
        let candidates = if asked || self.compared.get() < COMPARISONS { candidates() } else { Vec::new() };
        self.compared.set(self.compared.get() + candidates.len());
        let among = |fits| nearest(&name.name(), candidates.iter().filter(|c| c.fits == fits).map(|c| c.name.as_str()));
        self.suggest(code, name, message, help.as_ref(), among(true).or_else(|| among(false)));
        if let Some(recorder) = self.recorder.as_ref().filter(|_| asked) {
            let completion = |each: Candidate| Completion { fits: each.fits, symbol: self.symbol(each) };
            recorder.borrow_mut().index.completions = candidates.into_iter().map(completion).collect();
        }
        None
    }

    fn suggest(&self, code: Code, name: &Token, message: String, help: &str, meant: Option<&str>) {
        if let Some(advice) = advice::expected_word(name.text()) {
            let or_else = meant.map(|meant| format!("; or did you mean `{meant}`?")).unwrap_or_default();
            return self.tell(code, name, message, format!("{advice}{or_else}"));
        }
        let is_unused = |library: &&str| !self.files.uses(library);
        match (meant, advice::library_with(code, name.text()).filter(is_unused)) {
            (Some(meant), None) => self.offer(code, name, message, &format!("did you mean `{meant}`?"), meant.into()),
            (Some(meant), Some(library)) => {
                self.tell(
                    code,
                    name,
                    message,
                    format!("add `use {library}`, which has it; or did you mean `{meant}`?"),
                );
            }
            (None, Some(library)) => {
                let fix = Fix { range: 0..0, replacement: format!("use {library}\n") };
                let help = format!("add `use {library}`, which has it, or declare your own");
                self.add(code, self.site(name), message, &help, Some(fix));
            }
            (None, None) => self.tell(code, name, message, help),
        }
    }

    /// The name that was offered in place of `token`, if that is the last thing reported.
    pub(crate) fn offered_for(&self, token: &Token) -> Option<String> {
        let (site, found) = (self.site(token), self.found.borrow());
        let fix = found.last().filter(|(file, _)| *file == site.file)?.1.fix.as_ref()?;
        (fix.range == site.range).then(|| fix.replacement.clone())
    }

    pub(crate) fn is_checking_shared_source(&self) -> bool {
        self.checking_for.borrow().is_some()
    }

    /// Runs `check` on source that several verbs share, so that its errors say which was meant.
    pub(crate) fn for_verb<T>(&self, verb: &str, check: impl FnOnce() -> T) -> T {
        let outer = self.checking_for.replace(Some(verb.to_owned()));
        let result = check();
        self.checking_for.replace(outer);
        result
    }

    /// Whether `bytes` more may be repeated.
    pub(crate) fn afford(&self, bytes: usize, at: &impl Placed) -> bool {
        let before = self.repeated.replace(self.repeated.get().saturating_add(bytes));
        let within = self.repeated.get() <= limits::REPEATED_BYTES;
        if !within && before <= limits::REPEATED_BYTES {
            let message = format!("includes, `on` blocks and kinds repeat over {} MB", limits::REPEATED_BYTES >> 20);
            self.tell(Code::TooLarge, at, message, "move what is repeated into a function, which is shared");
        }
        within
    }

    fn symbol(&self, candidate: Candidate) -> Symbol {
        let Candidate { name, kind, ty, declared, meaning, .. } = candidate;
        Symbol { name, kind, ty, definition: declared.map(|token| self.site(&token)), meaning }
    }

    /// Notes what the name at `token` stands for.
    pub(crate) fn note(&self, token: &Token, what: impl FnOnce() -> Candidate) {
        if let Some(recorder) = &self.recorder {
            recorder.borrow_mut().record(self.site(token), self.symbol(what()));
        }
    }

    /// Notes that `token` declares something.
    pub(crate) fn define(&self, token: &Token, kind: SymbolKind) {
        self.note(token, || Candidate::declared(token, kind));
    }

    /// Notes that `token` names what `definition` declared.
    pub(crate) fn refer(&self, token: &Token, definition: &Token) {
        if let Some(recorder) = &self.recorder {
            recorder.borrow_mut().refer(self.site(token), &self.site(definition));
        }
    }

    pub(crate) fn is_indexing(&self) -> bool {
        self.recorder.is_some()
    }

    pub(crate) fn failed(&self) -> bool {
        self.failed.get()
    }

    pub(crate) fn finish(self) -> (Vec<Diagnostic>, Index) {
        let mut found = self.found.into_inner();
        found.sort_by_key(|(file, diagnostic)| (*file, diagnostic.range.start));
        let mut index = self.recorder.map(|recorder| recorder.into_inner().finish()).unwrap_or_default();
        index.files = self.files.all.iter().map(|file| file.name.clone()).collect();
        (found.into_iter().map(|(_, diagnostic)| diagnostic).collect(), index)
    }
}
