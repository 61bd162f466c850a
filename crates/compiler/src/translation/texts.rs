//! What the checker learns of texts as it meets them: their ids, and which translations are theirs.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::path::Path;

use dramaturg_syntax::{self as syntax, Kind, LineIndex, Node, Unit};
use dramaturg_wording::spell_forms;
use dramaturg_world::{Grammar, Name, Spot, limits};

use super::catalogue::{Catalogue, Complaint};
use super::listing::one_line;
use super::locales::{is_english, language_tag};
use crate::{Diagnostic, Severity, Source, codes::Code, files::Files, report::Report};

pub(crate) struct Texts<'a> {
    /// The one that the world is written in comes first.
    pub(super) languages: Vec<Edition<'a>>,
    /// Whether every text is wanted, and not only the ids of lines.
    pub(super) lists_all: bool,
    /// Whether they are wanted for a script, which also says who speaks.
    pub(super) is_listing: bool,
    pub(super) met: RefCell<Met>,
    /// Of names, by where each is declared.
    pub(super) grammars: RefCell<HashMap<Spot, Grammar>>,
    /// By catalogue and byte.
    findings: RefCell<BTreeSet<Finding>>,
    catalogues: &'a [Source],
}

/// One language of the world.
pub(super) struct Edition<'a> {
    pub(super) tag: String,
    /// Its file's position among the catalogues, and what it holds.
    pub(super) catalogue: Option<(usize, Catalogue)>,
    pub(super) source: Option<&'a Source>,
}

#[derive(Default)]
pub(super) struct Met {
    pub(super) all: Vec<Text>,
    by_node: HashMap<Node, usize>,
    /// Those that are taken. Each stamp is there from the start, with the first text that has it.
    ids: HashMap<String, Option<Node>>,
    /// How many texts have each id but for its last number.
    alike: HashMap<String, usize>,
}

pub(super) struct Text {
    pub(super) node: Node,
    pub(super) id: String,
    /// As a catalogue has it.
    pub(super) original: String,
    /// Whether it is a declared value.
    pub(super) is_plain: bool,
    /// How many verbs have it. Shared source is checked for each.
    pub(super) uses: usize,
}

/// A translation that is yet to be checked.
pub(crate) struct Found {
    pub(crate) language: usize,
    pub(crate) entry: Option<usize>,
    pub(crate) text: String,
    pub(crate) is_first: bool,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Finding {
    catalogue: usize,
    bytes: (usize, usize),
    is_error: bool,
    code: &'static str,
    complaint: Complaint,
}

/// Whether a player could meet a text. One inside another is part of that.
pub(super) fn is_for_players(text: &Node) -> bool {
    let has_words = || text.nodes().next().is_some() || text.to_string().contains(char::is_alphabetic);
    let holder = text.ancestors().skip(1).find(|above| !matches!(above.kind(), Kind::List | Kind::Paren));
    let is_compared = |node: Node| {
        node.kind() == Kind::Binary && node.head().is_some_and(|sign| !matches!(sign.text(), "otherwise" | "+"))
    };
    let is_unread = |above: Node| match above.kind() {
        Kind::Text | Kind::Test => true,
        Kind::Clause => above.has("because") || above.has("when"),
        _ => false,
    };
    has_words() && !holder.is_some_and(is_compared) && !text.ancestors().skip(1).any(is_unread)
}

/// The declaration's name and a hash of the words, so that no edit elsewhere changes it. Recordings are named by these,
/// so the rule never changes. Spaces do not count, as the formatter may move them.
fn worked_out_id(node: &Node, original: &str) -> String {
    let (declaration, mut hasher) = (declaration_of(node), crc32fast::Hasher::new());
    // Only lines get their ids in every build, so no other text may compete for one.
    hasher.update(if node.parent().is_some_and(|item| item.kind() == Kind::TextLine) { b"" } else { b"*" });
    original.split(' ').for_each(|word| hasher.update(word.as_bytes()));
    let owner = declaration.name().or_else(|| declaration.head());
    let owner = owner.as_ref().map(|name| name.name()).unwrap_or_default();
    // Ids that start so are the engine's and the players' own.
    let mark = if matches!(&*owner, "form" | "player") { "_" } else { "" };
    format!("{owner}{mark}.{:06x}", hasher.finalize() >> 8)
}

fn plain_words(text: &Node) -> String {
    let words = |piece| if let syntax::Piece::Prose(words) = piece { words } else { String::new() };
    syntax::pieces(text).into_iter().map(words).collect()
}

pub(super) fn stamp_of(text: &Node) -> Option<String> {
    text.tokens().find(|token| token.kind() == Kind::Stamp).map(|stamp| stamp.name()[1..].to_owned())
}

/// The declaration that holds a node.
pub(super) fn declaration_of(node: &Node) -> Node {
    node.ancestors().take_while(|above| above.kind() != Kind::File).last().unwrap_or_else(|| node.clone())
}

impl<'a> Texts<'a> {
    pub(crate) fn new(files: &Files, catalogues: &'a [Source], is_listing: bool) -> Self {
        let own = files.world_setting("language").and_then(|tag| language_tag(&plain_words(&tag)));
        let mut texts = Self {
            languages: vec![Edition { tag: own.unwrap_or_else(|| "en".to_owned()), catalogue: None, source: None }],
            lists_all: is_listing || !catalogues.is_empty(),
            is_listing,
            met: RefCell::default(),
            grammars: RefCell::default(),
            findings: RefCell::default(),
            catalogues,
        };
        for text in files.stamped_texts() {
            stamp_of(&text)
                .into_iter()
                .for_each(|stamp| _ = texts.met.get_mut().ids.entry(stamp).or_insert(Some(text.clone())));
        }
        catalogues.iter().enumerate().for_each(|(at, source)| texts.add_catalogue(at, source));
        texts
    }

    fn add_catalogue(&mut self, at: usize, source: &'a Source) {
        let stem = Path::new(&source.name).file_stem().unwrap_or_default().to_string_lossy();
        let complaint = |message: String, help: &str| Complaint { message, help: help.to_owned() };
        let Some(tag) = language_tag(&stem) else {
            let complaint = complaint(
                format!("`{stem}` is no language, so this file is not read"),
                "name it like `fr.po` or `pt-BR.po`",
            );
            return self.note(at, 0..0, Severity::Warning, Code::MissingTranslation.name(), complaint);
        };
        let known = self.languages.iter().position(|each| each.tag == tag);
        if let Some(earlier) = known.and_then(|known| self.languages[known].source) {
            let complaint =
                complaint(format!("`{}` is in `{tag}` too", earlier.name), "keep one catalogue for each language");
            return self.note(at, 0..0, Severity::Error, "bad-translation", complaint);
        } else if known.is_none() && self.languages.len() == limits::LANGUAGES {
            let complaint =
                complaint(format!("the world has more than {} languages", limits::LANGUAGES), "leave some out");
            return self.note(at, 0..0, Severity::Error, Code::TooLarge.name(), complaint);
        }
        let mut catalogue = Catalogue::read(&source.text);
        for (bytes, complaint) in catalogue.faults.drain(..) {
            self.note(at, bytes, Severity::Error, "bad-translation", complaint);
        }
        let edition = Edition { tag, catalogue: Some((at, catalogue)), source: Some(source) };
        match known {
            Some(known) => self.languages[known] = edition,
            None => self.languages.push(edition),
        }
    }

    pub(crate) fn note_grammar(&self, name: &Name, grammar: Grammar) {
        if grammar != Grammar::default() {
            self.grammars.borrow_mut().insert(name.spot, grammar);
        }
    }

    /// The id of a `text` or `say` line, given what follows that word.
    pub(crate) fn line_id(&self, words: &Node, report: &Report) -> String {
        let at = self.meet(words, false, report);
        let text = &mut self.met.borrow_mut().all[at];
        text.uses = text.uses.max(1);
        text.id.clone()
    }

    fn meet(&self, node: &Node, is_plain: bool, report: &Report) -> usize {
        let met = &mut *self.met.borrow_mut();
        if let Some(&known) = met.by_node.get(node) {
            return known;
        }
        let original = match node.kind() {
            Kind::Text if is_plain => spell_forms(&plain_words(node), &[]),
            Kind::Text => syntax::spelling(node),
            _ => {
                let tokens = node.all_tokens().filter(|token| !matches!(token.kind(), Kind::Comment | Kind::Stamp));
                format!("{{{}}}", one_line(&tokens.map(|token| token.name().into_owned()).collect::<String>()))
            }
        };
        let id = match stamp_of(node) {
            Some(stamp) => met.stamped(stamp, node, report),
            None => met.unused(&worked_out_id(node, &original)),
        };
        let at = met.all.len();
        met.by_node.insert(node.clone(), at);
        met.all.push(Text { node: node.clone(), id, original, is_plain, uses: 0 });
        at
    }

    /// Notes a text, and gives its translations. Those of a declared value are dealt with at the end.
    pub(crate) fn list(&self, node: &Node, is_plain: bool, report: &Report) -> Vec<Found> {
        if !self.lists_all || !report.files.holds(node) || !is_for_players(node) {
            return Vec::new();
        }
        let at = self.meet(node, is_plain, report);
        let text = &mut self.met.borrow_mut().all[at];
        text.uses += 1;
        let found = |language| {
            let (entry, translation) = self.translation(language, &text.id, &text.original, report.is_own(node))?;
            Some(Found { language, entry, text: translation.to_owned(), is_first: text.uses == 1 })
        };
        (0..self.languages.len()).filter(|_| !is_plain).filter_map(found).collect()
    }

    /// Whether a language is the one that a text is written in. Libraries and built-in names are in English.
    pub(super) fn is_native(&self, language: usize, is_own: bool) -> bool {
        if is_own { language == 0 } else { is_english(&self.languages[language].tag) }
    }

    /// A text in a language, with its entry. English needs none for what was written in English.
    pub(super) fn translation<'t>(
        &'t self,
        language: usize,
        id: &str,
        original: &'t str,
        is_own: bool,
    ) -> Option<(Option<usize>, &'t str)> {
        let (_, catalogue) = self.languages[language].catalogue.as_ref().filter(|_| language > 0 || !is_own)?;
        match catalogue.find(id, original).filter(|&at| catalogue.entries[at].is_usable()) {
            Some(at) => Some((Some(at), catalogue.entries[at].text())),
            None => {
                (self.is_native(language, is_own) && !is_english(&self.languages[0].tag)).then_some((None, original))
            }
        }
    }

    /// Notes that one verb no longer has the text of this item.
    pub(crate) fn withdraw(&self, item: &Node) {
        let met = &mut *self.met.borrow_mut();
        for node in item.expr().iter().flat_map(Node::descendants) {
            if let Some(&at) = met.by_node.get(&node) {
                met.all[at].uses = met.all[at].uses.saturating_sub(1);
            }
        }
    }

    pub(crate) fn complain(&self, language: usize, entry: Option<usize>, complaint: Complaint) {
        if let Some(((at, catalogue), entry)) = self.languages[language].catalogue.as_ref().zip(entry) {
            self.note(*at, catalogue.entries[entry].place.clone(), Severity::Error, "bad-translation", complaint);
        }
    }

    pub(super) fn note(
        &self,
        catalogue: usize,
        bytes: Range<usize>,
        severity: Severity,
        code: &'static str,
        complaint: Complaint,
    ) {
        let (mut findings, is_error) = (self.findings.borrow_mut(), severity == Severity::Error);
        if findings.len() < crate::limits::DIAGNOSTICS {
            findings.insert(Finding { catalogue, bytes: (bytes.start, bytes.end), is_error, code, complaint });
        }
    }

    /// Those of the catalogues.
    pub(crate) fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut lines = HashMap::new();
        let diagnostic = |Finding { catalogue, bytes, is_error, code, complaint }| {
            let Source { name, text } = &self.catalogues[catalogue];
            let index = lines.entry(catalogue).or_insert_with(|| LineIndex::new(text, Unit::Character));
            let (line, column) = index.place(text, bytes.0);
            Diagnostic {
                severity: if is_error { Severity::Error } else { Severity::Warning },
                code,
                message: complaint.message,
                help: Some(complaint.help).filter(|help| !help.is_empty()),
                file: name.clone(),
                line: line + 1,
                column: column + 1,
                range: bytes.0..bytes.1,
                fix: None,
            }
        };
        self.findings.take().into_iter().map(diagnostic).collect()
    }
}

impl Met {
    fn stamped(&mut self, stamp: String, node: &Node, report: &Report) -> String {
        let Some(first) = self.ids.get(&stamp).cloned().flatten().filter(|first| first != node) else { return stamp };
        let message = format!("the text {} has the id `{stamp}` too", report.whereabouts(&first));
        report.tell(Code::DuplicateName, node, message, "remove the id from the copy, and stamp the world again");
        self.unused(&stamp)
    }

    /// The id, with a number after it if another text has it.
    fn unused(&mut self, id: &str) -> String {
        let mut numbered = id.to_owned();
        while self.ids.contains_key(&numbered) {
            let count = self.alike.entry(id.to_owned()).or_insert(1);
            *count += 1;
            numbered = format!("{id}-{count}");
        }
        self.ids.insert(numbered.clone(), None);
        numbered
    }
}
