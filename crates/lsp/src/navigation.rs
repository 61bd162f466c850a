//! Where a name is declared, and where it is used.

use std::collections::{BTreeSet, HashMap};

use dramaturg_compiler::index::{Occurrence, SymbolKind};
use dramaturg_syntax::Kind;
use gen_lsp_types::{DocumentHighlight, Location};

use crate::{
    analysis::Analysis,
    documents::{Cursor, Documents},
};

pub(crate) fn definitions(workspace: &dyn Documents, cursor: &Cursor) -> Vec<Location> {
    let analysis = &cursor.analysis;
    let sites =
        analysis.at(cursor.file, cursor.offset).iter().filter_map(|each| analysis.symbol(each).definition.as_ref());
    sites.filter_map(|site| workspace.location(analysis, site)).collect()
}

pub(crate) fn references(workspace: &dyn Documents, cursor: &Cursor, with_declarations: bool) -> Vec<Location> {
    let analysis = &cursor.analysis;
    let mut found = occurrences(cursor);
    if found.first().is_some_and(|first| analysis.symbol(first).kind == SymbolKind::Verb) {
        add_includes(analysis, &mut found);
    }
    found.retain(|each| with_declarations || analysis.symbol(each).definition.as_ref() != Some(&each.site));
    found.iter().filter_map(|each| workspace.location(analysis, &each.site)).collect()
}

pub(crate) fn highlights(cursor: &Cursor) -> Vec<DocumentHighlight> {
    let text = &cursor.analysis.files[cursor.file].text;
    let in_file = occurrences(cursor).into_iter().filter(|each| each.site.file == cursor.file);
    in_file.map(|each| DocumentHighlight { range: text.range(&each.site.range), kind: None }).collect()
}

/// Each place that names what is at the cursor. Where one place names a socket of several verbs,
/// those sockets stand or fall together.
pub(crate) fn occurrences(cursor: &Cursor) -> Vec<&Occurrence> {
    let all = &cursor.analysis.index.occurrences;
    let places: Vec<_> = all.chunk_by(|one, other| one.site == other.site).collect();
    let mut by_symbol: HashMap<usize, Vec<usize>> = HashMap::new();
    for (place, meanings) in places.iter().enumerate() {
        meanings.iter().for_each(|each| by_symbol.entry(each.symbol).or_default().push(place));
    }
    let mut waiting: Vec<_> = cursor.analysis.at(cursor.file, cursor.offset).iter().map(|each| each.symbol).collect();
    let mut found = BTreeSet::new();
    while let Some(symbol) = waiting.pop() {
        for place in by_symbol.remove(&symbol).into_iter().flatten().filter(|place| found.insert(*place)) {
            waiting.extend(places[place].iter().map(|each| each.symbol));
        }
    }
    found.into_iter().map(|place| &places[place][0]).collect()
}

/// An option in a shared block also leads to its verb from each place that includes the block.
fn add_includes<'a>(analysis: &'a Analysis, found: &mut Vec<&'a Occurrence>) {
    let mut uses: HashMap<usize, Vec<&Occurrence>> = HashMap::new();
    for each in analysis.index.occurrences.iter().filter(|each| analysis.symbol(each).kind == SymbolKind::Role) {
        uses.entry(each.symbol).or_default().push(each);
    }
    let item = |each: &Occurrence| analysis.token(&each.site)?.parent();
    let mut next = 0;
    while let Some(&each) = found.get(next) {
        next += 1;
        let holder = item(each).filter(|item| matches!(item.kind(), Kind::Option | Kind::Include));
        let holder = holder
            .and_then(|item| item.parent()?.parent())
            .filter(|holder| matches!(holder.kind(), Kind::Role | Kind::Options));
        let shared = holder.and_then(|holder| analysis.at(each.site.file, holder.name()?.range().start).first());
        let includes = shared.and_then(|shared| uses.remove(&shared.symbol)).into_iter().flatten();
        found.extend(includes.filter(|each| item(each).is_some_and(|item| item.kind() == Kind::Include)));
    }
}
