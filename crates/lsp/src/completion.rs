//! What could be written at the cursor.
//!
//! The word there is replaced by one that nothing declares. The compiler, looking for what was
//! meant, then lists what is in scope and which of it has the type that the place wants.

use std::{collections::HashSet, ops::Range};

use dramaturg_compiler::{
    Source,
    index::{Completion, Symbol, SymbolKind},
};
use dramaturg_syntax::{Kind, Token};
use gen_lsp_types::{self as lsp, CompletionItem, CompletionItemKind as ItemKind, InsertTextFormat, TextEdit};

use crate::{abilities::Abilities, analysis::Analysis, describe, documents::Cursor, keywords};

const PROBE: &str = "__what_goes_here__";
/// The library whose functions are offered for an actor even before it is in use.
const PICKS: &str = "pick_a_character";
/// How many completions come with their declaration and meaning.
const DESCRIBED: usize = 300;

/// The world with the unknown word in it.
struct Probe {
    analysis: Analysis,
    word: Token,
}

impl Probe {
    /// `tail` follows the unknown word. The ways to pick a character come too.
    fn new(cursor: &Cursor, replaced: &Range<usize>, tail: &str) -> Option<Self> {
        let own = cursor.file.checked_sub(cursor.analysis.bundled())?;
        let mut sources = cursor.analysis.sources();
        sources[own].text.replace_range(replaced.clone(), &format!("{PROBE}{tail}"));
        sources.push(Source { name: String::new(), text: format!("use {PICKS}") });
        let analysis = Analysis::new(sources, None, Some((own, replaced.start)));
        let word = analysis.files[analysis.bundled() + own].tree().token_before(replaced.start + 1)?;
        matches!(word.kind(), Kind::Word | Kind::Keyword).then_some(Self { analysis, word })
    }

    /// The first word of the setting whose value is being typed.
    fn setting(&self) -> Option<Token> {
        self.word.parent()?.parent().filter(|above| above.kind() == Kind::Setting)?.name()
    }

    /// What an unfinished setting, such as `exit …`, needs before the compiler looks at its values.
    fn missing_tail(&self) -> Option<&'static str> {
        Some(match self.setting().filter(|_| self.analysis.index.completions.is_empty())?.text() {
            "override" => " { }",
            "perceives" | "confidence" => ".Chatty 0",
            _ => " 0",
        })
    }

    /// What the compiler has no list of at this place: tags, which are declared by use, and procedures.
    fn unlisted(&self, keywords: &[&str]) -> Vec<&Symbol> {
        let wants_tags = self.setting().is_some_and(|word| word.text() == "tags");
        let is_wanted = |symbol: &&Symbol| match symbol.kind {
            SymbolKind::Class if wants_tags && symbol.name != PROBE => {
                describe::declaration(&self.analysis, symbol).is_some_and(|node| node.kind() == Kind::Name)
            }
            SymbolKind::Function => keywords.contains(&"set") && symbol.ty.is_none() && symbol.definition.is_some(),
            _ => false,
        };
        self.analysis.index.symbols.iter().filter(is_wanted).collect()
    }

    /// Lower for what is nearer to hand.
    fn remoteness(&self, symbol: &Symbol) -> u8 {
        match (symbol.kind, &symbol.definition) {
            (SymbolKind::Local | SymbolKind::Socket, _) | (SymbolKind::Variable, None) => 0,
            (_, Some(site)) if self.analysis.files[site.file].is_own => 1,
            (SymbolKind::Function, _) => 3,
            _ => 2,
        }
    }
}

pub(crate) fn offer(cursor: &Cursor, abilities: Abilities) -> Option<Vec<CompletionItem>> {
    let file = &cursor.analysis.files[cursor.file];
    let word = match file.tree().token_before(cursor.offset) {
        Some(token) if token.kind() == Kind::Number => return None,
        Some(token) if matches!(token.kind(), Kind::Word | Kind::Keyword) => token.range(),
        _ => cursor.offset..cursor.offset,
    };
    let mut probe = Probe::new(cursor, &word, "")?;
    if let Some(tail) = probe.missing_tail() {
        probe = Probe::new(cursor, &word, tail)?;
    }
    let keywords = keywords::in_place_of(&probe.word);
    let adds_brackets = abilities.snippets && !file.text.content[word.end..].starts_with('(');
    let mut items = Vec::new();
    for (symbol, needs_picks) in names(&probe, &cursor.analysis, &keywords) {
        let mut item = named(&probe.analysis, symbol, items.len() < DESCRIBED);
        item.additional_text_edits =
            needs_picks.then(|| vec![TextEdit::new(lsp::Range::default(), format!("use {PICKS}\n"))]);
        item.insert_text = snippet(&probe, symbol).filter(|_| adds_brackets);
        item.insert_text_format = item.insert_text.as_ref().map(|_| InsertTextFormat::Snippet);
        items.push(item);
    }
    items.extend(keywords.into_iter().map(keyword));
    let mut seen = HashSet::new();
    items.retain(|item| seen.insert(item.label.clone()));
    let ranked = |(item, rank)| CompletionItem { sort_text: Some(format!("{rank:06}")), ..item };
    Some(items.into_iter().zip(0..).map(ranked).collect())
}

/// The names to offer, best first, each with whether the world has yet to `use` its library.
fn names<'a>(probe: &'a Probe, world: &Analysis, keywords: &[&str]) -> Vec<(&'a Symbol, bool)> {
    let found = &probe.analysis.index.completions;
    let may_borrow = found.iter().any(|each| !each.fits);
    let mut ranked: Vec<_> = found.iter().collect();
    ranked.sort_by_key(|each| (!each.fits, probe.remoteness(&each.symbol)));
    let offered = |Completion { symbol, fits, .. }: &'a Completion| {
        let home = symbol.definition.as_ref().map(|site| &probe.analysis.files[site.file]);
        let is_borrowed = home.is_some_and(|home| !home.is_own && world.file_named(&home.name).is_none());
        (!is_borrowed || may_borrow && *fits && symbol.kind == SymbolKind::Function).then_some((symbol, is_borrowed))
    };
    let unlisted = probe.unlisted(keywords).into_iter().map(|symbol| (symbol, false));
    ranked.into_iter().filter_map(offered).chain(unlisted).collect()
}

fn named(analysis: &Analysis, symbol: &Symbol, described: bool) -> CompletionItem {
    let kind = match symbol.kind {
        SymbolKind::Keyword => return keyword(&symbol.name),
        SymbolKind::Entity => ItemKind::Constant,
        SymbolKind::Verb => ItemKind::Event,
        SymbolKind::Class | SymbolKind::Type => ItemKind::Class,
        SymbolKind::Member => ItemKind::Property,
        SymbolKind::Function => ItemKind::Function,
        SymbolKind::Word => ItemKind::EnumMember,
        SymbolKind::Role | SymbolKind::Library => ItemKind::Module,
        _ => ItemKind::Variable,
    };
    let meaning = described.then(|| describe::meaning(analysis, symbol)).filter(|meaning| !meaning.is_empty());
    CompletionItem {
        label: symbol.name.clone(),
        kind: Some(kind),
        detail: if described { Some(describe::signature(analysis, symbol)) } else { symbol.ty.clone() },
        documentation: meaning.map(|meaning| describe::markdown(meaning).into()),
        ..CompletionItem::default()
    }
}

fn keyword(word: &str) -> CompletionItem {
    let documentation = keywords::meaning(word).map(|meaning| describe::markdown(meaning.into()).into());
    CompletionItem { label: word.into(), kind: Some(ItemKind::Keyword), documentation, ..CompletionItem::default() }
}

/// A call with its brackets, or a plan with a stop for each socket.
fn snippet(probe: &Probe, symbol: &Symbol) -> Option<String> {
    let inside = match symbol.kind {
        SymbolKind::Function => "$0".to_owned(),
        SymbolKind::Verb if matches!(probe.word.parent()?.kind(), Kind::Option | Kind::Have) => {
            let sockets = describe::parameters(&probe.analysis, symbol).into_iter().filter_map(|socket| socket.name());
            let stops: Vec<_> = sockets.zip(1..).map(|(name, stop)| format!("${{{stop}:{}}}", name.text())).collect();
            (!stops.is_empty()).then(|| stops.join(", "))?
        }
        _ => return None,
    };
    Some(format!("{}({inside})", symbol.name))
}
