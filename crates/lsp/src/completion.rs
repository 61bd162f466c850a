//! What could be written at the cursor.
//!
//! The word there is replaced by one that nothing declares. The compiler, looking for what was
//! meant, then lists what is in scope and which of it has the type that the place wants.

use dramaturg_compiler::{
    Source,
    index::{Completion, SymbolKind},
};
use dramaturg_syntax::{Kind, Token, item_words};
use gen_lsp_types::{CompletionItem, CompletionItemKind as ItemKind, InsertTextFormat, Range, TextEdit};

use crate::{analysis::Analysis, describe, server::Abilities, workspace::Cursor};

const PROBE: &str = "__what_goes_here__";
/// The library whose functions are offered for an actor even before it is in use.
const PICKS: &str = "pick_a_character";
/// How many completions come with their declaration and meaning.
const DESCRIBED: usize = 300;

const BEFORE_VALUE: &[&str] =
    &["if", "not", "exists", "any", "all", "count", "each", "sum", "best", "first", "last", "choose", "invent", "ask"];
const AFTER_VALUE: &[&str] = &[
    "when",
    "because",
    "and",
    "or",
    "otherwise",
    "where",
    "by",
    "then",
    "else",
    "in",
    "is",
    "to",
    "from",
    "does",
    "matches",
];

pub(crate) fn offer(cursor: &Cursor, abilities: Abilities) -> Vec<CompletionItem> {
    let Some(own) = cursor.file.checked_sub(cursor.analysis.bundled()) else { return Vec::new() };
    let file = &cursor.analysis.files[cursor.file];
    let is_word = |token: &Token| matches!(token.kind(), Kind::Word | Kind::Keyword | Kind::Number);
    let word = file.tree().token_before(cursor.offset).filter(is_word);
    if word.as_ref().is_some_and(|word| word.kind() == Kind::Number) {
        return Vec::new();
    }
    let word = word.map_or(cursor.offset..cursor.offset, |word| word.range());
    let mut sources = cursor.analysis.sources();
    sources[own].text.replace_range(word.clone(), PROBE);
    let picks_name = format!("<{PICKS}>");
    let borrows_picks = cursor.analysis.file_named(&picks_name).is_none();
    if borrows_picks {
        sources.push(Source { name: String::new(), text: format!("use {PICKS}") });
    }
    let probed = Analysis::new(sources, None, Some((own, word.start)));
    let token = probed.files[probed.bundled() + own].tree().token_before(word.start + 1);
    let Some(token) = token.filter(|token| matches!(token.kind(), Kind::Word | Kind::Keyword)) else {
        return Vec::new();
    };

    let clashes = |analysis: &Analysis| analysis.errors().filter(|error| error.code == "duplicate-name").count();
    let found = &probed.index.completions;
    let may_borrow = found.iter().any(|each| !each.fits) && clashes(&probed) <= clashes(&cursor.analysis);
    let mut ranked: Vec<_> = found.iter().collect();
    ranked.sort_by_key(|each| !each.fits);
    let mut items = Vec::new();
    for each in ranked {
        let home = each.symbol.definition.as_ref().map(|site| probed.files[site.file].name.as_str());
        let is_borrowed = home.is_some_and(|home| cursor.analysis.file_named(home).is_none());
        if is_borrowed && !(may_borrow && each.fits && each.symbol.kind == SymbolKind::Function) {
            continue;
        }
        let import = is_borrowed.then(|| vec![TextEdit::new(Range::default(), format!("use {PICKS}\n"))]);
        items.push(CompletionItem {
            additional_text_edits: import,
            ..item(&probed, each, items.len() < DESCRIBED, abilities)
        });
    }
    items.extend(keywords(&probed, &token));
    let mut seen = std::collections::HashSet::new();
    items.retain(|item| seen.insert(item.label.clone()));
    items
        .into_iter()
        .zip(0..)
        .map(|(item, rank)| CompletionItem { sort_text: Some(format!("{rank:06}")), ..item })
        .collect()
}

fn item(analysis: &Analysis, completion: &Completion, described: bool, abilities: Abilities) -> CompletionItem {
    let symbol = &completion.symbol;
    let kind = match symbol.kind {
        SymbolKind::Entity => ItemKind::Constant,
        SymbolKind::Verb => ItemKind::Event,
        SymbolKind::Class | SymbolKind::Type => ItemKind::Class,
        SymbolKind::Member => ItemKind::Property,
        SymbolKind::Function => ItemKind::Function,
        SymbolKind::Word => ItemKind::EnumMember,
        SymbolKind::Role | SymbolKind::Library => ItemKind::Module,
        SymbolKind::Keyword => ItemKind::Keyword,
        _ => ItemKind::Variable,
    };
    let mut item = CompletionItem {
        label: symbol.name.clone(),
        kind: Some(kind),
        detail: symbol.ty.clone(),
        ..CompletionItem::default()
    };
    if described && symbol.kind != SymbolKind::Keyword {
        item.detail = Some(describe::signature(analysis, symbol));
        let meaning = Some(describe::meaning(analysis, symbol)).filter(|meaning| !meaning.is_empty());
        item.documentation = meaning.map(|meaning| describe::markdown(meaning).into());
    }
    if symbol.kind == SymbolKind::Function && abilities.snippets {
        (item.insert_text, item.insert_text_format) =
            (Some(format!("{}($0)", symbol.name)), Some(InsertTextFormat::Snippet));
    }
    item
}

/// What the grammar allows at the probe, besides names.
fn keywords(analysis: &Analysis, probe: &Token) -> Vec<CompletionItem> {
    let Some(parent) = probe.parent() else { return Vec::new() };
    let before = std::iter::successors(probe.previous(), Token::previous).find(|token| token.kind() != Kind::Space);
    let starts_item =
        before.is_none_or(|token| matches!(token.kind(), Kind::Newline | Kind::OpenBrace | Kind::Semicolon));
    let holder =
        parent.parent().and_then(|above| if above.kind() == Kind::Block { above.parent() } else { Some(above) });
    let words = match parent.kind() {
        Kind::Error if starts_item => holder.map(|holder| item_words(holder.kind())).unwrap_or_default(),
        Kind::Error => AFTER_VALUE.to_vec(),
        Kind::Name if holder.is_some_and(|holder| holder.kind() != Kind::Setting) => BEFORE_VALUE.to_vec(),
        Kind::Option => vec!["nothing", "perform"],
        _ => Vec::new(),
    };
    let is_procedure = |symbol: &&dramaturg_compiler::index::Symbol| {
        symbol.kind == SymbolKind::Function && symbol.ty.is_none() && symbol.definition.is_some()
    };
    let procedures = analysis.index.symbols.iter().filter(|_| words.contains(&"set")).filter(is_procedure);
    let procedures = procedures.map(|symbol| (symbol.name.as_str(), ItemKind::Function));
    let all = words.iter().map(|word| (*word, ItemKind::Keyword)).chain(procedures);
    all.map(|(label, kind)| CompletionItem { label: label.into(), kind: Some(kind), ..CompletionItem::default() })
        .collect()
}
